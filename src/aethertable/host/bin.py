"""The bin, where deleted tables wait to be brought back or erased.

`by` is the caller's token, which must be the opener's. It is None for the command line.
"""

from datetime import datetime
from typing import NamedTuple

from aethertable.engine.model.records import Seat
from aethertable.features.seats.moves import opener, require_opener
from aethertable.host.sessions import SeatSession
from aethertable.host.table_cache import retry_while_stale
from aethertable.host.tables import Host, no_table
from aethertable.refusal import Refusal
from aethertable.store.tables import deletion
from aethertable.store.tables.heads import TableHead


class BinnedTable(NamedTuple):
    """A table in the bin, as one of its seats sees it."""

    head: TableHead
    seat: Seat
    until: datetime
    may_undelete: bool


def delete(host: Host, table: str, by: str | None = None) -> datetime:
    """Put a table in the bin, unless it is there already. Return when it will be erased."""
    _require_opener(host, table, by, "delete it")
    deletion.put_in_bin(host.logs, table)
    host.cache.forget(table)
    return host.look_up_even_in_bin(table)[0].erased_at


def undelete(host: Host, table: str, by: str | None = None) -> None:
    _require_opener(host, table, by, "bring it back")
    if not deletion.take_from_bin(host.logs, table):
        raise no_table()


def erase(host: Host, table: str, by: str | None = None) -> None:
    """Erase a table for good, whether or not it is in the bin."""
    _require_opener(host, table, by, "erase it")
    deletion.erase(host.logs, table)
    host.cache.forget(table)


def binned_for(host: Host, table: str, token: str) -> BinnedTable | None:
    """Return None unless the table is in the bin and the token has a seat there."""
    try:
        if not host.look_up_even_in_bin(table)[0].deleted:
            return None
        head, seen, seat = _session_even_in_bin(host, table, token)
    except Refusal:
        return None
    may_undelete = seat.id == opener(seen.state).id
    return BinnedTable(head, seat, head.erased_at, may_undelete) if head.deleted else None


def _require_opener(host: Host, table: str, by: str | None, action: str) -> None:
    if by is not None:
        _, seen, seat = _session_even_in_bin(host, table, by)
        require_opener(seen.state, seat, action)


def _session_even_in_bin(host: Host, table: str, token: str) -> SeatSession:
    return retry_while_stale(lambda: host.session_for(*host.look_up_even_in_bin(table, token)[:2]))
