"""The lines, rows and listings that every way of reading a random table shares."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

Reading = Literal["auto", "lines", "prose"]
"""How a person settled an ambiguous text: every line is a row, or some lines are prose."""


class Line(NamedTuple):
    """A line of the text. `at` is its index, and `text` has no space at either end."""

    at: int
    text: str
    indent: int = 0


class Row(NamedTuple):
    """The result for the totals from `low` to `high`, which may be infinite. `label` may be ""."""

    low: float
    high: float
    label: str
    text: str


class Listing(NamedTuple):
    """A table's rows, before its dice are known."""

    rows: list[Row]
    used: list[int]
    """The indexes of the lines that the listing was read from, in order."""
    heading: str = ""
    """The heading of the column of numbers."""
    name: str = ""
    """The name that tells this listing from others in the same grid."""
    sides: tuple[int, ...] = ()
    """The sides of dice that are read as digits, highest digit first. Otherwise empty."""
    fault: str = ""
    stray: str = ""
    """A line straight under the last row that is not itself a row."""
    is_in_doubt: bool = False
    """Whether the lines can be read just as well in another way."""
    layout: Literal["grid", "marked", "bare"] = "marked"
    """Whether the rows are cells, start with numbers or bullets, or are bare lines like prose."""

    @property
    def is_numbered(self) -> bool:
        return bool(self.rows and self.rows[0].label)


def tidy_row_text(text: str) -> str:
    return " ".join(re.sub(r"\s*\t\s*", " · ", text.strip()).split())


def unnumbered_rows(texts: Sequence[str]) -> list[Row]:
    return [Row(place, place, "", tidy_row_text(text)) for place, text in enumerate(texts, 1)]


def join_wrapped(start: str, rest: str) -> str:
    """Join two lines that a page has wrapped, perhaps in the middle of a word."""
    is_mid_word = start[-2:-1].isalpha() and start[-1] == "-"
    return f"{start}{'' if is_mid_word else ' '}{rest}".strip()


def follows(before: Row, row: Row) -> bool:
    """Whether `row` starts at the next number after `before`, on any kind of die."""
    if row.low in (before.high + 1, abs(before.high) + 1):
        return True
    if row.low == 0:
        return before.high in (9, 99, 999)
    # On dice that give one digit each, 21 follows 16, and 211 follows 166.
    high, low = f"{before.high:.0f}", f"{row.low:.0f}"
    are_alike = len(low) == len(high) and f"{low}{high}".isdecimal()
    ones = len(low) - len(low.rstrip("1")) if are_alike else 0
    carried = 0 < ones < len(low) and int(low[:-ones]) == int(high[:-ones]) + 1
    return carried and high[-1] in "468"


def consecutive(rows: Sequence[Row]) -> bool:
    return len(rows) > 1 and all(follows(one, other) for one, other in pairwise(rows))


def mostly_consecutive(rows: Sequence[Row]) -> bool:
    steps = [follows(one, other) for one, other in pairwise(rows)]
    return bool(steps) and 2 * sum(steps) >= len(steps)
