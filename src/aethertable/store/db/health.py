"""Whether the database could take a move."""

import secrets
import shutil

from aethertable.refusal import Refusal
from aethertable.store.db.database import Database
from aethertable.store.db.schema import servers

_ROOM = 2**16
"""Bytes that are enough for an ordinary move."""


def require_health(database: Database) -> None:
    """Refuse if it cannot be read, if its disk is full, or if writes that failed still do."""
    with database.reading() as connection:
        connection.execute(servers.select().limit(1)).all()
    if database.path and shutil.disk_usage(database.path.resolve()).free < _ROOM:
        fault = "cannot grow, because the disk is full"
        raise Refusal("storage", f"The database {database.name} {fault}.")
    if database.has_failed_to_write:
        require_writable(database)


def require_writable(database: Database) -> None:
    """Only a commit meets a quota, or a PostgreSQL server's disk."""
    # It stands as a server that fell silent long ago, which every reader passes over.
    row = {"id": secrets.token_hex(8), "address": "", "present": secrets.token_hex(_ROOM // 2)}
    with database.writing() as connection:
        connection.execute(servers.insert(), row | {"seen": 0})
    with database.writing() as connection:
        connection.execute(servers.delete().where(servers.c.seen == 0))
    database.has_failed_to_write = False
