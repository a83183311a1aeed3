"""A table's entries, and the state that they fold to."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from aethertable.engine.display import Preview
from aethertable.engine.entries import Amendment, Audience, Change, Entry, Line, size_of
from aethertable.engine.game import Game
from aethertable.engine.moves import Category, Move
from aethertable.engine.state import Character, Heading, Seat, State, sees
from aethertable.refusal import Refusal

REACH = 200
"""How many moves back an undo can be aimed."""
SECRET = "secret"
"""The move of an entry that its reader may not see."""

EDIT_NOTE = "edit-note"
_TURNS_KEPT = 3 * Character.limit
"""Two each at the fullest table, and room for some to be undone."""
_AFTER_NAMING = 3
"""A table opens with a seat, then a name, then any settings that were chosen for it."""


class Log:
    def __init__(self, game: Game, entries: Sequence[Entry] = ()) -> None:
        self.game = game
        self.entries: list[Entry] = []
        self.undone: set[int] = set()
        self.size = 0
        """In bytes, as an export holds it, without pictures."""
        self.amended: dict[int, tuple[Change, ...]] = {}
        self.revealed_by: dict[int, int] = {}
        self.edits: dict[int, tuple[int, ...]] = {}
        """The entries that edit each note."""
        self.additions: dict[int, tuple[int, ...]] = {}
        """The other entries that belong to each entry."""
        self.turns: tuple[tuple[int, str], ...] = ()
        """The latest moves of play that a character made in the open, each with that one's id."""
        self.showings: tuple[int, ...] = ()
        """The latest entries that put a card on show."""
        self.with_secrets: set[int] = set()
        """The entries that anyone has ever been unable to see whole."""
        for entry in entries:
            self._note(entry)
        changes = (change for entry in entries for change in entry.changes)
        self.state = game.start().after(changes, game.kinds, len(entries))

    def copy(self) -> Self:
        """The same table, on which to try entries out."""
        twin = copy.copy(self)
        twin.entries, twin.with_secrets = self.entries.copy(), self.with_secrets.copy()
        twin.undone, twin.amended = self.undone.copy(), self.amended.copy()
        twin.revealed_by, twin.edits = self.revealed_by.copy(), self.edits.copy()
        twin.additions = self.additions.copy()
        return twin

    @property
    def name(self) -> str:
        return self.state.the(Heading).name

    def append(self, entry: Entry) -> None:
        state = self.state.after(entry.changes, self.game.kinds, entry.seq)
        self._note(entry)
        # Last, and in one step: a reader on another thread goes by `state.seq`.
        self.state = state

    def _note(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.size += size_of(entry)
        if entry.shows:
            self.showings = (*self.showings[-REACH:], entry.seq)
        # First, since a reader on another thread must never find taken-back words unmarked.
        self.with_secrets.update(filter(self._is_words, entry.undoes))
        self.undone.update(entry.undoes)
        self.undone.difference_update(entry.redoes)
        self.amended.update((each.seq, each.changes) for each in entry.amends)
        if entry.reveals:
            self.revealed_by[entry.reveals] = entry.seq
        if entry.belongs_to:
            later = self.edits if entry.name == EDIT_NOTE else self.additions
            later[entry.belongs_to] = (*later.get(entry.belongs_to, ()), entry.seq)
        if entry.audience is None and (character := self._turn_of(entry)):
            self.turns = (*self.turns[-_TURNS_KEPT:], (entry.seq, character))
        changes = (*entry.changes, *(change for each in entry.amends for change in each.changes))
        audiences = (entry.audience, entry.options_audience, *(each.audience for each in changes))
        if entry.name == SECRET or any(each is not None for each in audiences):
            self.with_secrets.add(entry.seq)

    def _turn_of(self, entry: Entry) -> str:
        return entry.character if self.game.moves.get(entry.name, Move).takes_a_turn else ""

    def state_at(self, seq: int) -> State:
        """The table as it was shown after an entry."""
        state = self.state
        return self.without(state, (each.changes for each in self.entries[seq : state.seq]), seq)

    def without(self, state: State, changes: Iterable[Iterable[Change]], seq: int) -> State:
        """`state` with some entries' changes, oldest first, taken off again."""
        inverse = [change.inverse() for each in changes for change in each]
        return state.after(reversed(inverse), self.game.kinds, seq)

    def changes_of(self, entry: Entry) -> tuple[Change, ...]:
        """What an entry changes in the story as it now stands, after any undos around it."""
        return self.amended.get(entry.seq, entry.changes)

    def recent(self, seat: Seat | None) -> Iterator[Entry]:
        """The entries within reach that stand and that a seat may see, newest first."""
        for entry in reversed(self.entries[-REACH:]):
            if entry.seq not in self.undone and self.is_open_to(entry, seat):
                yield entry

    def entry(self, seq: int, seat: Seat | None) -> Entry:
        if not 0 < seq <= len(self.entries) or not self.is_open_to(self.entries[seq - 1], seat):
            raise Refusal("not-found", f"There is no move {seq} in the log.")
        return self.entries[seq - 1]

    def category_of(self, entry: Entry) -> Category:
        part_of_opening = entry.name == "settings" and entry.seq == _AFTER_NAMING
        return "table" if part_of_opening else self.game.category_of(entry)

    def is_taken_back(self, seq: int) -> bool:
        """Whether it is someone's words, which were undone and so are theirs alone again."""
        return seq in self.undone and self._is_words(seq)

    def _is_words(self, seq: int) -> bool:
        move = self.game.moves.get(self.entries[seq - 1].name)
        return move is not None and move.only_words

    def is_revealable(self, entry: Entry) -> bool:
        return self.game.moves.get(entry.name, Move).revealable

    def reworded(self, entry: Entry) -> Entry:
        """A note as it was last edited. Any other entry is given back as it is."""
        edits = [seq for seq in self.edits.get(entry.seq, ()) if seq not in self.undone]
        if not edits or entry.name == SECRET:
            return entry
        text = self.entries[edits[-1] - 1].move["text"]
        return replace(entry, move=entry.move | {"text": text}, story=(Line(text, "prose"),))

    def audience_of(self, entry: Entry) -> Audience:
        if self.is_taken_back(entry.seq):
            return (entry.seat or "",)
        return None if entry.seq in self.revealed_by else entry.audience

    def is_open_to(self, entry: Entry, seat: Seat | None) -> bool:
        return sees(seat, self.audience_of(entry))

    def seen(self, entry: Entry, seat: Seat | None) -> Entry:
        """An entry as a seat may know it. It is the same object if nothing is kept from them."""
        if entry.seq not in self.with_secrets:
            return entry

        def shown(changes: tuple[Change, ...]) -> tuple[Change, ...]:
            return tuple(change for change in changes if sees(seat, change.audience))

        changes = shown(entry.changes)
        amends = tuple(Amendment(each.seq, shown(each.changes)) for each in entry.amends)
        if not self.is_open_to(entry, seat):
            return Entry(
                entry.seq,
                entry.at,
                {"move": SECRET},
                changes=changes,
                undoes=entry.undoes,
                redoes=entry.redoes,
                amends=amends,
            )
        if not sees(seat, entry.audience):
            # It was revealed as it then read, and its drafts were not.
            entry = self.reworded(entry)
        move = entry.move
        if not sees(seat, entry.options_audience):
            move = {"move": entry.name, "withheld": True}
        if len(changes) == len(entry.changes) and (amends, move) == (entry.amends, entry.move):
            return entry
        return replace(entry, move=move, changes=changes, amends=amends)


class LogMove(Move, kw_only=True):
    """Decided from the table's history, which other moves never see."""

    category: ClassVar[Category] = "table"

    def aimed_at(self, log: Log, seat: Seat | None) -> Entry:
        """The entry that it is about."""
        raise NotImplementedError

    def maker(self, log: Log, target: Entry) -> Seat:
        """Who makes it when no seat is given."""
        audience = log.audience_of(target)
        if taken_back := [seq for seq in target.undoes if log.is_taken_back(seq)]:
            audience = log.audience_of(log.entries[taken_back[0] - 1])
        if audience and not log.state.gm:
            return log.state.get(Seat, audience[0])
        return self.entitled(log.state)[0]

    def rewrite(self, log: Log, target: Entry, seat: Seat) -> Entry:
        raise NotImplementedError

    def foreseen(self, log: Log, target: Entry, seat: Seat) -> Preview:
        """What `preview` is to other moves."""
        self.rewrite(log, target, seat)
        return Preview()
