"""Names as people type them, and the small grammar of our sentences."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from aethertable.refusal import Refusal

T = TypeVar("T")

MINUS_SIGNS = "\u2212\u2010\u2011\u2012\u2013\u2014"
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# They turn the direction of all that follows, which would reach past a name into its sentence.
DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")

_SMART_PUNCTUATION = str.maketrans(
    "\u2018\u2019\u02bc\u201c\u201d" + MINUS_SIGNS, "'''\"\"" + "-" * len(MINUS_SIGNS)
)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_KEYBOARD = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "-": " ", "_": " "}
    | dict.fromkeys("'\".,", "")
)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Equal for names that nobody could tell apart when they are said or read."""
    text = unicodedata.normalize("NFKC", name).casefold().translate(_SMART_PUNCTUATION)
    return " ".join(_INVISIBLE.sub("", text).split())


@lru_cache(maxsize=4096)
def plain_spelling(name: str) -> str:
    """The name as typed in a hurry: no accents, ligatures or punctuation."""
    text = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", fold(name)))
    return " ".join(text.translate(_PLAIN_KEYBOARD).split())


def same_name(one: str, other: str) -> bool:
    """Whether two whole names differ only in how they were typed."""
    for spelling in (fold, plain_spelling):
        if spelling(one) and spelling(one) == spelling(other):
            return True
    return False


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it is taken."""
    spellings = {fold(each) for each in taken}
    free, number = name, 1
    while fold(free) in spellings:
        number += 1
        free = f"{name[:190]} {number}"
    return free


def find(typed: str, among: Iterable[T], name_of: Callable[[T], str], noun: str) -> T:
    """The one thing that `typed` names: exactly, loosely, or by some of its words."""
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


def nearest(typed: str, names: Iterable[str]) -> str:
    """The name that may have been meant, or nothing."""
    by_spelling = {plain_spelling(name): name for name in names}
    loose = plain_spelling(typed[:200])
    near = [spelling for spelling in by_spelling if loose and spelling.startswith(loose)]
    near = near or difflib.get_close_matches(loose, by_spelling, n=1)
    return by_spelling[near[0]] if near else ""


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """The end of a sentence: the nearest name as a question, or a full stop."""
    near = nearest(typed, names)
    return f"; did you mean {near}?" if near else "."


def fault_in_version(version: object) -> str:
    """That of a JSON file, as the end of a sentence. Some editors write 1 as 1.0."""
    if version is None:
        return "it has no version"
    if (
        isinstance(version, int | float)
        and version is not True
        and version >= 1
        and not version % 1
    ):
        return ""
    return f"its version should be a whole number from 1, and is {quoted(version)}"


def quoted(typed: object) -> str:
    """Someone's input, made short and harmless enough to repeat in a sentence."""
    whole = str(typed)
    start = " ".join(printable(whole[:60]).split())
    return f"“{start}…”" if len(whole) > 60 else f"“{start}”"


def printable(text: str) -> str:
    return CONTROLS.sub("\ufffd", DIRECTIONS.sub("", text))


def listed(words: Sequence[str], last: str = "and") -> str:
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def first_few(names: Sequence[str], most: int) -> str:
    """Each once, and then how many more there are."""
    names = list(dict.fromkeys(names))
    more = [f"{len(names) - most:,} more"] if len(names) > most else []
    return listed(names[:most] + more)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def dice_count(number: int) -> str:
    return counted(number, "die", "dice")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "\u2212") if number else "0"


def summed(terms: Iterable[tuple[str, int]]) -> str:
    """Arithmetic with its sources: "Sneak 2 + push 1"."""
    (label, number), *rest = terms
    return f"{label} {signed(number) if number < 0 else number}{added_on(rest)}"


def added_on(terms: Iterable[tuple[str, int]]) -> str:
    """The rest of a sum: " + push 1". Terms of 0 are left out."""
    return "".join(
        f" {'+' if number > 0 else MINUS_SIGNS[0]} {label} {abs(number)}"
        for label, number in terms
        if number
    )


@lru_cache(maxsize=4096)
def titled(key: str) -> str:
    """A key as a label: "lose-control" becomes "Lose control"."""
    text = key.replace("_", " ").replace("-", " ") if key[:1].isalpha() else key
    return text[:1].upper() + text[1:]
