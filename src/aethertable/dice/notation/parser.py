"""Parses a whole roll: its separate parts, with their repeats, edges, targets and labels."""

import re
from contextlib import suppress

from aethertable.dice.expressions import tree
from aethertable.dice.expressions.rolls import value_of
from aethertable.dice.notation import labels, limits, modifiers
from aethertable.dice.notation.comparisons import TOTAL, by_custom
from aethertable.dice.notation.scanner import DIE, FUNCTION, token
from aethertable.dice.notation.sheet_numbers import Numbers, SheetNumber
from aethertable.dice.notation.terms import TermParser
from aethertable.refusal import Refusal
from aethertable.text.phrases import one_line

_LONGEST_READING = 12_000

_PLAIN_POOL = token(r"(\d+)(d\d+)(?:[kd][hl]\d*|!)?")
_COMMAND = token(r"\s*(?:[/!]r(?:oll)?(?![^\W\d_dw])|roll\b)")
_INLINE_ROLL = token(r"\s*\[\[((?:(?!\[\[|\]\]).)*\]?)\]\]\s*\Z")
_REPEAT = token(rf"\s*(\d+)\s*(?:x|times)(?=\s*(?:\d*\s*{DIE}|\(|\[\[|{FUNCTION}))")
_REPEAT_BY_HASH = token(rf"\s*(\d+)#\d*{DIE}")
_NEEDING = token(r", needing ")
_COMMENT = token(r"\s*#")
_END = token(r"\s*+[.,;]?\s*\Z")


def parse(text: str, numbers: Numbers | None = None) -> tree.Expression:
    """Parse dice notation, or raise a refusal. `@Name` can stand for any of `numbers`."""
    if len(text) <= limits.MOST_CHARACTERS:
        return RollParser(text, numbers).expression()
    # A reading spells everything out, so it can be longer than what was typed.
    if len(text) <= _LONGEST_READING and not re.search(r"\s\s|\S{600}", text):
        with suppress(Refusal):
            if str(expression := RollParser(text, None).expression()) == text:
                return expression
    most = limits.MOST_CHARACTERS
    raise Refusal("limit", f"A roll holds at most {most} characters, not {len(text):,}.")


def parse_counting(
    text: str, numbers: Numbers, varying_dice: tuple[int, ...] = ()
) -> tree.Expression:
    """Parse a roll in which a bare comparison that rests on a sheet is always about single dice."""
    parser = RollParser(text, numbers, names_count=True)
    parser.varying_dice = varying_dice
    return parser.expression()


def mentions(text: str, numbers: Numbers) -> dict[tuple[int, int], SheetNumber]:
    """Map the start and end of each `@Name` in the text to its number."""
    parser = RollParser(text, numbers, names_count=True)
    parser.expression()
    return parser.mentions


def spelled_out(text: str, numbers: Numbers, names_count: bool = False) -> str:
    """Put in the word that says what each bare comparison with an `@Name` is for."""
    parser = RollParser(text, numbers, names_count)
    parser.expression()
    for at, word in sorted(parser.meanings.items(), reverse=True):
        text = f"{text[:at]} {word} {text[at:].lstrip()}"
    return text


