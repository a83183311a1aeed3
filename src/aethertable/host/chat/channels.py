"""A chat channel is a watcher of its table, and holds the invite for those who are in it."""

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
    """It will be told every entry after `told`."""
    linked = Channel(channel, head.id, holder_of(head.id, account_of(channel)), posted)
    held = watchers.watcher_grant(head, None, inviting=True)
    if not channels.link(host.database, linked, held):
        raise Refusal("exists", "This channel already has a table.")


def watcher_session(host: Host, channel: Channel) -> SeatSession:
    return host.viewer_session(channel.table, account_of(channel.id))


def invite_of(host: Host, channel: Channel) -> str:
    """Nothing, once the invite that it was linked with has been replaced."""
    return watchers.invite_for(host, channel.table, account_of(channel.id))
