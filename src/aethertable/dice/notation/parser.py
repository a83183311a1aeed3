"""Reading dice notation. Whatever is typed gives an `Expression` or a refusal."""

import re
from contextlib import suppress
from typing import NoReturn

from aethertable.dice.expressions.rolls import value_of
from aethertable.dice.expressions.tree import (
    NOT_D66,
    OF_ONE,
    ROUNDINGS,
    Brackets,
    Counted,
    Expression,
    Function,
    Labelled,
    Negative,
    Operation,
    Pool,
    Subexpression,
    TensAndUnits,
    Term,
    Test,
    dice_in,
    has_dice,
)
from aethertable.dice.notation import labels, limits
from aethertable.dice.notation.advice import advice_at
from aethertable.dice.notation.labels import EDGE, NEXT_ROLL, VERSUS
from aethertable.dice.notation.modifiers import (
    COMPARING,
    PoolReader,
    comparison,
    could_be_counted,
    expected_throws,
    is_one_die,
    worded_test,
)
from aethertable.dice.notation.scanner import DICE, DIE, FUNCTION, OPERAND, Scanner, token
from aethertable.dice.notation.sheet_numbers import Numbers, SheetNumber
from aethertable.refusal import Refusal
from aethertable.text.names import did_you_mean, plain_spelling
from aethertable.text.phrases import quoted

_LONGEST_READING = 12_000
_MOST_TERMS = limits.MOST_CHARACTERS // 2

_PLAIN_POOL = token(r"(\d+)(d\d+)(?:[kd][hl]\d*|!)?")
_COMMAND = token(r"\s*(?:[/!]r(?:oll)?(?![^\W\d_dw])|roll\b)")
_INLINE_ROLL = token(r"\s*\[\[((?:(?!\[\[|\]\]).)*\]?)\]\]\s*\Z")
_REPEAT = token(rf"\s*(\d+)\s*(?:x|times)(?=\s*(?:\d*\s*{DIE}|\(|\[\[|{FUNCTION}))")
_REPEAT_BY_HASH = token(rf"\s*(\d+)#\d*{DIE}")
_ADDING = token(r"\s*([-+]|plus\b|minus\b)")
_MULTIPLYING = token(
    rf"\s*(\*(?!\*)|/|(?:multiplied|divided) by\b|(?:x|times)(?={OPERAND})(?!-\D))"
)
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
_NOT_D66 = token(rf" {re.escape(NOT_D66)}")
_DICE = token(rf"(\d*)\s*({DIE})")
_DIE = token(rf"\s*({DIE})")
_NO_SIDES = token(r"\d*d(?![^\W\d])")
_DIGITS = token(r"\d+")
_THOUSANDS = token(rf"\d{{1,3}}(?:,\d{{3}})+(?!\d|\s*{DIE})")
_WHOLE = token(r"-?\d+")
_QUOTED_NAME = token(r"@(?:\{([^}]*)\}|[\"“]([^\"”]*)[\"”])")
_AT = token("@")
_BOUND = token(r"[\s.]*+(?:(max|maximum|most)|min|minimum|least)\b(?!\s*[\d(])")
_TWICE = token(r"\s*(?:\[\s*([-+])\s*\]|, twice, keeping the (better|worse))")
_NEEDING = token(r", needing ")
_WORDS_FIRST = token(rf"[^\W\d].*{DICE}")
_COMMENT = token(r"\s*#")
_END = token(r"\s*+[.,;]?\s*\Z")


def parse(text: str, numbers: Numbers | None = None) -> Expression:
    """`numbers` are those that `@Name` can stand for."""
    if len(text) <= limits.MOST_CHARACTERS:
        return _Parser(text, numbers).expression()
    # A reading spells everything out, so it can be longer than what was typed.
    if len(text) <= _LONGEST_READING and not re.search(r"\s\s|\S{600}", text):
        with suppress(Refusal):
            if str(expression := _Parser(text, None).expression()) == text:
                return expression
    most = limits.MOST_CHARACTERS
    raise Refusal("limit", f"A roll holds at most {most} characters, not {len(text):,}.")


