"""Chat channels that follow a table, and what has been posted in each."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from aethertable.store.db.database import Database
from aethertable.store.db.schema import channels, posts, tables, tokens

_IN_BIN = channels.c.table_id.in_(sa.select(tables.c.id).where(tables.c.deleted.is_not(None)))
"""A channel whose table is in the bin counts as unlinked, and may be linked to another table."""


class Channel(NamedTuple):
    """A linked channel. `seq` is the last entry that has been posted there."""

    id: str
    table: str
    holder: str
    seq: int


class Post(NamedTuple):
    """A message that covers the entries from `first` to `last`, or no entry if both are 0."""

    key: str
    first: int = 0
    last: int = 0
    mark: str = ""
    """A digest of the message's content."""
    message: str = ""


def all_ids(database: Database) -> list[str]:
    return list(database.fetch(sa.select(channels.c.id).where(~_IN_BIN)).scalars())


def find(database: Database, id: str) -> Channel | None:
    row = database.fetch(channels.select().where(channels.c.id == id, ~_IN_BIN)).first()
    return Channel(*row) if row else None


def link(database: Database, channel: Channel, held: str) -> bool:
    """Link a channel, or renew its token. Return False if it is linked to another table."""
    own = tokens.c.digest == channel.holder
    token = {"digest": channel.holder, "table_id": channel.table, "seat": held}
    try:
        with database.writing() as connection:
            waiting = sa.select(channels.c.holder).where(channels.c.id == channel.id, _IN_BIN)
            connection.execute(tokens.delete().where(tokens.c.digest.in_(waiting)))
            if not connection.execute(tokens.update().where(own).values(seat=held)).rowcount:
                connection.execute(tokens.insert(), token)
            if not _is_linked(connection, channel):
                connection.execute(channels.insert().values(tuple(channel)))
    except IntegrityError:
        return False
    return True


def unlink(database: Database, channel: Channel) -> None:
    with database.writing() as connection:
        connection.execute(tokens.delete().where(tokens.c.digest == channel.holder))


def _is_linked(connection: sa.Connection, channel: Channel) -> bool:
    query = channels.select().where(channels.c.holder == channel.holder).with_for_update()
    return connection.execute(query).first() is not None


def posts_covering(database: Database, channel: Channel, first: int, last: int) -> list[Post]:
    """Return the posts that cover any of these entries, or for 0 to 0 those that cover none."""
    covers = (posts.c.last >= first) & (posts.c.first <= last)
    query = sa.select(*posts.c[Post._fields]).where(posts.c.channel_id == channel.id, covers)
    return [Post(*row) for row in database.fetch(query)]


def save_post(database: Database, channel: Channel, post: Post) -> None:
    """Save a post, or delete it if it has no message, and advance the channel to `post.last`."""
    own = (posts.c.channel_id == channel.id) & (posts.c.key == post.key)
    behind = (channels.c.id == channel.id) & (channels.c.seq < post.last)
    with database.writing() as connection:
        if _is_linked(connection, channel):
            connection.execute(posts.delete().where(own))
            if post.message:
                connection.execute(posts.insert(), {"channel_id": channel.id, **post._asdict()})
            connection.execute(channels.update().where(behind).values(seq=post.last))


def restore(backup: sa.Connection, target: sa.Connection, channel: Channel) -> None:
    """Restore a channel and its posts from a backup, unless the channel is already linked."""
    own = channels.select().where(channels.c.id == channel.id)
    if target.execute(own).first():
        return
    then = backup.execute(own.where(channels.c.table_id == channel.table)).first()
    target.execute(channels.insert().values(tuple(then or channel)))
    if then:
        for post in backup.execute(posts.select().where(posts.c.channel_id == channel.id)):
            target.execute(posts.insert(), post._asdict())
