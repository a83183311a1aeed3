"""Tables that last: tokens and storage around the engine. Commit first, and only then show."""

import re
import secrets
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import IO, NamedTuple

from aethertable.engine.model.entries import Entry
from aethertable.engine.model.options import decode, file_options
from aethertable.engine.model.records import STRANGER, Record, Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.table.seen import SeenEntry, SeenTable
from aethertable.engine.table.whole import WholeTable
from aethertable.features.seats.moves import Reissue, opener, require_opener
from aethertable.features.seats.new_table import (
    decide_as,
    decide_asking,
    decide_join,
    decide_shutting_out,
    is_seated,
    new_table,
    set_example,
)
from aethertable.features.seats.removal import RemoveSeat
from aethertable.features.seats.seat_requests import LET_IN, TURN_AWAY, SeatRequest
from aethertable.features.sheets.edits import RenameTable
from aethertable.games import game_called
from aethertable.host.sessions import SeatSession
from aethertable.host.table_cache import TableCache, retry_while_stale
from aethertable.host.tokens import (
    Account,
    Credential,
    code_from,
    digest,
    holder_of,
    new_code,
    new_token,
    request_digests,
)
from aethertable.notes.vaults.uploads import MOST_FILES
from aethertable.refusal import Refusal
from aethertable.store.db.database import Database
from aethertable.store.exports.export_file import checksum, read_export_file
from aethertable.store.tables import uploads
from aethertable.store.tables.heads import TableHead, find_table, heads_named
from aethertable.store.tables.logs import (
    WATCHER,
    CommitExtras,
    EarlierRequest,
    Logs,
    RequestDigests,
    StaleTable,
)
from aethertable.text.names import fold
from aethertable.text.phrases import quoted


class CreatedTable(NamedTuple):
    table: str
    invite: str
    tokens: dict[Seat, str]
    complete: bool


class MoveResult(NamedTuple):
    table: SeenTable
    entries: list[SeenEntry]


def no_table() -> Refusal:
    return Refusal("no-table", "There is no such table here; it may have been deleted.")


def day_of(when: datetime) -> str:
    """By this machine's clock."""
    day = when.astimezone()
    return f"{day.day} {day:%B %Y}"


def _in_bin(head: TableHead) -> Refusal:
    remedy = f"Whoever opened it can bring it back until {day_of(head.erased_at)}."
    return Refusal("no-table", f"This table was deleted. {remedy}")


def _require_invite(head: TableHead, invite: str) -> None:
    code = fold(invite[:2_000]).rstrip("/.").rpartition("/")[2]
    if not secrets.compare_digest(digest(code), digest(head.invite)):
        raise Refusal("bad-invite", "That invite is wrong or was replaced; ask for a new one.")


def _also(move: Move, entry: Entry, before: State, channel: str = "") -> CommitExtras:
    """`channel` is the holder of the one in which the move is made, which keeps its table."""
    if isinstance(asked := before.records.get(entry.answers or ""), SeatRequest):
        if entry.move["choice"] == TURN_AWAY:
            return CommitExtras(revoke=asked.id)
        others = asked.seat if entry.move["choice"] == LET_IN else None
        return CommitExtras(sign_out=others, let_in=(asked.id, asked.seat))
    if isinstance(move, RemoveSeat):
        removed = str(entry.move["player"]).removeprefix("#")
        # Whoever is shut out may have seen someone else's watcher's link too.
        invite = new_code(16) if move.replace_invite else None
        return CommitExtras(
            invite=invite, revoke=removed, unwatch=move.replace_invite, spared=channel
        )
    return CommitExtras(name=move.name if isinstance(move, RenameTable) else None)


def _unseated(state: State, held: Record | None) -> Refusal:
    if not isinstance(held, SeatRequest):
        remedy = "open its invite and ask for yours, or ask for a new link"
        return Refusal("unauthorised", f"That opens no seat at this table; {remedy}.")
    waiting = f"Waiting for {opener(state).name} to let you in; your number is {held.id}."
    if held.seat == opener(state).id:
        waiting += (
            " With no device left to answer on, whoever runs the server can make you a new link."
        )
    return Refusal("not-let-in", waiting)


