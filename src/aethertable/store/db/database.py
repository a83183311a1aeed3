"""Connections to SQLite or PostgreSQL, with each failure turned into a one-sentence refusal."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs
import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from aethertable.refusal import Refusal

if TYPE_CHECKING:
    from aethertable.store.db.postgres import ConnectionPool

LOCK_SECONDS = 5.0
"""How long a write waits for another program to let go of a SQLite file."""
SETTLE_SECONDS = 1.0
"""How long a commit may stay in SQLite's WAL before a checkpoint copies it to the main file."""

_SQLITE_FAULTS = {
    "SQLITE_FULL": "cannot grow, because the disk is full",
    "SQLITE_READONLY": "is read-only",
    "SQLITE_CANTOPEN": "cannot be opened; check its folder and permissions",
    "SQLITE_IOERR": "met a disk error; the disk may be full",
}

# Without an explicit encoding, a SQL_ASCII database returns bytes for text.
_POSTGRES_OPTIONS = {"connect_timeout": 5, "client_encoding": "utf8"}


class DatabaseDamaged(Refusal):
    def __init__(self, path: Path, name: str) -> None:
        remedy = "`aethertable restore BACKUP --replace` moves it aside and starts from a backup"
        super().__init__("storage", f"The database {name} is damaged, or is not one; {remedy}.")
        self.path = path


class DatabaseLocked(Refusal):
    """Another program holds the SQLite file's lock."""


class NoSharedMemory(Refusal):
    """SQLite cannot make its shared-memory file. A `Database` opened `alone` can still read."""


def data_folder() -> Path:
    return platformdirs.user_data_path("aethertable", appauthor=False)


def configured_address() -> str:
    return os.environ.get("AETHERTABLE_DATABASE") or str(data_folder() / "aethertable.sqlite")


def file_of(address: str) -> Path | None:
    """Return the SQLite file at an address, or None for the URL of another kind of database."""
    if "://" in address and not address.startswith("sqlite:///"):
        return None
    return Path(address.removeprefix("sqlite:///")).expanduser().absolute()