class RollParser(TermParser):
    def __init__(self, typed: str, numbers: Numbers | None, names_count: bool = False) -> None:
        super().__init__(typed, numbers)
        self.rolls, self.names_count = 0, names_count

    def expression(self) -> tree.Expression:
        if plain := _PLAIN_POOL.fullmatch(self.text):
            return self.plain_pool(plain)
        self.take(_COMMAND)
        if repeat := self.sees(_REPEAT_BY_HASH):
            self.fail(f"For separate rolls, write {repeat[1]}x before them")
        if inline := self.sees(_INLINE_ROLL):
            self.at, self.text = inline.start(1), self.text[: inline.end(1)]
            self.typed = self.typed[: inline.end(1)]
        parts = [self.next_part()]
        while self.take(labels.NEXT_ROLL):
            self.take(_COMMAND)
            parts.append(self.next_part())
        comment = one_line(self.typed[self.at :]) if self.take(_COMMENT) else None
        if comment is None and not self.take(_END):
            self.fail_with_advice("This is not dice notation; put # before a label")
        if len(parts) > 1 and not all(tree.has_dice(part.term) for part in parts):
            self.fail("Each of several rolls needs dice", 0)
        limits.require_small(sum(part.times * limits.largest(part.term) for part in parts))
        if len(parts) > 1:
            return tree.Expression(tuple(parts), comment or "")
        return tree.Expression((parts[0]._replace(label=""),), comment or parts[0].label)

    def plain_pool(self, found: re.Match[str]) -> tree.Expression:
        """Parse a roll that is only a pool. Most rolls are, so this is the fast path."""
        self.at = found.end(2)
        return tree.Expression((tree.Subexpression(self.pool(int(found[1]), found[2], 0)),))

    def next_part(self) -> tree.Subexpression:
        start, repeat = self.at, self.take(_REPEAT)
        self.times = int(repeat[1]) if repeat else 1
        self.edge, self.edge_of_one_die, self.has_labelled_terms = 0, None, False
        self.rolls += self.times
        if not self.times or self.rolls > limits.MOST_ROLLS:
            self.fail(f"There can be 1 to {limits.MOST_ROLLS} separate rolls", start, "limit")
        term = self.whole_sum()
        if repeat and _is_brackets_and_more(term):
            self.fail("Write * to multiply, or bracket the whole of a roll that is repeated", start)
        target, label = None, ""
        # An edge, a target and a label may follow in any order.
        while self.has_more:
            if self.take_edge():
                continue
            if not target and (target := self.target(term)):
                continue
            if label or not (label := labels.take_words(self, self.open_brackets)):
                break
        if self.edge_of_one_die is not None:
            self.require_one_die(term, self.edge_of_one_die)
        return tree.Subexpression(term, self.edge, target, label, self.times)

    def whole_sum(self) -> tree.Term:
        """Parse a sum, and parse it again if, as in 5+d20>=15, its comparison is a target."""
        start, before = self.at, vars(self).copy()
        term = self.sum()
        has_a_comparison = modifiers.COMPARING.search(self.text, start, self.at)
        if has_a_comparison and _counts_one_die_among_numbers(term):
            vars(self).update(before, counts_one_die=False)
            term = self.sum()
            self.counts_one_die = True
        return term

    def require_one_die(self, term: tree.Term, at: int) -> None:
        match list(tree.dice_in(term)):
            case [tree.Pool(number=1)]:
                return
            case [tree.Pool(number, sides), *_]:
                pool = f"{max(number, 2)}d{sides}"
            case _:
                self.fail("End with [+] or [-] to roll it all twice", at)
        keeping, twice = (f"{pool}kh1", "[+]") if self.edge > 0 else (f"{pool}kl1", "[-]")
        self.fail(f"Write {keeping} to keep one die, or end with {twice} to roll it all twice", at)

    def target(self, term: tree.Term) -> tree.Test | None:
        start = self.at
        if self.take(_NEEDING):
            return modifiers.worded_test(self) or self.fail("A number should come here")
        is_said = self.take(TOTAL) or start in self.meanings
        if sign := self.take(modifiers.COMPARING):
            target = modifiers.comparison(sign[1], self.target_number())
            if not is_said and _might_count(term, target, self.text[sign.end() : self.at]):
                self.fail("Count dice straight after them, as in 6d6>=5, or write vs", start)
            return target
        return tree.Test(">=", self.target_number()) if self.take(labels.VERSUS) else None

    def target_number(self) -> int:
        return int(value_of(self.target_term()))

    def target_term(self) -> tree.Term:
        start, self.has_labelled_terms = self.at, False
        term = self.sum()
        if tree.has_dice(term):
            self.fail("A target is a number; for an opposed roll, write 1d20, 1d20", start)
        if self.has_labelled_terms:
            self.fail("Arithmetic goes before the target and the label", start)
        limits.largest(term)
        return term


def _is_brackets_and_more(term: tree.Term) -> bool:
    first = term
    while isinstance(first, tree.Operation):
        first = first.left
    return first is not term and isinstance(first, tree.Brackets)


def _might_count(term: tree.Term, test: tree.Test, target: str) -> bool:
    """Whether only a label separates several dice from a test that could count them."""
    pool = term.term if isinstance(term, tree.Labelled) else term
    if not isinstance(pool, tree.Pool) or pool.number < 2:
        return False
    if "@" in target:
        return target.startswith("@") and by_custom(pool, test.sign, size_varies=False) == "each"
    return modifiers.could_be_counted(pool, test)


def _operands(term: tree.Term) -> list[tree.Term]:
    if isinstance(term, tree.Operation):
        return _operands(term.left) + _operands(term.right)
    return _operands(term.term) if isinstance(term, tree.Labelled | tree.Negative) else [term]


def _counts_one_die_among_numbers(term: tree.Term) -> bool:
    operands = _operands(term)
    counted = [each for each in operands if isinstance(each, tree.Pool) and each.counting]
    lone = len(counted) == 1 and modifiers.is_one_die(counted[0]) and not counted[0].failing
    return lone and len(operands) > 1
