"""The parse tree of a dice expression. Each node's `str` says in words how it was read."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from aethertable.dice.sources import die_name
from aethertable.refusal import Refusal
from aethertable.text.phrases import listed

T = TypeVar("T")
Number = int | Fraction
"""A fraction arises only inside a function that rounds it."""

EXPLOSION_DEPTH = 20
NOT_D66 = "(66 sides; d66 alone is tens and units)"


def _divisor(number: Number) -> Number:
    if not number:
        raise Refusal("bad-expression", "That divides by zero.")
    return number


ARITHMETIC: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a // _divisor(b),
    "exact /": lambda a, b: Fraction(a, _divisor(b)),
}
SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "exact /": "÷"}
ROUNDINGS: dict[str, Callable[[Number], Number]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + Fraction(1, 2)),
}
UNARY_FUNCTIONS = ROUNDINGS | {"abs": abs}
VARIADIC_FUNCTIONS: dict[str, Callable[[Number, Number], Number]] = {"min": min, "max": max}
_COMPARISONS = {
    "<": (operator.lt, "below {}"),
    "<=": (operator.le, "{} or less"),
    "=": (operator.eq, "{}"),
    ">=": (operator.ge, "{} or more"),
    ">": (operator.gt, "above {}"),
}


class Test(NamedTuple):
    """A comparison with a number, such as "5 or more"."""

    sign: str
    number: int

    def __call__(self, face: int) -> bool:
        return bool(_COMPARISONS[self.sign][0](face, self.number))

    def __str__(self) -> str:
        return _COMPARISONS[self.sign][1].format(self.number)


class Keep(NamedTuple):
    """Keeps, or else drops, a number of the highest or lowest dice."""

    keep: bool
    highest: bool
    number: int

    def window(self, count: int) -> slice:
        """Select the dice that stay, out of `count` dice sorted from lowest to highest."""
        staying = min(self.number, count) if self.keep else max(count - self.number, 0)
        return slice(count - staying, count) if self.keep == self.highest else slice(0, staying)

    def of(self, ascending: Sequence[T]) -> Sequence[T]:
        return ascending[self.window(len(ascending))]

    def __str__(self) -> str:
        end = "highest" if self.highest else "lowest"
        return f"{'keeping' if self.keep else 'dropping'} the {end} {self.number}"


class Explode(NamedTuple):
    """Each die that passes the test earns another. If it `compounds`, the two count as one die."""

    test: Test
    compounds: bool = False

    def __str__(self) -> str:
        return f"{'compounding' if self.compounds else 'exploding'} on {self.test}"


class Clamp(NamedTuple):
    """Each die counts as at least `number`, or at most `number` if `least` is false."""

    least: bool
    number: int

    def of(self, face: int) -> int:
        return max(face, self.number) if self.least else min(face, self.number)

    def __str__(self) -> str:
        return f"each at {'least' if self.least else 'most'} {self.number}"


class Reroll(NamedTuple):
    tests: tuple[Test, ...]
    once: bool

    def test(self, face: int) -> bool:
        return any(test(face) for test in self.tests)

    def __str__(self) -> str:
        faces = listed([str(test) for test in self.tests], "or")
        return f"rerolling {faces} {'once' if self.once else 'until it clears'}"


Modifier = Keep | Explode | Clamp | Reroll


def adds_dice(modifier: Modifier) -> bool:
    return isinstance(modifier, Explode) and not modifier.compounds


class Pool(NamedTuple):
    """A number of like dice. With `counting`, it scores successes in place of adding faces."""

    number: int
    sides: int
    first: int = 1
    modifiers: tuple[Modifier, ...] = ()
    counting: Test | None = None
    failing: Test | None = None

    @property
    def faces(self) -> range:
        return range(self.first, self.first + self.sides)

    @property
    def name(self) -> str:
        return f"{self.number}{die_name(self.sides, self.first)}"

    @property
    def value_range(self) -> range:
        """A range that includes every value that one die can have after the modifiers."""
        least, most = self.faces[0], self.faces[-1]
        for modifier in self.modifiers:
            if isinstance(modifier, Clamp):
                least, most = modifier.of(least), modifier.of(most)
            elif isinstance(modifier, Explode) and modifier.compounds:
                least += EXPLOSION_DEPTH * min(self.first, 0)
                most += EXPLOSION_DEPTH * self.faces[-1]
            elif not isinstance(modifier, Keep):
                least, most = min(least, self.faces[0]), max(most, self.faces[-1])
        return range(least, most + 1)

    def score(self, face: int) -> int:
        if self.counting is None:
            return face
        return self.counting(face) - bool(self.failing and self.failing(face))

    @property
    def remarks(self) -> str:
        """The modifiers in words, in brackets, to follow the pool's name."""
        how = list(map(str, self.modifiers))
        if self.counting:
            how.append(f"counting each that shows {self.counting}")
        if self.failing:
            how.append(f"less each that shows {self.failing}")
        return f" ({', '.join(how)})" if how else ""

    def __str__(self) -> str:
        return f"1d66 {NOT_D66}" if self == Pool(1, 66) else self.name + self.remarks


