"""A table as one seat may know it. Whatever draws, replies or exports is given only this."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from aethertable.engine.album import no_picture, pictures_on_sheets
from aethertable.engine.display import Preview
from aethertable.engine.entries import Entry, pictures_in
from aethertable.engine.index import words_of
from aethertable.engine.log import REACH, SECRET
from aethertable.engine.moves import Category, Move
from aethertable.engine.state import STRANGER, Heading, R, Seat, Sheet, State, sees
from aethertable.engine.table import WholeTable
from aethertable.engine.undo import is_redoable
from aethertable.engine.undo_plans import may_undo
from aethertable.notes.finding import holds_all, simplified

MOST_ON_SHOW = 5


class SeenEntry(NamedTuple):
    """An entry without what the seat may not see, and what has become of it since."""

    entry: Entry
    retold: Entry | None
    """The note or roll that it reveals, to be read again here."""
    category: Category
    hidden: bool
    """Whether it is someone else's secret, of which only its number and time are left."""
    secret: bool
    """Whether the seat sees it, and others do not."""
    undone: bool
    undoable: bool
    redoable: bool
    revealable: bool
    """Whether the secret is the seat's own, and not one that it was let in on."""
    editable: bool
    edited: bool
    added_to: bool
    """Whether someone has taken up its invitation."""

    @property
    def standing(self) -> tuple[object, ...]:
        """All but the entries themselves."""
        return self[2:]


