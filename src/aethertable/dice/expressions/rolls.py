"""Rolling an expression, on random dice or on typed faces."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from aethertable.dice.expressions import tree
from aethertable.dice.sources import Roll, Thrower


class Result(NamedTuple):
    """One separate roll. `success` is whether it made its target, if it had one."""

    total: int
    working: str
    label: str = ""
    success: bool | None = None

    @property
    def figure(self) -> str:
        return str(self.total).replace("-", "−")

    @property
    def verdict(self) -> str:
        return {None: "", True: "success", False: "failure"}[self.success]

    @property
    def has_working(self) -> bool:
        return self.working.strip("()") not in ("", self.figure)

    def in_words(self, figure: str) -> str:
        """Write the result on one line, with `figure` as the total."""
        working = f"{self.working} = " if self.has_working else ""
        verdict = f": {self.verdict}" if self.verdict else ""
        return f"{working}{figure} {self.label}".strip() + verdict

    def __str__(self) -> str:
        return self.in_words(self.figure)


def results_of(dice: Thrower, expression: tree.Expression, why: str = "") -> Iterator[Result]:
    """Roll an expression, and yield the result of each separate roll."""
    for part in expression.parts:
        for _ in range(part.times):
            yield roll_subexpression(dice, part, why)


def added_up(results: Sequence[Result]) -> Result:
    if len(results) == 1 and results[0].success is None:
        return results[0]
    return Result(sum(each.total for each in results), "; ".join(map(str, results)))


def roll_expression(dice: Thrower, expression: tree.Expression, why: str = "") -> Result:
    return added_up(list(results_of(dice, expression, why)))


def roll_subexpression(dice: Thrower, part: tree.Subexpression, why: str = "") -> Result:
    start = len(dice.rolls)
    value, working = _roll(dice, part.term, why)
    if part.edge:
        middle = len(dice.rolls)
        second = _roll(dice, part.term, why)
        second_wins = (second.value - value) * part.edge > 0
        for place in range(start, middle) if second_wins else range(middle, len(dice.rolls)):
            roll = dice.rolls[place]
            dice.rolls[place] = replace(roll, dropped=tuple(range(len(roll.faces))))
        working = f"the {'better' if part.edge > 0 else 'worse'} of {working} and {second.working}"
        value = second.value if second_wins else value
    return Result(int(value), working, part.label, part.target and part.target(int(value)))


def value_of(term: tree.Term) -> tree.Number:
    """Evaluate a term that has no dice."""
    return _roll(Thrower(), term, "").value


class _Evaluated(NamedTuple):
    value: tree.Number
    working: str


def _roll(dice: Thrower, term: tree.Term, why: str) -> _Evaluated:
    match term:
        case tree.Operation(sign, left, right):
            a, b = _roll(dice, left, why), _roll(dice, right, why)
            working = f"{a.working} {tree.SIGNS[sign]} {b.working}"
            return _Evaluated(tree.ARITHMETIC[sign](a.value, b.value), working)
        case tree.Negative(inner):
            value, working = _roll(dice, inner, why)
            return _Evaluated(-value, f"−{working}")
        case tree.Brackets(inner):
            value, working = _roll(dice, inner, why)
            return _Evaluated(value, f"({working})")
        case tree.Labelled(inner, label):
            value, working = _roll(dice, inner, why)
            return _Evaluated(value, f"{working} [{label}]")
        case tree.Function(name, terms):
            values, workings = zip(*(_roll(dice, each, why) for each in terms), strict=True)
            if name in tree.UNARY_FUNCTIONS:
                value = tree.UNARY_FUNCTIONS[name](*values)
            else:
                value = reduce(tree.VARIADIC_FUNCTIONS[name], values)
            return _Evaluated(value, f"{name}({', '.join(workings)})")
        case tree.VariablePool(number):
            return _roll(dice, term.of(_roll(dice, number, why).value), why)
        case tree.TensAndUnits(sides):
            typed, why = dice.has_typed(), f"{why or 'd66'}, tens then units"
            tens, units = dice.draw(2, sides, why)
            dice.rolls.append(Roll(why, sides, (tens, units), typed=typed))
            return _Evaluated(10 * tens + units, f"{tens}{units}")
        case tree.Pool():
            value = _PoolRoller(dice, term, why or term.name).total()
            return _Evaluated(value, str(value) if value >= 0 else f"(−{-value})")
        case _:
            return _Evaluated(term, str(term))


class _Die(NamedTuple):
    """A die's value, and the positions of its faces among all that were thrown."""

    value: int
    places: tuple[int, ...]


class _PoolRoller:
    """Rolls one pool, applies its modifiers, and records the roll."""

    def __init__(self, dice: Thrower, pool: tree.Pool, why: str) -> None:
        self.dice, self.pool, self.why = dice, pool, why
        self.faces: list[int] = []

    def total(self) -> int:
        pool, typed = self.pool, self.dice.has_typed()
        kept = self.throw(pool.number)
        for modifier in pool.modifiers:
            match modifier:
                case tree.Keep():
                    kept = sorted(modifier.of(sorted(kept)), key=lambda die: die.places)
                case tree.Clamp():
                    kept = [die._replace(value=modifier.of(die.value)) for die in kept]
                case tree.Explode():
                    kept = self.apply_explosion(kept, modifier)
                case tree.Reroll():
                    kept = self.apply_reroll(kept, modifier)
        scoring = (die for die in kept if not pool.counting or pool.score(die.value))
        counted = {place for die in scoring for place in die.places}
        dropped = tuple(place for place in range(len(self.faces)) if place not in counted)
        roll = Roll(self.why, pool.sides, tuple(self.faces), dropped, typed, pool.first)
        self.dice.rolls.append(roll)
        return sum(pool.score(die.value) for die in kept)

    def throw(self, count: int) -> list[_Die]:
        faces = self.dice.draw(count, self.pool.sides, self.why, self.pool.first)
        thrown = [_Die(face, (place,)) for place, face in enumerate(faces, len(self.faces))]
        self.faces += faces
        return thrown

    def apply_explosion(self, dice: list[_Die], explode: tree.Explode) -> list[_Die]:
        dice, latest = list(dice), dict(enumerate(dice))
        for _ in range(tree.EXPLOSION_DEPTH):
            earners = [place for place, die in latest.items() if explode.test(die.value)]
            latest = dict(zip(earners, self.throw(len(earners)), strict=True))
            for place, die in latest.items():
                if explode.compounds:
                    value, places = dice[place]
                    dice[place] = _Die(value + die.value, places + die.places)
                else:
                    dice.append(die)
        return dice

    def apply_reroll(self, dice: list[_Die], reroll: tree.Reroll) -> list[_Die]:
        kept: list[_Die] = []
        while dice:
            clear = [die for die in dice if not reroll.test(die.value)]
            kept += clear
            dice = self.throw(len(dice) - len(clear))
            if reroll.once:
                return kept + dice
        return kept
