"""A chat channel is a watcher of its table, and holds the invite for the people in it."""

from aethertable.host import watchers
from aethertable.host.sessions import SeatSession
from aethertable.host.tables import Host
from aethertable.host.tokens import Account, holder_of
from aethertable.refusal import Refusal
from aethertable.store.chat import channels
from aethertable.store.chat.channels import Channel
from aethertable.store.tables.heads import TableHead


def account_of(channel: str) -> Account:
    return Account(f"channel-{channel}")


def link(host: Host, channel: str, head: TableHead, posted: int) -> None:
    """Link a channel to a table. The entries after number `posted` will be posted there."""
    linked = Channel(channel, head.id, holder_of(head.id, account_of(channel)), posted)
    held = watchers.watcher_grant(head, None, inviting=True)
    if not channels.link(host.database, linked, held):
        raise Refusal("exists", "This channel already has a table.")


def watcher_session(host: Host, channel: Channel) -> SeatSession:
    return host.viewer_session(channel.table, account_of(channel.id))


def invite_of(host: Host, channel: Channel) -> str:
    """Return the invite that the channel was linked with, or "" if that has been replaced."""
    return watchers.invite_for(host, channel.table, account_of(channel.id))