def mentions(text: str, numbers: Numbers) -> dict[tuple[int, int], SheetNumber]:
    """Where each `@Name` starts and ends."""
    parser = _Parser(text, numbers)
    parser.expression()
    return parser.mentions


class _Parser(Scanner):
    def __init__(self, typed: str, numbers: Numbers | None) -> None:
        super().__init__(typed)
        self.numbers = numbers
        self.mentions: dict[tuple[int, int], SheetNumber] = {}
        self.rolls = self.dice = self.terms = 0
        self.throws = 0.0
        self.within: list[str] = []
        """The brackets and functions that are open."""
        self.part = Subexpression(0)
        """What is known so far of the part that is being read."""
        self.has_labelled_terms = False
        self.edge_of_one_die: int | None = None
        """Where the part has an edge that makes sense only for one die."""
        self.counts_one_die = True
        """Whether a comparison straight after a single die counts it, or is the part's target."""

    def stuck(self, otherwise: str) -> NoReturn:
        self.fail(advice_at(self.text, self.at) or otherwise)

    def expression(self) -> Expression:
        if plain := _PLAIN_POOL.fullmatch(self.text):
            return self.plain_pool(plain)
        self.take(_COMMAND)
        if repeat := self.sees(_REPEAT_BY_HASH):
            self.fail(f"For separate rolls, write {repeat[1]}x before them")
        if inline := self.sees(_INLINE_ROLL):
            self.at, self.text = inline.start(1), self.text[: inline.end(1)]
            self.typed = self.typed[: inline.end(1)]
        parts = [self.next_part()]
        while self.take(NEXT_ROLL):
            self.take(_COMMAND)
            parts.append(self.next_part())
        comment = labels.tidied(self.typed[self.at :]) if self.take(_COMMENT) else None
        if comment is None and not self.take(_END):
            self.stuck("This is not dice notation; put # before a label")
        if len(parts) > 1 and not all(has_dice(part.term) for part in parts):
            self.fail("Each of several rolls needs dice", 0)
        limits.require_small(sum(part.times * limits.largest(part.term) for part in parts))
        if len(parts) > 1:
            return Expression(tuple(parts), comment or "")
        return Expression((parts[0]._replace(label=""),), comment or parts[0].label)

    def plain_pool(self, found: re.Match[str]) -> Expression:
        """Most rolls are just a pool, and need none of the rest."""
        self.at = found.end(2)
        return Expression((Subexpression(self.pool(int(found[1]), found[2], 0)),))

    def next_part(self) -> Subexpression:
        start, repeat = self.at, self.take(_REPEAT)
        self.part = Subexpression(0, times=int(repeat[1]) if repeat else 1)
        self.has_labelled_terms, self.edge_of_one_die = False, None
        self.rolls += self.part.times
        if not self.part.times or self.rolls > limits.MOST_ROLLS:
            self.fail(f"There can be 1 to {limits.MOST_ROLLS} separate rolls", start, "limit")
        term = self.whole_sum()
        if repeat and _is_brackets_and_more(term):
            self.fail("Write * to multiply, or bracket the whole of a roll that is repeated", start)
        while self.has_more and (self.edge() or self.target(term) or self.own_label()):
            pass
        if self.edge_of_one_die is not None:
            self.require_one_die(term, self.edge_of_one_die)
        return self.part._replace(term=term)

    def whole_sum(self) -> Term:
        """In 5+d20>=15 the comparison is for the total, though the die could be counted."""
        before = vars(self).copy()
        term = self.sum()
        if _counts_one_die_among_numbers(term) and COMPARING.search(
            self.text, before["at"], self.at
        ):
            vars(self).update(before, counts_one_die=False)
            term = self.sum()
            self.counts_one_die = True
        return term

    def edge(self) -> bool:
        start = self.at
        if twice := self.take(_TWICE):
            edge = 1 if (twice[1] or twice[2].lower()) in ("+", "better") else -1
        elif word := self.take(EDGE):
            edge, self.edge_of_one_die = -1 if "dis" in word[0].lower() else 1, start
        else:
            return False
        if self.part.edge:
            self.fail("A roll takes one advantage or disadvantage, and the two cancel", start)
        self.part = self.part._replace(edge=edge)
        return True

    def require_one_die(self, term: Term, at: int) -> None:
        match list(dice_in(term)):
            case [Pool(number=1)]:
                return
            case [Pool(number, sides), *_]:
                pool = f"{max(number, 2)}d{sides}"
            case _:
                self.fail("End with [+] or [-] to roll it all twice", at)
        keeping, twice = (f"{pool}kh1", "[+]") if self.part.edge > 0 else (f"{pool}kl1", "[-]")
        self.fail(f"Write {keeping} to keep one die, or end with {twice} to roll it all twice", at)

    def target(self, term: Term) -> bool:
        start, target = self.at, None
        if self.part.target:
            return False
        if self.take(_NEEDING):
            target = worded_test(self) or self.fail("A number should come here")
        elif sign := self.take(COMPARING):
            target = comparison(sign[1], self.target_number())
            if _might_count(term, target):
                self.fail("Count dice straight after them, as in 6d6>=5, or write vs", start)
        elif self.take(VERSUS):
            target = Test(">=", self.target_number())
        self.part = self.part._replace(target=target)
        return bool(target)

    def target_number(self) -> int:
        start, self.has_labelled_terms = self.at, False
        term = self.sum()
        if has_dice(term):
            self.fail("A target is a number; for an opposed roll, write 1d20, 1d20", start)
        if self.has_labelled_terms:
            self.fail("Arithmetic goes before the target and the label", start)
        limits.largest(term)
        return int(value_of(term))

    def own_label(self) -> bool:
        label = "" if self.part.label else labels.in_words(self, self.within)
        self.part = self.part._replace(label=self.part.label or label)
        return bool(label)

    def sum(self) -> Term:
        term = self.product(first=True)
        while sign := self.take(_ADDING):
            term = Operation(_operator(sign), term, self.product(first=False))
        return term

    def product(self, first: bool) -> Term:
        term = self.signed()
        while found := self.take(_MULTIPLYING):
            if not first and self.has_labelled_terms and isinstance(term, Labelled):
                self.fail("Put brackets around all that is multiplied or divided", found.start())
            sign, right = _operator(found), self.signed()
            if found[1].lower() in ("x", "times") and not has_dice(term):
                self.require_plain_product(right, first, found.start())
            if sign == "/" and not has_dice(right) and value_of(right) == 0:
                self.fail("That divides by zero", found.start())
            if sign == "/" and ROUNDINGS.keys() & set(self.within):
                sign = "exact /"
            elif sign == "/":
                self.take(_ROUNDED_DOWN)
            term = Operation(sign, term, right)
        return term

    def require_plain_product(self, right: Term, first: bool, at: int) -> None:
        """After a number, an x may be meant for separate rolls, or for the whole sum."""
        if has_dice(right):
            self.fail("Write * to multiply, or start with it for separate rolls", at)
        if not first:
            self.fail("Put brackets around all that is multiplied, or write * for one number", at)

    def signed(self) -> Term:
        signs = self.take(_SIGNS)
        term = self.atom()
        term = self.labelled(term) if self.has_more else term
        return Negative(term) if signs and signs[0].count("-") % 2 else term

    def labelled(self, term: Term) -> Term:
        """Words at the end of a part are left for the part, unless its other terms have theirs."""
        while label := labels.in_brackets(self):
            term = labels.put_on(term, label)
        start, words = self.at, labels.in_words(self, self.within)
        if words and (self.within or self.has_labelled_terms or self.goes_on()):
            term, self.has_labelled_terms = labels.put_on(term, words), True
        else:
            self.at = start
        start, edge = self.at, self.sees(_TWICE) or self.sees(EDGE)
        if edge and not self.within and _ADDING.match(self.text, edge.end()):
            self.edge()
            self.edge_of_one_die = start
        return term

    def goes_on(self) -> bool:
        return bool(self.sees(_ADDING) or self.sees(_MULTIPLYING))

    def atom(self) -> Term:
        start = self.at
        self.terms += 1
        if self.terms > _MOST_TERMS:
            self.fail(f"A roll has at most {_MOST_TERMS} terms", start, "limit")
        if self.take(_D66):
            self.spend(Pool(2, 6), start)
            return TensAndUnits()
        if dice := self.take(_DICE):
            self.take(_NOT_D66)
            return self.pool(int(dice[1] or 1), dice[2], start)
        if self.take(_NO_SIDES):
            self.fail("A die needs its number of sides")
        # Inside a function, a comma parts its numbers.
        in_function = self.within and self.within[-1] not in _CLOSINGS
        if number := (not in_function and self.take(_THOUSANDS)) or self.take(_DIGITS):
            return int(number[0].replace(",", ""))
        term = self.enclosed() or self.from_sheet()
        if term is None and (name := self.name_ahead()):
            self.fail(f"A number from the sheet takes an @, as in @{name}")
        if term is None and self.sees(_WORDS_FIRST) and not advice_at(self.text, self.at):
            self.fail("Words go after their dice, as in 2d6 fire")
        if term is None and self.text[self.at - 1 : self.at + 1] == "//":
            self.fail("Write one / to divide; it already rounds down")
        if term is None and self.sees(_SIGN):
            self.fail("A number or dice should come before this sign")
        if term is None:
            self.stuck("A number or dice, such as 2d6, should come here")
        if die := self.take(_DIE):
            count = Brackets(term) if isinstance(term, Labelled) else term
            most = limits.largest(count) if has_dice(count) else max(int(value_of(count)), 0)
            return Counted(count, self.pool(most, die[1], start))
        return term

    def enclosed(self) -> Term | None:
        start, found = self.at, self.take(_OPENING) or self.take(_FUNCTION)
        if not found:
            return None
        name = found[0] if found[0] in _CLOSINGS else found[0][:-1].strip().lower()
        self.within.append(name)
        if len(self.within) > limits.MOST_BRACKETS:
            self.fail(f"Brackets go at most {limits.MOST_BRACKETS} deep", start, "limit")
        terms = [self.sum()]
        while name not in _CLOSINGS and self.take(_COMMA):
            terms.append(self.sum())
        if not self.take(_CLOSINGS.get(name, _CLOSINGS["("])):
            if self.sees(_TWICE) or self.sees(EDGE):
                self.fail("Advantage goes at the end of a roll, outside any brackets")
            if self.sees(_SEPARATOR):
                self.fail("Separate rolls go outside any brackets; to add them, write +")
            is_closed = ")" in self.text[self.at :] or "]" in self.text[self.at :]
            self.stuck("Put +, -, * or / before this" if is_closed else "A bracket needs closing")
        self.within.pop()
        if name in _CLOSINGS:
            return Brackets(terms[0])
        if (len(terms) == 1) != (name in OF_ONE):
            self.fail(f"{name}() takes {'one number' if name in OF_ONE else 'two or more'}", start)
        return Function(name, tuple(terms))

    def from_sheet(self) -> Term | None:
        if not self.sees(_AT):
            return None
        name, number, *_ = self.named_number()
        return labels.put_on(number if number >= 0 else Brackets(Negative(-number)), name)

    def name_ahead(self) -> str:
        """That of a number on the sheet, if it comes next with no @."""
        ahead = self.typed[self.at :].lstrip()
        names = (each.name for each in self.numbers or ())
        return next((n for n in names if re.match(rf"(?i){re.escape(n)}\b", ahead)), "")

    def named_number(self) -> SheetNumber:
        """The longest run of words that names a number."""
        if self.numbers is None:
            self.fail("An @ needs a character's sheet, at a table; write the number")
        start = self.at + 1
        if found := self.take(_QUOTED_NAME):
            ends = {self.at: found[1] or found[2] or ""}
        else:
            words = re.compile(r"\w+").finditer(self.text, start, start + 250)
            ends = {word.end(): self.typed[start : word.end()] for word in words}
        named = {plain_spelling(each.name): each for each in reversed(self.numbers)}
        refs = {each.ref: each for each in self.numbers if each.ref}
        for end, typed in reversed(ends.items()):
            if number := refs.get(typed) or named.get(plain_spelling(typed)):
                self.at, self.mentions[start - 1, end] = end, number
                return self.bound_of(number)
        typed = next(iter(ends.values()), "")
        if typed.startswith(("#", "?")):
            raise Refusal("not-found", "That roll uses a number that is secret, or has gone.")
        hint = did_you_mean(typed, [each.name for each in self.numbers])
        raise Refusal("not-found", f"The sheet has no number called {quoted(typed)}{hint}")

    def bound_of(self, number: SheetNumber) -> SheetNumber:
        """The number, or its most or its least if one of those words comes next."""
        if not (word := self.take(_BOUND)):
            return number
        end, value = ("most", number.most) if word[1] else ("least", number.least)
        if value is None:
            raise Refusal("not-found", f"{number.name} has no {end}; give it one, or use a number.")
        return SheetNumber(f"{number.name}'s {end}", value)

    def pool(self, count: int, die: str, start: int) -> Pool:
        kind = die[1:].lower()
        sides, first = {"%": (100, 1), "00": (100, 1), "f": (3, -1)}.get(kind) or (int(kind), 1)
        if not 1 <= sides <= limits.MOST_SIDES:
            self.fail(f"A die has 1 to {limits.MOST_SIDES:,} sides", start, "limit")
        reader = PoolReader(self, Pool(count, sides, first), self.face)
        pool = reader.read(start, counts_one_die=self.counts_one_die or bool(self.within))
        self.spend(pool, start)
        return pool

    def face(self) -> int:
        if self.sees(_AT):
            return self.named_number().value
        number = self.take(_WHOLE) or self.fail("A number should come here")
        return int(number[0])

    def spend(self, pool: Pool, start: int) -> None:
        self.dice += self.part.times * pool.number
        if self.dice > limits.MOST_DICE:
            self.fail(f"A roll has at most {limits.MOST_DICE:,} dice", start, "limit")
        self.throws += self.part.times * expected_throws(pool)
        if self.throws > limits.MOST_THROWS:
            fault = f"Rerolls and explosions may come to {limits.MOST_THROWS:,} dice"
            self.fail(fault, start, "limit")


def _operator(found: re.Match[str]) -> str:
    return _OPERATORS.get(found[1].lower(), found[1])


def _is_brackets_and_more(term: Term) -> bool:
    first = term
    while isinstance(first, Operation):
        first = first.left
    return first is not term and isinstance(first, Brackets)


def _might_count(term: Term, test: Test) -> bool:
    """Whether only a label stands between several dice and a test that could count them."""
    pool = term.term if isinstance(term, Labelled) else term
    return isinstance(pool, Pool) and pool.number > 1 and could_be_counted(pool, test)


def _operands(term: Term) -> list[Term]:
    if isinstance(term, Operation):
        return _operands(term.left) + _operands(term.right)
    return _operands(term.term) if isinstance(term, Labelled | Negative) else [term]


def _counts_one_die_among_numbers(term: Term) -> bool:
    operands = _operands(term)
    counted = [each for each in operands if isinstance(each, Pool) and each.counting]
    lone = len(counted) == 1 and is_one_die(counted[0]) and not counted[0].failing
    return lone and len(operands) > 1