class Database:
    def __init__(self, address: str, alone: bool = False) -> None:
        """With `alone`, a SQLite file is locked against others, and only one thread may use it."""
        self.address, self.path = address, file_of(address)
        self.has_failed_to_write = False
        self._checkpoint_timer: threading.Timer | None = None
        self._write_lock, self._locked_until = threading.Lock(), 0.0
        self._checkpoint_lock = threading.Lock()
        self._file_checked_at = 0.0
        if address.startswith(("postgres://", "postgresql://", "postgresql+")):
            self.engine = _postgres(address)
            self.name = f"{self.engine.url.database} at {self.engine.url.host or 'its socket'}"
        elif self.path is None:
            raise Refusal("storage", "The database must be a file path or a postgresql:// URL.")
        else:
            self.name = str(self.path)
            self.engine = _sqlite(self.path, alone)
            self._inode = self.path.stat().st_ino

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """Yield a connection on which each statement sees the latest commit."""
        with self._errors_as_refusals(), self.engine.connect() as connection:
            yield connection

    def fetch(self, query: sa.Executable) -> "sa.Result[*tuple[Any, ...]]":
        """Run one query, and return its rows once the connection has been given back."""
        with self.reading() as connection:
            return connection.execute(query).freeze()()

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """Yield a connection in a transaction, which is durable when the block ends."""
        with self._exclusive_write(), self.reading() as connection:
            # Python's sqlite3 would leave schema changes outside the transaction.
            if self.path:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def write(self, sql: str, values: Mapping[str, object]) -> int:
        """Commit one statement through the driver, bypassing SQLAlchemy. Return its row count."""
        with self._exclusive_write(), self._errors_as_refusals(unless_checked_within=0.25):
            if self.path:
                return self._own.execute(sql, values).rowcount
            return self._pool.write(sql, values)

    def version(self) -> int:
        """Return a SQLite number that changes with every commit, except those of `write`."""
        with self._write_lock, self._errors_as_refusals():
            return int(self._own.execute("PRAGMA data_version").fetchone()[0])

    @cached_property
    def _own(self) -> sqlite3.Connection:
        """A SQLite connection outside the pool. Hold `_write_lock` to use it."""
        assert self.path
        return _connect(self.path)

    @cached_property
    def _pool(self) -> "ConnectionPool":
        from aethertable.store.db.postgres import ConnectionPool

        return ConnectionPool(self.connection_options())

    @contextmanager
    def _exclusive_write(self) -> Iterator[None]:
        """Queue this process's writers on a lock, since SQLite waits by sleeping and retrying."""
        if not self.path:
            with self._noting_failure():
                yield
            return
        with self._write_lock, self._noting_failure():
            # Just after one writer has timed out, the next fails at once if the file is locked.
            if time.monotonic() < self._locked_until:
                with self._errors_as_refusals(), closing(_connect(self.path, wait=0)) as probe:
                    probe.execute("BEGIN IMMEDIATE")
            try:
                yield
            except DatabaseLocked:
                self._locked_until = time.monotonic() + LOCK_SECONDS / 5
                raise
            self._schedule_checkpoint()

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if refusal.code == "storage" and not isinstance(refusal, DatabaseLocked):
                self.has_failed_to_write = True
            raise

    def _schedule_checkpoint(self) -> None:
        """Call this with `_write_lock` held."""
        if self._checkpoint_timer is None:
            self._checkpoint_timer = threading.Timer(SETTLE_SECONDS, self._checkpoint_or_retry)
            self._checkpoint_timer.daemon = True
            self._checkpoint_timer.start()

    def _checkpoint_or_retry(self) -> None:
        with self._checkpoint_lock:
            with self._write_lock:
                is_due, self._checkpoint_timer = self._checkpoint_timer is not None, None
            if is_due and not self._checkpoint():
                with self._write_lock:
                    self._schedule_checkpoint()

    def _checkpoint(self) -> bool:
        """Copy the WAL into the file, blocking no writer. Return False if a reader blocks it."""
        # On a full disk the commits are still safe in the WAL, and the next one tries again.
        with suppress(Refusal), self.reading() as connection:
            busy, frames, moved = connection.exec_driver_sql("PRAGMA wal_checkpoint").one()
            return not busy and frames == moved
        return True

    @contextmanager
    def _errors_as_refusals(self, unless_checked_within: float = 0) -> Iterator[None]:
        try:
            if time.monotonic() - self._file_checked_at >= unless_checked_within:
                self._check_file()
                self._file_checked_at = time.monotonic()
            yield
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise self.refusal_for(error.orig) from error
        except self.engine.dialect.loaded_dbapi.Error as error:
            raise self.refusal_for(error) from error
        except sa.exc.TimeoutError as error:
            raise Refusal("storage", "The database is too busy; try again.") from error

    @contextmanager
    def snapshot(self) -> Iterator[sa.Connection]:
        """Yield a connection that sees one moment, while others go on writing."""
        with self.reading() as connection:
            connection.exec_driver_sql(
                "BEGIN" if self.path else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection

    def connection_options(self) -> dict[str, Any]:
        """Return the arguments for connecting with psycopg directly."""
        _, options = self.engine.dialect.create_connect_args(self.engine.url)
        return {**options, **_POSTGRES_OPTIONS}

    def close(self) -> None:
        with self._checkpoint_lock:
            with self._write_lock:
                due, self._checkpoint_timer = self._checkpoint_timer, None
            if due:
                due.cancel()
                # SQLite would do this itself only if no other process had the file open.
                deadline = time.monotonic() + LOCK_SECONDS
                while not self._checkpoint() and time.monotonic() < deadline:
                    time.sleep(0.05)
        self.engine.dispose()
        with self._write_lock:
            for name in ("_own", "_pool"):
                if own := vars(self).pop(name, None):
                    own.close()

    def _check_file(self) -> None:
        # An open file can be deleted and still take writes, which would then be lost.
        with suppress(OSError):
            if not self.path or self.path.stat().st_ino == self._inode:
                return
        raise Refusal("storage", f"The database {self.name} was moved or deleted while in use.")

    def refusal_for(self, error: BaseException | None) -> Refusal:
        """Turn a driver's error into a one-sentence refusal."""
        subject, name = f"The database {self.name}", getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_IOERR_SHM"):
            return NoSharedMemory("storage", f"{subject} cannot be opened; the disk may be full.")
        code = "_".join(name.split("_")[:2])
        if self.path and code in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            return DatabaseDamaged(self.path, self.name)
        if code == "SQLITE_BUSY":
            return DatabaseLocked("storage", f"{subject} is locked by another program.")
        detail = str(error).strip().partition("\n")[0].rpartition("failed: ")[2].rstrip(".")
        fault = _SQLITE_FAULTS.get(code) or f"cannot be used ({' '.join(detail.split())})"
        return Refusal("storage", f"{subject} {fault}.")


def _sqlite(path: Path, alone: bool) -> sa.Engine:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.is_file():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise Refusal("storage", f"The database {path} cannot be made: {error.strerror}.") from None
    url = sa.URL.create("sqlite", database=str(path))
    return sa.create_engine(
        url, creator=lambda: _connect(path, alone=alone), pool_size=10, max_overflow=60
    )


def _connect(path: Path, wait: float | None = None, alone: bool = False) -> sqlite3.Connection:
    seconds = LOCK_SECONDS if wait is None else wait
    connection = sqlite3.connect(
        path, timeout=seconds, isolation_level=None, check_same_thread=False
    )
    try:
        if alone:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
        connection.execute("PRAGMA synchronous=FULL")
        # On macOS a plain sync can leave a commit in the drive's cache.
        connection.execute("PRAGMA fullfsync=ON")
        connection.execute("PRAGMA foreign_keys=ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def postgres_url(address: str) -> sa.URL:
    try:
        return sa.make_url(address).set(drivername="postgresql+psycopg")
    except (ArgumentError, ValueError):
        raise Refusal("storage", "The PostgreSQL URL cannot be read.") from None


def _postgres(address: str) -> sa.Engine:
    try:
        url = postgres_url(address)
        return sa.create_engine(url, pool_pre_ping=True, connect_args=_POSTGRES_OPTIONS)
    except ImportError:
        remedy = "install aethertable[postgres]"
        raise Refusal("storage", f"PostgreSQL needs the extra: {remedy}.") from None
    except (ArgumentError, ValueError):
        raise Refusal("storage", "The PostgreSQL URL cannot be read.") from None
