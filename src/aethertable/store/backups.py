"""Restoring tables from a backup."""

import secrets
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from aethertable.refusal import Refusal
from aethertable.store import schema
from aethertable.store.database import Database
from aethertable.store.upgrading import revision_of, upgrade


def restore(database: Database, path: Path, replace: bool) -> tuple[list[str], list[str]]:
    """Copy in the backup's tables. Gives the names of those restored, and of those left alone."""
    if not path.is_file():
        raise Refusal("not-found", f"There is no file {path}.")
    with tempfile.TemporaryDirectory() as folder:
        # An older backup is migrated as a copy. A live database keeps recent moves beside it.
        for suffix in ("", "-wal"):
            if (part := path.with_name(path.name + suffix)).exists():
                shutil.copyfile(part, Path(folder, f"backup{suffix}"))
        with closing(Database(str(Path(folder, "backup")))) as backup:
            backup.name = str(path)
            if revision_of(backup) is None:
                raise Refusal("bad-file", f"{path} is empty, so it is not a backup.")
            upgrade(backup, backup=False)
            return _copy_in(backup, database, replace)


def _copy_in(backup: Database, database: Database, replace: bool) -> tuple[list[str], list[str]]:
    tables = schema.tables
    restored, kept = [], []
    with backup.reading() as reader:
        rows = reader.execute(tables.select()).mappings().all()
    with database.writing() as target:
        held = set(target.scalars(tables.select().with_only_columns(tables.c.id)))
        for row in rows:
            if row["id"] in held and not replace:
                kept.append(row["name"])
                continue
            target.execute(tables.delete().where(tables.c.id == row["id"]))
            target.execute(tables.insert(), {**row, "edition": secrets.token_hex(8)})
            for part in (schema.entries, schema.tokens):
                with backup.reading() as reader:
                    found = reader.execute(part.select().where(part.c.table_id == row["id"]))
                    own = [dict(each) for each in found.mappings()]
                if own:
                    target.execute(part.insert(), own)
            restored.append(row["name"])
    return restored, kept
