"""Bringing a database to the current schema, after a backup."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from aethertable.refusal import Refusal
from aethertable.store.db import schema
from aethertable.store.db.copies import copy_database
from aethertable.store.db.database import Database, data_folder

MIGRATIONS = Path(__file__).parents[1] / "migrations"
_ADVISORY_LOCK = 0xAE7AB1E


def open_database(address: str) -> Database:
    database = Database(address)
    try:
        upgrade(database)
        if database.path:
            # Not before the upgrade, since a database that is refused must be left untouched.
            database.fetch(sa.text("PRAGMA journal_mode=WAL"))
    except Refusal:
        database.close()
        raise
    return database


def revision_of(database: Database) -> str | None:
    """Return the schema's revision, or None if empty. Refuse a newer or foreign database."""
    with database.snapshot() as connection:
        names = sa.inspect(connection).get_table_names()
        if schema.VERSION_TABLE not in names:
            if names and (database.path or set(names) & set(schema.metadata.tables)):
                raise Refusal("storage", f"The database {database.name} is not Aethertable's.")
            return None
        revision = str(
            connection.scalar(sa.text(f"SELECT version_num FROM {schema.VERSION_TABLE}"))
        )
    if not revision.isdecimal() or int(revision) > int(schema.REVISION):
        raise Refusal(
            "newer",
            f"The database {database.name} is from a newer Aethertable; upgrade to open it.",
        )
    return revision


def upgrade(database: Database, backup: bool = True) -> None:
    revision = revision_of(database)
    if revision == schema.REVISION:
        return
    if revision is None and not database.path:
        _require_unicode(database)
    if revision and backup:
        stem = database.path or data_folder() / "postgresql"
        # If the folder cannot be made, `copy_database` reports it.
        with suppress(OSError):
            stem.parent.mkdir(parents=True, exist_ok=True)
        when = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
        copy_database(database, stem.with_name(f"{stem.name}.schema-{revision}.{when}.backup"))

    # Imported here, because alembic takes longer to load than most commands take to run.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with database.writing() as connection:
        if not database.path:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        config.attributes["connection"] = connection
        command.upgrade(config, schema.REVISION)


def _require_unicode(database: Database) -> None:
    """Check a new database's encoding. One that already holds tables must open regardless."""
    encoding = database.fetch(sa.text("SHOW server_encoding")).scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise Refusal(
            "storage",
            f"The database {database.name} is in {encoding}, which cannot hold every name;"
            " create one with ENCODING 'UTF8'.",
        )
