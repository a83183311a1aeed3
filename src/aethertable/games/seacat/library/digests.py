"""Digests of imported values, which tell whether the file or the library has changed a spell.

A spell stores digests and not the values, so that overwritten words cannot be recovered.
"""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from aethertable.engine.model.options import options_of
from aethertable.games.seacat.library.starter import STARTER
from aethertable.games.seacat.records.spells import Spell
from aethertable.text.names import fold

NAME = "name"
UNKNOWN = "unknown"
"""A digest that matches neither side, so that a clash remains until it is settled."""


class ChangedKeys(NamedTuple):
    """The keys of the values that changed only in the file, and of those that changed in both."""

    in_the_file: list[str]
    clashing: list[str]


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:8]


def own_key(heading: str) -> str:
    return digest(fold(heading))


def digests(spell: Spell, keys: Iterable[str]) -> dict[str, str]:
    """Digest a spell's values. A key is a field's name, or the `own_key` of an extra column."""
    values: dict[str, object] = {name: getattr(spell, name) for name in options_of(Spell)}
    values |= {"tags": sorted(spell.tags), NAME: fold(spell.name)}
    values |= {own_key(heading): text for heading, text in spell.own}
    return {key: digest(values.get(key, "")) for key in keys}


def starter_called(name: str) -> Spell | None:
    return next((each for each in STARTER if fold(each.name) == fold(name)), None)


def changed_keys(held: Spell, listed: Spell, keys: list[str]) -> ChangedKeys:
    """Find which side changed each value. If the spell was typed in, every difference clashes."""
    start = starter_called(held.name)
    if start or held.listed:
        before = digests(start or Spell(name=""), keys) | dict(held.listed)
    else:
        before = {}
    ours, theirs, found = digests(held, keys), digests(listed, keys), ChangedKeys([], [])
    for key in keys:
        is_changed_only_here = before.get(key) == theirs[key] and held.id
        if ours[key] != theirs[key] and not is_changed_only_here:
            (found.in_the_file if before.get(key) == ours[key] else found.clashing).append(key)
    return found
