"""A table as one seat may know it. Whatever draws, replies or exports is given only this."""

from collections.abc import Iterator
from typing import NamedTuple

from aethertable.engine.display import Preview
from aethertable.engine.entries import Entry
from aethertable.engine.moves import Category, Move
from aethertable.engine.state import Heading, Seat
from aethertable.engine.table import WholeTable
from aethertable.engine.undo import REACH, may_undo


class SeenEntry(NamedTuple):
    """An entry without what the seat may not see, and what has become of it since."""

    entry: Entry
    category: Category
    hidden: bool
    """Whether it is someone else's secret, of which only its number and time are left."""
    secret: bool
    """Whether the seat sees it, and others do not."""
    undone: bool
    undoable: bool


class SeenTable:
    """No seat means whoever holds the database, who sees everything."""

    def __init__(self, table: WholeTable, seat: Seat | None) -> None:
        # Another thread may move the table on, so everything here goes by this one state.
        self._table, self._whole = table, table.state
        self.game = table.game
        self.seat = self._whole.get(Seat, seat.id) if seat and seat.id else seat
        self.state = self._whole.seen_by(self.seat)
        self.seq = self.state.seq

    @property
    def name(self) -> str:
        return self.state.the(Heading).name

    def entry(self, seq: int) -> SeenEntry:
        table, seat = self._table, self.seat
        entry = table.entries[seq - 1]
        category, hidden = table.category_of(entry), not table.is_open_to(entry, seat)
        undone = seq in table.undone
        secret = not hidden and entry.keeper is not None and seq not in table.revealed
        undoable = (
            not (hidden or undone or category == "table")
            and self.seq - seq < REACH
            and (seat is None or may_undo(table, entry, seat))
        )
        return SeenEntry(table.seen(entry, seat), category, hidden, secret, undone, undoable)

    def entries(self, after: int = 0, last: int | None = None) -> Iterator[SeenEntry]:
        last = self.seq if last is None else min(last, self.seq)
        return map(self.entry, range(max(after, 0) + 1, last + 1))

    def is_complete(self) -> bool:
        """Whether nothing in the whole log is kept from this seat."""
        log = self._table.entries[: self.seq]
        return all(self._table.seen(entry, self.seat) is entry for entry in log)

    def pinned(self, move: Move) -> Move:
        return move.pinned(self.state, self.seat)

    def preview(self, move: Move) -> Preview:
        return self._table.preview(move, self.seat)

    def needs_dice(self, move: Move) -> bool:
        return self._table.needs_dice(move, self.seat)
