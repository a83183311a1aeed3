"""The automatic backups: making one when tables have changed, listing them, and thinning them."""

import re
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from aethertable.refusal import Refusal
from aethertable.store.backups.folders import backup_folder
from aethertable.store.db.copies import copy_database, is_sound, open_copy
from aethertable.store.db.database import Database
from aethertable.store.db.schema import entries, tables, tokens
from aethertable.store.files import PARTIAL, unwritable
from aethertable.store.tables.heads import HEADS

LEAST_SPACE = 2**30
TIMES_THE_LARGEST = 5
"""Backups take at most `LEAST_SPACE` bytes, or this many times the largest if that is more."""

_TIME_FORMAT = "%Y-%m-%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6}-\d{6})(\.before-restore)?\.backup")
# The newest backup of each period is kept, for this many of the latest periods that have one.
_KEPT_PER_PERIOD = {
    "%Y%m%d": 14,  # days
    "%Y%m%d%H": 24,  # hours
    _TIME_FORMAT: 4,  # moments, which keeps the very latest backups
    "%Y%m": 12,  # months
}
_KEPT_BEFORE_RESTORES = 5
_ROOM_FOR_PLAY = 64 * 2**20
_LOCK_SECONDS = 300


class Backup(NamedTuple):
    made: datetime
    path: Path
    size: int
    before_restore: bool


def backups_in(folder: Path) -> list[Backup]:
    """List a folder's backups, newest first. Files with other names are never listed or thinned."""
    found = []
    for path in folder.glob("*.backup"):
        # Another server may be thinning them.
        with suppress(FileNotFoundError, ValueError):
            if name := _NAME.fullmatch(path.name):
                made = datetime.strptime(name[1], _TIME_FORMAT).replace(tzinfo=UTC)
                found.append(Backup(made, path, path.stat().st_size, bool(name[2])))
    return sorted(found, reverse=True)


def back_up(database: Database) -> Path | None:
    """Make a backup, unless there are no tables or none has changed since the newest backup."""
    with _locked(backup_folder(database.address)) as folder:
        with database.snapshot() as connection:
            now = _fingerprint(connection)
        if not now:
            return None
        if earlier := backups_in(folder):
            with suppress(Refusal), open_copy(earlier[0].path) as copied:
                if _fingerprint(copied) == now and is_sound(copied):
                    return None
        path = _add(database, folder, "")
        thin(folder)
    return path


def back_up_before_restore(database: Database) -> Path:
    with _locked(backup_folder(database.address)) as folder:
        return _add(database, folder, ".before-restore")


def credentials(database: Database) -> set[str]:
    """Return every invite, and the digest of every token."""
    query = sa.select(tables.c.invite).union(sa.select(tokens.c.digest))
    return set(database.fetch(query).scalars())


def _fingerprint(connection: sa.Connection) -> set[tuple[object, ...]]:
    """Return a value that changes with any move, restore, table or token."""
    queries = (HEADS, tokens.select())
    return {tuple(row) for query in queries for row in connection.execute(query)}


def damaged_logs(path: Path) -> list[str]:
    """Name a backup's tables that lack an entry, or have one that is not JSON."""
    whole = sa.func.sum(sa.func.json_valid(entries.c.entry)) == sa.func.max(entries.c.seq)
    sound = sa.select(entries.c.table_id).group_by(entries.c.table_id).having(whole)
    with open_copy(path) as copied:
        return list(copied.scalars(sa.select(tables.c.name).where(tables.c.id.not_in(sound))))


@contextmanager
def _locked(folder: Path) -> Iterator[Path]:
    """Lock a folder. SQLite's lock is used, as it works everywhere and dies with its process."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        (file := folder / ".lock").touch(0o600)
        with closing(sqlite3.connect(file, timeout=_LOCK_SECONDS)) as lock:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
            yield folder
    except OSError as error:
        raise unwritable(folder, error) from None
    except sqlite3.Error as error:
        raise Refusal("storage", f"The folder {folder} cannot be used: {error}.") from None


def _add(database: Database, folder: Path, label: str) -> Path:
    # Remove what a killed process left half written.
    for leftover in folder.glob(f"{PARTIAL}*"):
        leftover.unlink()
    earlier = backups_in(folder)
    expected = database.path.stat().st_size if database.path else earlier[0].size if earlier else 0
    disk = shutil.disk_usage(folder)
    if disk.free < expected + min(_ROOM_FOR_PLAY, disk.total // 20):
        fault = f"The disk that holds {folder} is too full for a backup"
        raise Refusal("storage", f"{fault}; make room, or set AETHERTABLE_BACKUPS to another.")
    # If the clock was put back, the new backup must not look old and be thinned.
    made = max([datetime.now(UTC), *(each.made + datetime.resolution for each in earlier[:1])])
    path = folder / f"{made:{_TIME_FORMAT}}{label}.backup"
    copy_database(database, path)
    return path


def worth_keeping(backups: Sequence[Backup]) -> set[Backup]:
    """Choose among backups, given newest first. If space is short, each period loses its oldest."""
    regular = [each for each in backups if not each.before_restore]
    series = [[each for each in backups if each.before_restore][:_KEPT_BEFORE_RESTORES]]
    for period, count in _KEPT_PER_PERIOD.items():
        newest: dict[str, Backup] = {}
        for each in regular:
            newest.setdefault(f"{each.made:{period}}", each)
        series.append(list(newest.values())[:count])
    kept = {each[0] for each in series if each}
    # Measure by the largest, since the newest is tiny just after the database has been lost.
    space = max([LEAST_SPACE, *(TIMES_THE_LARGEST * each.size for each in backups)])
    ranked = [(rank, backup) for each in series for rank, backup in enumerate(each)]
    for _, backup in sorted(ranked, key=lambda pair: pair[0]):
        if sum(each.size for each in kept | {backup}) <= space:
            kept.add(backup)
    return kept


def thin(folder: Path) -> None:
    backups = backups_in(folder)
    for backup in set(backups) - worth_keeping(backups):
        backup.path.unlink(missing_ok=True)
