"""Parses the arithmetic of a roll: sums, products, brackets, functions, numbers and dice."""

import re
from typing import NoReturn

from aethertable.dice.expressions import tree
from aethertable.dice.expressions.rolls import value_of
from aethertable.dice.notation import labels, limits, sheet_numbers
from aethertable.dice.notation.advice import advice_at
from aethertable.dice.notation.modifiers import ModifierParser, expected_throws
from aethertable.dice.notation.named_numbers import AT, NumberScanner
from aethertable.dice.notation.scanner import DICE, DIE, FUNCTION, OPERAND, token

_MOST_TERMS = limits.MOST_CHARACTERS // 2

_ADDING = token(r"\s*([-+]|plus\b|minus\b)")
_MULTIPLYING = token(
    rf"\s*(\*(?!\*)|/|(?:multiplied|divided) by\b|(?:x|times)(?={OPERAND})(?!-\D))"
)
_OPERATOR = token(f"{_ADDING.pattern}|{_MULTIPLYING.pattern}")
_OPERATORS = {"plus": "+", "minus": "-", "x": "*", "times": "*"}
_OPERATORS |= {"multiplied by": "*", "divided by": "/"}
_ROUNDED_DOWN = token(r"\s*+(?:\(round(?:ed)? down\)|,?\s*round(?:ed|ing)? down\b)")
_SIGNS = token(r"[-+\s]*")
_OPENING = token(r"\(|\[\[")
_CLOSINGS = {"(": token(r"\s*\)"), "[[": token(r"\s*\]\]")}
_FUNCTION = token(FUNCTION)
_COMMA = token(r"\s*,")
_SEPARATOR = token(r"\s*[,;](?!\d)")
_SIGN = token(r"\s*(?:/(?![a-z])|\*(?![*¼½¾]))")
_D66 = token(r"[dw]66(?!\d)(?: \(tens and units\))?")
_NOT_D66 = token(rf" {re.escape(tree.NOT_D66)}")
_DICE = token(rf"(\d*)\s*({DIE})")
_DIE = token(rf"\s*({DIE})")
_NO_SIDES = token(r"\d*d(?![^\W\d])")
_DIGITS = token(r"\d+")
_THOUSANDS = token(rf"\d{{1,3}}(?:,\d{{3}})+(?!\d|\s*{DIE})")
_TWICE = token(r"\s*(?:\[\s*([-+])\s*\]|, twice, keeping the (better|worse))")
_WORDS_FIRST = token(rf"[^\W\d].*{DICE}")