class Host:
    """Safe to call from many threads, and beside other hosts on the same database."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.logs = Logs(database)
        self.cache = TableCache(self.logs)

    # Opening and closing tables

    def open(
        self,
        game: object,
        name: object,
        player: object,
        settings: Mapping[str, object],
        example: bool = False,
        secret: str = "",
    ) -> CreatedTable:
        table = new_table(game_called(game), name, player, settings)
        if example:
            set_example(table)
        return self._keep(table, secret, repr((game, name, player, settings, example)))

    def import_table(self, file: IO[bytes], secret: str = "") -> CreatedTable:
        table = read_export_file(file)
        return self._keep(table, secret, checksum(table.entries))

    def _keep(self, table: WholeTable, secret: str, request: str) -> CreatedTable:
        """The same `secret` and request give the same table, so a lost reply can be asked for."""
        seed = digest(secret or new_token(), request)
        tokens = {seat: digest(seed, seat.id)[:40] for seat in table.state.seats}
        id, seats = code_from(seed, 10), {digest(token): s.id for s, token in tokens.items()}
        self.logs.create(id, table, new_code(16), seats)
        head, held, _ = self._ask(id, tokens[opener(table.state)])
        if held is None:
            raise _unseated(table.state, None)
        return CreatedTable(id, head.invite, tokens, not SeenTable(table, None).has_gaps())

    def erase(self, table: str) -> None:
        """For good, and at once. What users ask for goes through `host.bin`."""
        self.logs.erase(table)
        self.cache.forget(table)

    # Finding them

    def find(self, typed: str) -> TableHead:
        """A table by its id or its name."""
        heads = self.logs.heads()
        # Or the name of a deleted table would be taken for the start of another's.
        if not heads_named(typed, heads) and (binned := heads_named(typed, self.logs.binned())):
            head = binned[-1]
            fault = f"The table {quoted(head.name)} is in the bin until {day_of(head.erased_at)}"
            remedy = f"bring it back with: aethertable undelete {head.id}"
            raise Refusal("no-table", f"{fault}; {remedy}")
        return find_table(typed, heads)

    def head(self, table: str) -> TableHead:
        return self._ask(table)[0]

    def is_in_bin(self, table: str) -> bool:
        return any(head.id == table for head in self.logs.binned())

    def _ask(
        self, table: str, token: Credential = "", request: str = ""
    ) -> tuple[TableHead, str | None, EarlierRequest | None]:
        head, seat, repeated = self.ask_even_in_bin(table, token, request)
        if head.deleted:
            raise _in_bin(head)
        return head, seat, repeated

    def ask_even_in_bin(
        self, table: str, token: Credential = "", request: str = ""
    ) -> tuple[TableHead, str | None, EarlierRequest | None]:
        """A table's head, what a token holds there, and the entry that a request made."""
        if re.fullmatch("[a-z0-9]{1,40}", table):
            head, seat, repeated = self.logs.head(table, holder_of(table, token), request)
            if head:
                return head, seat, repeated
        raise no_table()

    def whole(self, head: TableHead) -> WholeTable:
        """The table with every secret, caught up to at least `head`. It is not for clients."""
        try:
            return self.cache.at(head)
        except StaleTable:
            return retry_while_stale(lambda: self.cache.at(self.head(head.id)))

    def seen_by(self, head: TableHead, seat: Seat | None) -> SeenTable:
        return SeenTable(self.whole(head), seat)

    # Seats

    def seat_session(self, table: str, token: Credential) -> SeatSession:
        def attempt() -> SeatSession:
            head, seat, _ = self._ask(table, token)
            return self.session_for(head, seat)

        return retry_while_stale(attempt)

    def viewer_session(self, table: str, token: Credential) -> SeatSession:
        """As `seat_session`, for what a watcher may do too. A watcher's seat is the stranger's."""

        def attempt() -> SeatSession:
            head, seat, _ = self._ask(table, token)
            if seat and seat.startswith(WATCHER):
                return SeatSession(head, SeenTable(self.cache.at(head), STRANGER), STRANGER)
            return self.session_for(head, seat)

        return retry_while_stale(attempt)

    def session_for(self, head: TableHead, seat: str | None) -> SeatSession:
        """For what a token was found to hold. It may raise `Overtaken`."""
        if seat is None:
            raise _unseated(State({}), None)
        if seat.startswith(WATCHER):
            raise Refusal("forbidden", "That link only watches; to play, ask for the invite.")
        table = self.cache.at(head)
        state = table.state
        found = state.records.get(seat)
        if isinstance(found, Seat) and not found.removed:
            return SeatSession(head, SeenTable(table, found), found)
        if found is None and state.seq > head.seq:
            # Its request may have been answered since its token was read.
            raise StaleTable
        raise _unseated(state, found)

    def invited(self, table: str, invite: str) -> TableHead:
        head = self.head(table)
        _require_invite(head, invite)
        return head

    def join(
        self, table: str, invite: str, player: object, secret: str = "", asking: bool = False
    ) -> str:
        """The token of a new seat or, if `asking`, one that opens a taken seat once it is let in.

        A `secret` always gives the same token, so that whoever lost the reply can try again.
        """
        token = digest(table, secret)[:40] if secret else new_token()
        self.admit(table, invite, player, token, asking)
        return token

    def admit(
        self, table: str, invite: str, player: object, token: Credential, asking: bool
    ) -> None:
        """Join, unless the token already holds a seat here, or a request that is still open."""
        holder = holder_of(table, token)

        def attempt() -> None:
            head, held, _ = self._ask(table, token)
            _require_invite(head, invite)
            playing = self.cache.at(head)
            if held and (held.startswith(WATCHER) or playing.state.find(held)):
                return
            if held and playing.state.seq > head.seq:
                # Its request may have been answered since its token was read.
                raise StaleTable
            entry = (decide_asking if asking else decide_join)(playing, player)
            self.logs.append(
                head, [entry], CommitExtras(revoke=held, grant={holder: entry.changes[0].id})
            )
            playing.append(entry)

        self.cache.in_turn(table, attempt)

    def seat_for(self, table: str, player: str) -> Seat:
        """A player's seat, for whoever holds the database. A new name gets a new one."""
        head = self.head(table)
        if is_seated(self.whole(head).state, player):
            return self.whole(head).state.seat(player)
        return self.seat_session(table, self.join(table, head.invite, player)).seat

    def has_made(self, table: str, token: str, key: str) -> bool:
        """Whether a move with this idempotency key was ever committed."""
        return self._ask(table, token, request_digests(token, key, {}).key)[2] is not None

    def _acting(self, table: str, by: Credential | None) -> tuple[TableHead, Seat | None, str]:
        """The head, seat and digest for a token. With none, it is whoever holds the database."""
        if by is None:
            return self.head(table), None, ""
        head, _, seat = self.seat_session(table, by)
        return head, seat, holder_of(table, by)

    def token_for(self, table: str, player: object, by: Credential | None, replace: bool) -> str:
        """A token for another device. With `replace`, the seat's others stop working."""
        token, move = new_token(), decode(Reissue, {"player": player}, "a new link")

        def attempt() -> None:
            head, asker, holder = self._acting(table, by)
            playing = self.cache.at(head)
            seat = playing.state.seat(move.player)
            # A link to someone else's seat opens their secrets, so the table is told.
            told = replace or (asker is not None and asker.id != seat.id)
            entries = [playing.decide(move, asker)] if told else []
            also = CommitExtras(revoke=seat.id if replace else None, grant={digest(token): seat.id})
            self.logs.append(head, entries, also, holder)
            for entry in entries:
                playing.append(entry)

        self.cache.in_turn(table, attempt)
        return token

    def replace_invite(self, table: str, by: str | None) -> str:
        """Whoever has asked for a seat with the old one is turned away."""
        invite = new_code(16)

        def attempt() -> None:
            head, asker, holder = self._acting(table, by)
            playing = self.cache.at(head)
            if asker:
                require_opener(playing.state, asker, "replace the invite")
            entries = decide_shutting_out(playing)
            self.logs.append(head, entries, CommitExtras(invite=invite), holder)
            for entry in entries:
                playing.append(entry)

        self.cache.in_turn(table, attempt)
        return invite

    def commit_extras(
        self, table: str, by: str | None, also: Callable[[TableHead, Seat | None], CommitExtras]
    ) -> None:
        """Commit something that makes no entry, for a token's seat or else for the host."""

        def attempt() -> None:
            head, asker, holder = self._acting(table, by)
            self.logs.append(head, [], also(head, asker), holder)

        self.cache.in_turn(table, attempt)

    # Files

    def with_uploads(self, session: SeatSession, data: Mapping[str, object]) -> dict[str, object]:
        """A move with what each `{"upload": ID}` stands for in its place."""

        def fetched(given: object) -> object:
            if isinstance(given, dict) and "upload" in given:
                sent = uploads.UploadKey(session.head.id, session.seat.id, str(given["upload"]))
                return uploads.load(self.database, sent)
            return given

        found = dict(data)
        for option in file_options(session.table.game.move(data.get("move"))):
            given = data.get(option.name)
            if isinstance(given, list) and len(given) <= MOST_FILES:
                # Each may be large, so none is fetched twice.
                found[option.name] = [fetched(each) for each in {str(g): g for g in given}.values()]
            else:
                found[option.name] = fetched(given)
        return found

    # Moves

    def play(
        self, table: str, token: Credential, data: Mapping[str, object], key: str | None = None
    ) -> tuple[SeatSession, SeenEntry]:
        """Make a seat's move. With the `key` of an earlier one, give that one's entry again."""
        request, holder = (
            request_digests(token, key, data) if key else None,
            holder_of(table, token),
        )

        def attempt() -> tuple[SeatSession, SeenEntry]:
            # Memory is enough to go by, since the commit fails if any of it is out of date.
            if known := self.cache.slot(table).seats.pop(holder, None):
                try:
                    return self._make(self.session_for(*known), data, token, request)
                except Refusal as refusal:
                    # Any other refusal counts only once the database has been asked.
                    if refusal.code == "storage":
                        raise
            head, seat, repeated = self._ask(table, token, request.key if request else "")
            session = self.session_for(head, seat)
            if request and repeated:
                if repeated.body != request.body:
                    raise Refusal("key-reused", "That Idempotency-Key was used for another move.")
                return session, session.table.entry(repeated.seq)
            return self._make(session, data, token, request)

        return self.cache.in_turn(table, attempt)

    def _make(
        self,
        session: SeatSession,
        data: Mapping[str, object],
        token: Credential,
        request: RequestDigests | None,
    ) -> tuple[SeatSession, SeenEntry]:
        head, playing = session.head, self.cache.at(session.head)
        move = playing.game.decode(self.with_uploads(session, data))
        entry = playing.decide(move, session.seat)
        holder, channel = holder_of(head.id, token), isinstance(token, Account) and token.channel
        also = _also(move, entry, playing.state, holder_of(head.id, channel) if channel else "")
        if any(also):
            self.logs.append(head, [entry], also, holder, request)
        else:
            self.logs.add(head, entry, holder, request)
        playing.append(entry)
        self.cache.slot(head.id).seats[holder] = head, session.seat.id
        seen = SeenTable(playing, session.seat)
        return SeatSession(head, seen, session.seat), seen.entry(entry.seq)

    def play_as(self, table: str, move: Move, player: str | None) -> MoveResult:
        """Make a move with no token, for whoever holds the database."""

        def attempt() -> MoveResult:
            head = self.head(table)
            playing = self.cache.at(head)
            entries = decide_as(playing, move, player)
            before = playing.state
            self.logs.append(head, entries, _also(move, entries[-1], before))
            for entry in entries:
                playing.append(entry)
            # The move may have changed that name, or made its seat.
            seated = before if player and is_seated(before, player) else playing.state
            seen = SeenTable(playing, seated.seat(player) if player else None)
            return MoveResult(seen, list(seen.entries(entries[0].seq - 1)))

        return self.cache.in_turn(table, attempt)
