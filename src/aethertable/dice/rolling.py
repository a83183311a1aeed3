"""Rolling an expression, on random dice or on typed faces."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from aethertable.dice.expressions import (
    ARITHMETIC,
    EXPLOSION_DEPTH,
    SIGNS,
    Brackets,
    Explode,
    Expression,
    Keep,
    Negative,
    Operation,
    Pool,
    Term,
)
from aethertable.dice.notation import parse
from aethertable.dice.sources import DiceNeeded, Roll, Thrower, die_name
from aethertable.refusal import Refusal


class Total(NamedTuple):
    value: int
    working: str


class Rolled(NamedTuple):
    """A roll of free dice: its total, how the text was read, the arithmetic, and every die."""

    total: int
    reading: str
    working: str
    label: str
    rolls: tuple[Roll, ...]


def roll_text(text: str, faces: Sequence[int] | None, chance: Random) -> Rolled:
    """Roll with no table. Nobody can be asked for more faces, so too few is refused."""
    expression = parse(text)
    dice = Thrower(chance=chance) if faces is None else Thrower(faces)
    try:
        value, working = roll_expression(dice, expression)
    except DiceNeeded as needed:
        more = f"{needed.count} more {die_name(needed.sides, needed.first)}"
        raise Refusal("bad-dice", f"That needs {more} after the {len(dice.typed)} given.") from None
    dice.check_all_used()
    return Rolled(value, str(expression), working, expression.label, tuple(dice.rolls))


def roll_expression(dice: Thrower, expression: Expression, why: str = "") -> Total:
    start = len(dice.rolls)
    first = _roll(dice, expression.term, why)
    if not expression.edge:
        return first
    middle = len(dice.rolls)
    second = _roll(dice, expression.term, why)
    second_wins = (second.value - first.value) * expression.edge > 0
    for place in range(start, middle) if second_wins else range(middle, len(dice.rolls)):
        roll = dice.rolls[place]
        dice.rolls[place] = replace(roll, dropped=tuple(range(len(roll.faces))))
    which = "better" if expression.edge > 0 else "worse"
    working = f"the {which} of {first.working} and {second.working}"
    return Total((second if second_wins else first).value, working)


def _roll(dice: Thrower, term: Term, why: str) -> Total:
    match term:
        case Operation(sign, left, right):
            a, b = _roll(dice, left, why), _roll(dice, right, why)
            return Total(
                ARITHMETIC[sign](a.value, b.value), f"{a.working} {SIGNS[sign]} {b.working}"
            )
        case Negative(inner):
            value, working = _roll(dice, inner, why)
            return Total(-value, f"−{working}")
        case Brackets(inner):
            value, working = _roll(dice, inner, why)
            return Total(value, f"({working})")
        case Pool():
            value = _roll_pool(dice, term, why or term.name)
            return Total(value, str(value) if value >= 0 else f"(−{-value})")
        case _:
            return Total(term, str(term))


def _roll_pool(dice: Thrower, pool: Pool, why: str) -> int:
    faces: list[int] = []
    typed = dice.has_typed()

    def throw(count: int) -> list[int]:
        """Roll more dice, and give their places among `faces`."""
        faces.extend(dice.draw(count, pool.sides, why, pool.first))
        return list(range(len(faces) - count, len(faces)))

    kept = throw(pool.number)
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            kept = sorted(modifier.of(sorted(kept, key=faces.__getitem__)))
        elif isinstance(modifier, Explode):
            batch = kept
            for _ in range(EXPLOSION_DEPTH):
                batch = throw(sum(modifier.test(faces[place]) for place in batch))
                kept = kept + batch
        else:
            batch, kept = kept, []
            while batch:
                clear = [place for place in batch if not modifier.test(faces[place])]
                batch = throw(len(batch) - len(clear))
                kept += clear
                if modifier.once:
                    batch, kept = [], kept + batch
    counted = {place for place in kept if not pool.counting or pool.counting(faces[place])}
    dropped = tuple(place for place in range(len(faces)) if place not in counted)
    dice.rolls.append(Roll(why, pool.sides, tuple(faces), dropped, typed, pool.first))
    return sum(pool.score(faces[place]) for place in kept)
