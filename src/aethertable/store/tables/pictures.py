"""Pictures, as rows of their own. Each is written in its entry's transaction."""

from collections.abc import Iterable
from functools import partial

import sqlalchemy as sa

from aethertable.engine.table.pictures import Album, no_picture
from aethertable.store.db.database import Database
from aethertable.store.db.schema import pictures


def album_of(database: Database, table: str) -> Album:
    """Return a table's album, which reads each picture only when asked for it."""
    query = sa.select(pictures.c.digest, pictures.c.size).where(pictures.c.table_id == table)
    sizes = {row.digest: row.size for row in database.fetch(query)}
    return Album(sizes, partial(_read, database, table))


def _read(database: Database, table: str, digest: str) -> bytes:
    own = (pictures.c.table_id == table) & (pictures.c.digest == digest)
    data: bytes | None = database.fetch(sa.select(pictures.c.data).where(own)).scalar()
    if data is None:
        raise no_picture()
    return data


def insert(
    connection: sa.Connection, table: str, data_by_digest: Iterable[tuple[str, bytes]]
) -> None:
    for digest, data in data_by_digest:
        row = {"table_id": table, "digest": digest, "size": len(data), "data": data}
        connection.execute(pictures.insert(), row)


def delete(connection: sa.Connection, table: str, digests: Iterable[str]) -> None:
    for digest in digests:
        own = (pictures.c.table_id == table) & (pictures.c.digest == digest)
        connection.execute(pictures.delete().where(own))
