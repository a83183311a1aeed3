"""Exact odds, found by running a rule once for each way that its dice can be read."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import gcd, lcm
from typing import Any, TypeVar, TypeVarTuple, cast

from aethertable.dice.readers import Reader
from aethertable.dice.sources import Dice

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
Given = TypeVarTuple("Given")


class Odds(Mapping[T, Fraction]):
    """Each possible value and its chance, held as whole `ways` out of one `total`."""

    def __init__(self, ways: dict[T, int], total: int) -> None:
        self.ways = ways
        self.total = total
        self._in_order: dict[T, Fraction] = {}

    def __getitem__(self, value: T) -> Fraction:
        return Fraction(self.ways[value], self.total)

    def __iter__(self) -> Iterator[T]:
        return iter(self.ways)

    def __len__(self) -> int:
        return len(self.ways)

    def __repr__(self) -> str:
        return repr(dict(self))

    def in_order(self) -> dict[T, Fraction]:
        """Return every value's chance, lowest value first."""
        if not self._in_order:
            ways, total = cast(dict[Any, int], self.ways), self.total
            self._in_order = {value: Fraction(ways[value], total) for value in sorted(ways)}
        return self._in_order.copy()

    def chance(self, value: T) -> Fraction:
        return Fraction(self.ways.get(value, 0), self.total)

    def map(self, change: Callable[[T], U]) -> "Odds[U]":
        ways: dict[U, int] = {}
        for value, number in self.ways.items():
            changed = change(value)
            ways[changed] = ways.get(changed, 0) + number
        return Odds(ways, self.total)

    def reduced(self) -> "Odds[T]":
        common = gcd(*self.ways.values())
        return Odds({value: n // common for value, n in self.ways.items()}, self.total // common)

    def mean(self: "Odds[int]") -> Fraction:
        return Fraction(sum(value * number for value, number in self.ways.items()), self.total)


class _Explorer:
    """Stand-in dice that replay one path of results, and queue each branch that they pass."""

    def __init__(self) -> None:
        self.unexplored: list[tuple[tuple[Any, ...], int, int]] = [((), 1, 1)]

    def start(self) -> None:
        self.path, self.ways, self.total = self.unexplored.pop()
        self.depth = 0

    def roll(self, count: int, sides: int, reader: Reader[T], why: str) -> T:
        if self.depth == len(self.path):
            path, ways, total = self.path, self.ways, self.total * sides**count
            branches = reader.ways(count, sides).items()
            self.unexplored += [((*path, read), ways * n, total) for read, n in branches]
            self.path, self.ways, self.total = self.unexplored.pop()
        reading: T = self.path[self.depth]
        self.depth += 1
        return reading


def odds_of(rule: Callable[[Dice, *Given], T], *given: *Given) -> Odds[T]:
    """Return the odds of each result of `rule(dice, *given)`, which must be a pure function."""
    dice = _Explorer()
    ways: dict[T, int] = {}
    total = 1
    while dice.unexplored:
        dice.start()
        result = rule(dice, *given)
        if total % dice.total:
            scale = lcm(total, dice.total) // total
            ways = {value: number * scale for value, number in ways.items()}
            total *= scale
        ways[result] = ways.get(result, 0) + dice.ways * (total // dice.total)
    return Odds(ways, total)


def mixed(branches: Sequence[tuple[int, Odds[T]]], total: int) -> Odds[T]:
    """Combine branches, each paired with the number of ways out of `total` that lead to it."""
    scale = lcm(*{branch.total for _, branch in branches})
    ways: dict[T, int] = {}
    for number, branch in branches:
        share = number * (scale // branch.total)
        for value, count in branch.ways.items():
            ways[value] = ways.get(value, 0) + share * count
    return Odds(ways, total * scale)


def chain(start: Odds[T], steps: Iterable[Callable[[Dice, T], T]]) -> Odds[T]:
    """Return the odds after several steps. Each step is explored once for each state it meets."""

    @cache
    def counted(step: Callable[[Dice, T], T]) -> Callable[[T], Odds[T]]:
        return lambda state: odds_of(step, state)

    return followed(start, map(counted, steps))


def followed(start: Odds[T], steps: Iterable[Callable[[T], Odds[T]]]) -> Odds[T]:
    """Do what `chain` does, for steps that give their own odds."""
    explored: dict[object, dict[T, Odds[T]]] = {}
    odds = start
    for step in steps:
        known = explored.setdefault(step, {})
        for state in odds.ways.keys() - known.keys():
            known[state] = step(state)
        odds = mixed([(number, known[state]) for state, number in odds.ways.items()], odds.total)
    return odds


def walk(start: int, onward: Mapping[int, Odds[int]], steps: int) -> Odds[int]:
    """Do what `chain` does for one repeated step on a scale from 0, but far faster.

    The ways to every place lie side by side in one long integer. Places that move the same distance
    with the same weight then move together, by one mask and one shift.
    """
    total = lcm(*(odds.total for odds in onward.values()))
    width = (total**steps).bit_length()
    slot, masks = (1 << width) - 1, defaultdict[tuple[int, int], int](int)
    for place, odds in onward.items():
        for result, ways in odds.ways.items():
            masks[result - place, ways * (total // odds.total)] |= slot << place * width
    packed = 1 << start * width
    for _ in range(steps):
        before, packed = packed, 0
        for (distance, ways), mask in masks.items():
            moving = (before & mask) * ways
            packed += moving << distance * width if distance >= 0 else moving >> -distance * width
    unpacked = {place: packed >> place * width & slot for place in onward}
    return Odds({place: ways for place, ways in unpacked.items() if ways}, total**steps)


def percent(chance: Fraction, places: int = 0) -> str:
    """Format a chance. Only a certainty shows as 100%, and only an impossibility as 0%."""
    least = 10.0**-places
    number = float(chance * 100)
    if chance > 0 and number < least:
        return f"<{least:.{places}f}%"
    if chance < 1 and number > 100 - least:
        return f">{100 - least:.{places}f}%"
    return f"{number:.{places}f}%"
