"""Finds grids of cells among a text's lines: Markdown tables, and text from a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from aethertable.dice.notation.scanner import token
from aethertable.notes.tables.rows import Line

_BREAK = token(r"<br ?/?>")
# A bar inside a link, or after a backslash, is part of its cell.
_PIECE = re.compile(r"\[\[[^\[\]]*\]\]|\\\||\||[^|\[\\]+|.")
_MOST_COLUMNS = 100


class GridRow(NamedTuple):
    """One row of a grid, with the indexes of the lines that it is written on."""

    cells: list[str]
    used: list[int]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    rows: list[GridRow]
    divider: str
    rule: int | None = None
    """The index of the line of dashes under the headings, if this is a Markdown table."""


def _is_rule(line: Line) -> bool:
    return len(line.text) < 5_000 and not line.text.strip("|+:-= \t") and "-" in line.text


def _between_bars(line: str) -> list[str]:
    cells = [""]
    for piece in _PIECE.findall(line.removeprefix("|")):
        if piece == "|":
            cells.append("")
        else:
            cells[-1] += piece.replace("\\|", "|")
    cells = cells if cells[-1] else cells[:-1]
    return [" ".join(_BREAK.sub(" ", cell).split()) for cell in cells[:_MOST_COLUMNS]]


def _has_bars(line: Line) -> bool:
    return "|" in line.text and "|" in _PIECE.findall(line.text)


def markdown_grids(lines: Sequence[Line]) -> Iterator[Grid]:
    for has_bars, each in groupby(lines, _has_bars):
        run = list(each)
        if not has_bars:
            continue
        # A rule has a run of dashes or is one of the first two lines. Otherwise it is a row.
        rules = [
            at for at, line in enumerate(run) if _is_rule(line) and (at < 2 or "--" in line.text)
        ]
        starts = [max(at - 1, 0) for at in rules] or [0]
        for start, end, rule in zip(starts, [*starts[1:], len(run)], rules or [-1], strict=True):
            rows = [
                GridRow(_between_bars(line.text), [line.at])
                for at, line in enumerate(run[start:end], start)
                if at != rule
            ]
            yield Grid(rows, "|", run[rule].at if rules else None)


def delimited_grids(lines: Sequence[Line], divider: str) -> Iterator[Grid]:
    """Find the grids split by `divider`. A line with one cell stays, as it may continue a row."""
    rows: list[GridRow] = []
    for row in [*_delimited_rows(lines, divider), GridRow([], [])]:
        if len(row.cells) > 1 or (rows and row.cells):
            rows.append(row)
        elif rows:
            while rows and len(rows[-1].cells) < 2 and not rows[-1].cells[0][:1].islower():
                rows.pop()
            yield Grid(rows, divider)
            rows = []


def _delimited_rows(lines: Sequence[Line], divider: str) -> Iterator[GridRow]:
    if not any(divider in line.text for line in lines):
        return
    # Between tabs, an indent stands for empty cells.
    empty_cell = "\t" if divider == "\t" else ""
    texts = [empty_cell * (line.indent // 4) + line.text for line in lines]
    place = 0
    while place < len(lines):
        # A quoted cell can run over several lines. One that is never closed is only speech.
        reader = csv.reader(
            (f"{texts[at]}\n" for at in range(place, min(place + 30, len(lines)))),
            delimiter=divider,
            strict=True,
        )
        try:
            cells, count = next(reader), reader.line_num
        except csv.Error:
            cells, count = texts[place].split(divider), 1
        cells = [" ".join(cell.split()) for cell in cells[:_MOST_COLUMNS]]
        yield GridRow(cells, [line.at for line in lines[place : place + count]])
        place += count
