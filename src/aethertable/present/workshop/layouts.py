"""The shapes in which the workshop's forms are described."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

from aethertable.present.workshop.controls import Control, Fold
from aethertable.present.workshop.names import Names
from aethertable.rulesets.model import Path
from aethertable.rulesets.reading.documents import Document


class Blank(NamedTuple):
    """What is known about an entry that is about to be made."""

    name: str
    names: Names
    siblings: list[Any]


class Made(NamedTuple):
    """A new entry, with any others that it needs elsewhere in the file."""

    value: object
    others: Mapping[Path, object] = {}
    place: int | None = None
    """Where it goes in a list, if not at the end."""
    name: str = ""
    """What it is called, if not what was typed."""


Start = Callable[[Blank], Made]


def starting_as(value: object) -> Start:
    return lambda _: Made(value)


class Kind(NamedTuple):
    """One kind of an entry, such as a counter among fields."""

    label: str
    start: Start
    parts: tuple["Part", ...] = ()


@dataclass(frozen=True)
class Layout:
    """The form for one entry. A key that it has no part for is left as it is."""

    noun: str
    parts: tuple["Part", ...]
    _: KW_ONLY
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    kind_of: Callable[[Document], object] = lambda entry: entry.get("kind")
    plain: str = ""
    """The key that a value alone stands for, as "Rain" stands for `{ text = "Rain" }`."""
    key_label: str = ""
    """What to call the entry's key, if that is not a name by which other entries know it."""
    summary: str = ""
    """The key whose words describe the entry in a list."""


@dataclass(frozen=True)
class Group:
    """Entries that can be added, renamed, reordered and removed."""

    key: str
    """Its keys, joined by full stops. With none, the entries are among their owner's own keys."""
    title: str
    layout: Layout
    hint: str = ""
    _: KW_ONLY
    starts: Mapping[str, Start] = field(default_factory=dict)
    """What a new entry can start as, by label. By default, any of the layout's kinds."""
    named: bool = False
    """Whether the entries have names, rather than places in a list."""
    paged: bool = False
    """Whether each entry has a page of its own."""
    fold: Fold = "never"
    reserved: tuple[str, ...] = ()
    """The owner's keys that have no form, and are not entries either."""

    @property
    def id(self) -> str:
        return self.key.replace(".", "-") or self.layout.noun

    @property
    def all_starts(self) -> Mapping[str, Start]:
        return self.starts or {kind.label: kind.start for kind in self.layout.kinds.values()}


Part = Control | Group
