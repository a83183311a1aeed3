"""What a dice expression is made of, and how each part reads in words."""

import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from aethertable.dice.sources import die_name
from aethertable.refusal import Refusal
from aethertable.words import listed

T = TypeVar("T")

EXPLOSION_DEPTH = 20


def _divide(dividend: int, divisor: int) -> int:
    if not divisor:
        raise Refusal("bad-expression", "That divides by zero.")
    return dividend // divisor


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
}
SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_COMPARISONS = {
    "<": (operator.lt, "below {}"),
    "<=": (operator.le, "{} or less"),
    "=": (operator.eq, "{}"),
    ">=": (operator.ge, "{} or more"),
    ">": (operator.gt, "above {}"),
}


class Test(NamedTuple):
    sign: str
    number: int

    def __call__(self, face: int) -> bool:
        return bool(_COMPARISONS[self.sign][0](face, self.number))

    def __str__(self) -> str:
        return _COMPARISONS[self.sign][1].format(self.number)


class Keep(NamedTuple):
    """Keep, or else drop, so many of the highest or lowest dice."""

    keep: bool
    highest: bool
    number: int

    def window(self, count: int) -> slice:
        """The dice that stay, out of `count` sorted from lowest to highest."""
        staying = min(self.number, count) if self.keep else max(count - self.number, 0)
        return slice(count - staying, count) if self.keep == self.highest else slice(0, staying)

    def of(self, ascending: Sequence[T]) -> Sequence[T]:
        return ascending[self.window(len(ascending))]

    def __str__(self) -> str:
        end = "highest" if self.highest else "lowest"
        return f"{'keeping' if self.keep else 'dropping'} the {end} {self.number}"


class Explode(NamedTuple):
    test: Test

    def __str__(self) -> str:
        return f"exploding on {self.test}"


class Reroll(NamedTuple):
    tests: tuple[Test, ...]
    once: bool

    def test(self, face: int) -> bool:
        return any(test(face) for test in self.tests)

    def __str__(self) -> str:
        faces = listed([str(test) for test in self.tests], "or")
        return f"rerolling {faces} {'once' if self.once else 'until it clears'}"


Modifier = Keep | Explode | Reroll


class Pool(NamedTuple):
    number: int
    sides: int
    first: int = 1
    modifiers: tuple[Modifier, ...] = ()
    counting: Test | None = None

    @property
    def faces(self) -> range:
        return range(self.first, self.first + self.sides)

    @property
    def name(self) -> str:
        return f"{self.number}{die_name(self.sides, self.first)}"

    def score(self, face: int) -> int:
        return int(self.counting(face)) if self.counting else face

    def __str__(self) -> str:
        counting = [f"counting each that shows {self.counting}"] if self.counting else []
        how = ", ".join((*map(str, self.modifiers), *counting))
        return f"{self.name} ({how})" if how else self.name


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


Term = int | Pool | Operation | Negative | Brackets


class Expression(NamedTuple):
    """`edge` is 1 to keep the better of two tries, and -1 to keep the worse."""

    term: Term
    edge: int = 0
    label: str = ""

    def __str__(self) -> str:
        twice = {0: "", 1: ", twice, keeping the better", -1: ", twice, keeping the worse"}
        return f"{self.term}{twice[self.edge]}"
