"""What every way of writing a random table comes down to: numbered rows."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from aethertable.dice.scanning import plain_signs

RANGE = (
    r"(?P<low>-?\d{1,6})(?:"
    r" ?(?:-|to|\.\.) ?(?P<high>-?\d{1,6})(?![\d%]|d\d)"
    r"|(?P<above>\+| or (?:more|higher)\b)"
    r"|(?P<below>-(?=[\s:]|$)| or (?:less|lower)\b))?"
)
_RUN = re.compile(r"\d{1,6}(?:[,/] ?\d{1,6})+(?![^\s:.)])")
_QUOTED = re.compile(r"^(?: {0,3}> ?)+")
_NO_CELLS = re.compile("[,;]+")
_UP_TO, _FROM = re.compile(r"^≤(\d+)"), re.compile(r"^≥(\d+)")
_RULE = re.compile(r"[-:|=*_\s]+")


class Row(NamedTuple):
    """An open end is infinite. A row with no number of its own has no `label`."""

    low: float
    high: float
    label: str
    text: str


class Found(NamedTuple):
    rows: list[Row]
    above: list[str]
    """The lines before the rows, which may say what to roll."""
    heading: str = ""
    """That of the first column."""
    fault: str = ""
    is_one_of_several: bool = False
    below: str = ""
    """A line straight under the last row, which was taken for prose."""


def lines_of(text: str) -> list[str]:
    lines = text.replace("\u00a0", " ").replace("\u202f", " ").splitlines()
    return [_QUOTED.sub("", line).rstrip(" ") for line in lines if not _NO_CELLS.fullmatch(line)]


def row_of(found: re.Match[str], text: str) -> Row:
    typed_low, typed_high = found["low"], found["high"] or found["low"]
    low: float = int(typed_low)
    high: float = int(typed_high)
    if high == 0 and low > 0:
        # A percentile die shows 100 as 00.
        high = 10 ** len(typed_high)
    label = f"{typed_low}–{typed_high}" if found["high"] else typed_low
    if found["above"] or found["below"]:
        low, high = (low, inf) if found["above"] else (-inf, high)
        label += "+" if found["above"] else " or less"
    return Row(low, high, label, " ".join(text.replace("\t", " · ").split()).strip("· "))


def with_ends_read(rows: list[Row]) -> list[Row]:
    """Only the rows beside them say what `-2` and `00` mean."""
    if len(rows) < 2:
        return rows
    first, last = rows[0], rows[-1]
    if first.low == first.high < 0 and rows[1].low > -first.low:
        rows[0] = Row(-inf, -first.low, f"{first.label[1:]} or less", first.text)
    if last.low == last.high == 0 and first.low > 0:
        top = 10 ** len(last.label)
        rows[-1] = last._replace(low=top, high=top)
    return rows


def in_order(texts: Sequence[str]) -> list[Row]:
    return [Row(place, place, "", " ".join(text.split())) for place, text in enumerate(texts, 1)]


def joined(start: str, rest: str) -> str:
    return (
        start + rest.strip() if start[-2:-1].isalpha() and start[-1] == "-" else f"{start} {rest}"
    )


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line)) and bool(line.strip())


def plain_start(line: str) -> str:
    """Its first characters, each in its place, with a run such as "1, 2, 3" as a range."""
    start = plain_signs(_FROM.sub(r"\1+", _UP_TO.sub(r"\1-", line[:60])))
    if run := _RUN.match(start):
        numbers = re.findall(r"\d+", run[0])
        if all(int(after) == int(before) + 1 for before, after in pairwise(numbers)):
            return f"{numbers[0]}-{numbers[-1]}".rjust(run.end()) + start[run.end() :]
    return start
