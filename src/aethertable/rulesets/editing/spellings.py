"""Finding the names that are written inside one string of a game file, and respelling them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from aethertable.refusal import Refusal
from aethertable.rulesets.classes import free_name
from aethertable.rulesets.language.formula_parser import FormulaParser
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.language.texts import values_in
from aethertable.rulesets.model import NAME_IN_BRACES
from aethertable.rulesets.play.move_options import WithCharacter

Form = Literal["plain", "formula", "braced", "quoted", "target", "key", "attribute"]
_COMPARED = re.compile(r"""\s*(?:==?|!=|<>|≠)\s*['"‘“](.*?)['"’”](?!\w)""")
_LINE = re.compile(r"""\s*,\s*['"‘“].*?['"’”](?!\w)""")
_CLOSING_QUOTE = re.compile(r"""['"’”](?!\w)""")


class Spelling(NamedTuple):
    """A name in a string. In a formula, the stretch takes in any braces around the name."""

    form: Form
    name: str
    start: int
    end: int


class Reference(NamedTuple):
    """A name, with the option that leads to it and the word that it is compared with, if any."""

    name: Spelling
    holder: Spelling | None = None
    word: Spelling | None = None


def whole(text: str, form: Form = "plain") -> Spelling:
    return Spelling(form, text, 0, len(text))


class _NameFinder(FormulaParser):
    """Reads one `@Name` as a formula does, so the formula around it need not make sense."""

    def reference(self, at: int) -> Reference:
        self.at, self._found = at, list[Spelling]()
        self.ref()
        word = None
        if found := self.take(_COMPARED):
            word = Spelling("quoted", self.typed[slice(*found.span(1))], *found.span(1))
        self.take(_LINE)
        return Reference(self._found[-1], self._found[0] if self._found[1:] else None, word)

    def _name(self) -> str:
        start, name = self.at, super()._name()
        self._found.append(Spelling("formula", name, start, self.at))
        return name


def in_formula(text: str, start: int = 0, end: int | None = None) -> Iterator[Reference]:
    finder = _NameFinder(text[:end])
    while (at := finder.text.find("@", start)) >= 0:
        start = at + 1
        with suppress(Refusal):
            yield finder.reference(at)
            start = finder.at


def in_wording(text: str) -> Iterator[Reference]:
    for value in values_in(text):
        yield from in_formula(text, *value.span(1))


def in_reference(text: str) -> Iterator[Spelling]:
    for found in NAME_IN_BRACES.finditer(text):
        yield Spelling("braced", found[1], *found.span(1))


def in_target(text: str) -> Reference:
    """Read a name such as `Oil` or `Foe.Grit`, as `to` has it."""
    start = len(text) - len(text.lstrip().removeprefix("@"))
    holder, dot, field = text[start:].partition(".")
    first = Spelling("target", holder, start, start + len(holder))
    if not (dot and field):
        return Reference(Spelling("target", text[start:], start, len(text)))
    return Reference(Spelling("target", field, first.end + 1, len(text)), first)


def respelt(text: str, spelling: Spelling, name: str) -> str:
    """Write a name in one place of a string, in the way that the place needs."""
    rest = text[spelling.end :]
    return text[: spelling.start] + _spelt(name, spelling.form, rest) + rest


def _spelt(name: str, form: Form, rest: str) -> str:
    """A sign can be left out where it would end the name, since a key ignores signs."""
    match form:
        case "formula":
            name = _without("[{}]", name)
            found = next(in_formula(f"@{name}{rest}"), None)
            is_clear = found and (found.holder or found.name)[1:] == (name, 1, len(name) + 1)
            return name if is_clear else f"{{{name}}}"
        case "braced":
            return _without("[{}]", name)
        case "quoted":
            return _without("[{}]", _without(_CLOSING_QUOTE, name))
        case "target":
            return _without("[.@]", name)
        case "key":
            return key_of(name)
        case "attribute":
            return free_name(key_of(name), WithCharacter)
    return name


def _without(signs: str | re.Pattern[str], name: str) -> str:
    return " ".join(re.sub(signs, " ", name).split())
