"""A random table: its rows, the dice that it is rolled with, and what is wrong with it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import isfinite
from typing import NamedTuple

from aethertable.dice.counting import exact
from aethertable.dice.expressions import Expression
from aethertable.dice.notation import parse
from aethertable.dice.odds import Odds
from aethertable.dice.scanning import DICE, DIE, plain_signs, token
from aethertable.dice.sums import Budget
from aethertable.notes.rows import Found, Row, lines_of
from aethertable.notes.rows_in_cells import rows_in_cells
from aethertable.notes.rows_in_lines import rows_in_lines
from aethertable.notes.wikilinks import without_links
from aethertable.refusal import Refusal
from aethertable.words import listed, quoted

MOST_ROWS = 2_000
_STEPS = 100_000
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_DICE = token(rf"{DICE}(?:k[hl]\d+)?(?: ?[-+] ?(?:\d*{DIE}|\d+\b))*")
_SAYS_WHAT_TO_ROLL = token(
    rf"^\s*#|\broll(?: an?| on)?:? [*`\[]{{0,2}}{DICE}"
    rf"|^[\W_]*(?:dice: ?)?{DICE}|\({DICE}[^()]{{0,9}}\)"
    rf"|{DICE}[-+\d ]{{0,9}}[*_`:\]]*$"
)


_ONLY_SAYS_TO_ROLL = token(rf"roll (?:an? )?{DICE}.*|{_DICE.pattern}")
_ROLLER = token(rf"`dice: ?({DICE}[^`|\n]{{0,50}})`")
"""As Obsidian's dice roller writes them."""


class RandomTable(NamedTuple):
    """With a `fault`, which is a sentence, it cannot be rolled."""

    rows: tuple[Row, ...]
    dice: Expression
    totals: Odds[int]
    fault: str = ""
    remarks: tuple[str, ...] = ()
    """What may be a mistake, though it can be rolled."""

    def row_for(self, total: int) -> Row:
        """A modifier can lead past either end, or between two rows of a d66."""
        return _covering(self.rows, total, self.totals) or min(
            self.rows, key=lambda row: min(abs(row.low - total), abs(row.high - total))
        )

    def chances(self, modifier: int = 0) -> list[tuple[Row, Fraction]]:
        ways = Counter[Row]()
        for total, count in self.totals.ways.items():
            ways[self.row_for(total + modifier)] += count
        return [(row, Fraction(ways[row], self.totals.total)) for row in self.rows]


def _covering(rows: Sequence[Row], total: int, totals: Odds[int]) -> Row | None:
    """`rows` are in order."""
    if total == len(totals) in (10, 100) and rows[0].low == 0 and rows[-1].high < total:
        # The table runs from 0, which is how these dice show their highest face.
        total = 0
    at = bisect_right(rows, float(total), key=lambda row: row.low)
    return rows[at - 1] if at and total <= rows[at - 1].high else None


@lru_cache(maxsize=256)
def read_table(text: str) -> RandomTable:
    lines = lines_of(_ROLLER.sub(r"[[\1]]", text))
    found = rows_in_cells(lines) or rows_in_lines(lines)
    if found.rows and not found.rows[0].label:
        found = _without_title(found)
    if found.fault:
        return _unreadable(f"The row {quoted(without_links(found.fault))} starts with no number.")
    if len(found.rows) < 2:
        return _unreadable("It needs two rows or more, one to a line.")
    if len(found.rows) > MOST_ROWS:
        return _unreadable(f"A table has at most {MOST_ROWS:,} rows, not {len(found.rows):,}.")
    try:
        table = _with_numbers(found) if found.rows[0].label else _without_numbers(found)
    except Refusal as refusal:
        return _unreadable(refusal.message)
    return table if table.fault else table._replace(remarks=tuple(_remarks(found, table)))


def _remarks(found: Found, table: RandomTable) -> Iterator[str]:
    if found.is_one_of_several:
        yield "Only its first table is rolled; give each other a card of its own."
    if found.below:
        yield f"{quoted(without_links(found.below))} has no number, so it is not a row."
    if not found.rows[0].label:
        orders = [line for line in _titles(found) if _SAYS_WHAT_TO_ROLL.search(line[:500])]
        said = [dice for _, dice, _ in _dice_in(orders)]
        if said and table.dice not in said:
            yield f"It says {said[0]}, but its rows have no numbers, so it takes {table.dice}."
    if never := [row for row, chance in table.chances() if not chance]:
        yield f"{table.dice} reaches the row {named(never[0])} only with a modifier."


