"""Copying a database of any revision into one SQLite file, and reading such a copy."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from aethertable.refusal import Refusal
from aethertable.store.db import schema
from aethertable.store.db.database import Database
from aethertable.store.files import new_file

_TAKEN = "aethertable_backup"
"""An SQL table that only copies have. Its one row says when the copy was taken."""
_ROWS_AT_ONCE, _BLOBS_AT_ONCE = 200, 8
_UNWRITABLE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC")


def copy_database(database: Database, path: Path, force: bool = False) -> int:
    """Copy the database to a private file while play goes on. Return the number of tables.

    The copy is checked before it is given its name.
    """
    with new_file(path, force=force) as partial:
        taken = time.time()
        try:
            (_copy_file if database.path else _copy_rows)(database, partial)
            return _finish(partial, taken)
        except sqlite3.Error as error:
            is_full = error.sqlite_errorname in _UNWRITABLE
            fault = "its disk is full, or has failed" if is_full else error
            raise Refusal("storage", f"{path} cannot be written: {fault}.") from None


def _copy_file(database: Database, partial: Path) -> None:
    """Let SQLite make the copy, so that no other thread has to wait for the interpreter."""
    with database.reading() as connection:
        try:
            connection.exec_driver_sql("VACUUM INTO ?", (str(partial),))
        except DBAPIError as error:
            if error.orig and getattr(error.orig, "sqlite_errorname", "") in _UNWRITABLE:
                raise error.orig from None
            raise


def _copy_rows(database: Database, partial: Path) -> None:
    with database.snapshot() as source, _connected(partial, "rw") as target:
        found = sa.MetaData()
        ours = {schema.VERSION_TABLE, *schema.metadata.tables}
        found.reflect(source, only=lambda name, _: name in ours)
        for table in found.sorted_tables:
            for column in table.columns:
                column.type = column.type.as_generic()
            table.create(target)
            if table.name == schema.uploads.name:
                continue
            for rows in batches(source, table.select()):
                # One statement per batch, since each statement competes with the threads in play.
                marks = ",".join([f"({','.join('?' * len(table.columns))})"] * len(rows))
                values = tuple(value for row in rows for value in row)
                target.exec_driver_sql(f'INSERT INTO "{table.name}" VALUES {marks}', values)
        target.commit()


def _finish(partial: Path, taken: float) -> int:
    with closing(sqlite3.connect(partial, isolation_level=None)) as copied:
        names = {name for (name,) in copied.execute("SELECT name FROM sqlite_master")}
        # An upload is only waiting for its move, and can be larger than all the rest.
        if schema.uploads.name in names and copied.execute("DELETE FROM uploads").rowcount:
            copied.execute("VACUUM")
        copied.execute(f"DROP TABLE IF EXISTS {_TAKEN}")
        copied.execute(f"CREATE TABLE {_TAKEN} AS SELECT ? AS taken", (taken,))
        if copied.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise Refusal("storage", "The copy is damaged, so the database or its disk may be too.")
        return int(copied.execute("SELECT count(*) FROM tables").fetchone()[0])


def batches(connection: sa.Connection, query: sa.Select[Any]) -> Iterator[Sequence[sa.Row[Any]]]:
    """Yield a query's rows in batches, so that a table's pictures are never all in memory."""
    has_blobs = any(isinstance(each.type, sa.LargeBinary) for each in query.selected_columns)
    size = _BLOBS_AT_ONCE if has_blobs else _ROWS_AT_ONCE
    with connection.execute(query.execution_options(yield_per=size)) as rows:
        yield from rows.partitions(size)


@contextmanager
def _connected(path: Path, mode: str) -> Iterator[sa.Connection]:
    """Connect to a copy. Errors stay sqlite3's, so that none is blamed on the live database."""
    address = f"{path.absolute().as_uri()}?mode={mode}"
    engine = sa.create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(address, uri=True), poolclass=sa.NullPool
    )
    try:
        with engine.connect() as connection:
            yield connection
    except DBAPIError as error:
        if isinstance(error.orig, sqlite3.Error):
            raise error.orig from None
        raise


@contextmanager
def open_copy(path: Path) -> Iterator[sa.Connection]:
    """Open a copy read-only, without upgrading it. Refuse one that cannot be read."""
    try:
        with _connected(path, "ro") as connection:
            yield connection
    except sqlite3.Error as error:
        raise Refusal("storage", f"The backup {path} cannot be read: {error}.") from None


def table_ids(connection: sa.Connection) -> set[str]:
    return set(connection.scalars(sa.select(schema.tables.c.id)))


def is_sound(copied: sa.Connection) -> bool:
    return bool(copied.exec_driver_sql("PRAGMA quick_check").scalar() == "ok")


def table_ids_in_copy(path: Path) -> set[str]:
    """Return the ids of a copy's tables, or none if the copy cannot be opened."""
    with suppress(Refusal), open_copy(path) as copied:
        return table_ids(copied)
    return set()


def time_taken(copied: sa.Connection) -> float:
    """Return when a copy was taken, or 0 if it does not say."""
    if not sa.inspect(copied).has_table(_TAKEN):
        return 0.0
    return float(copied.scalar(sa.text(f"SELECT taken FROM {_TAKEN}")))
