"""Reading dice notation. Whatever is typed gives an `Expression` or a refusal."""

import re
from functools import partial
from typing import NoReturn

from aethertable.dice.expressions import (
    ARITHMETIC,
    EXPLOSION_DEPTH,
    Brackets,
    Explode,
    Expression,
    Keep,
    Modifier,
    Negative,
    Operation,
    Pool,
    Reroll,
    Term,
    Test,
)
from aethertable.refusal import Refusal
from aethertable.words import MINUS_SIGNS, printable, quoted

MOST_CHARACTERS = 500
MOST_BRACKETS = 20
MOST_DICE = 1_000
MOST_SIDES = 10_000
MOST_THROWS = 50_000
"""Dice that explosions and rerolls may be expected to add up to."""
MOST_TOTAL = 10**15

# One character for one, so that a place in the plain text is the same place in what was typed.
_PLAIN = str.maketrans(
    dict.fromkeys(MINUS_SIGNS, "-")
    | dict.fromkeys("×✕∗⋅·", "*")
    | dict.fromkeys("\u200b\ufeff", " ")
    | {"÷": "/"}
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
)

_token = partial(re.compile, flags=re.IGNORECASE)
_TWICE = _token(r"\s*\[\s*([-+])\s*\]")
_LABEL = _token(r"\s*#|\s+(?=[^\W\d_])")
_ADDING = _token(r"\s*([-+])")
_MULTIPLYING = _token(r"\s*([*/])")
_SIGNS = _token(r"[-+\s]*")
_OPENING = _token(r"\(")
_CLOSING = _token(r"\s*\)")
_DICE = _token(r"(\d*)\s*d(\d+|%|f(?!\w)|f(?=[kdr]))")
_NO_SIDES = _token(r"\d*d(?![^\W\d])")
_NUMBER = _token(r"\d+")
_KEEP = _token(r"([kd])([hl]?)(\d*)")
_EXPLODE = _token(r"\s*!")
_REROLL = _token(r"r([or]?)")
_COMPARISON = _token(r"\s*(<=|>=|[<>=≤≥])\s*")
_FACE = _token(r"-?\d+")


def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(
            "limit", f"A roll holds at most {MOST_CHARACTERS} characters, not {len(text):,}."
        )
    return _Parser(text).expression()


def _constant(term: Term) -> int | None:
    match term:
        case int():
            return term
        case Brackets(inner):
            return _constant(inner)
        case Negative(inner) if (value := _constant(inner)) is not None:
            return -value
        case Operation(sign, left, right):
            a, b = _constant(left), _constant(right)
            return None if a is None or b is None else ARITHMETIC[sign](a, b)
    return None


def _largest(term: Term) -> int:
    """A bound on the size of any total."""
    match term:
        case int():
            return term
        case Pool():
            explodes = any(isinstance(each, Explode) for each in term.modifiers)
            return term.number * term.sides * (EXPLOSION_DEPTH + 1 if explodes else 1)
        case Operation(sign, left, right):
            a, b = _largest(left), _largest(right)
            return max(a * b, a, b) if sign == "*" else a + b
    return _largest(term.term)


