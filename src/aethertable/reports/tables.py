"""A lab report as tables, JSON and CSV."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from aethertable.dice import Odds, percent
from aethertable.reports.lab import Report, Result
from aethertable.spreadsheet import csv_text
from aethertable.words import titled

MOST_ROWS = 200
MOST_COLUMNS = 14
_LONGEST_FRACTION = 24


class Grid(NamedTuple):
    """A table to read. `shares` gives each row a bar, and `tones` its colour."""

    title: str
    head: list[str]
    rows: list[list[str]]
    shares: tuple[float, ...] = ()
    tones: tuple[str, ...] = ()
    note: str = ""


def decimal(number: Fraction) -> str:
    return f"{float(number):,.2f}".rstrip("0").rstrip(".").replace("-", "−")


def at_least(odds: Odds[int]) -> dict[int, int]:
    """The ways to reach each value or more."""
    reaching, left = {}, odds.total
    for value in sorted(odds):
        reaching[value], left = left, left - odds.ways[value]
    return reaching


def likeliest(values: list[Any], weights: list[float], most: int) -> list[Any]:
    """At most `most` of the values, evenly spaced, leaving out tails too thin to see."""
    if len(values) <= most:
        return values
    floor = max(weights) / 2_000
    visible = [place for place, weight in enumerate(weights) if weight >= floor]
    values = values[visible[0] : visible[-1] + 1]
    return values[:: -(-len(values) // most)]


def peaks(report: Report, figure: str) -> list[float]:
    """For each value of a figure, its greatest chance in any cell."""
    met = [result.figures[figure] for result in report.results if result.figures]
    return [max(o.ways.get(value, 0) / o.total for o in met) for value in report.values(figure)]


def grids(report: Report) -> list[Grid]:
    if not report.study.axes:
        return [_single(report, figure) for figure in report.figures]
    if isinstance(report.study.cells[0].subject, str):
        return [_side_by_side(report, "total")]
    return [grid for figure in report.figures for grid in _swept(report, figure)]


def _shown(report: Report, figure: str) -> tuple[dict[Any, str], str]:
    values = report.values(figure)
    kept = likeliest(list(values), peaks(report, figure), MOST_ROWS)
    note = f"{len(kept)} of {len(values):,} values are shown; CSV and JSON have them all."
    return {value: values[value] for value in kept}, note if len(kept) < len(values) else ""


def _single(report: Report, figure: str) -> Grid:
    odds, readings = report.results[0].figures[figure], report.study.readings.get(figure)
    values, note = _shown(report, figure)
    columns = {titled(figure): list(values.values())}
    columns["Chance"] = [percent(odds.chance(value), 2) for value in values]
    if not readings:
        reaching = at_least(odds)
        columns["At least"] = [percent(Fraction(reaching[v], odds.total), 2) for v in values]
    fractions = [str(odds.chance(value)) for value in values]
    if report.study.simulate:
        note = f"Simulated from {odds.total:,} rolls. {note}"
    elif max(map(len, fractions)) <= _LONGEST_FRACTION:
        columns["Exactly"] = fractions
    else:
        note = note or "The exact fractions are long; CSV and JSON have them."
    return Grid(
        titled(figure) + ("" if readings else f", mean {decimal(odds.mean())}"),
        list(columns),
        [list(row) for row in zip(*columns.values(), strict=True)],
        tuple(odds.ways.get(value, 0) / odds.total for value in values),
        tuple(readings[value][1] if readings else "plain" for value in values),
        note,
    )


def _side_by_side(report: Report, figure: str) -> Grid:
    values, note = _shown(report, figure)
    head, rows = [titled(figure)], [["Mean"], *([words] for words in values.values())]
    for cell, result in zip(report.study.cells, report.results, strict=True):
        odds = result.figures[figure]
        head += [report.label(cell), "At least"]
        rows[0] += [decimal(odds.mean()), ""]
        reaching = at_least(odds)
        for row, value in zip(rows[1:], values, strict=True):
            ways = reaching.get(value) or next((n for v, n in reaching.items() if v > value), 0)
            row += [percent(odds.chance(value), 2), percent(Fraction(ways, odds.total), 2)]
    return Grid(titled(figure), head, rows, note=note)


def _swept(report: Report, figure: str) -> Iterator[Grid]:
    study, named = report.study, figure in report.study.readings
    met = [result.figures.get(figure) for result in report.results]
    if len(study.axes) == 2:
        yield from _crossed(report, figure)
        if named or all(odds is None or len(odds) == 1 for odds in met):
            return
    values = report.values(figure)
    values = values if len(values) <= MOST_COLUMNS else {}
    rows = []
    for cell, odds in zip(study.cells, met, strict=True):
        row = [axis.values[value] for axis, value in zip(study.axes, cell.place, strict=True)]
        if not named:
            row.append(decimal(odds.mean()) if odds else "–")
        rows.append(row + [percent(odds.chance(value), 1) if odds else "–" for value in values])
    head = [axis.label for axis in study.axes]
    if not named:
        head.append("Mean")
    head += values.values()
    yield Grid(titled(figure), head, rows, note=_refused(report))


def _crossed(report: Report, figure: str) -> Iterator[Grid]:
    """One option down the side and the other across the top."""
    down, across = report.study.axes
    met = [result.figures.get(figure) for result in report.results]
    if figure in report.study.readings:
        outcomes = list(report.values(figure).items())
        measures = {
            words: [percent(odds.chance(value)) if odds else "–" for odds in met]
            for value, words in (outcomes[:1] if len(outcomes) == 2 else outcomes)
        }
    else:
        measures = {"mean": [decimal(odds.mean()) if odds else "–" for odds in met]}
    head, width = [f"{down.label} ↓ {across.label} →", *across.values.values()], len(across.values)
    for words, texts in measures.items():
        rows = [
            [label, *texts[row * width : (row + 1) * width]]
            for row, label in enumerate(down.values.values())
        ]
        yield Grid(f"{titled(figure)}: {words}", head, rows, note=_refused(report))


def _refused(report: Report) -> str:
    reasons = dict.fromkeys(result.refusal[1] for result in report.results if result.refusal)
    return " ".join(reasons)


def as_json(report: Report) -> dict[str, Any]:
    if not report.study.axes:
        return _figures(report, report.results[0])
    keys = [axis.key for axis in report.study.axes]
    cells = [
        {"options": dict(zip(keys, cell.place, strict=True))} | _figures(report, result)
        for cell, result in zip(report.study.cells, report.results, strict=True)
    ]
    return {"cells": cells}


def _in_order(report: Report, figure: str, odds: Odds[Any]) -> list[Any]:
    return [
        value for value in report.study.readings.get(figure) or sorted(odds) if value in odds.ways
    ]


def _figures(report: Report, result: Result) -> dict[str, Any]:
    if result.refusal:
        return {"refused": result.refusal[1]}
    data: dict[str, Any] = {
        figure: {str(value): str(odds[value]) for value in _in_order(report, figure, odds)}
        for figure, odds in result.figures.items()
    }
    if report.study.simulate:
        data["simulated"] = result.figures["total"].total
    return data


def as_csv(report: Report) -> str:
    """One row for each value. A fraction is two columns, so that it is never read as a date."""
    fraction = (
        ["times", "simulated rolls"] if report.study.simulate else ["numerator", "denominator"]
    )
    keys = [axis.key for axis in report.study.axes]
    rows: list[list[object]] = [[*keys, "figure", "value", *fraction, "chance", "at least"]]
    for cell, result in zip(report.study.cells, report.results, strict=True):
        for figure, odds in result.figures.items():
            reaching = {} if figure in report.study.readings else at_least(odds)
            for value in _in_order(report, figure, odds):
                ways = odds.ways[value]
                ratio = (
                    (ways, odds.total) if report.study.simulate else odds[value].as_integer_ratio()
                )
                tail = reaching[value] / odds.total if reaching else ""
                rows.append([*cell.place, figure, value, *ratio, ways / odds.total, tail])
    return csv_text(rows)
