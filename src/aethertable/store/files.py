"""Writing a file whole or not at all, over another only if forced, and never over a database."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from aethertable.refusal import Refusal

PARTIAL = ".*.partial"
"""The names of files that are still being written."""

_SIDE_FILE = re.compile(r"(?i)-(wal|shm|journal)$")
SIDE_FILES = ("-wal", "-shm", "-journal")
"""The suffixes of the files that SQLite keeps beside a database."""


def require_free(path: Path, database: Path | None, force: bool) -> None:
    """Refuse a path that a command may not write. `database` is the SQLite file in use, if any."""
    try:
        if _is_part_of_a_database(Path(os.path.realpath(path)), database):
            raise Refusal("bad-file", f"{path} is the database itself; choose another file.")
        if path.is_dir():
            raise Refusal("bad-file", f"{path} is a folder; give the name of a file.")
        if path.is_file() and not force:
            raise Refusal(
                "exists", f"{path} already exists; choose another or replace it.", "force"
            )
    except OSError as error:
        raise unwritable(path, error) from None


def _is_part_of_a_database(path: Path, database: Path | None) -> bool:
    main = path.with_name(_SIDE_FILE.sub("", path.name) or path.name) if path.name else path
    if database:
        database = Path(os.path.realpath(database))
        parts = [Path(f"{database}{suffix}") for suffix in ("", *SIDE_FILES)]
        if path in parts or _same(main, database) or any(_same(path, each) for each in parts):
            return True
    return _is_live_database(path) or _is_live_database(main)


def _same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _is_live_database(path: Path) -> bool:
    """Say whether a file is a SQLite database in WAL mode, which a backup never is."""
    with suppress(PermissionError):
        if path.is_file():
            with path.open("rb") as file:
                header = file.read(20)
            return header.startswith(b"SQLite format 3\0") and header.endswith(b"\2\2")
    return False


def unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal("bad-file", f"{path} cannot be written: {error.strerror}.")


@contextmanager
def new_file(path: Path, *, force: bool = False, private: bool = True) -> Iterator[Path]:
    """Yield an empty file to fill, and sync it and move it to `path` if the block succeeds.

    A `private` file can be read only by its owner.
    """
    real = Path(os.path.realpath(path))
    partial = real.with_name(f".{real.name[:40]}.{secrets.token_hex(4)}.partial")
    try:
        partial.touch(0o600 if private else 0o666, exist_ok=False)
        try:
            yield partial
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            if not force:
                # Another program may have taken the name while this was being written.
                real.touch(0o600, exist_ok=False)
            partial.replace(real)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None
