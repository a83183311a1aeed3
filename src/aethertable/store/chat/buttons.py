"""What the buttons of a chat message do, since a button itself holds little more than an id."""

import hashlib
import secrets
import time

from sqlalchemy.exc import IntegrityError

from aethertable.refusal import Refusal
from aethertable.store.db.database import Database
from aethertable.store.db.schema import buttons


def save(database: Database, table: str, actions: bytes, seconds: float | None) -> str:
    """Store actions, and return their id.

    With no `seconds`, they never expire, and equal actions share an id.
    """
    id, now = secrets.token_hex(12), time.time()
    expires = None if seconds is None else now + seconds
    if expires is None:
        id = hashlib.sha256(table.encode() + actions).hexdigest()[:24]
        if load(database, table, id):
            return id
    row = {"id": id, "table_id": table, "expires": expires, "actions": actions}
    try:
        with database.writing() as connection:
            connection.execute(buttons.delete().where(buttons.c.expires < now))
            connection.execute(buttons.insert(), row)
    except IntegrityError:
        raise Refusal("no-table", "That table has just been deleted.") from None
    return id


def load(database: Database, table: str, id: str) -> bytes | None:
    own = (buttons.c.id == id) & (buttons.c.table_id == table)
    row = database.fetch(buttons.select().where(own)).first()
    return bytes(row.actions) if row else None
