"""What a new game file changes. It reads only the two files, which everyone at a table may read."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from aethertable.engine.game import Game
from aethertable.engine.model.records import Ruleset
from aethertable.rulesets.differences.outlines import Thing, outline_of
from aethertable.rulesets.differences.pairs import earlier_parts
from aethertable.rulesets.differences.values import change_in_words, in_words, shortened
from aethertable.rulesets.reading.rules import whole_document
from aethertable.text.phrases import first_few, truncate

_MOST_NAMED = 8
_MOST_IN_STORY = 10
_LONGEST_LINE = 240
_PLURALS = {
    "group of numbers": "groups of numbers",
    "kind of card": "kinds of card",
    "rules entry": "rules entries",
}
_MOVES = ("move", "random table")
_SAID_BY_THEIR_MEMBERS = ("section", "group of numbers")
_NAMED_IN_FULL = ("rules entry", "guide step", "ready-made character", *_SAID_BY_THEIR_MEMBERS)
"""These often share a name with a field or a move."""


class Difference(NamedTuple):
    label: str
    words: str
    about: str = ""
    """What to call it when there is no room to say more, if not by its label."""

    def __str__(self) -> str:
        return f"{self.label}: {self.words}" + "." * (not self.words.endswith((".", "…", "?", "!")))


NOTHING_IN_PLAY = Difference("The file", "only its comments or its layout")


class _Pair(NamedTuple):
    was: Thing
    now: Thing
    title: str
    earlier: dict[Thing, Thing]
    """What each of its parts was."""


@lru_cache(maxsize=16)
def _outline(base: Game, ruleset: Ruleset) -> Thing:
    return outline_of(whole_document(base, ruleset))


@lru_cache(maxsize=16)
def differences(
    base: Game, was: Ruleset, now: Ruleset, undoing: bool = False
) -> tuple[Difference, ...]:
    """Every difference, with new names first. What only follows from a new name is left out."""
    game, *pairs = _pairs(_outline(base, was), _outline(base, now), "", undoing)
    renamed = [each for each in pairs if each.was.name != each.now.name]
    respell = _respelling({each.was.name: each.now.name for each in renamed})
    found = [*_renames(game), *_changed_parts(game)]
    for pair in pairs:
        found += (*_renames(pair), *_changed_parts(pair), *_changed_values(pair, respell))
    found += _changed_values(game._replace(title="The game"), respell)
    # A section and its field often share a name, and so a renaming.
    once = dict.fromkeys(found)
    return tuple(each._replace(words=truncate(each.words, _LONGEST_LINE)) for each in once)


def at_most(found: Sequence[Difference], most: int) -> list[Difference]:
    """Keep a list short. Its last line names what the others leave out."""
    if len(found) <= most:
        return list(found)
    rest = [truncate(each.about or each.label, 40) for each in found[most - 1 :]]
    return [*found[: most - 1], Difference("Also changed", first_few(rest, _MOST_NAMED))]


def story_of_change(base: Game, was: Ruleset, now: Ruleset, undoing: bool = False) -> list[str]:
    found = at_most(differences(base, was, now, undoing), _MOST_IN_STORY)
    return [str(each) for each in found or [NOTHING_IN_PLAY]]


def former_move_keys(before: Game, after: Game) -> dict[str, str]:
    """The key that each move and random table had under the old rules, by its new key."""
    was, now = (_outline(each.base or each, each.ruleset) for each in (before, after))
    moves = ((b, a) for b, a in earlier_parts(was, now).items() if b.noun in _MOVES)
    return {b.key: a.key for b, a in moves}


def _pairs(was: Thing, now: Thing, title: str, undoing: bool) -> Iterator[_Pair]:
    earlier = earlier_parts(was, now, undoing)
    yield _Pair(was, now, title, earlier)
    for part, former in earlier.items():
        name = truncate(shortened(part.title), 40)
        name = f"{name} ({part.noun})" if part.noun in _NAMED_IN_FULL else name
        yield from _pairs(former, part, f"{title}, {name}" if title else name, undoing)


def _respelling(names: dict[str, str]) -> Callable[[str], str]:
    """Make a function that puts the new names into a text, and leaves them if they are there."""
    names = {new: new for new in names.values()} | names
    olds = sorted((each for each in names if 0 < len(each) <= 80), key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, olds[-200:]))})(?!\w)")
    return partial(pattern.sub, lambda found: names[found[0]]) if olds else str


def _is_same(was: Any, now: Any, respell: Callable[[str], str]) -> bool:
    if isinstance(was, str) and isinstance(now, str):
        # A new name may need braces, and a sentence may keep the old one beside it.
        return _unbraced(respell(was)) in (_unbraced(now), _unbraced(respell(now)))
    if isinstance(was, dict) and isinstance(now, dict):
        old = _with_new_keys(was, now, respell)
        return old.keys() == now.keys() and all(_is_same(old[k], now[k], respell) for k in now)
    if isinstance(was, list) and isinstance(now, list):
        pairs = zip(was, now, strict=False)
        return len(was) == len(now) and all(_is_same(a, b, respell) for a, b in pairs)
    return bool(was == now)


def _with_new_keys(was: Any, now: Any, respell: Callable[[str], str]) -> Any:
    if not (isinstance(was, dict) and isinstance(now, dict)):
        return was
    return {key if key in now else respell(key): each for key, each in was.items()}


def _unbraced(text: str) -> str:
    return re.sub(r"@\{([^{}]*)\}", r"@\1", text)


def _renames(pair: _Pair) -> Iterator[Difference]:
    for now, was in pair.earlier.items():
        if was.name != now.name:
            old, new = shortened(was.name), shortened(now.name)
            words = f"“{old}” is now “{new}”" if pair.title else f"{old} is now {new}"
            yield Difference(pair.title or "Renamed", words, pair.title or new)


def _changed_parts(pair: _Pair) -> Iterator[Difference]:
    kept = set(pair.earlier.values())
    gained = [each for each in pair.now.parts if each not in pair.earlier]
    lost = [each for each in pair.was.parts if each not in kept]
    for things, word in ((gained, "new"), (lost, "removed")):
        for noun in dict.fromkeys(each.noun for each in things):
            alike = [each for each in things if each.noun == noun]
            if noun in _SAID_BY_THEIR_MEMBERS and all(each.members for each in alike):
                continue
            names = first_few([_named(each) for each in alike], _MOST_NAMED)
            label = _label_of_parts(pair.title, word, noun, len(alike))
            yield Difference(label, names, pair.title or label.lower())
    old_order = [each for each in pair.was.parts if each in kept]
    for noun in dict.fromkeys(each.noun for each in old_order):
        before, after = (
            [each for each in side if each.noun == noun]
            for side in (old_order, pair.earlier.values())
        )
        if before != after:
            yield Difference(pair.title or "The game", f"{_plural(noun)} in a new order")


def _named(thing: Thing) -> str:
    name = shortened(thing.title)
    if thing.noun == "number":
        return f"{name} ({in_words(thing.values['is'])})"
    return f"“{name}”" if re.search("[,.?!]", name) else name


def _plural(noun: str) -> str:
    return _PLURALS.get(noun, f"{noun}s")


def _label_of_parts(title: str, word: str, noun: str, count: int) -> str:
    nouns = noun if count == 1 else _plural(noun)
    if not title:
        return f"{word.capitalize()} {nouns}"
    if word == "new":
        return f"{title} has {'a ' * (count == 1)}new {nouns}"
    return f"{title} has lost the {nouns}"


def _changed_values(pair: _Pair, respell: Callable[[str], str]) -> Iterator[Difference]:
    was, now = pair.was.values, pair.now.values
    if "title" in now and pair.was.name:
        was = {"title": pair.was.name} | was
    changes = [
        change_in_words(key, _with_new_keys(was.get(key), now.get(key), respell), now.get(key))
        for key in now | was
        # These only note a rename, or that a blank is filled in, and that is told by itself.
        if key not in ("was", "filled") and not _is_same(was.get(key), now.get(key), respell)
    ]
    if changes:
        yield Difference(pair.title, "; ".join(changes))
