"""A roll in a game file: dice notation with formulas in it, such as `2d6 + @Knack`.

Each formula is cut out of the text when the file is read. When the roll is made, their values are
put back in, and the ordinary notation does the rest.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from aethertable.dice.expressions import tree
from aethertable.dice.notation.parser import parse_counting
from aethertable.dice.notation.scanner import DIE, token
from aethertable.dice.notation.sheet_numbers import SheetNumber
from aethertable.refusal import Refusal
from aethertable.rulesets.language import formulas
from aethertable.rulesets.language.formula_parser import FormulaParser, parse_formula
from aethertable.rulesets.language.formulas import Formula, Ref, Source
from aethertable.rulesets.limits import MOST_DICE
from aethertable.text.phrases import dice_count

_ROLLS = token(rf"(?<![^\W\d])(?:{DIE}|d[@(]|pool\s*\()")
_POOL = token(r"pool\s*\(")
_OPENS = token(r"\(|[a-z]+\s*\(")
_DICE_BEFORE_FORMULA = token(r"(?:d|k[hl]?|d[hl]|r|ro)(?=[@(])")
_NAME_WITHOUT_AT = token(rf"(?:^|[-+*/(,])\s*(?!{DIE}|d[@(])([^\W\d]\w*+)(?!\s*\()")
_PLAIN = token(r"\[[^\[\]]*\]|[a-z]+|[\s\S]")


class Slot(NamedTuple):
    """A formula in a roll. It is a term of the sum, a number within some dice, or a pool's size."""

    formula: Formula
    use: Literal["term", "digits", "pool"]


class Bound(NamedTuple):
    """A roll with its numbers filled in."""

    expression: tree.Expression
    reading: str
    """The dice in words, such as "2d6 + 2 [Legs]" or "3 dice, the highest counts"."""
    sums: str = ""
    """How any formulas that the reading does not spell out came to their values."""
    is_pool: bool = False
    is_empty_pool: bool = False

    @property
    def in_words(self) -> str:
        return f"{self.sums}: {self.reading}" if self.sums else self.reading

    @property
    def formulas(self) -> list[Formula]:
        return []

    def bound(self, source: Source) -> "Bound":
        return self


class DiceText(NamedTuple):
    pieces: tuple[str | Slot, ...]

    @property
    def formulas(self) -> list[Formula]:
        return [piece.formula for piece in self.pieces if isinstance(piece, Slot)]

    @property
    def is_pool(self) -> bool:
        """Whether the roll is one pool, with nothing added."""
        only = self.pieces[0]
        return not self.pieces[1:] and isinstance(only, Slot) and only.use == "pool"

    def bound(self, source: Source) -> Bound:
        """Fill in the numbers. Raises a refusal if they make dice that cannot be rolled."""
        text, numbers, sums, size = "", list[SheetNumber](), [], 0
        varying_dice: tuple[int, ...] = ()
        for piece in self.pieces:
            if isinstance(piece, str):
                text += piece
                continue
            formula, use = piece
            value = formulas.value_of(formula, source)
            if use == "term":
                label = formulas.label_of(formula, source) if isinstance(formula, Ref) else ""
                text += f"@{{#{len(numbers)}}}"
                numbers.append(SheetNumber(label, value, f"#{len(numbers)}"))
            elif use == "digits":
                text += str(max(value, 1))
                varying_dice += (len(text),)
            else:
                text, size = text + (f"{value}d6kh1" if value > 0 else "2d6kl1"), value
            is_spelled_out = use == "term" and (isinstance(formula, Ref) or not value)
            if not is_spelled_out and any(formulas.refs_in(formula)):
                sums.append(formulas.explained(formula, source))
        expression, reading = _parsed(text, tuple(numbers), varying_dice)
        is_pool = self.is_pool
        reading = _pool_in_words(size) if is_pool else reading
        return Bound(expression, reading, "; ".join(sums), is_pool, is_pool and size <= 0)


Dice = DiceText | Bound
"""A file's roll, or a saved roll, whose numbers are filled in already."""
Amount = Formula | Dice
"""A number that a file asks for, which may take dice."""


def refs_of(amount: Amount | None) -> Iterator[Ref]:
    for formula in amount.formulas if isinstance(amount, Dice) else [amount]:
        yield from formulas.refs_in(formula)


def parse_amount(text: str) -> Amount:
    """Parse a formula or a roll, or raise a refusal that says what to write."""
    try:
        return parse_formula(text)
    except Refusal:
        if not _ROLLS.search(text):
            raise
    dice = DiceText(tuple(_pieces(FormulaParser(text.strip()))))
    _require_rollable(dice)
    return dice


