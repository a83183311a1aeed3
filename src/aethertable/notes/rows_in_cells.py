"""A random table's rows, in a Markdown table or in cells from a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, filterfalse, islice, pairwise, repeat, takewhile
from typing import NamedTuple

from aethertable.dice.scanning import DICE, plain_signs, token
from aethertable.notes.rows import (
    RANGE,
    Found,
    Row,
    in_order,
    is_rule,
    joined,
    lines_of,
    plain_start,
    row_of,
    with_ends_read,
)

_CELL = token(rf" *[*_`]{{0,2}}{RANGE}[.:]?[*_`]{{0,2}}")
_DICE = token(DICE)
_ONLY_DICE = token(rf'[*_`" ]{{0,4}}(?:roll |dice: ?)?{DICE}[*_`" ]{{0,4}}')
_NUMBER = r'"?[-+\d]{1,13}"?'
_NUMBER_FIRST = re.compile(rf"{_NUMBER}([;,])")
_NUMBER_AND_WORDS = re.compile(rf"{_NUMBER}([;,])[^\s\d]")
_NUMBER_LAST = re.compile(rf"([;,]){_NUMBER}$")
_STARTS_A_ROW = re.compile(r"\s*\d+[-–.:)]\d*\s")
_BREAK = token(r"<br ?/?>")
# A bar inside a link, or after a backslash, is part of its cell.
_PIECE = re.compile(r"\[\[[^\[\]]*\]\]|\\\||\||[^|\[\\]+|.")


class _Start(NamedTuple):
    line: int
    divider: str
    dice_column: int | None


def has_dice_column(text: str) -> bool:
    found = rows_in_cells(lines_of(text))
    if found is None or not _DICE.search(found.heading):
        return False
    # One line of words under "HP 2d6" is a creature's numbers.
    return len(found.rows) > 1 or bool(_ONLY_DICE.fullmatch(found.heading))


def rows_in_cells(lines: list[str]) -> Found | None:
    """The first table with a column of dice, or else the first that Markdown would draw."""
    starts = list(_starts(lines))
    with_dice = [each for each in starts if each.dice_column is not None]
    if not starts:
        return None
    at, divider, column = (with_dice or starts)[0]
    cells = _in_markdown(lines[at:]) if divider == "|" else _in_a_spreadsheet(lines[at:], divider)
    heads, *body = (_with_first(row, column or 0) for row in cells)
    body = [row for row in body if any(row) and row != heads]
    heads = [head.strip("*_` ") for head in heads]
    rows, fault = _rows_under(heads, body)
    several = any(each.line > at + len(cells) for each in with_dice) and divider == "|"
    return Found(rows, lines[:at], heads[0], fault, several) if rows else None


def _with_first(row: list[str], column: int) -> list[str]:
    return row[column : column + 1] + row[:column] + row[column + 1 :]


def _starts(lines: list[str]) -> Iterator[_Start]:
    above = ""
    for at, (line, below) in enumerate(pairwise(lines)):
        divider = _divider(line, below)
        # A row can hold dice too, but only the first line of a table holds its headings.
        if divider and divider not in above and not _STARTS_A_ROW.match(line):
            heads = _between_bars(line) if divider == "|" else line.split(divider)
            column = _dice_column(heads)
            is_ruled = heads and "|" in below and "-" in below and is_rule(below)
            if column is not None or is_ruled or divider in ",;":
                yield _Start(at, divider, column)
        above = line if divider and _has_two_cells(line, divider) else ""


def _has_two_cells(line: str, divider: str) -> bool:
    """A title above a spreadsheet's table comes with empty cells beside it."""
    return sum(bool(cell.strip()) for cell in line.split(divider)) > 1


def _divider(line: str, below: str) -> str:
    if "\t" in line and not line.lstrip().startswith("|"):
        return "\t"
    if "|" in line:
        return "|"
    return _divider_of_csv(line, below)


def _divider_of_csv(line: str, below: str) -> str:
    """Prose has commas too, so it takes a heading, and a row whose number is a cell."""
    heads, start = re.split("[;,]", line[:500]), plain_signs(below[:40])
    if _ONLY_DICE.fullmatch(heads[0]):
        found = _NUMBER_FIRST.match(start)
    elif _ONLY_DICE.fullmatch(heads[-1]):
        found = _NUMBER_LAST.search(plain_signs(below[-40:]))
    else:
        found = _NUMBER_AND_WORDS.match(start)
    return found[1] if found and found[1] in line and not _NUMBER_FIRST.match(line) else ""


def _dice_column(heads: list[str]) -> int | None:
    if len(heads) > 1 and _DICE.search(heads[0]):
        return 0
    if not heads or _number_in(heads[0]):
        return None
    return next((at for at, head in enumerate(heads) if at and _ONLY_DICE.fullmatch(head)), None)


def _between_bars(line: str) -> list[str]:
    cells = [""]
    for piece in _PIECE.findall(line.strip().removeprefix("|")):
        if piece == "|":
            cells.append("")
        else:
            cells[-1] += piece.replace("\\|", "|")
    return [_BREAK.sub(" ", cell).strip() for cell in (cells if cells[-1] else cells[:-1])]


def _in_markdown(lines: list[str]) -> list[list[str]]:
    body = takewhile(lambda line: "|" in line, lines[1:])
    return [_between_bars(line) for line in (lines[0], *filterfalse(is_rule, body))]


def _in_a_spreadsheet(lines: list[str], divider: str) -> list[list[str]]:
    """A line with one cell is the rest of the row above it, or else prose."""
    read = csv.reader((f"{line}\n" for line in lines), delimiter=divider)
    rows = [[" ".join(cell.split()) for cell in row] for row in read]
    kept = rows[:1]
    for at, row in enumerate(rows[1:], 1):
        if len(row) > 1:
            kept.append(row)
        elif row and row[0] and kept[1:] and rows[at - 1]:
            more_follow = any(len(later) > 1 for later in rows[at + 1 : at + 4])
            if more_follow or row[0][0].islower():
                kept[-1][-1] = joined(kept[-1][-1], row[0])
    return kept


def _number_in(cell: str) -> re.Match[str] | None:
    return _CELL.fullmatch(plain_start(cell))


def _rows_under(heads: list[str], body: list[list[str]]) -> tuple[list[Row], str]:
    if not any(_number_in(cells[0]) for cells in body):
        return in_order([_told(heads, cells) for cells in body]), ""
    # A long table is often printed in halves, side by side.
    width = next((at for at in range(2, len(heads)) if heads[at] == heads[0]), 0)
    parts = [(at, at + width) for at in range(0, len(heads), width)] if width else [(0, 10_000)]
    rows, fault, others = list[Row](), "", heads[1:]
    for start, end in parts[:10]:
        for number, *cells in (each[start:end] for each in body if any(each[start:end])):
            text = _told(others, cells)
            if found := _number_in(number):
                rows.append(row_of(found, text))
            elif rows and not number:
                rows[-1] = rows[-1]._replace(text=joined(rows[-1].text, text))
            else:
                fault = fault or f"{number} {text}"
    return with_ends_read(rows), fault


def _told(heads: list[str], cells: list[str]) -> str:
    """The first cell, and any others with their headings."""
    pairs = zip(chain([""], islice(heads, 1, None), repeat("")), cells, strict=False)
    return " · ".join(f"{head}: {cell}" if head else cell for head, cell in pairs if cell)
