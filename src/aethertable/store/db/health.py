"""Checks that the database could take a move."""

import secrets
import shutil

from aethertable.refusal import Refusal
from aethertable.store.db.database import Database
from aethertable.store.db.schema import servers

_ROOM = 2**16
"""Enough bytes for an ordinary move."""


def require_health(database: Database) -> None:
    """Refuse if the database cannot be read, its disk is full, or writes are still failing."""
    database.fetch(servers.select().limit(1))
    if database.path and shutil.disk_usage(database.path.resolve()).free < _ROOM:
        fault = "cannot grow, because the disk is full"
        raise Refusal("storage", f"The database {database.name} {fault}.")
    if database.has_failed_to_write:
        require_writable(database)


def require_writable(database: Database) -> None:
    """Try a write, since nothing else reveals a quota or a PostgreSQL server's full disk."""
    # The row looks like a server that stopped long ago, which every reader ignores.
    row = {"id": secrets.token_hex(8), "address": "", "present": secrets.token_hex(_ROOM // 2)}
    with database.writing() as connection:
        connection.execute(servers.insert(), row | {"seen": 0})
    with database.writing() as connection:
        connection.execute(servers.delete().where(servers.c.seen == 0))
    database.has_failed_to_write = False
