"""Restoring tables from a backup."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from aethertable.refusal import Refusal
from aethertable.store import channels, schema
from aethertable.store.copying import batches, is_sound, tables_in
from aethertable.store.database import Damaged, Database
from aethertable.store.upgrading import opened, revision_of, upgrade


class Restored(NamedTuple):
    """The names of the tables restored and of those left alone, and where a damaged file went."""

    restored: list[str]
    kept: list[str]
    aside: Path | None = None


def restore(address: str, path: Path, replace: bool) -> Restored:
    """Copy a backup's tables into the database at `address`."""
    with _opened_backup(path) as backup:
        try:
            return _copy_into(address, backup, replace)
        except Damaged as damaged:
            if not replace:
                raise
            aside = _set_aside(damaged.path)
        return _copy_into(address, backup, replace)._replace(aside=aside)


@contextmanager
def _opened_backup(path: Path) -> Iterator[Database]:
    """A copy of it, which is whole, and at today's schema."""
    if not path.is_file():
        raise Refusal("not-found", f"There is no file {path}.")
    with tempfile.TemporaryDirectory() as folder:
        # A live database keeps recent moves beside it.
        for suffix in ("", "-wal"):
            if (part := path.with_name(path.name + suffix)).exists():
                shutil.copyfile(part, Path(folder, f"backup{suffix}"))
        with closing(Database(str(Path(folder, "backup")))) as backup:
            backup.name = str(path)
            if not _is_whole(backup):
                raise Refusal("storage", f"The backup {path} is damaged, or is not a database.")
            if revision_of(backup) is None or not tables_in(Path(folder, "backup")):
                raise Refusal("bad-file", f"{path} holds no tables, so it is not a backup.")
            upgrade(backup, backup=False)
            yield backup


def _is_whole(backup: Database) -> bool:
    with suppress(Damaged), backup.reading() as connection:
        return is_sound(connection)
    return False


def _set_aside(path: Path) -> Path:
    aside = path.with_name(f"{path.name}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.damaged")
    try:
        for suffix in ("", "-wal", "-shm"):
            if (part := path.with_name(path.name + suffix)).exists():
                part.rename(aside.with_name(aside.name + suffix))
    except OSError as error:
        raise Refusal(
            "storage", f"{path} is damaged, and cannot be moved: {error.strerror}."
        ) from None
    return aside


def _copy_into(address: str, backup: Database, replace: bool) -> Restored:
    tables = schema.tables
    restored, kept = [], []
    with backup.reading() as reader:
        rows = reader.execute(tables.select()).mappings().all()
    with closing(opened(address)) as database, database.writing() as target:
        held = set(target.scalars(tables.select().with_only_columns(tables.c.id)))
        for row in rows:
            if row["id"] in held and not replace:
                kept.append(row["name"])
                continue
            target.execute(tables.delete().where(tables.c.id == row["id"]))
            target.execute(tables.insert(), {**row, "edition": secrets.token_hex(8)})
            with backup.reading() as reader:
                for part in (schema.entries, schema.pictures, schema.tokens, schema.buttons):
                    for own in batches(reader, part.select().where(part.c.table_id == row["id"])):
                        target.execute(part.insert(), [each._asdict() for each in own])
                channels.copy(reader, target, row["id"])
            restored.append(row["name"])
    return Restored(restored, kept)
