"""Files that were sent ahead of their move, so that it can be previewed and sent again cheaply."""

import secrets
import time

import msgspec
import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from aethertable.notes.parcels import MOST_BYTES, MOST_FILES, Parcel
from aethertable.refusal import Refusal
from aethertable.store.database import Database
from aethertable.store.schema import uploads

LIFETIME = 24 * 3_600
_LEAST_SIZE = MOST_BYTES // MOST_FILES
"""Each counts as at least this, so that there cannot be too many."""


def keep(database: Database, table: str, seat: str, parcel: Parcel) -> str:
    """Gives its id. The table's oldest make room for it."""
    id, data, now = secrets.token_hex(12), msgspec.msgpack.encode(parcel), time.time()
    if len(data) > MOST_BYTES:
        raise Refusal("too-large", f"That holds more than a table's {MOST_BYTES // 2**20} MB.")
    size = max(len(data), _LEAST_SIZE)
    row = {"id": id, "table_id": table, "seat": seat, "sent": now, "size": size, "parcel": data}
    held = sa.func.sum(uploads.c.size).over(order_by=uploads.c.sent.desc()).label("held")
    newest = sa.select(uploads.c.id, held).where(uploads.c.table_id == table).subquery()
    spare = uploads.c.id.in_(sa.select(newest.c.id).where(newest.c.held > MOST_BYTES - size))
    try:
        with database.writing() as connection:
            connection.execute(uploads.delete().where(spare | (uploads.c.sent < now - LIFETIME)))
            connection.execute(uploads.insert(), row)
    except IntegrityError:
        raise Refusal("no-table", "That table has been deleted.") from None
    return id


def kept(database: Database, table: str, seat: str, id: object) -> Parcel:
    own = (uploads.c.table_id == table) & (uploads.c.seat == seat)
    data = None
    if isinstance(id, str) and id.isascii() and id.isalnum():
        with database.reading() as connection:
            data = connection.scalar(sa.select(uploads.c.parcel).where(own, uploads.c.id == id))
    if data is None:
        raise Refusal("not-found", "That file is no longer here; choose it again.")
    return msgspec.msgpack.decode(data, type=Parcel)