class VariablePool(NamedTuple):
    """A pool such as (1d4)d6, whose size is worked out first. `pool` has the largest size."""

    number: "Term"
    pool: Pool

    def of(self, number: Number) -> Pool:
        return self.pool._replace(number=max(math.floor(number), 0))

    def __str__(self) -> str:
        return f"{self.number}{die_name(self.pool.sides, self.pool.first)}{self.pool.remarks}"


class TensAndUnits(NamedTuple):
    sides: int = 6

    def __str__(self) -> str:
        return "d66 (tens and units)"


class Operation(NamedTuple):
    sign: str
    left: "Term"
    right: "Term"

    def __str__(self) -> str:
        rounding = " (rounded down)" if self.sign == "/" else ""
        return f"{self.left} {SIGNS[self.sign]} {self.right}{rounding}"


class Negative(NamedTuple):
    term: "Term"

    def __str__(self) -> str:
        return f"−{self.term}"


class Brackets(NamedTuple):
    term: "Term"

    def __str__(self) -> str:
        return f"({self.term})"


class Function(NamedTuple):
    name: str
    terms: tuple["Term", ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.terms))})"


class Labelled(NamedTuple):
    term: "Term"
    label: str

    def __str__(self) -> str:
        return f"{self.term} [{self.label}]"


DiceTerm = Pool | VariablePool | TensAndUnits
Term = int | DiceTerm | Operation | Negative | Brackets | Function | Labelled


def dice_in(term: Term) -> Iterator[DiceTerm]:
    match term:
        case Pool() | VariablePool() | TensAndUnits():
            yield term
        case Operation(_, left, right):
            yield from dice_in(left)
            yield from dice_in(right)
        case Function(_, terms):
            for each in terms:
                yield from dice_in(each)
        case Negative(inner) | Brackets(inner) | Labelled(inner):
            yield from dice_in(inner)


def has_dice(term: Term) -> bool:
    return next(dice_in(term), None) is not None


class Subexpression(NamedTuple):
    """One of an expression's separate rolls, which is made `times` times.

    `edge` is 1 to keep the better of two tries, and -1 to keep the worse.
    """

    term: Term
    edge: int = 0
    target: Test | None = None
    label: str = ""
    times: int = 1

    def successes(self, total: int) -> int:
        return int(bool(self.target and self.target(total)))

    @property
    def needs(self) -> str:
        exactly = self.target and self.target.sign == "="
        return f"exactly {self.target}" if exactly else str(self.target)

    def __str__(self) -> str:
        times = f"{self.times} times " if self.times > 1 else ""
        twice = {0: "", 1: ", twice, keeping the better", -1: ", twice, keeping the worse"}
        needing = f", needing {self.needs}" if self.target else ""
        return f"{times}{self.term}{twice[self.edge]}{needing}"


class Expression(NamedTuple):
    """A whole parsed roll. Its total is the sum of its parts, and its `str` parses back to it."""

    parts: tuple[Subexpression, ...]
    label: str = ""

    @property
    def rolls_dice(self) -> bool:
        return has_dice(self.parts[0].term)

    @property
    def separate_rolls(self) -> int:
        return sum(part.times for part in self.parts)

    def with_edge(self, change: int) -> "Expression":
        """Add [+], or [-] if `change` is negative. The two cancel, and neither stacks."""
        parts = (part._replace(edge=min(max(part.edge + change, -1), 1)) for part in self.parts)
        return self._replace(parts=tuple(parts))

    def plus(self, number: int, label: str) -> "Expression":
        """Add a labelled number to the first part."""
        first, *others = self.parts
        if number:
            added = Operation("+" if number > 0 else "-", first.term, Labelled(abs(number), label))
            first = first._replace(term=added)
        return self._replace(parts=(first, *others))

    def __str__(self) -> str:
        reading = "; ".join(map(str, self.parts))
        return reading if self.rolls_dice else f"{reading} (nothing was rolled)"
