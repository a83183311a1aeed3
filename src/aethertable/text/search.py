"""Finding words in a text, whatever their case or accents."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from aethertable.refusal import Refusal
from aethertable.text.names import without_accents

LONGEST_QUERY = 200
_BEFORE, _AFTER = 50, 110
_IGNORED = re.compile("[*'\u2018\u2019\u02bc\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")
_TERM = re.compile(r'["“„]([^"“”]+)["”“]|([^\s"“”„]+)')

Piece = tuple[str, bool]
"""A piece of an excerpt, and whether the piece matches the search."""


def simplified(text: str) -> str:
    """Reduce a text to the form that is searched: no case, accents, apostrophes or asterisks."""
    if text.isascii():
        return text.lower().replace("'", "").replace("*", "")
    plain = without_accents(unicodedata.normalize("NFKD", text).casefold())
    return _IGNORED.sub("", plain).replace("\u2212", "-")


def terms_of(query: str) -> list[str]:
    """Split a query into simplified words and quoted phrases, longest (and so rarest) first."""
    if len(query) > LONGEST_QUERY:
        raise Refusal("invalid", f"A search holds at most {LONGEST_QUERY} characters.")
    typed = (phrase or word.strip("?!,.") or word for phrase, word in _TERM.findall(query))
    terms = dict.fromkeys(filter(None, (simplified(each).strip() for each in typed)))
    if not terms:
        raise Refusal("invalid", "Say what to search for.")
    return sorted(terms, key=len, reverse=True)


def holds_all(simple: str, terms: Sequence[str]) -> bool:
    return all(term in simple for term in terms)


def _original_index(text: str, at: int) -> int:
    """Convert an index in `simplified(text)` to the matching index in `text`."""
    return bisect_right(range(len(text) + 1), at, key=lambda n: len(simplified(text[:n]))) - 1


def excerpt_of(text: str, terms: Sequence[str]) -> list[Piece]:
    """Return the words around the first term that the text contains, or else the text's start."""
    lines = text.split("\n")
    first = next(
        (at for term in terms for at, line in enumerate(lines) if term in simplified(line)), 0
    )
    text = " ".join(" ".join(lines[first:][:6]).split())
    simple = simplified(text)
    at = _original_index(text, next((simple.find(term) for term in terms if term in simple), 0))
    start = text.find(" ", at - _BEFORE, at) + 1 or at if at > _BEFORE else 0
    end = len(text) if len(text) <= at + _AFTER else text.rfind(" ", at + 40, at + _AFTER)
    end = end if end > 0 else at + _AFTER
    return _highlight(f"{'…' if start else ''}{text[start:end]}{'…' if text[end:] else ''}", terms)


def _highlight(text: str, terms: Sequence[str]) -> list[Piece]:
    """Split a text into the pieces that match a term and the pieces between them."""
    letters = list(map(_simplified_letter, text))
    starts = [0, *accumulate(map(len, letters))]
    pieces, done = [], 0
    for found in re.finditer("|".join(map(re.escape, terms)), "".join(letters)):
        start, end = (max(done, bisect_right(starts, at) - 1) for at in found.span())
        pieces += [(text[done:start], False), (text[start:end], True)]
        done = end
    return [piece for piece in (*pieces, (text[done:], False)) if piece[0]]


_simplified_letter = lru_cache(maxsize=1_024)(simplified)
