"""The numbers on a character sheet that `@Name` can stand for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aethertable.dice.notation.scanner import Scanner, token
from aethertable.refusal import Refusal
from aethertable.text.names import did_you_mean, plain_spelling
from aethertable.text.phrases import quoted

_QUOTED_NAME = token(r"@(?:\{([^}]*)\}|[\"“]([^\"”]*)[\"”])")
_BOUND = token(r"[\s.]*+(?:(max|maximum|most)|min|minimum|least)\b(?!\s*[\d(])")


class SheetNumber(NamedTuple):
    """The number that `@Name` stands for. With a `ref`, `@{#12}` finds it after a rename."""

    name: str
    value: int
    ref: str = ""
    most: int | None = None
    """The number that `@Name max` stands for."""
    least: int | None = None


Numbers = Sequence[SheetNumber]
"""If two numbers have the same name, the first is used."""


def name_ahead(scanner: Scanner, numbers: Numbers) -> str:
    """Return the name of a number that comes next without its @, or ""."""
    ahead = scanner.typed[scanner.at :].lstrip()
    names = (each.name for each in numbers)
    return next((name for name in names if re.match(rf"(?i){re.escape(name)}\b", ahead)), "")


def take_number(scanner: Scanner, numbers: Numbers) -> SheetNumber:
    """Consume an @ and the longest run of words after it that names a number."""
    start = scanner.at + 1
    if found := scanner.take(_QUOTED_NAME):
        ends = {scanner.at: found[1] or found[2] or ""}
    else:
        words = re.compile(r"\w+").finditer(scanner.text, start, start + 250)
        ends = {word.end(): scanner.typed[start : word.end()] for word in words}
    by_name = {plain_spelling(each.name): each for each in reversed(numbers)}
    by_ref = {each.ref: each for each in numbers if each.ref}
    for end, typed in reversed(ends.items()):
        if number := by_ref.get(typed) or by_name.get(plain_spelling(typed)):
            scanner.at = end
            return number
    typed = next(iter(ends.values()), "")
    if typed.startswith(("#", "?")):
        raise Refusal("not-found", "That roll uses a number that is secret, or has gone.")
    hint = did_you_mean(typed, [each.name for each in numbers])
    raise Refusal("not-found", f"The sheet has no number called {quoted(typed)}{hint}")


def take_bound(scanner: Scanner, number: SheetNumber) -> SheetNumber:
    """Return the number's bound if a word such as "max" comes next, and otherwise the number."""
    if not (word := scanner.take(_BOUND)):
        return number
    end, value = ("most", number.most) if word[1] else ("least", number.least)
    if value is None:
        raise Refusal("not-found", f"{number.name} has no {end}; give it one, or use a number.")
    return SheetNumber(f"{number.name}'s {end}", value)
