"""Bringing a database to the current schema, after a backup."""

from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from aethertable.refusal import Refusal
from aethertable.store import schema
from aethertable.store.database import Database, data_folder

MIGRATIONS = Path(__file__).parent / "migrations"
_ADVISORY_LOCK = 0xAE7AB1E


def opened(address: str) -> Database:
    database = Database(address)
    try:
        upgrade(database)
        if database.path:
            # Only now, since a database that is refused must be left untouched.
            with database.reading() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    except Refusal:
        database.close()
        raise
    return database


def revision_of(database: Database) -> str | None:
    """None for an empty database. Another program's, or a newer one, is refused untouched."""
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
        _require_any_script(database)
    if revision and backup:
        stem = database.path or data_folder() / "postgresql"
        when = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
        copy(database, stem.with_name(f"{stem.name}.schema-{revision}.{when}.backup"))

    # Imported here, because it takes longer to load than most commands take to run.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with database.writing() as connection:
        if not database.path:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        config.attributes["connection"] = connection
        command.upgrade(config, schema.REVISION)


def _require_any_script(database: Database) -> None:
    """Only of a new database, since one that holds tables must still open."""
    with database.reading() as connection:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise Refusal(
            "storage",
            f"The database {database.name} is in {encoding}, which cannot hold every name;"
            " create one with ENCODING 'UTF8'.",
        )


def copy(database: Database, path: Path) -> int:
    """Copy one moment of any revision into a new SQLite file. Gives how many tables it holds."""
    if path.exists():
        raise Refusal("exists", f"{path} already exists, and a backup replaces nothing.")
    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)
    target = Database(str(partial))
    try:
        with database.snapshot() as source:
            found = sa.MetaData()
            ours = {schema.VERSION_TABLE, *schema.metadata.tables}
            found.reflect(source, only=lambda name, _: name in ours)
            with target.writing() as connection:
                for table in found.sorted_tables:
                    for column in table.columns:
                        column.type = column.type.as_generic()
                    table.create(connection)
                    if table.name == schema.uploads.name:
                        continue
                    for rows in source.execute(table.select()).mappings().partitions(2_000):
                        connection.execute(table.insert(), [dict(row) for row in rows])
                count = connection.scalar(sa.select(sa.func.count()).select_from(schema.tables))
        target.close()
        partial.rename(path)
        return count or 0
    finally:
        target.close()
        partial.unlink(missing_ok=True)
