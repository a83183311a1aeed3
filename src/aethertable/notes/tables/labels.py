"""Parses the label at the start of a row: 4, 01–05, 11+, ≤6, "1, 3, 5" and the like."""

import re
from collections.abc import Sequence
from math import inf, prod
from typing import NamedTuple

from aethertable.dice.notation.scanner import plain_signs, token
from aethertable.notes.tables.rows import Row

_NUMBER = r"[-+]?[0-9]{1,6}(?:\.0+(?![0-9]))?%?"
_TO = r"(?:->| ?(?:-{1,2}|to|through|bis|à|\.\.\.?|[…~〜]) ?)"
_PART = token(
    rf"(?P<sign><=|≤|up to|>=|≥|<|>)? ?(?P<low>{_NUMBER})(?:"
    rf"{_TO}(?P<high>{_NUMBER})(?![0-9]|[dw][0-9])"
    r"|(?P<above> ?\+(?![0-9])| (?:or|and) (?:more|higher|above|over|up|greater)\b)"
    r"|(?P<below>-(?=[\s:*]|$)| (?:or|and) (?:less|lower|below|under|fewer)\b))?"
)
# A comma before three digits separates thousands.
_BETWEEN_PARTS = token(
    r"(?:, ?or |,(?![0-9]{3}) ?| ?[/&] ?| or | and )(?=[-+]?[0-9]+(?![dw][0-9]))"
)
# People write '1-2 or ="1-2" to stop a spreadsheet from making a date.
_AROUND_A_CELL = re.compile(r"""[\s*_`\\()\[\]#'"=]*""")
_PAIR = re.compile(r"([*_]{0,2})([1-9]) ?[-,./: ] ?([1-9])(?![0-9])")
_LONGEST = 80


class Label(NamedTuple):
    """A parsed label: a row with no text for each range in it, and the index where it ends."""

    rows: list[Row]
    end: int

    def with_text(self, text: str) -> list[Row]:
        return [row._replace(text=text) for row in self.rows]

    @property
    def span(self) -> Row:
        return self.rows[0]._replace(high=self.rows[-1].high)

    @property
    def is_one_number(self) -> bool:
        return self.span.low == self.span.high


def label_at(text: str, start: int = 0) -> Label | None:
    """Parse the label that begins at `start`, if there is one."""
    plain = plain_signs(text[: start + _LONGEST])
    if not (found := _PART.match(plain, start)):
        return None
    rows, end = [_row_of(found)], found.end()
    while (between := _BETWEEN_PARTS.match(plain, end)) and (
        found := _PART.match(plain, between.end())
    ):
        last, row = rows[-1], _row_of(found)
        if row.low <= last.high:
            break
        if row.low == last.high + 1 and last.low > -inf and row.high < inf:
            row = Row(rows.pop().low, row.high, f"{last.low:.0f}–{row.high:.0f}", "")
        rows.append(row)
        end = found.end()
    return Label(rows, end)


def label_in(cell: str) -> Label | None:
    """Parse a cell that holds a label and nothing else."""
    start = _AROUND_A_CELL.match(cell)
    label = label_at(cell, start.end()) if start else None
    return label if label and _AROUND_A_CELL.fullmatch(cell[label.end :].strip(".:†")) else None


def _row_of(found: re.Match[str]) -> Row:
    first, last = (re.sub(r"\.0+|%", "", each) for each in (found["low"], found["high"] or ""))
    low, high, sign = int(first), int(last or first), (found["sign"] or "").lower()
    if sign in ("<=", "≤", "up to", "<") or found["below"]:
        high = high - 1 if sign == "<" else high
        return Row(-inf, high, f"{high} or less", "")
    if sign or found["above"]:
        low = low + 1 if sign == ">" else low
        return Row(low, inf, f"{low}+", "")
    if high == 0 < low:
        # A percentile die shows 100 as 00.
        high = 10 ** len(last)
    elif high < low <= 0 or (high < low and first[0] == "+"):
        low, high = high, low
    return Row(low, high, f"{first}–{last}" if last else first, "")


def resolve_end_rows(rows: list[Row]) -> list[Row]:
    """Read a first `-2` as "2 or less" and a last `00` as 100, if the other rows suggest it."""
    if len(rows) < 2:
        return rows
    first, *middle, last = rows
    if first.low == first.high < 0 and rows[1].low > -first.low:
        first = Row(-inf, -first.low, f"{first.label[1:]} or less", first.text)
    if last.low == last.high == 0 and first.high > 0 and rows[-2].high >= 9:
        top = 10 ** len(last.label)
        last = last._replace(low=top, high=top)
    return [first, *middle, last]


def join_dice_pairs(texts: Sequence[str]) -> list[str]:
    """Rewrite the labels "1-1" to "6-6" as 11 to 66, if every pair of faces appears once."""
    starts = [_PAIR.match(plain_signs(text[:20])) for text in texts]
    pairs = [(int(each[2]), int(each[3])) for each in starts if each]
    sides = [max(faces) for faces in zip(*pairs, strict=True)]
    if not sides or min(sides) < 2 or not len(pairs) == len(set(pairs)) == prod(sides):
        return list(texts)
    return [
        f"{start[1]}{start[2]}{start[3]}{text[start.end() :]}" if start else text
        for start, text in zip(starts, texts, strict=True)
    ]