def _unreadable(fault: str) -> RandomTable:
    return RandomTable((), parse("d2"), Odds({}, 1), fault)


def _counted(dice: str) -> tuple[Expression, Odds[int]]:
    expression = parse(dice)
    return expression, exact(expression, Budget(_STEPS))["total"]


def _dice_in(lines: Sequence[str]) -> Iterator[tuple[str, Expression, Odds[int]]]:
    """Each line that names dice that can be counted, with those."""
    for line in lines:
        if found := _DICE.search(plain_signs(line[:500])):
            with suppress(Refusal):
                yield line[:500], *_counted(found[0])


def _titles(found: Found) -> list[str]:
    """Nearest first."""
    above = [line for line in found.above if line.strip()]
    return [found.heading, *above[:-4:-1], *above[:1]]


def _without_title(found: Found) -> Found:
    """A list's first line may be its title, as in "d6 Weather", and not a row such as "d4 rats"."""
    first, *rest = found.rows
    for line, _, totals in _dice_in([] if found.heading else [first.text]):
        if len(totals) == len(rest) or _ONLY_SAYS_TO_ROLL.fullmatch(line):
            return found._replace(rows=rest, above=[*found.above, line])
    return found


def _without_numbers(found: Found) -> RandomTable:
    fitting = (each[1:] for each in _dice_in(_titles(found)) if len(each[2]) == len(found.rows))
    dice, totals = next(fitting, None) or _counted(f"d{len(found.rows)}")
    pairs = zip(sorted(totals), found.rows, strict=True)
    return RandomTable(tuple(Row(n, n, str(n), row.text) for n, row in pairs), dice, totals)


def _with_numbers(found: Found) -> RandomTable:
    """Prose above it may name other dice, which count only if they fit."""
    rows = tuple(sorted(found.rows, key=lambda row: row.low))
    tried = [(line, _checked(rows, dice, odds)) for line, dice, odds in _dice_in(_titles(found))]
    for _, table in tried:
        if not table.fault and all(chance for _, chance in table.chances()):
            return table
    for line, table in tried:
        if line == found.heading or _SAYS_WHAT_TO_ROLL.search(line):
            return table
    return _checked(rows, *_counted(_fitting(rows)))


def _fitting(rows: Sequence[Row]) -> str:
    ends = [int(end) for row in rows for end in (row.low, row.high) if isfinite(end)]
    low, high = min(ends), max(ends)
    is_open = not isfinite(rows[-1].high)
    if (low, high) == (11, 66):
        return "d66"
    for count in (2, 3, 4) if low > 1 else ():
        for sides in _USUAL_SIDES:
            starts = low == count or (low > count and not isfinite(rows[0].low))
            if starts and (count * sides == high or (is_open and count * sides > high)):
                return f"{count}d{sides}"
    if (low, high) in ((0, 9), (0, 99)):
        return f"d{high + 1}"
    if low < 1:
        return f"1d{max(high - low + 1, 2)}-{1 - low}"
    usual = (sides for sides in _USUAL_SIDES if is_open and sides >= high)
    return f"1d{next(usual, max(high, 2))}"


def _checked(rows: tuple[Row, ...], dice: Expression, totals: Odds[int]) -> RandomTable:
    return RandomTable(rows, dice, totals, next(_faults(rows, dice, totals), ""))


def named(row: Row) -> str:
    return quoted(f"{row.label} {without_links(row.text)}".strip())


def _faults(rows: Sequence[Row], dice: Expression, totals: Odds[int]) -> Iterator[str]:
    for row in rows:
        if row.low > row.high:
            yield f"The row {named(row)} runs backwards."
        if not row.text:
            yield f"The row {row.label} is empty."
    for lower, higher in pairwise(rows):
        if higher.low <= lower.high:
            yield f"The rows {named(lower)} and {named(higher)} overlap."
    missing = [total for total in sorted(totals) if not _covering(rows, total, totals)]
    if missing:
        before = [row for row in rows if row.high < missing[0]]
        where = f"after the row {named(before[-1])}" if before else f"before {named(rows[0])}"
        numbers = [str(total) for total in missing[:4]] + (["more"] if missing[4:] else [])
        yield f"There is a gap {where}: {dice} can give {listed(numbers)}."
