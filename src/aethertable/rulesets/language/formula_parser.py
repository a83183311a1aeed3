"""Parses a formula: arithmetic, comparisons, `and`, `or`, `not`, functions and `@Names`."""

from typing import NoReturn

from aethertable.dice.expressions.tree import ROUNDINGS, UNARY_FUNCTIONS
from aethertable.dice.notation.scanner import ANY_DICE, DIE, Scanner, token
from aethertable.rulesets.language.formulas import OF_DICE, Aspect, Call, Formula, Ref, is_bare_name
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.limits import DEEPEST_FORMULA
from aethertable.text.names import did_you_mean
from aethertable.text.phrases import quoted

_LETTER = r"""[^\s@{}()\[\]+\-*/<>=!≤≥≠,.;:'"‘’“”&|#^%]"""
_WORD = rf"{_LETTER}+(?:[-'’](?=[^\W\d]){_LETTER}+)*"
_BOUND = r"(?:(max|maximum|most)|min|minimum|least)\b(?!\s*(?!(?:and|or)\b)[\w(])"
_ENDS_A_NAME = rf"(?:and|or|not|vs)\b|\d*{DIE}|{_BOUND.replace('(max', '(?:max')}"
_NAME = token(rf"\{{([^{{}}]*)\}}|({_WORD}(?: +(?!{_ENDS_A_NAME}){_WORD})*)")
_TAKE_BOUND = token(rf"[\s.]*{_BOUND}")
_DOT = token(rf"\.(?!{_BOUND})")
_AT = token(r"\s*@")
_NUMBER = token(r"\s*(\d{1,12})(?![\w.])")
_TRUTH = token(r"\s*(true|false)\b")
_WORDS = token(r"""\s*['"‘“](.*?)['"’”](?!\w)""")
_FUNCTION = token(r"\s*([a-z]+)\s*\(")
_OPEN, _CLOSE, _COMMA = token(r"\s*\("), token(r"\s*\)"), token(r"\s*,")
_OR, _AND, _NOT = token(r"\s*or\b"), token(r"\s*and\b"), token(r"\s*not\b")
_COMPARING = token(r"\s*(<=|>=|==|!=|<>|[<>=≤≥≠])")
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}
_ADDING, _MULTIPLYING, _SIGNS = token(r"\s*([-+])"), token(r"\s*([*/])"), token(r"[-+\s]*")
_SPACE, _END = token(r"\s*"), token(r"\s*\Z")
_BARE_WORD = token(r"[^\W\d]\w*")
_FRACTION = token(r"\d*\.\d")
_OTHER_LOGIC = token(r"&|\||!")
_FUNCTIONS = ("min", "max", "if", "ticked", "known", *UNARY_FUNCTIONS, *OF_DICE)


def _comparison(sign: str, left: Formula, right: Formula) -> Formula:
    """Comparing a name with `@Me` asks whether both stand for the same sheet."""
    if sign in ("=", "!=") and is_bare_name(left) and is_bare_name(right):
        for one, other in ((left, right), (right, left)):
            if other.key == "me" != one.key:
                same = one._replace(aspect="is me")
                return same if sign == "=" else Call("not", (same,))
    return Call(sign, (left, right))


def parse_formula(text: str) -> Formula:
    """Parse a formula that has no dice, or raise a refusal that says what to write."""
    parser = FormulaParser(text)
    formula = parser.formula()
    if not parser.take(_END):
        parser.fail_with_advice("A sign such as + or >=, or the word and, should come here")
    return formula


def parse_name(text: str) -> Ref:
    """Parse the name that an effect changes, such as `Oil` or `Foe.Grit`."""
    name = text.strip().removeprefix("@")
    of, dot, field = name.partition(".")
    return Ref(key_of(field), name, key_of(of)) if dot and field else Ref(key_of(name), name)


