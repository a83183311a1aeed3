"""Digests of imported values, which tell whether the file or the library has changed a spell.

A spell stores digests and not the values, so that overwritten words cannot be recovered.
"""

import hashlib
from collections.abc import Iterable

from aethertable.engine.model.options import options_of
from aethertable.games.seacat.library.starter import STARTER
from aethertable.games.seacat.records.spells import Spell
from aethertable.text.names import fold

NAME = "name"
UNKNOWN = "unknown"
"""A digest that matches neither side, so that a clash remains until it is settled."""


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


def changed_keys(held: Spell, listed: Spell, keys: list[str]) -> tuple[list[str], list[str]]:
    """List the keys whose values changed only in the file, and those that changed on both sides.

    If the spell was typed in, every difference counts as changed on both sides.
    """
    start, before = starter_called(held.name), {}
    if start or held.listed:
        before = digests(start or Spell(name=""), keys) | dict(held.listed)
    ours, theirs = digests(held, keys), digests(listed, keys)
    only_here = {key for key in keys if held.id and before.get(key) == theirs[key]}
    changed = [key for key in keys if ours[key] != theirs[key] and key not in only_here]
    in_the_file = [key for key in changed if before.get(key) == ours[key]]
    return in_the_file, [key for key in changed if key not in in_the_file]
