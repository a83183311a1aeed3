"""Watchers: tokens that see what is public, and open no seat. `by` is as in `host.seats`."""

from aethertable.engine.model.records import Seat
from aethertable.host.seats import commit_extras
from aethertable.host.tables import Host
from aethertable.host.tokens import Credential, digest, holder_of, new_code
from aethertable.store.db.schema import WATCHER
from aethertable.store.tables.commit_extras import CommitExtras
from aethertable.store.tables.heads import TableHead


def _invite_digest(head: TableHead) -> str:
    """A watcher that holds this digest may show the invite, until the invite is replaced."""
    return digest(head.invite)[:16]


def watcher_grant(head: TableHead, maker: Seat | None, inviting: bool) -> str:
    """Return the text that is stored for a watcher's token in place of a seat."""
    return f"{WATCHER} {maker.id if maker else ''} {_invite_digest(head) if inviting else ''}"


def new_watcher(host: Host, table: str, by: str | None, inviting: bool = False) -> str:
    """Return a new watcher's token. It is short, so that it can be typed on a television."""
    token = new_code()

    def grant(head: TableHead, maker: Seat | None) -> CommitExtras:
        return CommitExtras(grant={digest(token): watcher_grant(head, maker, inviting)})

    commit_extras(host, table, by, grant)
    return token


def revoke_all(host: Host, table: str, by: str | None) -> None:
    commit_extras(host, table, by, lambda *_: CommitExtras(unwatch=True))


def invite_for(host: Host, table: str, token: Credential) -> str:
    """Return the invite if this token was made to show it, or else ""."""
    found = host.logs.look_up(table, holder_of(table, token))
    if found and found.held and found.held.endswith(_invite_digest(found.head)):
        return found.head.invite
    return ""
