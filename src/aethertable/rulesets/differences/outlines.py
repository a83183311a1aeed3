"""A game file as a tree of the things that a player would name: fields, moves, outcomes and so on.

Every key of the file ends up in the tree. One that is not listed here is a plain value.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.model import BLANK
from aethertable.rulesets.reading.documents import Document

_HOLDS = {
    "game": {
        "bands": "roll",
        "moves": "move",
        "random": "random table",
        "questions": "question",
        "triggers": "trigger",
        "templates": "template",
        "cards": "kind of card",
        "ready": "ready-made character",
        "reference": "rules entry",
        "guide": "guide step",
    },
    "move": {"options": "option", "dice": "roll", "outcomes": "outcome", "after": "choice"},
    "roll": {"outcomes": "outcome"},
    "random table": {"rows": "row"},
    "question": {"choices": "choice"},
}
"""For each kind of thing, the keys that hold other things, and what those are called."""
_SHEETS = {"character": "field", "table": "table field"}
_OWN_KEYS = {
    "template": ("about", "start", "was"),
    "kind of card": ("like", "was"),
    "section": ("folded",),
    "group of numbers": ("about", "rule", "when", "after", "filled"),
}
"""In these things, any other key is a name that the file's writer chose."""


@dataclass(eq=False)
class Thing:
    noun: str
    name: str
    values: Document
    parts: list["Thing"] = field(default_factory=list)
    members: tuple[str, ...] = ()
    """The names in a section or a group. They are its siblings, since they can move to another."""

    @property
    def key(self) -> str:
        return key_of(self.name[:200])

    @property
    def title(self) -> str:
        return str(self.values.get("title") or self.name)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.key.split("-"))

    @cached_property
    def traits(self) -> frozenset[str]:
        """All that is known of the thing apart from its name, by which to tell it under another."""
        own = (f"{key}={value}" for key, value in self.values.items())
        inner = (each for part in self.parts for each in (part.name, *part.traits))
        return frozenset((*own, *inner, *self.members))


def outline_of(document: Document) -> Thing:
    rest = {key: each for key, each in document.items() if key not in ("format", "extends", "core")}
    parts = list(_grouped("group of numbers", "number", rest.pop("numbers", {})))
    for key, noun in _SHEETS.items():
        parts += _grouped("section", noun, rest.pop(key, {}))
    game = _thing("game", "", rest)
    game.parts[:0] = parts
    return game


def _thing(noun: str, name: str, written: object) -> Thing:
    values: Document = dict(written) if isinstance(written, dict) else {"is": written}
    if noun in ("template", "kind of card"):
        own, sections = _split(noun, values)
        return Thing(noun, name, own, list(_grouped("section", "field", sections)))
    if isinstance(values.get("choices"), dict):
        # The order of numbered words matters, unlike that of any other table's keys.
        values["choices"] = [f"{word} ({number})" for word, number in values["choices"].items()]
    thing = Thing(noun, name, values)
    for key, inner in _HOLDS.get(noun, {}).items():
        if isinstance(values.get(key), dict | list):
            thing.parts += _things(inner, values.pop(key))
        elif values.get(key) == BLANK:
            del values[key]
    return thing


def _things(noun: str, written: Document | list[Any]) -> Iterator[Thing]:
    if isinstance(written, list):
        yield from (_by_its_text(noun, each) for each in written)
    elif noun == "row":
        yield from (_by_its_text(noun, each, numbers=numbers) for numbers, each in written.items())
    else:
        yield from (_thing(noun, name, each) for name, each in written.items())


def _by_its_text(noun: str, written: object, **more: str) -> Thing:
    values = (written if isinstance(written, dict) else {"text": written}) | more
    return Thing(noun, str(values.pop("text", "")), values)


def _grouped(group_noun: str, noun: str, groups: Document) -> Iterator[Thing]:
    for name, written in groups.items():
        own, members = _split(group_noun, written)
        yield Thing(group_noun, name, own, members=tuple(members))
        for thing in _things(noun, members):
            thing.values["section"] = name
            yield thing


def _split(noun: str, written: Document) -> tuple[Document, Document]:
    own = {key: each for key, each in written.items() if key in _OWN_KEYS[noun]}
    return own, {key: each for key, each in written.items() if key not in own}
