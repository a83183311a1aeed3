"""Deleting a table: the bin, and erasure for good."""

import logging

import sqlalchemy as sa

from aethertable.engine.play.decide import now
from aethertable.refusal import Refusal
from aethertable.store.db.schema import tables
from aethertable.store.tables import erasures
from aethertable.store.tables.heads import HEADS, bin_cutoff
from aethertable.store.tables.logs import Logs, new_edition

_log = logging.getLogger("aethertable")


def put_in_bin(logs: Logs, table: str) -> None:
    """Mark a table as deleted. The new edition stops any move that is being decided."""
    _set_deleted(logs, table, tables.c.deleted.is_(None), now())


def take_from_bin(logs: Logs, table: str) -> bool:
    """Return False if the table has been erased."""
    _set_deleted(logs, table, tables.c.deleted > bin_cutoff(), None)
    return bool(logs.heads([table]))


def _set_deleted(
    logs: Logs, table: str, only_if: sa.ColumnElement[bool], deleted: str | None
) -> None:
    row = tables.update().where(tables.c.id == table, only_if)
    with logs.database.writing() as connection:
        connection.execute(row.values(deleted=deleted, edition=new_edition()))
        logs.announce(connection, table)


def erase(logs: Logs, table: str) -> None:
    _erase(logs, tables.c.id == table)


def erase_expired(logs: Logs) -> None:
    """Erase the tables whose time in the bin is up. If there are none, write nothing."""
    expired = tables.c.deleted <= bin_cutoff()
    if logs.select_heads(HEADS.where(expired)):
        _erase(logs, expired)


def _erase(logs: Logs, which: sa.ColumnElement[bool]) -> None:
    with logs.database.writing() as connection:
        ids = sa.select(tables.c.id).where(which).with_for_update()
        for table in connection.scalars(ids).all():
            erasures.record(connection, table)
            connection.execute(tables.delete().where(tables.c.id == table))
            logs.announce(connection, table)
    if logs.database.path:
        _rewrite_file(logs)


def _rewrite_file(logs: Logs) -> None:
    """Remove the deleted rows that SQLite leaves in free pages and in its write-ahead log.

    `secure_delete` is not enough, since it misses the copies left when rows were moved.
    """
    try:
        logs.database.write("VACUUM", {})
        with logs.database.reading() as connection:
            # Each try waits a while for any reader, such as a backup.
            checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
            if all(connection.exec_driver_sql(checkpoint).scalar() for _ in range(3)):
                raise Refusal("storage", "Another program is reading the database.")
    except Refusal as refusal:
        _log.warning("Traces of an erased table are left until the next erasure. %s", refusal)
