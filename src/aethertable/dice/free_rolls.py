"""Rolling dice notation with no table, for the `roll` command and the library."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from aethertable.dice.expressions.rolls import Result, added_up, results_of
from aethertable.dice.notation.parser import parse
from aethertable.dice.sources import DiceNeeded, Roll, Thrower, die_name
from aethertable.refusal import Refusal


class Rolled(NamedTuple):
    """A roll of free dice: its total, how the text was read, the arithmetic, and every die."""

    total: int
    reading: str
    working: str
    label: str
    rolls: tuple[Roll, ...]
    results: tuple[Result, ...]
    """The result of each separate roll."""


def roll_text(text: str, faces: Sequence[int] | None, chance: Random) -> Rolled:
    """Parse and roll a text. Too few `faces` is refused, because nobody can be asked for more."""
    expression = parse(text)
    dice = Thrower(chance=chance) if faces is None else Thrower(faces)
    try:
        results = tuple(results_of(dice, expression))
    except DiceNeeded as needed:
        more = f"{needed.count} more {die_name(needed.sides, needed.first)}"
        raise Refusal("bad-dice", f"That needs {more} after the {len(dice.typed)} given.") from None
    dice.check_all_used()
    whole, rolls = added_up(results), tuple(dice.rolls)
    return Rolled(whole.total, str(expression), whole.working, expression.label, rolls, results)
