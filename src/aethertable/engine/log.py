"""A table's entries, and the state that they fold to."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from aethertable.engine.entries import Audience, Entry, maker_of
from aethertable.engine.game import Game
from aethertable.engine.moves import Category, Move
from aethertable.engine.options import About
from aethertable.engine.state import Heading, Seat, State, sees
from aethertable.refusal import Refusal

SECRET = "secret"
"""The move of an entry that its reader may not see."""

_AFTER_NAMING = 3
"""A table opens with a seat, then a name, then any settings that were chosen for it."""


class Log:
    def __init__(self, game: Game, entries: Sequence[Entry] = ()) -> None:
        self.game = game
        self.entries: list[Entry] = []
        self.undone: set[int] = set()
        self.revealed_by: dict[int, int] = {}
        self.with_secrets: list[int] = []
        """The entries that anyone has ever been unable to see whole."""
        for entry in entries:
            self._note(entry)
        standing = [entry for entry in entries if entry.seq not in self.undone]
        self.state = State(self.folded(game.start(), standing).records, len(entries))

    @property
    def name(self) -> str:
        return self.state.the(Heading).name

    def append(self, entry: Entry) -> None:
        if entry.undoes:
            since = [each for each in self.entries[entry.undoes[0] - 1 :] if self._stands(each)]
            before = self.folded(self.state, since, backwards=True)
            after = self.folded(before, (each for each in since if each.seq not in entry.undoes))
        else:
            after = self.folded(self.state, [entry])
        self._note(entry)
        # Last, and in one step: a reader on another thread goes by `state.seq`.
        self.state = State(after.records, entry.seq)

    def _note(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.undone.update(entry.undoes)
        if entry.reveals:
            self.revealed_by[entry.reveals] = entry.seq
        audiences = (entry.audience, *(change.audience for change in entry.changes))
        if entry.name == SECRET or any(each is not None for each in audiences):
            self.with_secrets.append(entry.seq)
        self.with_secrets += [seq for seq in entry.undoes if self.is_taken_back(seq)]

    def folded(self, state: State, entries: Iterable[Entry], backwards: bool = False) -> State:
        """`state` with the entries applied, or with them taken off again."""
        changes = [change for entry in entries for change in entry.changes]
        if backwards:
            changes = [change.inverse() for change in reversed(changes)]
        return state.after(changes, self.game.kinds)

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

    def is_taken_back(self, seq: int) -> bool:
        """Whether it is someone's words, which were undone and so are theirs alone again."""
        move = self.game.moves.get(self.entries[seq - 1].name)
        return seq in self.undone and move is not None and move.only_words

    def audience_of(self, entry: Entry) -> Audience:
        if self.is_taken_back(entry.seq):
            return (entry.seat or "",)
        return None if entry.seq in self.revealed_by else entry.audience

    def is_open_to(self, entry: Entry, seat: Seat | None) -> bool:
        return sees(seat, self.audience_of(entry))

    def seen(self, entry: Entry, seat: Seat | None) -> Entry:
        """An entry as a seat may know it. Everything sent, shown or exported passes here."""
        changes = tuple(change for change in entry.changes if sees(seat, change.audience))
        if not self.is_open_to(entry, seat):
            return Entry(
                entry.seq, entry.at, {"move": SECRET}, changes=changes, undoes=entry.undoes
            )
        return entry if len(changes) == len(entry.changes) else replace(entry, changes=changes)


EntryNumber = About("Its number in the log", least=1, most=999_999_999)


class LogMove(Move, kw_only=True):
    """Decided from the table's history, which other moves never see."""

    category = "table"

    def rewrite(self, table: Log, seat: Seat) -> Entry:
        raise NotImplementedError
