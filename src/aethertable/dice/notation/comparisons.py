"""What a comparison with an `@Name` is for. That never depends on the number's present value."""

from typing import Literal

from aethertable.dice.expressions import tree
from aethertable.dice.notation.scanner import COMPARISON, token
from aethertable.dice.notation.sheet_numbers import SheetNumber

Meaning = Literal["each", "total", "on"]
"""The word that makes a comparison count dice, judge their total, or say when they explode."""

EACH = token(rf"\s*+(?<![^\W\d])each(?=\s*{COMPARISON})")
TOTAL = token(rf"\s*+(?<![^\W\d])total(?=\s*{COMPARISON})")
ON = token(rf"\s*on(?=\s*{COMPARISON})")
PURPOSES: dict[Meaning, str] = {
    "each": "to count dice",
    "total": "to add them up",
    "on": "to say which dice explode",
}


def by_bounds(number: SheetNumber, top: int, of_a_die: Meaning) -> Meaning | None:
    """The meaning that every value within the number's bounds would have, if written out."""
    if number.most is not None and number.most <= top:
        return of_a_die
    return "total" if number.least is not None and number.least > top else None


def by_custom(pool: tree.Pool, sign: str, size_varies: bool) -> Meaning | None:
    """The meaning of a roll such as 3d6<=@Skill or 5d10>=@Need, which games use in only one way."""
    is_handful = size_varies or pool.number > 3
    keeps_all = not any(isinstance(each, tree.Keep) for each in pool.modifiers)
    if pool.first < 1 or (sign in ("<", "<=") and not is_handful and pool.sides <= 10):
        return "total"
    return "each" if sign in (">", ">=") and is_handful and keeps_all and pool.sides >= 10 else None