class FormulaParser(Scanner):
    """A recursive-descent parser. Each method reads one level, from `or` down to an atom."""

    def __init__(self, typed: str) -> None:
        super().__init__(typed)
        self._open: list[str] = []
        """The brackets and functions that are open, outermost first."""

    def formula(self) -> Formula:
        terms = [self._all()]
        while self.take(_OR):
            terms.append(self._all())
        return _joined("or", terms)

    def _all(self) -> Formula:
        terms = [self._negation()]
        while self.take(_AND):
            terms.append(self._negation())
        return _joined("and", terms)

    def _negation(self) -> Formula:
        nots = 0
        while self.take(_NOT):
            nots += 1
        term = self._comparison()
        return Call("not" if nots % 2 else "and", (term,)) if nots else term

    def _comparison(self) -> Formula:
        """Parse comparisons. A chain such as 7 <= @Roll <= 9 means both of them."""
        left, tests = self._sum(), list[Formula]()
        while found := self.take(_COMPARING):
            sign = _SPELLINGS.get(found[1], found[1])
            if words := self.take(_WORDS):
                if not (isinstance(left, Ref) and left.aspect == "value" and sign in ("=", "!=")):
                    self.fail("Compare words with a choice, as in @Rank = 'Epic'", words.start())
                same = left._replace(aspect="is", word=self.typed[slice(*words.span(1))])
                return same if sign == "=" else Call("not", (same,))
            if tests[1:]:
                self.fail("Join more than two comparisons with and", found.start())
            right = self._sum()
            tests.append(_comparison(sign, left, right))
            left = right
        return _joined("and", tests) if tests else left

    def _sum(self) -> Formula:
        terms = [self._product()]
        while sign := self.take(_ADDING):
            term = self._product()
            terms.append(Call("-", (term,)) if sign[1] == "-" else term)
        return _joined("+", terms)

    def _product(self) -> Formula:
        term, depth = self._signed(), len(self._open)
        while sign := self.take(_MULTIPLYING):
            is_rounded = sign[1] == "/" and not ROUNDINGS.keys().isdisjoint(self._open)
            # Each factor makes the tree one deeper, as a bracket does.
            self._enter("*")
            term = Call("exact /" if is_rounded else sign[1], (term, self._signed()))
        del self._open[depth:]
        return term

    def _signed(self) -> Formula:
        signs, term = self.take(_SIGNS), self.atom()
        if not (signs and signs[0].count("-") % 2):
            return term
        return -term if isinstance(term, int) else Call("-", (term,))

    def atom(self) -> Formula:
        if number := self.take(_NUMBER):
            return int(number[1])
        if self.sees(_AT):
            return self.ref()
        if truth := self.take(_TRUTH):
            return int(truth[1].lower() == "true")
        if self.take(_OPEN):
            return self.bracketed()
        found = self.take(_FUNCTION) or self.fail_with_advice(
            "A number or an @Name should come here"
        )
        return self._function(found[1].lower(), found.start())

    def bracketed(self) -> Formula:
        """Parse a formula and its closing bracket."""
        self._enter("(")
        inner = self.formula()
        self._leave()
        return inner

    def _function(self, name: str, start: int) -> Formula:
        if name == "pool":
            self.fail("Give the roll a name under dice, and write that @Name here", start)
        if name not in _FUNCTIONS:
            hint = did_you_mean(name, _FUNCTIONS).rstrip(".")
            self.fail(f"There is no function {quoted(name)}{hint}", start)
        self._enter(name)
        if name in ("ticked", "known", *OF_DICE):
            reading = self._reading(name)
            self._leave()
            return reading
        terms = [self.formula()]
        while self.take(_COMMA):
            terms.append(self.formula())
        self._leave()
        if name == "if" and len(terms) != 3:
            self.fail("Write if(test, number if it holds, number if not)", start)
        if name != "if" and (len(terms) == 1) != (name in UNARY_FUNCTIONS):
            wanted = "one number" if name in UNARY_FUNCTIONS else "two numbers or more"
            self.fail(f"{name}() takes {wanted}", start)
        return Call(name, tuple(terms))

    def _reading(self, aspect: Aspect) -> Ref:
        """Parse what is inside a function that looks into a list or a roll."""
        if not self.sees(_AT):
            noun = {"ticked": "list", "known": "named number"}.get(aspect, "roll")
            self.fail(f"{aspect}() takes the @Name of a {noun}")
        ref = self.ref()._replace(aspect=aspect)
        if aspect == "count":
            face = self._signed() if self.take(_COMMA) else None
            if not isinstance(face, int):
                self.fail("Say which face to count, as in count(@Pool, 6)")
            return ref._replace(face=face)
        if aspect == "ticked" and self.take(_COMMA):
            words = self.take(_WORDS) or self.fail("Write the line in quotes, as in 'Rope'")
            return ref._replace(word=self.typed[slice(*words.span(1))])
        return ref

    def ref(self) -> Ref:
        self.take(_AT)
        name = self._name()
        ref = Ref(key_of(name), name)
        if self.take(_DOT):
            field = self._name()
            ref = Ref(key_of(field), f"{name}.{field}", ref.key)
        if bound := self.take(_TAKE_BOUND):
            return ref._replace(aspect="most" if bound[1] else "least")
        return ref

    def _name(self) -> str:
        found = self.take(_NAME) or self.fail("A name should come straight after the @")
        return self.typed[slice(*found.span(found.lastindex or 0))].strip()

    def _enter(self, bracket: str) -> None:
        self._open.append(bracket)
        if len(self._open) > DEEPEST_FORMULA:
            self.fail(f"A formula goes at most {DEEPEST_FORMULA} deep", code="limit")

    def _leave(self) -> None:
        if not self.take(_CLOSE):
            self.fail_with_advice("A bracket needs closing")
        self._open.pop()

    def fail_with_advice(self, otherwise: str) -> NoReturn:
        self.take(_SPACE)
        if self.sees(ANY_DICE):
            self.fail("Dice cannot go here; name the roll under dice, and write that @Name")
        if self.sees(_FRACTION):
            self.fail("Numbers are whole; for a half, write / 2")
        if self.sees(_OTHER_LOGIC):
            self.fail("Write and, or and not as words")
        if otherwise.startswith("A number") and (word := self.sees(_BARE_WORD)):
            self.fail(f"A name takes an @, as in @{word[0]}, and a choice's word takes quotes")
        self.fail(otherwise)


def _joined(name: str, terms: list[Formula]) -> Formula:
    return Call(name, tuple(terms)) if terms[1:] else terms[0]
