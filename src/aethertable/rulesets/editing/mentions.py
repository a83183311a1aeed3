"""`Mentions`: every place in a game file that names something, and what each one names."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from aethertable.refusal import Refusal
from aethertable.rulesets.editing.nodes import Node, short_key
from aethertable.rulesets.editing.spellings import Form, Spelling, whole
from aethertable.rulesets.limits import MOST_STEPS
from aethertable.rulesets.model import Path

_MOST_PLACES = 20_000

Family = tuple[str, ...]
"""Things whose names must differ, such as one sheet's fields. It starts with what they are."""


class Thing(NamedTuple):
    family: Family
    key: str


class Place(NamedTuple):
    """A name in the string at a path, or else in the path's last key."""

    path: Path
    spelling: Spelling
    is_key: bool = False


@dataclass
class Mention:
    things: set[Thing] = field(default_factory=set)
    """It can name several, as when two moves with an option Foe ask the same question."""
    rivals: set[Family] = field(default_factory=set)
    """The families in which a thing of the same name would be meant instead."""


class Mentions:
    def __init__(self) -> None:
        self.places: dict[Place, Mention] = {}
        self.defined: dict[Thing, Node] = {}
        self._by_thing: dict[Thing, list[Place]] = {}
        self._by_key: dict[str, list[Place]] = {}
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS or len(self.places) > _MOST_PLACES:
            raise Refusal("limit", "The file uses its names in too many ways to rename one.")

    def note(self, place: Place, things: Iterable[Thing], rivals: Iterable[Family] = ()) -> None:
        if place not in self.places:
            self.places[place] = Mention()
            self._by_key.setdefault(short_key(place.spelling.name), []).append(place)
        mention = self.places[place]
        for thing in set(things) - mention.things:
            mention.things.add(thing)
            self._by_thing.setdefault(thing, []).append(place)
        mention.rivals.update(rivals)
        self.spend(1)

    def define(self, family: Family, node: Node, rivals: Iterable[Family] = ()) -> Thing:
        """Note a thing whose name is the key of a node, in every layer."""
        thing = Thing(family, short_key(str(node.path[-1])))
        self.defined.setdefault(thing, node)
        for place in key_places(node):
            self.note(place, [thing], rivals)
        return thing

    def define_word(self, family: Family, node: Node) -> None:
        """Note a thing whose name is the text of a node."""
        thing = Thing(family, short_key(node.text))
        self.defined.setdefault(thing, node)
        self.note(text_place(node), [thing])

    def refer(self, place: Place, *families: Family) -> list[Thing]:
        """Note a name, which stands for the thing that it names in each of some families."""
        named = (Thing(each, short_key(place.spelling.name)) for each in families)
        things = [each for each in named if each in self.defined]
        self.note(place, things, families)
        return things

    def called(self, key: str) -> list[Place]:
        return self._by_key.get(key, [])

    def linked_to(self, start: Place) -> dict[Place, Mention]:
        """The places that must be renamed together: all that share a thing, however far apart."""
        linked, reached, waiting = {}, set[Thing](), [start]
        while waiting:
            place = waiting.pop()
            linked[place] = self.places[place]
            for thing in linked[place].things - reached:
                reached.add(thing)
                waiting += self._by_thing[thing]
        return linked


def text_place(node: Node, form: Form = "plain") -> Place:
    return Place(node.path, whole(node.text, form))


def key_places(node: Node, form: Form = "plain") -> list[Place]:
    return [Place(path, whole(str(path[-1]), form), is_key=True) for path, _ in node.layers]