class _Parser:
    def __init__(self, typed: str) -> None:
        self.typed, self.text = typed, typed.translate(_PLAIN)
        self.at = self.depth = self.dice = 0
        self.throws = 0.0

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        found = token.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def fail(self, fault: str, at: int | None = None, code: str = "bad-expression") -> NoReturn:
        rest = self.typed[self.at if at is None else at :].lstrip()
        place = len(self.typed) - len(rest) + 1
        where = f"at character {place}, {quoted(rest[:20])}" if rest else "at the end"
        raise Refusal(code, f"{fault} ({where}).")

    def expression(self) -> Expression:
        term = self.sum()
        twice = self.take(_TWICE)
        if self.text[self.at :].strip() and not self.take(_LABEL):
            closing = self.text[self.at :].lstrip().startswith(")")
            self.fail("This bracket was never opened" if closing else "This is not dice notation")
        if _largest(term) > MOST_TOTAL:
            raise Refusal("limit", f"A total can be at most {MOST_TOTAL:,}.")
        label = " ".join(printable(self.typed[self.at :]).split())
        return Expression(term, int(twice[1] + "1") if twice else 0, label)

    def sum(self) -> Term:
        term = self.product()
        while sign := self.take(_ADDING):
            term = Operation(sign[1], term, self.product())
        return term

    def product(self) -> Term:
        term = self.signed()
        while sign := self.take(_MULTIPLYING):
            right = self.signed()
            if sign[1] == "/" and _constant(right) == 0:
                self.fail("That divides by zero", sign.start(1))
            term = Operation(sign[1], term, right)
        return term

    def signed(self) -> Term:
        signs = self.take(_SIGNS)
        term = self.atom()
        return Negative(term) if signs and signs[0].count("-") % 2 else term

    def atom(self) -> Term:
        start = self.at
        if self.take(_OPENING):
            self.depth += 1
            if self.depth > MOST_BRACKETS:
                self.fail(f"Brackets go at most {MOST_BRACKETS} deep", start, "limit")
            term = self.sum()
            if not self.take(_CLOSING):
                self.fail("A bracket needs closing")
            self.depth -= 1
            return Brackets(term)
        if dice := self.take(_DICE):
            return self.pool(int(dice[1] or 1), dice[2].lower(), start)
        if self.take(_NO_SIDES):
            self.fail("A die needs its number of sides")
        number = self.take(_NUMBER) or self.fail("A number or dice, such as 2d6, should come here")
        return int(number[0])

    def pool(self, count: int, die: str, start: int) -> Pool:
        sides, first = {"%": (100, 1), "f": (3, -1)}.get(die) or (int(die), 1)
        self.dice += count
        if self.dice > MOST_DICE:
            self.fail(f"A roll has at most {MOST_DICE:,} dice", start, "limit")
        if not 1 <= sides <= MOST_SIDES:
            self.fail(f"A die has 1 to {MOST_SIDES:,} sides", start, "limit")
        pool = Pool(count, sides, first)
        while modifier := self.modifier(pool):
            match (*pool.modifiers, modifier):
                case (*earlier, Reroll(before, once=False), Reroll(tests, once=False)):
                    modifiers = (*earlier, Reroll(before + tests, once=False))
                case _:
                    modifiers = (*pool.modifiers, modifier)
            pool = pool._replace(modifiers=modifiers)
        self.check_it_stops(pool, start)
        return pool._replace(counting=self.test(bare=False))

    def modifier(self, pool: Pool) -> Modifier | None:
        start = self.at
        if keep := self.take(_KEEP):
            keeps = keep[1].lower() == "k"
            return Keep(keeps, keep[2].lower() == "h" if keep[2] else keeps, int(keep[3] or 1))
        if self.take(_EXPLODE):
            if any(isinstance(each, Explode) for each in pool.modifiers):
                self.fail("Dice can be told to explode only once", start)
            return Explode(self.test(bare=True) or Test("=", pool.faces[-1]))
        if reroll := self.take(_REROLL):
            if not reroll[1]:
                self.fail("Write ro to reroll once, or rr to reroll until it clears", start)
            test = self.test(bare=True) or self.fail("Say which faces to reroll, as in ro<3")
            return Reroll((test,), once=reroll[1].lower() == "o")
        return None

    def test(self, bare: bool) -> Test | None:
        if sign := self.take(_COMPARISON):
            number = self.take(_FACE) or self.fail("A number should come here")
            return Test({"≤": "<=", "≥": ">="}.get(sign[1], sign[1]), int(number[0]))
        face = self.take(_NUMBER) if bare else None
        return Test("=", int(face[0])) if face else None

    def check_it_stops(self, pool: Pool, start: int) -> None:
        dice = float(pool.number)
        self.throws += dice
        for modifier in pool.modifiers:
            if isinstance(modifier, Reroll) and modifier.once:
                self.throws += dice
            elif not isinstance(modifier, Keep):
                stopping = pool.sides - sum(modifier.test(face) for face in pool.faces)
                if not stopping:
                    deed = "explode" if isinstance(modifier, Explode) else "be rerolled"
                    self.fail(f"Every face would {deed}, so the roll would never end", start)
                tries = pool.sides / stopping
                if isinstance(modifier, Explode):
                    tries = min(tries, EXPLOSION_DEPTH + 1)
                self.throws += dice * (tries - 1)
                dice *= tries if isinstance(modifier, Explode) else 1
        if self.throws > MOST_THROWS:
            self.fail(f"Rerolls and explosions may come to {MOST_THROWS:,} dice", start, "limit")
