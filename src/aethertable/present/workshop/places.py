"""A draft's entries, each with its form.

An entry's id counts places, as `moves.2.outcomes.0` does. So an edit that was made before a
renaming had reached the page still finds its entry.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args

from aethertable.engine.model.entries import Tone
from aethertable.present.workshop.controls import BLANK, Control, PickName, Sum
from aethertable.present.workshop.documents import (
    as_list,
    as_text,
    refs_written,
    table_in,
    taken_from_like,
)
from aethertable.present.workshop.layouts import Group, Layout, Part
from aethertable.present.workshop.names import Names
from aethertable.rulesets.editing.prose import sentences_in
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.model import Path
from aethertable.rulesets.reading.documents import Document


@dataclass(eq=False)
class Place:
    """One entry. The whole document is one too, and is on no shelf."""

    layout: Layout
    value: Any
    names: Names
    path: Path = ()
    shelf: "Shelf | None" = None
    position: int = 0

    @cached_property
    def id(self) -> str:
        return f"{self.shelf.id}.{self.position}" if self.shelf else "game"

    @cached_property
    def data(self) -> Document:
        if isinstance(self.value, dict):
            return self.value
        return {self.layout.plain: self.value} if self.layout.plain else {}

    @property
    def name(self) -> str:
        return self.path[-1] if self.path and isinstance(self.path[-1], str) else ""

    @property
    def title(self) -> str:
        if not self.shelf:
            return "Name and credit"
        return self.name or f"{self.layout.noun} {self.position + 1}"

    @property
    def summary(self) -> str:
        return as_text(self.data.get(self.layout.summary))

    @cached_property
    def kind(self) -> str:
        kind = as_text(self.layout.kind_of(self.data)).lower()
        return kind if kind in self.layout.kinds else ""

    @property
    def parts(self) -> tuple[Part, ...]:
        own = self.layout.kinds[self.kind].parts if self.kind else ()
        return (*own, *self.layout.parts)

    @property
    def controls(self) -> list[Control]:
        return [each for each in self.parts if isinstance(each, Control)]

    @cached_property
    def shelves(self) -> list["Shelf"]:
        return [Shelf(each, self) for each in self.parts if isinstance(each, Group)]

    @cached_property
    def inherited(self) -> Document:
        """What a move takes from the move that it is like."""
        is_move = len(self.path) == 2 and self.path[0] == "moves"
        return taken_from_like(self.names.document, self.data) if is_move else {}

    @property
    def top(self) -> "Place":
        return self.shelf.owner.top if self.shelf else self

    @property
    def page(self) -> "Place | Shelf":
        """The page on which the entry is drawn."""
        return self.shelf.page if self.shelf and not self.shelf.group.paged else self

    def id_of(self, action: str) -> str:
        return f"{self.id}/{action}"

    @property
    def tone(self) -> str:
        tone = as_text(self.data.get("tone"))
        return tone if tone in get_args(Tone) else ""

    @property
    def has_folds(self) -> bool:
        return any(each.fold != "never" for each in self.parts)

    @property
    def named(self) -> Iterator["Place"]:
        """The questions, moves and random tables that its menus name, and the numbers it uses."""
        sums = (self.data.get(each.key) for each in self.controls if isinstance(each, Sum))
        used = {ref.key for each in sums for ref in refs_written(each)}
        yield from (each for each in self.top.named_numbers if key_of(each.name) in used)
        for control in (each for each in self.controls if isinstance(each, PickName)):
            key = key_of(as_text(self.data.get(control.key)))
            for shelf in (each for each in self.top.shelves if each.group.key in control.leads_to):
                yield from (each for each in shelf.entries if key_of(each.name) == key)

    @cached_property
    def named_numbers(self) -> list["Place"]:
        groups = (group for each in self.shelves if each.id == "numbers" for group in each.entries)
        return [number for group in groups for number in group.shelves[0].entries]

    @cached_property
    def sentences(self) -> set[str]:
        return {sentence for _, sentence in sentences_in(self.data)}

    @cached_property
    def questions_asked(self) -> dict["Place", "Shelf"]:
        """The questions that a move or a trigger asks, each with the first group that asks it."""
        asked: dict[Place, Shelf] = {}
        for shelf in self.shelves if self.path[:1] in (("moves",), ("triggers",)) else ():
            for each in (inner for entry in shelf.entries for inner in entry.within()):
                for named in each.named if "ask" in each.data else ():
                    if named.layout.noun == "question":
                        asked.setdefault(named, shelf)
        return asked

    def within(self) -> Iterator["Place"]:
        """The entry and all that it holds."""
        yield self
        for shelf in self.shelves:
            for entry in shelf.entries:
                yield from entry.within()

    def find(self, id: str) -> "Place | Shelf | None":
        if id == self.id:
            return self
        for shelf in self.shelves:
            if id == shelf.id:
                return shelf
            for entry in shelf.entries if id.startswith(f"{shelf.id}.") else ():
                if f"{id}.".startswith(f"{entry.id}."):
                    return entry.find(id)
        return None

    def nearest(self, path: Path) -> tuple["Place | Shelf", str]:
        """The innermost thing that has a form on the way to a path, and the id of its control."""
        for shelf in self.shelves:
            for entry in shelf.entries if path[: len(shelf.path)] == shelf.path else ():
                if path[: len(entry.path)] == entry.path:
                    return entry.nearest(path)
            if shelf.group.key and path[: len(shelf.path)] == shelf.path:
                return shelf, shelf.id
        key = path[len(self.path)] if len(path) > len(self.path) else self.layout.plain
        control = next((each for each in self.controls if each.key == key), None)
        return self, self.id_of(control.id) if control else self.id


@dataclass(eq=False)
class Shelf:
    """The entries of one group, such as one move's outcomes."""

    group: Group
    owner: Place

    @cached_property
    def id(self) -> str:
        return f"{self.owner.id}.{self.group.id}" if self.owner.shelf else self.group.id

    @property
    def title(self) -> str:
        return self.group.title

    @cached_property
    def path(self) -> Path:
        return *self.owner.path, *filter(None, self.group.key.split("."))

    @cached_property
    def value(self) -> Any:
        """What the file has for the whole group. Rows that are a blank count as none."""
        *outer, key = self.group.key.split(".")
        value = table_in(self.owner.data, *outer).get(key) if key else self.owner.data
        return None if value in (BLANK, False) else value

    @property
    def is_named(self) -> bool:
        """A random table's rows are a list, unless they are numbered for its dice."""
        if self.group.key == "rows":
            return isinstance(self.value, dict) or (not self.value and "dice" in self.owner.data)
        return self.group.named

    @property
    def inherited(self) -> Any:
        """What comes from a move that the owner is like. A list of its own replaces all of it."""
        taken = self.owner.inherited.get(self.group.key)
        if self.is_named:
            own = table_in(self.value)
            return {name: each for name, each in table_in(taken).items() if name not in own}
        return None if self.group.key in self.owner.data else taken

    @property
    def page(self) -> "Place | Shelf":
        return self.owner.page if self.owner.shelf else self

    @cached_property
    def reserved(self) -> set[str]:
        """The keys among its entries that are its owner's."""
        owners = {*self.group.reserved, *(each.key for each in self.owner.parts)}
        return set() if self.group.key else owners

    @cached_property
    def entries(self) -> list[Place]:
        found: list[tuple[str | int, Any]] = list(enumerate(as_list(self.value)))
        if self.is_named:
            found = [
                (name, value)
                for name, value in table_in(self.value).items()
                if name not in self.reserved and (isinstance(value, dict) or self._is_plain(value))
            ]
        return [
            Place(self.group.layout, value, self._names(key), (*self.path, key), self, position)
            for position, (key, value) in enumerate(found)
        ]

    def _is_plain(self, value: object) -> bool:
        """The value `false` only removes an entry of another move."""
        return bool(self.group.layout.plain) and value is not False

    def _names(self, key: str | int) -> Names:
        names = self.owner.names
        return Names(names.document, (*self.path, key)) if self.group.paged else names
