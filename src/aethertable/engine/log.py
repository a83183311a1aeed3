"""A table's entries, and the state that they fold to."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from aethertable.engine.entries import Entry, creation_order, maker_of
from aethertable.engine.game import Game
from aethertable.engine.moves import Category
from aethertable.engine.state import Heading, Seat, State, apply, sees
from aethertable.refusal import Refusal

_AFTER_NAMING = 3
"""A table opens with a seat, then a name, then any settings that were chosen for it."""


class Log:
    def __init__(self, game: Game, entries: Sequence[Entry] = ()) -> None:
        self.game = game
        self.entries = list(entries)
        self.undone = {seq for entry in entries for seq in entry.undoes}
        self.revealed = {entry.reveals for entry in entries if entry.reveals}
        standing = [entry for entry in entries if entry.seq not in self.undone]
        self.state = State(self.folded(game.start(), standing).records, len(entries))

    @property
    def name(self) -> str:
        return self.state.the(Heading).name

    def append(self, entry: Entry) -> None:
        if entry.undoes:
            since = [each for each in self.entries[entry.undoes[0] - 1 :] if self._stands(each)]
            before = self.folded(self.state, since, backwards=True)
            self.undone.update(entry.undoes)
            after = self.folded(before, filter(self._stands, since))
        else:
            after = self.folded(self.state, [entry])
        if entry.reveals:
            self.revealed.add(entry.reveals)
        self.entries.append(entry)
        # Last, and in one step: a reader on another thread goes by `state.seq`.
        self.state = State(after.records, entry.seq)

    def folded(self, state: State, entries: Iterable[Entry], backwards: bool = False) -> State:
        """`state` with the entries applied, or with them taken off again."""
        records, kinds, seq = dict(state.records), self.game.kinds, state.seq
        if backwards:
            for entry in reversed(list(entries)):
                for change in reversed(entry.changes):
                    apply(records, change.inverse(), kinds)
            return State({id: records[id] for id in sorted(records, key=creation_order)}, seq)
        for entry in entries:
            seq = entry.seq
            for change in entry.changes:
                apply(records, change, kinds)
        return State(records, seq)

    def _stands(self, entry: Entry) -> bool:
        return entry.seq not in self.undone

    def entry(self, seq: int, seat: Seat | None) -> Entry:
        if not 0 < seq <= len(self.entries) or not self.is_open_to(self.entries[seq - 1], seat):
            raise Refusal("not-found", f"There is no move {seq} in the log.")
        return self.entries[seq - 1]

    def asker(self, question: str) -> Entry:
        """The entry that asked a question."""
        return self.entries[maker_of(question) - 1]

    def category_of(self, entry: Entry) -> Category:
        move = self.game.moves.get(entry.name)
        part_of_opening = entry.name == "settings" and entry.seq == _AFTER_NAMING
        return "table" if move is None or part_of_opening else move.category

    def is_open_to(self, entry: Entry, seat: Seat | None) -> bool:
        mine = seat is not None and seat.id == entry.seat
        return sees(seat, entry.keeper) or mine or entry.seq in self.revealed

    def seen(self, entry: Entry, seat: Seat | None) -> Entry:
        """An entry as a seat may know it. Everything sent, shown or exported passes here."""
        changes = tuple(change for change in entry.changes if sees(seat, change.keeper))
        if not self.is_open_to(entry, seat):
            return Entry(
                entry.seq, entry.at, {"move": "secret"}, changes=changes, undoes=entry.undoes
            )
        return entry if len(changes) == len(entry.changes) else replace(entry, changes=changes)