def _pieces(parser: FormulaParser) -> Iterator[str | Slot]:
    while parser.has_more:
        start = parser.at
        if parser.take(_POOL):
            yield Slot(parser.bracketed(), "pool")
        elif parser.take(_DICE_BEFORE_FORMULA):
            yield parser.typed[start : parser.at]
            yield Slot(parser.atom(), "digits")
        elif parser.text[start] == "@":
            yield Slot(parser.ref(), "term")
        elif parser.sees(_OPENS) and (formula := _formula_here(parser)) is not None:
            yield Slot(formula, "term")
        elif name := parser.sees(_NAME_WITHOUT_AT):
            parser.fail(f"A name takes an @, as in @{name[1]}", name.start(1))
        else:
            parser.take(_PLAIN)
            yield parser.typed[start : parser.at]


def _formula_here(parser: FormulaParser) -> Formula | None:
    """Consume brackets or a function, unless there are dice inside."""
    trial = FormulaParser(parser.typed)
    trial.at = parser.at
    try:
        formula = trial.atom()
    except Refusal:
        depth, end = 0, parser.text.index("(", parser.at)
        while end < len(parser.text) and (depth := depth + _nesting(parser.text[end])):
            end += 1
        if _ROLLS.search(parser.text, parser.at, end + 1):
            return None
        raise
    parser.at = trial.at
    return formula


def _nesting(character: str) -> int:
    return {"(": 1, ")": -1}.get(character, 0)


def sample_of(dice: Dice) -> tree.Expression:
    """The roll with small numbers in it. Raises a refusal if none of them makes it rollable."""
    for value in (1, 2, 0):
        try:
            return dice.bound(formulas.Always(value)).expression
        except Refusal:
            continue
    return dice.bound(formulas.Always(4)).expression


def _require_rollable(dice: DiceText) -> None:
    try:
        sample = sample_of(dice)
    except Refusal as refusal:
        # The notation's message points into the text with numbers in it, which nobody wrote.
        fault = refusal.message.partition(" (at ")[0].rstrip(".")
        raise Refusal(refusal.code, f"{fault}.") from None
    labels = [sample.label, *(part.label for part in sample.parts)]
    if label := next(filter(None, labels), ""):
        raise Refusal("bad-expression", f"“{label}” is not dice; put a label in [brackets].")


@lru_cache(maxsize=2_048)
def _parsed(
    text: str, numbers: tuple[SheetNumber, ...], varying_dice: tuple[int, ...]
) -> tuple[tree.Expression, str]:
    too_many = Refusal("limit", f"A roll in a game file has at most {MOST_DICE} dice.")
    try:
        expression = parse_counting(text, numbers, varying_dice)
    except Refusal as refusal:
        raise too_many if "1,000 dice" in refusal.message else refusal from None
    if sum(part.times * _dice_in(part.term) for part in expression.parts) > MOST_DICE:
        raise too_many
    kept = numbers[0].name if numbers else ""
    parts = (part._replace(term=_without_zeros(part.term, kept)) for part in expression.parts)
    expression = expression._replace(parts=tuple(parts))
    return expression, str(expression)


def _dice_in(term: tree.Term) -> int:
    pools = (
        each.pool if isinstance(each, tree.VariablePool) else each for each in tree.dice_in(term)
    )
    return sum(each.number if isinstance(each, tree.Pool) else 2 for each in pools)


def _without_zeros(term: tree.Term, kept: str) -> tree.Term:
    """Drop the bonuses that came to 0, but for the one called `kept`, which is usually a rating."""
    if not (isinstance(term, tree.Operation) and term.sign in "+-"):
        return term
    left, right = _without_zeros(term.left, kept), term.right
    if isinstance(right, tree.Labelled) and right.label != kept:
        right = right.term
    return left if right == 0 or _is_a_multiple_of_nothing(right) else term._replace(left=left)


def _is_a_multiple_of_nothing(term: tree.Term) -> bool:
    """Whether a term is like 2 * @Stunt, where the number is 0."""
    if not (isinstance(term, tree.Operation) and term.sign == "*"):
        return False
    factors = [e.term if isinstance(e, tree.Labelled) else e for e in (term.left, term.right)]
    return 0 in factors and all(isinstance(each, int) for each in factors)


def _pool_in_words(size: int) -> str:
    if size <= 0:
        return "no dice, so the lower of two"
    return dice_count(size) + (", the highest counts" if size > 1 else "")