class TermParser(NumberScanner):
    """A recursive-descent parser of terms: `sum` calls `product`, `signed` and then `atom`."""

    def __init__(self, typed: str, numbers: sheet_numbers.Numbers | None) -> None:
        super().__init__(typed, numbers)
        self.dice = self.terms = 0
        self.throws = 0.0
        self.open_brackets: list[str] = []
        """The brackets and functions that are open, outermost first."""
        self.times, self.edge = 1, 0
        """The repeats and the edge of the subexpression that is being parsed."""
        self.has_labelled_terms = False
        self.edge_of_one_die: int | None = None
        """The position of an edge, such as "adv", that is valid only if the roll has one die."""
        self.counts_one_die = True
        """Whether a comparison straight after a single die counts successes, or is a target."""

    def fail_with_advice(self, otherwise: str) -> NoReturn:
        self.fail(advice_at(self.text, self.at) or otherwise)

    def take_edge(self) -> bool:
        """Consume an advantage or a disadvantage, if one comes next."""
        start = self.at
        if twice := self.take(_TWICE):
            edge = 1 if (twice[1] or twice[2].lower()) in ("+", "better") else -1
        elif word := self.take(labels.EDGE):
            edge, self.edge_of_one_die = -1 if "dis" in word[0].lower() else 1, start
        else:
            return False
        if self.edge:
            self.fail("A roll takes one advantage or disadvantage, and the two cancel", start)
        self.edge = edge
        return True

    def sum(self) -> tree.Term:
        term = self.product(first=True)
        while sign := self.take(_ADDING):
            term = tree.Operation(_operator(sign), term, self.product(first=False))
        return term

    def product(self, first: bool) -> tree.Term:
        term = self.signed()
        while found := self.take(_MULTIPLYING):
            if not first and self.has_labelled_terms and isinstance(term, tree.Labelled):
                self.fail("Put brackets around all that is multiplied or divided", found.start())
            sign, right = _operator(found), self.signed()
            if found[1].lower() in ("x", "times") and not tree.has_dice(term):
                self.require_plain_product(right, first, found.start())
            if sign == "/" and not tree.has_dice(right) and value_of(right) == 0:
                self.fail("That divides by zero", found.start())
            if sign == "/" and tree.ROUNDINGS.keys() & set(self.open_brackets):
                sign = "exact /"
            elif sign == "/":
                self.take(_ROUNDED_DOWN)
            term = tree.Operation(sign, term, right)
        return term

    def require_plain_product(self, right: tree.Term, first: bool, at: int) -> None:
        """Refuse an x after a number if it could mean separate rolls, or the whole sum."""
        if tree.has_dice(right):
            self.fail("Write * to multiply, or start with it for separate rolls", at)
        if not first:
            self.fail("Put brackets around all that is multiplied, or write * for one number", at)

    def signed(self) -> tree.Term:
        signs = self.take(_SIGNS)
        term = self.atom()
        term = self.labelled(term) if self.has_more else term
        return tree.Negative(term) if signs and signs[0].count("-") % 2 else term

    def labelled(self, term: tree.Term) -> tree.Term:
        """Consume a term's labels. Final words label the roll, unless other terms have labels."""
        while label := labels.take_bracketed(self):
            term = labels.attach(term, label)
        start, words = self.at, labels.take_words(self, self.open_brackets)
        if words and (self.open_brackets or self.has_labelled_terms or self.sees(_OPERATOR)):
            term, self.has_labelled_terms = labels.attach(term, words), True
        else:
            self.at = start
        start, edge = self.at, self.sees(_TWICE) or self.sees(labels.EDGE)
        if edge and not self.open_brackets and _ADDING.match(self.text, edge.end()):
            self.take_edge()
            self.edge_of_one_die = start
        return term

    def atom(self) -> tree.Term:
        start = self.at
        self.terms += 1
        if self.terms > _MOST_TERMS:
            self.fail(f"A roll has at most {_MOST_TERMS} terms", start, "limit")
        if self.take(_D66):
            self.count_dice(tree.Pool(2, 6), start)
            return tree.TensAndUnits()
        if dice := self.take(_DICE):
            self.take(_NOT_D66)
            return self.pool(int(dice[1] or 1), dice[2], start)
        if self.take(_NO_SIDES):
            self.fail("A die needs its number of sides")
        # Inside a function, a comma separates arguments and not thousands.
        in_function = self.open_brackets and self.open_brackets[-1] not in _CLOSINGS
        if number := (not in_function and self.take(_THOUSANDS)) or self.take(_DIGITS):
            return int(number[0].replace(",", ""))
        term = self.enclosed() or self.from_sheet()
        if term is None:
            self.fail_for_missing_term()
        if die := self.take(_DIE):
            count = tree.Brackets(term) if isinstance(term, tree.Labelled) else term
            most = limits.largest(count) if tree.has_dice(count) else max(int(value_of(count)), 0)
            return tree.VariablePool(count, self.pool(most, die[1], start, size_varies=True))
        return term

    def fail_for_missing_term(self) -> NoReturn:
        if name := sheet_numbers.name_ahead(self, self.numbers or ()):
            self.fail(f"A number from the sheet takes an @, as in @{name}")
        if self.sees(_WORDS_FIRST) and not advice_at(self.text, self.at):
            self.fail("Words go after their dice, as in 2d6 fire")
        if self.text[self.at - 1 : self.at + 1] == "//":
            self.fail("Write one / to divide; it already rounds down")
        if self.sees(_SIGN):
            self.fail("A number or dice should come before this sign")
        self.fail_with_advice("A number or dice, such as 2d6, should come here")

    def enclosed(self) -> tree.Term | None:
        """Parse brackets or a function, if one comes next."""
        start, found = self.at, self.take(_OPENING) or self.take(_FUNCTION)
        if not found:
            return None
        name = found[0] if found[0] in _CLOSINGS else found[0][:-1].strip().lower()
        self.open_brackets.append(name)
        if len(self.open_brackets) > limits.MOST_BRACKETS:
            self.fail(f"Brackets go at most {limits.MOST_BRACKETS} deep", start, "limit")
        terms = [self.sum()]
        while name not in _CLOSINGS and self.take(_COMMA):
            terms.append(self.sum())
        if not self.take(_CLOSINGS.get(name, _CLOSINGS["("])):
            if self.sees(_TWICE) or self.sees(labels.EDGE):
                self.fail("Advantage goes at the end of a roll, outside any brackets")
            if self.sees(_SEPARATOR):
                self.fail("Separate rolls go outside any brackets; to add them, write +")
            is_closed = ")" in self.text[self.at :] or "]" in self.text[self.at :]
            self.fail_with_advice(
                "Put +, -, * or / before this" if is_closed else "A bracket needs closing"
            )
        self.open_brackets.pop()
        if name in _CLOSINGS:
            return tree.Brackets(terms[0])
        if (len(terms) == 1) != (name in tree.UNARY_FUNCTIONS):
            wanted = "one number" if name in tree.UNARY_FUNCTIONS else "two or more"
            self.fail(f"{name}() takes {wanted}", start)
        return tree.Function(name, tuple(terms))

    def from_sheet(self) -> tree.Term | None:
        if not self.sees(AT):
            return None
        name, number, *_ = self.named_number()
        return labels.attach(number if number >= 0 else tree.Brackets(tree.Negative(-number)), name)

    def pool(self, count: int, die: str, start: int, size_varies: bool = False) -> tree.Pool:
        kind = die[1:].lower()
        sides, first = {"%": (100, 1), "00": (100, 1), "f": (3, -1)}.get(kind) or (int(kind), 1)
        if not 1 <= sides <= limits.MOST_SIDES:
            self.fail(f"A die has 1 to {limits.MOST_SIDES:,} sides", start, "limit")
        reader = ModifierParser(self, tree.Pool(count, sides, first), start, size_varies)
        pool = reader.read(self.counts_one_die, in_brackets=bool(self.open_brackets))
        self.count_dice(pool, start)
        return pool

    def count_dice(self, pool: tree.Pool, start: int) -> None:
        """Count a pool towards the limits on dice."""
        self.dice += self.times * pool.number
        if self.dice > limits.MOST_DICE:
            self.fail(f"A roll has at most {limits.MOST_DICE:,} dice", start, "limit")
        self.throws += self.times * expected_throws(pool)
        if self.throws > limits.MOST_THROWS:
            fault = f"Rerolls and explosions may come to {limits.MOST_THROWS:,} dice"
            self.fail(fault, start, "limit")


def _operator(found: re.Match[str]) -> str:
    return _OPERATORS.get(found[1].lower(), found[1])
