"""How a move is put to a person. The rule itself knows nothing of this."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from aethertable.engine.model.entries import Entry
from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Seat, Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.text.phrases import titled
from aethertable.value import tag_of

Given = Mapping[str, Any]


class Picker(NamedTuple):
    """One line of a list that is picked and not typed, such as how to read a file's column."""

    label: str
    lines: tuple[tuple[str, str], ...]
    """Each line that it could be, with its label."""
    line: str
    picked: bool
    """Whether someone has picked that line, or it is only what would happen anyway."""


class Adjustments(NamedTuple):
    """How a form departs from its move's options, given what it is about."""

    hidden: Collection[str] = ()
    """The options that do not apply."""
    promoted: Collection[str] = ()
    """Those that matter now, though they are usually tucked away."""
    most: Mapping[str, int] = {}
    """Lower limits for numbers."""
    labels: Mapping[str, str] = {}


class Button(NamedTuple):
    """One way of making a move."""

    label: str
    options: dict[str, Any]
    """What it adds to the move."""


@dataclass(frozen=True)
class Form:
    move: type[Move]
    label: str = ""
    """Its name in a menu, where the move's own will not do."""
    _: KW_ONLY
    verb: str = ""
    """The word on the button that makes the move."""
    verb_for: Callable[[Any, State, Seat], str] | None = None
    """In its place, where what the button does depends on how the move is filled in."""
    buttons: tuple[Button, ...] = ()
    """In its place, a button for each side of a choice that nobody should make by oversight.

    The form has no field for the options that they add. Enter presses the first, so put the
    safest there.
    """
    help: str = ""
    """In place of the move's own."""
    rule: str = ""
    """The key of the reference entry that explains it."""
    edits: bool = False
    """Whether it shows current values, and sends only those that were changed."""
    as_opened: bool = False
    """Whether it goes by the table as it was when the form opened, as an edit does."""
    heading: Callable[[Any, State], str] | None = None
    """A title for the move as it is filled in so far."""
    sheet: Callable[[State, Given], Sheet | None] = lambda *_: None
    """Which sheet it is about, where no option says so."""
    prefill: Callable[[State, Given, Seat], dict[str, Any]] = lambda *_: {}
    """What it starts with, beyond the defaults. It may refuse to open at all."""
    from_entry: Callable[[Entry], dict[str, Any]] | None = None
    """The same, given the entry that it is about."""
    first: tuple[str, ...] = ()
    """The options that it asks for before the rest."""
    unasked: Callable[[State, Given, Seat], set[str]] = lambda *_: set()
    """The options that it does not ask for, because of what is already settled."""
    adjust: Callable[[State, Given], Adjustments] = lambda *_: Adjustments()
    still_to_do: Callable[[Given], str] = lambda _: ""
    """What it waits for as it is filled in, which is no fault yet."""
    suggestions: Callable[[Given], dict[str, tuple[str, ...]]] = lambda _: {}
    """Texts that it offers in one tap, by option."""
    related: Callable[[State, Given], tuple[Offer, ...]] = lambda *_: ()
    """Other moves on the same thing, for the foot of its dialog."""
    pickers: tuple[str, Callable[[State, Given], list[Picker]]] | None = None
    """An option whose lines a page lets people pick, and what there is to pick so far."""

    @property
    def title(self) -> str:
        return self.label or titled(tag_of(self.move))

    @property
    def button(self) -> str:
        return self.verb or self.title

    @property
    def is_final(self) -> bool:
        """Whether its move cannot be undone, so that it must start with nobody picked."""
        return self.move.category == "table"


@lru_cache(maxsize=4_096, typed=True)
def offer(label: str, move: type[Move], *, instant: bool = False, **options: Hashable) -> Offer:
    """Kept, since a sheet makes the same ones each time that it is built."""
    return Offer(label, tag_of(move), tuple(options.items()), instant, move.gm_only)
