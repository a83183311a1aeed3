"""Which thing in the old rules became which in the new."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence

from aethertable.rulesets.differences.outlines import Thing
from aethertable.rulesets.language.keys import key_of

_KEPT_ON_SHEETS = ("field", "table field", "template", "kind of card")
"""A sheet follows these to a new name only if the file says so, and so they are never guessed."""
_ALIKE = 0.5
_MOST_GUESSES = 900


def earlier_parts(was: Thing, now: Thing, undoing: bool = False) -> dict[Thing, Thing]:
    """Map each part of a thing to the part that it was, unless it is new.

    An undo gives back old names, so it also follows a `was` from the old rules to the new.
    """
    found: dict[Thing, Thing] = {}

    def unmatched() -> tuple[list[Thing], list[Thing]]:
        taken = set(found.values())
        return [a for a in was.parts if a not in taken], [b for b in now.parts if b not in found]

    for old_mark, new_mark in (
        (_value("role"), _value("role")),
        # Several bands can have one key, if they count as the same result.
        (_key_and_name, _key_and_name),
        (_value("key"), _value("key")),
        (_key, _former_key(was)),
        *([(_former_key(now), _key)] if undoing else []),
        (_name, _name),
        (_key, _key),
    ):
        found |= _by_mark(*unmatched(), old_mark, new_mark)
    lost, gained = unmatched()
    for noun in {each.noun for each in lost}.difference(_KEPT_ON_SHEETS):
        found |= _guessed(
            *([each for each in side if each.noun == noun] for side in (lost, gained))
        )
    return {each: found[each] for each in now.parts if each in found}


def _former_key(other_version: Thing) -> Callable[[Thing], str]:
    """A `was` can stay in a file for many versions, and renames only in the first of them."""
    was = _value("was")
    stale = {(each.noun, each.key, was(each)) for each in other_version.parts}
    return lambda thing: "" if (thing.noun, thing.key, was(thing)) in stale else was(thing)


def _value(key: str) -> Callable[[Thing], str]:
    return lambda thing: key_of(str(thing.values.get(key, ""))[:200])


def _key_and_name(thing: Thing) -> str:
    key = _value("key")(thing)
    return key and f"{key} {thing.name}"


def _name(thing: Thing) -> str:
    return thing.name


def _key(thing: Thing) -> str:
    return thing.key


def _by_mark(
    lost: Sequence[Thing],
    gained: Sequence[Thing],
    old_mark: Callable[[Thing], str],
    new_mark: Callable[[Thing], str],
) -> Iterator[tuple[Thing, Thing]]:
    waiting = defaultdict[tuple[str, str], deque[Thing]](deque)
    for each in filter(old_mark, lost):
        waiting[each.noun, old_mark(each)].append(each)
    for each in gained:
        if alike := waiting[each.noun, new_mark(each)]:
            yield each, alike.popleft()


def _guessed(lost: Sequence[Thing], gained: Sequence[Thing]) -> dict[Thing, Thing]:
    """Pair things that have different names and are much the same, the most alike first."""
    if len(lost) * len(gained) > _MOST_GUESSES:
        return {}
    scored = [(_likeness(a, b), a, b) for a in lost for b in gained]
    found: dict[Thing, Thing] = {}
    for score, a, b in sorted(scored, key=lambda each: -each[0]):
        if score >= _ALIKE and b not in found and a not in found.values():
            found[b] = a
    return found


def _likeness(a: Thing, b: Thing) -> float:
    """Plain rows and choices have only their words to go by."""
    old, new = (a.traits, b.traits) if a.traits or b.traits else (a.words, b.words)
    return 2 * len(old & new) / max(len(old) + len(new), 1)
