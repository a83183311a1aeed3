"""Reaching SQLite or PostgreSQL, and saying in one sentence when that fails."""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from aethertable.refusal import Refusal

_SQLITE_FAULTS = {
    "SQLITE_FULL": "cannot grow, because the disk is full",
    "SQLITE_BUSY": "is locked by another program",
    "SQLITE_READONLY": "is read-only",
    "SQLITE_CANTOPEN": "cannot be opened; check its folder and permissions",
    "SQLITE_IOERR": "met a disk error; the disk may be full",
}


# Said outright, since otherwise a SQL_ASCII database gives bytes for text.
_POSTGRES_OPTIONS = {"connect_timeout": 5, "client_encoding": "utf8"}


class Damaged(Refusal):
    def __init__(self, path: Path, name: str) -> None:
        remedy = "`aethertable restore BACKUP --replace` moves it aside and starts from a backup"
        super().__init__("storage", f"The database {name} is damaged, or is not one; {remedy}.")
        self.path = path


def data_folder() -> Path:
    return platformdirs.user_data_path("aethertable", appauthor=False)


def configured_address() -> str:
    return os.environ.get("AETHERTABLE_DATABASE") or str(data_folder() / "aethertable.sqlite")


class Database:
    def __init__(self, address: str) -> None:
        self.path: Path | None = None
        self._writer: AbstractContextManager[Any] = nullcontext()
        if address.startswith(("postgres://", "postgresql://", "postgresql+")):
            self.engine = _postgres(address)
            self.name = f"{self.engine.url.database} at {self.engine.url.host or 'its socket'}"
        elif "://" in address and not address.startswith("sqlite:///"):
            raise Refusal("storage", "The database must be a file path or a postgresql:// URL.")
        else:
            self.path = Path(address.removeprefix("sqlite:///")).expanduser().absolute()
            self.name = str(self.path)
            self.engine = _sqlite(self.path)
            self._file = self.path.stat().st_ino
            # SQLite's own wait is a sleep, so this process's writers queue here instead.
            self._writer = threading.Lock()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection on which each statement sees the latest commit."""
        try:
            self._check_file()
            with self.engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise self.explained(error.orig) from error
        except sa.exc.TimeoutError as error:
            raise Refusal("storage", "The database is too busy; try again.") from error

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction, durable when the block ends."""
        with self._writer, self.reading() as connection:
            # Python's sqlite3 would leave schema changes outside the transaction.
            if self.path:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def snapshot(self) -> Iterator[sa.Connection]:
        """A connection that sees one moment, while others go on writing."""
        with self.reading() as connection:
            connection.exec_driver_sql(
                "BEGIN" if self.path else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection

    def connection_options(self) -> dict[str, Any]:
        """What the PostgreSQL driver needs for a connection of its own."""
        _, options = self.engine.dialect.create_connect_args(self.engine.url)
        return {**options, **_POSTGRES_OPTIONS}

    def close(self) -> None:
        self.engine.dispose()

    def _check_file(self) -> None:
        # An open file can be deleted and still take writes, which would then be lost.
        with suppress(OSError):
            if not self.path or self.path.stat().st_ino == self._file:
                return
        raise Refusal("storage", f"The database {self.name} was moved or deleted while in use.")

    def explained(self, error: BaseException | None) -> Refusal:
        """A driver's error, in one sentence."""
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        detail = str(error).strip().partition("\n")[0].rpartition("failed: ")[2].rstrip(".")
        if self.path and code in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            return Damaged(self.path, self.name)
        fault = _SQLITE_FAULTS.get(code) or f"cannot be used ({' '.join(detail.split())})"
        return Refusal("storage", f"The database {self.name} {fault}.")


def _sqlite(path: Path) -> sa.Engine:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.is_file():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise Refusal("storage", f"The database {path} cannot be made: {error.strerror}.") from None
    url = sa.URL.create("sqlite", database=str(path))
    engine = sa.create_engine(url, connect_args={"timeout": 10}, pool_size=10, max_overflow=40)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None
        connection.execute("PRAGMA synchronous=FULL")
        # On macOS a plain sync can leave a commit in the drive's cache.
        connection.execute("PRAGMA fullfsync=ON")
        connection.execute("PRAGMA foreign_keys=ON")

    return engine


def _postgres(address: str) -> sa.Engine:
    try:
        url = sa.make_url(address).set(drivername="postgresql+psycopg")
        return sa.create_engine(url, pool_pre_ping=True, connect_args=_POSTGRES_OPTIONS)
    except ImportError:
        raise Refusal(
            "storage", "PostgreSQL needs the extra: install aethertable[postgres]."
        ) from None
    except (ArgumentError, ValueError):
        raise Refusal("storage", "The PostgreSQL URL cannot be read.") from None
