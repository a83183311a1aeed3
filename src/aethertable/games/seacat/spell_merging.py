"""Which side has changed a spell since a list last gave it: the list, the library, or both.

A spell remembers only a digest of each value, so that words which were written over stay gone.
"""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from aethertable.games.seacat.spells import Spell
from aethertable.games.seacat.starter import STARTER
from aethertable.kit import options_of
from aethertable.words import fold

NAME = "name"


class Sides(NamedTuple):
    """The keys of the values that differ."""

    in_the_file: list[str]
    here: list[str]
    clashing: list[str]


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:8]


def own_key(heading: str) -> str:
    return digest(fold(heading))


def digests(spell: Spell, keys: Iterable[str]) -> dict[str, str]:
    """A key is a field's name, or the `own_key` of another column."""
    values: dict[str, object] = {name: getattr(spell, name) for name in options_of(Spell)}
    values |= {"tags": sorted(spell.tags), NAME: fold(spell.name)}
    values |= {own_key(heading): text for heading, text in spell.own}
    return {key: digest(values.get(key, "")) for key in keys}


def sides(held: Spell, listed: Spell, keys: list[str]) -> Sides:
    """With nothing to go by, as for a spell that was typed in, any difference is a clash."""
    start = next((each for each in STARTER if fold(each.name) == fold(held.name)), None)
    if start or held.listed:
        before = digests(start or Spell(name=""), keys) | dict(held.listed)
    else:
        before = {}
    ours, theirs, found = digests(held, keys), digests(listed, keys), Sides([], [], [])
    for key in (key for key in keys if ours[key] != theirs[key]):
        if before.get(key) == theirs[key] and held.id:
            found.here.append(key)
        else:
            (found.in_the_file if before.get(key) == ours[key] else found.clashing).append(key)
    return found
