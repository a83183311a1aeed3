"""Matching names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from aethertable.refusal import Refusal
from aethertable.text.phrases import MINUS_SIGNS, listed, quoted

T = TypeVar("T")


_SMART_PUNCTUATION = str.maketrans(
    "\u2018\u2019\u02bc\u201c\u201d" + MINUS_SIGNS, "'''\"\"" + "-" * len(MINUS_SIGNS)
)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i"}
_PUNCTUATION = str.maketrans("-_", "  ", "'\".,")


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Normalise a name's case, spacing, quotation marks and invisible characters."""
    text = unicodedata.normalize("NFKC", name).casefold().translate(_SMART_PUNCTUATION)
    return " ".join(_INVISIBLE.sub("", text).split())


def without_accents(text: str) -> str:
    """Drop the accents from lower-case text, and spell letters such as æ and ø in ASCII."""
    text = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", text))
    for letter, plain in _PLAIN_LETTERS.items():
        text = text.replace(letter, plain)
    return text


@lru_cache(maxsize=4096)
def plain_spelling(name: str) -> str:
    """Fold a name, and also drop its accents, ligatures and punctuation."""
    return " ".join(without_accents(fold(name)).translate(_PUNCTUATION).split())


def same_name(one: str, other: str) -> bool:
    """Whether two whole names differ only in how they were typed."""
    return any(spell(one) and spell(one) == spell(other) for spell in (fold, plain_spelling))


def unused_name(name: str, taken: Iterable[str]) -> str:
    """Return the name, with a number added if the name is taken."""
    spellings = {fold(each) for each in taken}
    free, number = name, 1
    while fold(free) in spellings:
        number += 1
        free = f"{name[:190]} {number}"
    return free


def find(typed: str, among: Iterable[T], name_of: Callable[[T], str], noun: str) -> T:
    """Find the one thing that `typed` names (exactly, loosely or by some words), or refuse."""
    things = list(among)
    exact, loose = fold(typed), plain_spelling(typed)
    tests: tuple[Callable[[str], bool], ...] = (
        lambda name: name == typed,
        lambda name: fold(name) == exact,
        lambda name: bool(loose) and plain_spelling(name) == loose,
        lambda name: bool(loose) and f" {loose} " in f" {plain_spelling(name)} ",
    )
    for test in tests:
        found = [thing for thing in things if test(name_of(thing))]
        if len(found) == 1:
            return found[0]
        if found:
            names = listed([name_of(thing) for thing in found[:6]], "or")
            raise Refusal("ambiguous", f"{quoted(typed)} could mean {names}.")
    hint = did_you_mean(typed, [name_of(thing) for thing in things])
    raise Refusal("not-found", f"There is no {noun} called {quoted(typed)}{hint}")


def closest_name(typed: str, names: Iterable[str]) -> str:
    """Return the name that was most likely meant, or "" if none is close."""
    by_spelling = {plain_spelling(name): name for name in names}
    loose = plain_spelling(typed[:200])
    near = [spelling for spelling in by_spelling if loose and spelling.startswith(loose)]
    near = near or difflib.get_close_matches(loose, by_spelling, n=1)
    return by_spelling[near[0]] if near else ""


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """End a sentence with "; did you mean X?", or with a full stop if no name is close."""
    near = closest_name(typed, names)
    return f"; did you mean {near}?" if near else "."
