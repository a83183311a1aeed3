"""Letting people in: invites, joining, and more tokens for a seat.

`by` is the caller's token. It is None for the command line, which needs no token.
"""

import secrets
from collections.abc import Callable

from aethertable.engine.model.options import decode
from aethertable.engine.model.records import Seat
from aethertable.features.seats.moves import Reissue, require_opener
from aethertable.features.seats.new_table import decide_join, decide_lockout, decide_seat_request
from aethertable.features.seats.presence import seat_called
from aethertable.host.tables import Host
from aethertable.host.tokens import Credential, digest, holder_of, new_code, new_token
from aethertable.refusal import Refusal
from aethertable.store.db.schema import WATCHER
from aethertable.store.tables.commit_extras import CommitExtras
from aethertable.store.tables.heads import TableHead
from aethertable.store.tables.logs import StaleTable
from aethertable.text.names import fold


def _require_invite(head: TableHead, invite: str) -> None:
    code = fold(invite[:2_000]).rstrip("/.").rpartition("/")[2]
    if not secrets.compare_digest(digest(code), digest(head.invite)):
        raise Refusal("bad-invite", "That invite is wrong or was replaced; ask for a new one.")


def invited(host: Host, table: str, invite: str) -> TableHead:
    head = host.head(table)
    _require_invite(head, invite)
    return head


def join(
    host: Host, table: str, invite: str, player: object, secret: str = "", asking: bool = False
) -> str:
    """Return a new seat's token or, if `asking`, one that will open a taken seat once let in.

    The same `secret` always gives the same token, so a client that lost the reply can retry.
    """
    token = digest(table, secret)[:40] if secret else new_token()
    admit(host, table, invite, player, token, asking)
    return token


def admit(
    host: Host, table: str, invite: str, player: object, token: Credential, asking: bool
) -> None:
    """Join with this token, unless it already holds a seat or an open seat request here."""
    holder = holder_of(table, token)

    def attempt() -> None:
        head, held, *_ = host.look_up(table, token)
        _require_invite(head, invite)
        whole = host.cache.at(head)
        if held and (held.startswith(WATCHER) or whole.state.find(held)):
            return
        if held and whole.state.seq > head.seq:
            # The seat request may have been answered since the token was read.
            raise StaleTable
        entry = (decide_seat_request if asking else decide_join)(whole, player)
        extras = CommitExtras(revoke=held, grant={holder: entry.changes[0].id})
        host.commit(head, whole, [entry], extras)

    host.cache.in_turn(table, attempt)


def seat_for(host: Host, table: str, player: str) -> Seat:
    """Return a player's seat for the command line, joining first if the name is new."""
    head = host.head(table)
    if seat_called(host.whole(head).state, player):
        return host.whole(head).state.seat(player)
    return host.seat_session(table, join(host, table, head.invite, player)).seat


def token_for(host: Host, table: str, player: object, by: Credential | None, replace: bool) -> str:
    """Return a token for another device. With `replace`, the seat's other tokens stop working."""
    token, move = new_token(), decode(Reissue, {"player": player}, "a new link")

    def attempt() -> None:
        head, caller, holder = _caller(host, table, by)
        whole = host.cache.at(head)
        seat = whole.state.seat(move.player)
        # A link to someone else's seat opens their secrets, so the log records it.
        is_logged = replace or (caller is not None and caller.id != seat.id)
        entries = [whole.decide(move, caller)] if is_logged else []
        extras = CommitExtras(revoke=seat.id if replace else None, grant={digest(token): seat.id})
        host.commit(head, whole, entries, extras, holder)

    host.cache.in_turn(table, attempt)
    return token


def replace_invite(host: Host, table: str, by: str | None) -> str:
    """Return a new invite, and turn away the seat requests that were made with the old one."""
    invite = new_code()

    def attempt() -> None:
        head, caller, holder = _caller(host, table, by)
        whole = host.cache.at(head)
        if caller:
            require_opener(whole.state, caller, "replace the invite")
        host.commit(head, whole, decide_lockout(whole), CommitExtras(invite=invite), holder)

    host.cache.in_turn(table, attempt)
    return invite


def commit_extras(
    host: Host, table: str, by: str | None, extras: Callable[[TableHead, Seat | None], CommitExtras]
) -> None:
    """Commit a change that makes no entry in the log."""

    def attempt() -> None:
        head, caller, holder = _caller(host, table, by)
        host.logs.append(head, [], extras(head, caller), holder)

    host.cache.in_turn(table, attempt)


def _caller(host: Host, table: str, by: Credential | None) -> tuple[TableHead, Seat | None, str]:
    """Return the table's head, and the caller's seat and holder."""
    if by is None:
        return host.head(table), None, ""
    head, _, seat = host.seat_session(table, by)
    return head, seat, holder_of(table, by)
