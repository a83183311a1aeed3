"""A text with values in braces, such as "You take {@Harm + 1} harm"."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aethertable.rulesets.language.formula_parser import parse_formula
from aethertable.rulesets.language.formulas import Formula, Ref, Source, figure, refs_in, value_of
from aethertable.rulesets.limits import LONGEST_TEXT
from aethertable.text.phrases import truncate

_VALUE = re.compile(r"\{((?=[^{}@]*@)(?:[@.]\{[^{}]*\}|[^{}])*+)\}")
"""Braces that hold no @ are only words."""


class Wording(NamedTuple):
    """`parts` has the plain words and the formulas between them, in order."""

    parts: tuple[str | Formula, ...] = ()
    outline: str = ""
    """The text with names in place of values, for a chart or the reference."""

    @property
    def refs(self) -> Iterator[Ref]:
        return (ref for part in self.parts if not isinstance(part, str) for ref in refs_in(part))

    @property
    def is_plain(self) -> bool:
        return not self.parts or self.parts == (self.outline,)

    def filled_in(self, source: Source) -> str:
        if self.is_plain:
            return self.outline
        words = (part if isinstance(part, str) else _words(part, source) for part in self.parts)
        return joined(words)


def joined(pieces: Iterable[str], between: str = "") -> str:
    """Join words into a text of bounded length. Pieces past the bound are never worked out."""
    kept, length = [], -len(between)
    for piece in pieces:
        kept.append(piece)
        length += len(between) + len(piece)
        if length > LONGEST_TEXT:
            break
    return truncate(between.join(kept), LONGEST_TEXT)


def _words(formula: Formula, source: Source) -> str:
    is_a_name = isinstance(formula, Ref) and formula.aspect == "value"
    words = source.words(formula) if isinstance(formula, Ref) and is_a_name else ""
    return words or figure(value_of(formula, source))


def values_in(text: str) -> Iterator[re.Match[str]]:
    """Find each pair of braces that holds a formula, which is the match's first group."""
    return _VALUE.finditer(text)


def parse_wording(text: str) -> Wording:
    pieces = _VALUE.split(text)
    parts = (parse_formula(each) if at % 2 else each for at, each in enumerate(pieces))
    outline = (re.sub("[@{}]", "", each) if at % 2 else each for at, each in enumerate(pieces))
    return Wording(tuple(part for part in parts if part != ""), "".join(outline))


def as_sentence(words: str) -> str:
    return words if words.endswith((".", "!", "?")) else f"{words}."


def plain_wording(text: str) -> Wording:
    return Wording((text,), text)
