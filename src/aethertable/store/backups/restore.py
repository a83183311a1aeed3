"""Restoring tables from a backup."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from aethertable.engine.model.entries import Entry
from aethertable.engine.table.whole import WholeTable
from aethertable.features.seats.new_table import decide_lockout
from aethertable.refusal import Refusal
from aethertable.store.backups import rotation
from aethertable.store.backups.access import Access, access_at_erasure, access_in, current_access
from aethertable.store.backups.folders import backup_folders
from aethertable.store.chat import channels
from aethertable.store.db import schema
from aethertable.store.db.copies import batches, is_sound, open_copy, table_ids_in_copy, time_taken
from aethertable.store.db.database import Database, DatabaseDamaged
from aethertable.store.db.upgrade import open_database, revision_of, upgrade
from aethertable.store.files import SIDE_FILES
from aethertable.store.tables import erasures
from aethertable.store.tables.commit_extras import grant_tokens
from aethertable.store.tables.heads import TableHead, find_table
from aethertable.store.tables.logs import Logs, new_edition, rows_of


@dataclass
class RestoreReport:
    restored: list[tuple[TableHead, int]] = field(default_factory=list)
    """Each restored table, and how many of its moves were lost."""
    kept: list[str] = field(default_factory=list)
    """The names of the tables that are still in the database, and were left alone."""
    binned: list[str] = field(default_factory=list)
    """The names of the tables that were skipped, because the backup has them in its bin."""
    copy: Path | None = None
    """A backup of the database as it was, if any table was replaced."""
    aside: Path | None = None
    """Where the database file was moved, if it was damaged."""
    left_aside: list[str] = field(default_factory=list)
    """The names of the damaged file's tables that were neither salvaged nor restored."""


def restore(address: str, path: Path, replace: bool, only: str | None = None) -> RestoreReport:
    """Copy a backup's tables, or `only` one by its id or name, into the database at `address`."""
    with _open_backup(path) as backup:
        restorer = _Restorer(backup, path, address, replace, only)
        try:
            return restorer.run()
        except DatabaseDamaged as damaged:
            if not replace:
                raise
            aside = _set_aside(damaged.path)
        left = _salvage(aside, address)
        report = restorer.run(aside)
        restored = {head.id for head, _ in report.restored}
        report.left_aside = [head.name for head in left if head.id not in restored]
        return report


def _salvage(damaged: Path, address: str) -> list[TableHead]:
    """Copy each table that can still be read into a new database. Return the others."""
    left: list[TableHead] = []
    with (
        _temporary_copy(damaged) as source,
        closing(open_database(address)) as database,
        suppress(Refusal),
    ):
        upgrade(source, backup=False)
        for head in Logs(source).every_head():
            try:
                with database.writing() as target:
                    _restore_table(source, head, target, later_copies=[], may_be_newer=False)
            except Refusal:
                left.append(head)
    return left


@contextmanager
def _temporary_copy(path: Path) -> Iterator[Database]:
    with tempfile.TemporaryDirectory() as folder:
        # A live database keeps its recent moves in the WAL file.
        for suffix in ("", "-wal"):
            if (part := path.with_name(path.name + suffix)).exists():
                shutil.copyfile(part, Path(folder, f"copy{suffix}"))
        with closing(Database(str(Path(folder, "copy")))) as copied:
            copied.name = str(path)
            yield copied


@contextmanager
def _open_backup(path: Path) -> Iterator[Database]:
    """Yield a temporary copy of a backup, checked and upgraded to the current schema."""
    if not path.is_file():
        raise Refusal("not-found", f"There is no file {path}.")
    with _temporary_copy(path) as backup:
        if not _is_whole(backup):
            raise Refusal("storage", f"The backup {path} is damaged, or is not a database.")
        if revision_of(backup) is None or not table_ids_in_copy(Path(backup.address)):
            raise Refusal("bad-file", f"{path} holds no tables, so it is not a backup.")
        upgrade(backup, backup=False)
        yield backup


def _is_whole(backup: Database) -> bool:
    with suppress(DatabaseDamaged), backup.reading() as connection:
        return is_sound(connection)
    return False


def _set_aside(path: Path) -> Path:
    aside = path.with_name(f"{path.name}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.damaged")
    try:
        for suffix in ("", *SIDE_FILES):
            if (part := path.with_name(path.name + suffix)).exists():
                part.rename(aside.with_name(aside.name + suffix))
    except OSError as error:
        fault = f"{path} is damaged, and cannot be moved"
        raise Refusal("storage", f"{fault}: {error.strerror}.") from None
    return aside


