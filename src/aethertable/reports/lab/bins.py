"""Grouping totals into even bins, so that a long distribution fits and still sums to 1."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, count
from math import gcd
from typing import NamedTuple

from aethertable.dice.odds import Odds

_THIN_TAIL = 10_000
"""A tail that holds less than one part in this many goes into the bin at its end."""
_FEWEST_BINS = 12


class Bins(NamedTuple):
    """Each bin holds the totals from its start up to the next start. The end bins are open."""

    starts: range
    single: bool
    """Whether each inner bin holds at most one possible total."""
    least: int
    greatest: int

    def ways(self, odds: Odds[int]) -> list[int]:
        counts = [0] * len(self.starts)
        for value, ways in odds.ways.items():
            counts[max(bisect_right(self.starts, value) - 1, 0)] += ways
        return counts

    def shares(self, odds: Odds[int]) -> list[float]:
        return [ways / odds.total for ways in self.ways(odds)]

    def labels(self) -> list[str]:
        lows = [self.least, *self.starts[1:]]
        width = 1 if self.single else self.starts.step
        highs = [*(start + width - 1 for start in self.starts[:-1]), self.greatest]
        return [
            str(low) if low == high else f"{low} to {high}"
            for low, high in zip(lows, highs, strict=True)
        ]


def bins_for(series: Sequence[Odds[int]], most: int) -> Bins:
    """Choose at most `most` bins of equal width, for all the series to share."""
    values = sorted({value for odds in series for value in odds})
    least, greatest, step = values[0], values[-1], _step(values)
    low, high = least, greatest
    if (high - low) // step >= most:
        bodies = [_without_tails(odds) for odds in series]
        low, high = min(low for low, _ in bodies), max(high for _, high in bodies)
    if (high - low) // step < most:
        return Bins(range(low, high + 1, step), True, least, greatest)
    # A series that goes in tens would zigzag through bins of any other size.
    coarsest = max(_step(sorted(odds)) for odds in series)
    unit = coarsest if coarsest % step == 0 and (high - low) // coarsest >= _FEWEST_BINS else step
    widths = (unit * digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(each for each in widths if high // each - low // each < most)
    return Bins(range(low - low % width, high + 1, width), False, least, greatest)


def _step(values: Sequence[int]) -> int:
    return gcd(*(value - values[0] for value in values)) or 1


def _without_tails(odds: Odds[int]) -> tuple[int, int]:
    values = sorted(odds)
    up_to = list(accumulate(odds.ways[value] for value in values))
    thin = odds.total // _THIN_TAIL
    return values[bisect_right(up_to, thin)], values[bisect_right(up_to, odds.total - thin - 1)]
