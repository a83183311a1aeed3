"""Which dice a random table takes: those that its text names, or that its numbers imply."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from math import isfinite
from typing import NamedTuple

from aethertable.dice.expressions.figures import exact
from aethertable.dice.expressions.sums import Budget
from aethertable.dice.expressions.tree import Expression
from aethertable.dice.notation.parser import parse
from aethertable.dice.notation.scanner import ANY_DICE, DICE, DIE, plain_signs, token
from aethertable.dice.odds import Odds
from aethertable.notes.tables.rows import Row
from aethertable.refusal import Refusal

_STEPS = 100_000
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_SUM = token(rf"{DICE}(?:k[hl]\d+)?(?: ?[-+] ?(?:\d*{DIE}|\d+\b))*")
_DIGITS = token(r"1?[dw]([2-9]{2,3})")


class TableDice(NamedTuple):
    """The dice that a table is rolled with, and the odds of their totals."""

    expression: Expression
    totals: Odds[int]
    name: str
    """The dice as a person would say them, such as "d6, then d8"."""
    typed: str
    """The dice in notation."""


@lru_cache(maxsize=256)
def table_dice(typed: str, name: str = "") -> TableDice:
    expression = parse(typed)
    totals = exact(expression, Budget(_STEPS))["total"]
    return TableDice(expression, totals, name or str(expression), typed)


def place_value(sides: int) -> int:
    """Return what one pip is worth on a die that is read before a die of `sides` sides."""
    return int(10 ** len(str(sides)))


def digit_dice(sides: Sequence[int]) -> TableDice:
    """Make dice that are read as the digits of one number, as a d66 is."""
    if tuple(sides) == (6, 6):
        return table_dice("d66")
    terms, step = [], 1
    for each in reversed(sides):
        terms.append(f"1d{each}*{step}" if step > 1 else f"1d{each}")
        step *= place_value(each)
    return table_dice("+".join(reversed(terms)), ", then ".join(f"d{each}" for each in sides))


def dice_named_in(line: str) -> Iterator[TableDice]:
    """Yield each way to read the dice that a line names: "d6+d8" may be a sum, or a choice."""
    plain = plain_signs(line[:500])
    for found in [*_SUM.finditer(plain), *ANY_DICE.finditer(plain)][:8]:
        with suppress(Refusal):
            if digits := _DIGITS.fullmatch(found[0]):
                # A die such as d66 or d468 nearly always means one die for each digit.
                sides = [int(each) for each in digits[1]]
                is_usual = all(each in (4, 6, 8) for each in sides)
                both = [digit_dice(sides), table_dice(f"1d{digits[1]}")]
                yield from both if is_usual else both[::-1]
            else:
                yield table_dice(found[0])


def count_totals(line: str) -> int:
    """Count the totals that the first dice in a line can give, or return 0 if it names none."""
    return next((len(dice.totals) for dice in dice_named_in(line)), 0)


def implied_dice(rows: Sequence[Row]) -> TableDice:
    """Guess a table's dice from the numbers of its rows."""
    ends = [int(end) for row in rows for end in (row.low, row.high) if isfinite(end)]
    low, high = min(ends), max(ends)
    is_open = not isfinite(rows[-1].high)
    if low in (11, 111) and len(str(low)) == len(str(high)) and min(str(high)) > "1":
        return digit_dice([int(digit) for digit in str(high)])
    for count in (2, 3, 4) if low > 1 else ():
        for sides in _USUAL_SIDES:
            starts = low == count or (low > count and not isfinite(rows[0].low))
            if starts and (count * sides == high or (is_open and count * sides > high)):
                return table_dice(f"{count}d{sides}")
    if (low, high) in ((0, 9), (0, 99), (0, 999)):
        return table_dice(f"d{high + 1}")
    if -low == high in (1, 4) and (high == 4 or rows[-1].label[0] == "+"):
        return table_dice(f"{high}dF")
    if low < 1:
        return table_dice(f"1d{max(high - low + 1, 2)}-{1 - low}")
    usual = (sides for sides in _USUAL_SIDES if is_open and sides >= high)
    return table_dice(f"1d{next(usual, max(high, 2))}")
