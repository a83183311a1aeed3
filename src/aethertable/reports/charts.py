"""A lab report as SVG. It is styled by attributes alone, so it looks the same in a file."""

from collections.abc import Iterator
from html import escape
from math import ceil, floor, log10
from typing import Any

from aethertable.dice import Odds
from aethertable.reports.lab import Report
from aethertable.reports.tables import decimal, likeliest, peaks
from aethertable.words import printable, titled

WIDTH = 380
_PLOT = 170
_MOST_LINES = 8
_MOST_ROWS = 60
_TONES = {
    "bad": "#b3362f",
    "poor": "#e08a3c",
    "mixed": "#d9bd45",
    "good": "#4f9f6e",
    "great": "#3673c4",
}
_SERIES = ("#3673c4", "#d9722e", "#3f9a63", "#b3489e", "#b3362f", "#2a9fb0", "#8a6d3b", "#777777")
_DASHES = ("none", "6 3", "2 3", "10 3 2 3")

Drawing = tuple[list[str], float]
"""Shapes, and the height that they take."""


def _text(x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> str:
    words = printable(words if len(words) <= 60 else words[:59] + "…")
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}"'
        f' fill="currentColor">{escape(words)}</text>'
    )


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.2f}" height="{height:.2f}" fill="{colour}"/>'
    )


def _line(points: list[tuple[float, float]], series: int) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{_SERIES[series]}" stroke-width="2.5"'
        f' stroke-dasharray="{_DASHES[series % len(_DASHES)]}"/>'
    )


def _cells(report: Report, figure: str) -> list[tuple[str, Odds[Any]]]:
    pairs = zip(report.study.cells, report.results, strict=True)
    return [
        (report.label(cell), result.figures[figure]) for cell, result in pairs if result.figures
    ]


def _distribution(report: Report, figure: str) -> Drawing:
    """Columns for one cell, and a line for each of several."""
    cells, heights = _cells(report, figure), peaks(report, figure)
    values = likeliest(list(report.values(figure)), heights, 240)
    unit = 2 * 10.0 ** floor(log10(max(heights) / 4))
    left, top, step = 46, unit * ceil(max(heights) / unit), (WIDTH - 56) / len(values)
    shapes = []
    for share in (0, 0.5, 1):
        y = 8 + _PLOT * (1 - share)
        shapes += [
            _box(left, y, WIDTH - 56, 0.5, "#888888"),
            _text(42, y + 4, f"{top * share * 100:.3g}%", "end"),
        ]
    widest = max(len(str(value)) for value in values)
    for place in range(0, len(values), int(9 * (widest + 1) / step) + 1):
        shapes.append(_text(left + step * (place + 0.5), _PLOT + 24, str(values[place]), "middle"))
    for series, (label, odds) in enumerate(cells):
        sizes = [_PLOT * (odds.ways.get(value, 0) / odds.total) / top for value in values]
        points = [(left + step * (n + 0.5), 8 + _PLOT - size) for n, size in enumerate(sizes)]
        if len(cells) == 1:
            shapes += [
                _box(x - step * 0.42, y, step * 0.84, 8 + _PLOT - y, _SERIES[0]) for x, y in points
            ]
        else:
            y = _PLOT + 44 + 18 * series
            shapes += [_line(points, series), _line([(left, y - 4), (left + 30, y - 4)], series)]
            shapes.append(_text(left + 38, y, f"{label} (mean {decimal(odds.mean())})"))
    legend = 18 * len(cells) if len(cells) > 1 else 0
    return shapes, _PLOT + 36 + legend


def _rows(report: Report, figure: str) -> Drawing:
    """A bar for each cell: split by outcome, or as long as its mean."""
    every, readings = _cells(report, figure), report.study.readings.get(figure)
    cells = every[:: -(-len(every) // _MOST_ROWS)]
    left = min(7 * max(len(label) for label, _ in cells) + 6, 180)
    span, shapes = WIDTH - left - 4, []
    longest = 1 if readings else max(abs(odds.mean()) for _, odds in cells) or 1
    for row, (label, odds) in enumerate(cells):
        x, y = float(left), 22 * row
        shapes.append(_text(left - 6, y + 14, label, "end"))
        if not readings:
            width = float(abs(odds.mean()) / longest) * (span - 44)
            shapes += [
                _box(x, y + 2, width, 16, _SERIES[0]),
                _text(x + width + 4, y + 14, decimal(odds.mean())),
            ]
            continue
        for value, (_, tone) in readings.items():
            width = span * float(odds.chance(value))
            shapes.append(_box(x, y + 2, max(width - 1, 0), 16, _TONES[tone]))
            x += width
    y = 22 * len(cells) + 8
    for words, tone in (readings or {}).values():
        shapes += [_box(left, y, 12, 12, _TONES[tone]), _text(left + 18, y + 11, words)]
        y += 18
    return shapes, y + 4


def _drawings(report: Report) -> Iterator[tuple[str, Drawing]]:
    for figure in report.figures:
        cells, title = _cells(report, figure), titled(figure)
        if report.study.simulate:
            title += " (simulated)"
        if figure in report.study.readings:
            yield title, _rows(report, figure)
        elif len(cells) <= _MOST_LINES and any(len(odds) > 1 for _, odds in cells):
            yield title, _distribution(report, figure)
        else:
            yield f"{title}: mean", _rows(report, figure)


def as_svg(report: Report, on_page: bool = False) -> str:
    """One picture of every figure. A file brings its own title and paper."""
    groups, y = [], 0.0 if on_page else 30.0
    for title, (shapes, height) in _drawings(report):
        heading = _text(4, y + 16, title, size=15)
        groups.append(f'{heading}<g transform="translate(0 {y + 26})">{"".join(shapes)}</g>')
        y += height + 34
    paper = (
        ""
        if on_page
        else _box(0, 0, WIDTH, y, "#ffffff") + _text(4, 20, report.study.title, size=16)
    )
    title = escape(printable(report.study.title))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y}" role="img"'
        f' font-family="sans-serif"><title>A chart of {title}</title>'
        f"{paper}{''.join(groups)}</svg>\n"
    )
