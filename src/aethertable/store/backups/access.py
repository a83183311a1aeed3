"""Who may open a table that is being restored. Play goes back in time, and access does not.

The live database and each later backup know who could get in at their own time. For each seat,
the newest of them that has it decides, so that nothing which was revoked comes back.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from aethertable.engine.model.entries import maker_of
from aethertable.store.chat.channels import Channel
from aethertable.store.db.schema import WATCHER, channels, entries, tables, tokens
from aethertable.store.formats import MISSHAPEN
from aethertable.store.tables import erasures

_SEAT_KINDS = ("seat", "seat-request")


class SeatIdentity(NamedTuple):
    """A seat or a seat request. A restore frees ids, so its first entry identifies it too."""

    id: str
    first_entry: str


class Access(NamedTuple):
    """Who may open a table, according to one database or backup."""

    invite: str
    tokens: dict[str, str]
    """The seat of each token, by the token's digest."""
    seats: dict[SeatIdentity, bool]
    """Whether each seat has been removed, or each request closed."""
    channels: list[Channel]
    moves: int


def access_in(connection: sa.Connection, table: str) -> Access | None:
    invite = connection.scalar(sa.select(tables.c.invite).where(tables.c.id == table))
    if invite is None:
        return None
    own = entries.c.table_id == table
    held = connection.execute(tokens.select().where(tokens.c.table_id == table))
    linked = connection.execute(channels.select().where(channels.c.table_id == table))
    about_seats = sa.select(entries.c.entry).where(own, entries.c.entry.contains('"kind":"seat'))
    return Access(
        invite,
        {row.digest: row.seat for row in held},
        _removed_seats(connection.scalars(about_seats.order_by(entries.c.seq)).all()),
        [Channel(*row) for row in linked],
        connection.scalar(sa.select(sa.func.max(entries.c.seq)).where(own)) or 0,
    )


def _removed_seats(texts: Sequence[str]) -> dict[SeatIdentity, bool]:
    """Read each entry by itself, since the log that is being replaced may be damaged."""
    first_entries, removed = dict[str, str](), dict[str, bool]()
    for text in texts:
        with suppress(*MISSHAPEN):
            entry = msgspec.json.decode(text)
            for change in (each for each in entry["changes"] if each["kind"] in _SEAT_KINDS):
                id, now = change["id"], change.get("now") or {"removed": True}
                if maker_of(id) == entry["seq"]:
                    first_entries[id] = text
                removed[id] = now.get("removed", removed.get(id, False))
    return {SeatIdentity(id, text): removed[id] for id, text in first_entries.items()}


def current_access(backup: Access, later: Sequence[Access]) -> Access:
    """Correct a backup's access by what `later` databases know. They come newest first."""
    newest = later[0] if later else backup
    held, seats = dict[str, str](), dict[SeatIdentity, bool]()
    for each in backup.seats:
        latest = next(access for access in (*later, backup) if each in access.seats)
        seats[each] = latest.seats[each]
        if not seats[each]:
            held |= {digest: seat for digest, seat in latest.tokens.items() if seat == each.id}
    makers = {"", *(each.id for each in backup.seats if each in newest.seats)}
    for digest, seat in newest.tokens.items():
        if seat.startswith(WATCHER) and seat.split(" ")[1] in makers:
            held[digest] = seat
    linked = [each for each in newest.channels if each.holder in held]
    return Access(newest.invite, held, seats, linked, backup.moves)


def access_at_erasure(access: Access, credentials: set[str]) -> Access:
    """Drop the tokens and the invite that had stopped working when the table was erased."""
    held = {key: seat for key, seat in access.tokens.items() if erasures.digest(key) in credentials}
    invite = (
        access.invite if erasures.digest(access.invite) in credentials else secrets.token_hex(8)
    )
    linked = [each for each in access.channels if each.holder in held]
    return access._replace(invite=invite, tokens=held, channels=linked)
