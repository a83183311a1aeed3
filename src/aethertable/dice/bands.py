"""What the totals of a roll mean: "6-: Miss; 7-9: Weak hit; 10+: Strong hit"."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from aethertable.dice.notation.scanner import plain_signs, token
from aethertable.refusal import Refusal
from aethertable.text.phrases import quoted

MOST_BANDS = 100

_NUMBER = r"[-+]?\d{1,15}"
_RANGE = (
    rf"(?:(?P<low>{_NUMBER})\s*(?:-|to|\.\.|…)\s*(?P<high>{_NUMBER})"
    rf"|(?P<sign><=|>=|[<>≤≥])\s*(?P<bound>{_NUMBER})"
    rf"|(?P<number>{_NUMBER})"
    r"(?:\s*(?P<below>-(?=\s*[:=])|(?<=\d)-|(?:or|and) (?:less|lower|under|below)\b)"
    r"|\s*(?P<above>\+|(?:or|and) (?:more|higher|over|above|up)\b))?)"
)
_BAND = token(rf"(?:on an? )?{_RANGE}(?:\s*[:=]|\s+-\s|[.),]?\s)\s*(?=\S)")
_ANY_RANGE = re.sub(r"\?P<\w+>", "?:", _RANGE)
# A band's own words may hold a comma or a semicolon.
_BETWEEN = token(
    rf"\n|;\s*(?=(?:on an? )?{_ANY_RANGE}[\s:=]|$)|(?:[,/|]\s*|\.\s+)(?={_ANY_RANGE}\s*[:=])"
)


class Band(NamedTuple):
    """A range of totals and its meaning. An open end is infinite."""

    low: float
    high: float
    text: str

    @property
    def span(self) -> str:
        if self.low == -inf:
            return f"{self.high} or less"
        if self.high == inf:
            return f"{self.low} or more"
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"


@lru_cache(maxsize=1_024)
def read_bands(typed: str) -> tuple[Band, ...]:
    """Parse bands, and sort them lowest first. Overlapping bands are refused."""
    cuts = [0, *(at for found in _BETWEEN.finditer(plain_signs(typed)) for at in found.span())]
    pieces = zip(cuts[::2], [*cuts[1::2], len(typed)], strict=True)
    lines = [line for start, end in pieces if (line := typed[start:end].strip())]
    if len(lines) > MOST_BANDS:
        raise Refusal("limit", f"A roll has at most {MOST_BANDS} bands.")
    bands = sorted(map(_band, lines))
    for lower, higher in pairwise(bands):
        if higher.low <= lower.high:
            raise Refusal("invalid", f"The bands {lower.span} and {higher.span} overlap.")
    return tuple(bands)


def _band(line: str) -> Band:
    found = _BAND.match(plain_signs(line))
    if not found:
        how = "6-: Miss; 7-9: Weak hit; 10+: Strong hit"
        raise Refusal("invalid", f"Write bands as in “{how}”, not {quoted(line)}.")
    low, high = _ends(found)
    if low > high:
        raise Refusal("invalid", f"The band {quoted(line)} runs backwards.")
    return Band(low, high, " ".join(line[found.end() :].split()))


def _ends(found: re.Match[str]) -> tuple[float, float]:
    if found["low"]:
        return int(found["low"]), int(found["high"])
    if found["sign"]:
        bound, gap = int(found["bound"]), 1 if found["sign"] in ("<", ">") else 0
        return (-inf, bound - gap) if found["sign"][0] in "<≤" else (bound + gap, inf)
    number = int(found["number"])
    return -inf if found["below"] else number, inf if found["above"] else number


def band_of(bands: Iterable[Band], total: int) -> Band | None:
    return next((band for band in bands if band.low <= total <= band.high), None)


def cover_everything(bands: Sequence[Band]) -> bool:
    joined = all(lower.high + 1 == higher.low for lower, higher in pairwise(bands))
    return joined and (bands[0].low, bands[-1].high) == (-inf, inf)