class SeenTable:
    """No seat means whoever holds the database, who sees everything."""

    def __init__(self, table: WholeTable, seat: Seat | None) -> None:
        # Another thread may move the table on, so everything here goes by this one state.
        self._table, self._whole = table, table.state
        self.game = table.game
        self.seat = self._whole.get(Seat, seat.id) if seat and seat.id else seat
        self.state = self._whole.seen_by(self.seat)
        self.seq = self.state.seq
        self._last: SeenEntry | None = None

    @property
    def name(self) -> str:
        return self.state.the(Heading).name

    @property
    def is_watched(self) -> bool:
        """Whether its reader has no seat, and only looks on."""
        return self.seat == STRANGER

    def shared(self) -> "SeenTable":
        """The same table without any secrets, as it can be shown to anyone."""
        return SeenTable(self._table, STRANGER)

    def entry(self, seq: int) -> SeenEntry:
        if seq != self.seq:
            return self._entry(seq)
        # A live page asks for the latest several times.
        self._last = self._last or self._entry(seq)
        return self._last

    def _entry(self, seq: int) -> SeenEntry:
        table, seat = self._table, self.seat
        entry = table.entries[seq - 1]
        category, audience = table.category_of(entry), table.audience_of(entry)
        hidden, undone = not sees(seat, audience), seq in table.undone
        secret = not hidden and audience is not None
        own = not (hidden or undone) and (seat is None or may_undo(self.game, entry, seat))
        reversible = own and self.seq - seq < REACH
        revealable = own and secret and not entry.undoes and table.is_revealable(entry)
        undoable = reversible and (category != "table" or entry.name == "redo")
        redoable = reversible and is_redoable(table, entry, seat)
        retold = None
        if entry.reveals and not (entry.changes or hidden):
            revealed = table.entries[entry.reveals - 1]
            if table.is_open_to(revealed, seat):
                retold = table.reworded(self._stored(revealed))
        first = self._stored(entry)
        seen = table.reworded(first) if seq in table.edits else first
        editable = (
            entry.name == "note" and not undone and seat is not None and entry.seat == seat.id
        )
        edited = seen is not first
        added_to = seq in table.additions and bool(self.additions_to(seq))
        abilities = undoable, redoable, revealable, editable
        return SeenEntry(
            seen, retold, category, hidden, secret, undone, *abilities, edited, added_to
        )

    def stored(self) -> list[Entry]:
        """Every entry, with each note as it was first written."""
        return [self._stored(each) for each in self._table.entries[: self.seq]]

    def _stored(self, entry: Entry) -> Entry:
        return self._table.seen(entry, self.seat)

    def pictures_of(self, entries: list[Entry]) -> Iterator[tuple[str, bytes]]:
        """Each that some `stored` entries name and the table still has, read one at a time."""
        album = self._table.album
        named = dict.fromkeys(digest for entry in entries for digest in sorted(pictures_in(entry)))
        return ((digest, album.read(digest)) for digest in named if digest in album)

    def picture(self, digest: str) -> bytes:
        """That of a sheet that the seat sees."""
        if digest not in self.state.found(pictures_on_sheets):
            raise no_picture()
        return self._table.album.read(digest)

    def entries(self, after: int = 0, last: int | None = None) -> Iterator[SeenEntry]:
        last = self.seq if last is None else min(last, self.seq)
        return map(self.entry, range(max(after, 0) + 1, last + 1))

    def backwards(self, before: int | None = None) -> Iterator[SeenEntry]:
        last = self.seq if before is None else min(before - 1, self.seq)
        return map(self.entry, range(last, 0, -1))

    def holding(self, terms: Sequence[str]) -> Iterator[SeenEntry]:
        """The story's entries that hold all of these simplified terms, newest first."""
        table = self._table
        for seq in table.index.holding(terms[0]):
            if seq <= self.seq and seq not in table.undone:
                seen = self.entry(seq)
                words = simplified(words_of(seen.entry))
                if holds_all(words, terms) and not seen.entry.asks_for_dice:
                    yield seen

    def simplified(self, record: R, words: Callable[[R], str]) -> str:
        """The `words` of a record that the seat sees, kept for as long as it is unchanged."""
        return self._table.index.simplified(record, words)

    def former_names(self) -> Iterator[tuple[str, Sheet]]:
        """Each that the seat has known a sheet by, the latest first."""
        for change in reversed(self._table.index.renames.copy()):
            sheet = self.state.find(change.id)
            if isinstance(sheet, Sheet) and change.was and sees(self.seat, change.audience):
                yield change.was["name"], sheet

    def state_at(self, seq: int) -> State:
        later = (each.changes for each in self._table.entries[seq : self.seq])
        return self._table.without(self._whole, later, seq).seen_by(self.seat)

    def last_own(self, within: int) -> Entry | None:
        """The seat's latest entry, if it is among so many."""
        entries = reversed(self._table.entries[max(self.seq - within, 0) : self.seq])
        own = self.seat.id if self.seat else ""
        return next((self._stored(each) for each in entries if each.seat == own), None)

    def latest_turns(self, count: int) -> list[str]:
        """Which character made each of the latest moves of play in the open, newest first."""
        turns = (each for each in reversed(self._table.turns) if each[0] <= self.seq)
        return list(islice((id for seq, id in turns if seq not in self._table.undone), count))

    def additions_to(self, seq: int) -> list[SeenEntry]:
        """The words that stand as added to an entry."""
        later = (each for each in self._table.additions.get(seq, ()) if each <= self.seq)
        return [each for each in map(self.entry, later) if not (each.undone or each.hidden)]

    def on_show(self) -> list[Entry]:
        """The latest entries that put a card on this seat's screen, one for each card."""
        found: dict[str, Entry] = {}
        for seq in reversed(self._table.showings):
            if seq <= self.seq - REACH or len(found) == MOST_ON_SHOW:
                break
            seen = self.entry(seq) if seq <= self.seq else None
            if seen and not seen.undone and self.state.has(Sheet, seen.entry.shows):
                found.setdefault(seen.entry.shows, seen.entry)
        return list(found.values())

    def has_any(self, moves: Container[str], after: int) -> bool:
        """Whether any of these public moves has been made since an entry."""
        return any(entry.name in moves for entry in self._table.entries[after : self.seq])

    def has_new_scene(self, after: int) -> bool:
        later = self._table.entries[after : self.seq]
        return any(each.name == "scene" and each.seq not in self._table.undone for each in later)

    def as_it_stands(self, seen: SeenEntry) -> SeenEntry:
        """With the totals that it has in the story now, after any undos around it."""
        changes = self._table.changes_of(self._table.entries[seen.entry.seq - 1])
        shown = tuple(change for change in changes if sees(self.seat, change.audience))
        return seen._replace(entry=replace(seen.entry, changes=shown))

    def affected_by(self, entry: Entry) -> set[int]:
        """The earlier entries that read differently once this one is made."""
        if not (entry.undoes or entry.reveals or entry.belongs_to):
            return set()
        earlier = {*entry.undoes, *entry.redoes, entry.reveals or entry.seq}
        earlier |= {self._table.entries[seq - 1].belongs_to or 0 for seq in earlier}
        recent = self._table.entries[max(entry.seq - REACH, 0) : entry.seq]
        # Whether an undo can be redone depends on what has become of the moves that it took.
        earlier |= {each.seq for each in recent if not earlier.isdisjoint(each.undoes)}
        retelling = {self._table.revealed_by.get(seq, 0) for seq in earlier}
        return {seq for seq in earlier | retelling if 0 < seq < entry.seq}

    def misses_secrets(self) -> bool:
        """Whether anything in the log is kept from this seat."""
        return any(self._table.seen(entry, self.seat) is not entry for entry in self._secrets())

    def knows_secrets(self) -> bool:
        """Whether this seat sees anything that the rest of the table does not."""
        return any(self.entry(entry.seq).secret for entry in self._secrets())

    def has_gaps(self) -> bool:
        """Whether it was imported from a file that lacked someone's secrets."""
        return any(each.name == SECRET or "withheld" in each.move for each in self._secrets())

    def _secrets(self) -> list[Entry]:
        table = self._table
        return [table.entries[seq - 1] for seq in table.with_secrets.copy() if seq <= self.seq]

    def pinned(self, move: Move) -> Move:
        return self._table.pinned(move, self.seat)

    def preview(self, move: Move) -> Preview:
        return self._table.preview(move, self.seat)

    def needs_dice(self, move: Move) -> bool:
        return self._table.needs_dice(move, self.seat)