class _Restorer:
    def __init__(
        self, backup: Database, path: Path, address: str, replace: bool, only: str | None
    ) -> None:
        self.backup, self.address, self.replace = backup, address, replace
        self.heads, self.is_named = Logs(backup).every_head(), only is not None
        # After the loss of a disk, the database may be at another path than its backups expect.
        folders = {each.resolve() for each in (*backup_folders(address), path.parent)}
        automatic = [each for folder in folders for each in rotation.backups_in(folder)]
        self.is_manual = all(each.path != path.resolve() for each in automatic)
        with backup.reading() as reader:
            taken = time_taken(reader)
        newest_first = sorted(automatic, reverse=True)
        self.later_backups = [each.path for each in newest_first if each.made.timestamp() > taken]
        if only is not None:
            self.heads = [find_table(only, self.heads, "table in that backup")]

    def run(self, aside: Path | None = None) -> RestoreReport:
        """`aside` is the damaged database, which may still know who has lost access."""
        tables, report = schema.tables, RestoreReport(aside=aside)
        later = [aside, *self.later_backups] if aside else self.later_backups
        with closing(open_database(self.address)) as database, database.writing() as target:
            # Locked, so that no move lands between the copy and the replacement.
            wanted = tables.select().where(tables.c.id.in_([head.id for head in self.heads]))
            here = {row.id: row for row in target.execute(wanted.with_for_update())}
            if here and self.replace:
                report.copy = rotation.back_up_before_restore(database)
            for head in self.heads:
                is_in_play = head.id in here and not here[head.id].deleted
                if head.deleted and not (self.is_named or is_in_play):
                    report.binned.append(head.name)
                elif is_in_play and not self.replace:
                    report.kept.append(head.name)
                elif head.id in here and not self.replace:
                    # Take the table from the bin instead, where it has its later moves too.
                    own = tables.update().where(tables.c.id == head.id)
                    target.execute(own.values(deleted=None, edition=new_edition()))
                    report.restored.append((head, 0))
                else:
                    in_play = head._replace(deleted=None)
                    lost = _restore_table(self.backup, in_play, target, later, self.is_manual)
                    report.restored.append((head, lost))
        return report


def _restore_table(
    backup: Database,
    head: TableHead,
    target: sa.Connection,
    later_copies: Sequence[Path],
    may_be_newer: bool,
) -> int:
    """Replace a table with the backup's. Return how many moves that loses."""
    tables = schema.tables
    with backup.reading() as reader:
        lost = _moves_lacking(reader, target, head.id)
        backed_up = access_in(reader, head.id)
        later, credentials = _later_access(head.id, time_taken(reader), target, later_copies)
        assert backed_up
        # A table that was moved to another machine and played there is newer than the copy here.
        is_newer = may_be_newer and not lost and all(each.moves < backed_up.moves for each in later)
        access = current_access(backed_up, [] if is_newer else later)
        if credentials is not None:
            access = access_at_erasure(access, credentials)
        row = {column.name: getattr(head, column.name) for column in tables.columns}
        target.execute(tables.delete().where(tables.c.id == head.id))
        target.execute(tables.insert(), row | {"invite": access.invite, "edition": new_edition()})
        for part in (schema.entries, schema.pictures, schema.buttons):
            for rows in batches(reader, part.select().where(part.c.table_id == head.id)):
                target.execute(part.insert(), [row._asdict() for row in rows])
        grant_tokens(target, head.id, access.tokens)
        for channel in access.channels:
            channels.restore(reader, target, channel._replace(seq=min(channel.seq, head.seq)))
    if removals := _removal_entries(backup, head, access):
        target.execute(schema.entries.insert(), rows_of(head.id, removals))
    return lost


def _removal_entries(backup: Database, head: TableHead, access: Access) -> list[Entry]:
    """Decide the moves that remove the removed seats again, and close ended seat requests."""
    removed = {each.id for each, is_removed in access.seats.items() if is_removed}
    # Those seats' tokens are gone in any case, so a table that cannot be opened is still safe.
    with suppress(Refusal):
        table = WholeTable(head.rules, Logs(backup).entries(head))
        return decide_lockout(table, removed, set(access.tokens.values()))
    return []


def _moves_lacking(reader: sa.Connection, target: sa.Connection, table: str) -> int:
    """Count the target's entries that are not in the backup."""
    entries = schema.entries
    log = sa.select(entries.c.entry).where(entries.c.table_id == table)
    return len(set(map(hash, target.scalars(log))) - set(map(hash, reader.scalars(log))))


def _later_access(
    table: str, since: float, target: sa.Connection, copies: Sequence[Path]
) -> tuple[list[Access], set[str] | None]:
    """Return each later copy's access, newest first, and the credentials of a later erasure."""
    found: list[Access] = []
    credentials: set[str] | None = None

    def read(connection: sa.Connection) -> None:
        nonlocal credentials
        if access := access_in(connection, table):
            found.append(access)
        elif not found and credentials is None:
            credentials = erasures.last_credentials(connection, table, since)

    read(target)
    for path in copies:
        with suppress(Refusal), open_copy(path) as copied:
            read(copied)
    return found, credentials
