"""Files that were sent ahead of their move, so that previews and retries need not send them."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from aethertable.notes.vaults.uploads import MOST_BYTES, MOST_FILES, ParsedUpload
from aethertable.refusal import Refusal
from aethertable.store.db.database import Database
from aethertable.store.db.schema import uploads

LIFETIME = 24 * 3_600
_LEAST_SIZE = MOST_BYTES // MOST_FILES
"""Each upload counts as at least this size, which bounds their number."""
_SILENCE_SECONDS = 120
"""An upload with no progress for this long has died with its server."""


class UploadKey(NamedTuple):
    """Identifies an upload. Only the seat that sent an upload can use it."""

    table: str
    seat: str
    id: str


class Progress(NamedTuple):
    """How many of an upload's files have been read."""

    done: int = 0
    total: int = 0
    refusal: tuple[str, str] | None = None
    """The code and the message of the refusal, if the upload was refused."""


def save_progress(database: Database, key: UploadKey, progress: Progress) -> None:
    _write_row(database, key, b"", msgspec.json.encode(progress).decode())


def save(database: Database, key: UploadKey, upload: ParsedUpload) -> None:
    data = msgspec.msgpack.encode(upload)
    if len(data) > MOST_BYTES:
        raise Refusal("too-large", f"That holds more than a table's {MOST_BYTES // 2**20} MB.")
    _write_row(database, key, data, None)


def _write_row(database: Database, key: UploadKey, data: bytes, progress: str | None) -> None:
    """Store an upload, and delete the table's oldest uploads to make room."""
    size, now = max(len(data), _LEAST_SIZE), time.time()
    row = {"id": key.id, "table_id": key.table, "seat": key.seat, "sent": now, "size": size}
    held = sa.func.sum(uploads.c.size).over(order_by=uploads.c.sent.desc()).label("held")
    newest = sa.select(uploads.c.id, held).where(uploads.c.table_id == key.table).subquery()
    spare = uploads.c.id.in_(sa.select(newest.c.id).where(newest.c.held > MOST_BYTES - size))
    try:
        with database.writing() as connection:
            connection.execute(uploads.delete().where(uploads.c.id == key.id))
            connection.execute(uploads.delete().where(spare | (uploads.c.sent < now - LIFETIME)))
            connection.execute(uploads.insert(), row | {"parcel": data, "progress": progress})
    except IntegrityError:
        raise Refusal("no-table", "That table has been deleted.") from None


def progress_of(database: Database, key: UploadKey) -> Progress | None:
    """Return an upload's progress, or None once it is ready. Raises its refusal, if any."""
    text, when = _read_row(database, key, uploads.c.progress, uploads.c.sent)
    if text is None:
        return None
    progress = msgspec.json.decode(text, type=Progress)
    if progress.refusal:
        raise Refusal(*progress.refusal)
    if time.time() - when > _SILENCE_SECONDS:
        raise Refusal("not-found", "The server stopped while it read that file; choose it again.")
    return progress


def load(database: Database, key: UploadKey) -> ParsedUpload:
    if progress_of(database, key):
        raise Refusal("not-ready", "That file is still being read; try again when it is ready.")
    (data,) = _read_row(database, key, uploads.c.parcel)
    return msgspec.msgpack.decode(data, type=ParsedUpload)


def _read_row(database: Database, key: UploadKey, *columns: sa.ColumnElement[Any]) -> Sequence[Any]:
    own = uploads.c.table_id == key.table, uploads.c.seat == key.seat, uploads.c.id == key.id
    is_an_id = key.id.isascii() and key.id.isalnum()
    if is_an_id and (row := database.fetch(sa.select(*columns).where(*own)).first()):
        return row
    raise Refusal("not-found", "That file is no longer here; choose it again.")
