"""Who could open a table when it was erased, so that no older backup lets anyone else back in.

Only digests are kept, which say nothing of the table or its players.
"""

import hashlib
import time

import sqlalchemy as sa

from aethertable.store.db.schema import erased, tables, tokens


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def record(connection: sa.Connection, table: str) -> None:
    """Record a table's invite and tokens. Call this just before the table is erased."""
    invite = sa.select(tables.c.invite).where(tables.c.id == table)
    held = sa.select(tokens.c.digest).where(tokens.c.table_id == table)
    ways_in = " ".join(map(digest, connection.scalars(invite.union(held))))
    connection.execute(erased.delete().where(erased.c.id == digest(table)))
    connection.execute(erased.insert().values(id=digest(table), at=time.time(), ways_in=ways_in))


def last_credentials(connection: sa.Connection, table: str, since: float) -> set[str] | None:
    """Return the recorded digests, or None if the table was not erased after `since`."""
    query = sa.select(erased.c.ways_in).where(erased.c.id == digest(table), erased.c.at > since)
    found = connection.scalar(query)
    return None if found is None else set(found.split())
