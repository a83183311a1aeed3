"""Automatic backups: while a server, the bot or `play` runs, and after any revocation."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from aethertable.refusal import Refusal
from aethertable.store.backups import rotation
from aethertable.store.backups.folders import backup_folder
from aethertable.store.db.database import Database
from aethertable.text.phrases import listed

SECONDS_BETWEEN = 15 * 60
SECONDS_AFTER_REVOKING = 60
"""Until a backup records a revocation, a restore after losing the database would undo it."""


class _AutoBackup:
    def __init__(self, database: Database, warn: Callable[[str], None]) -> None:
        self._database, self._warn = database, warn
        self._has_failed = False
        self._credentials: set[str] = set()
        self._last_attempt = time.monotonic()

    def note_credentials(self) -> None:
        with suppress(Refusal):
            self._credentials = rotation.credentials(self._database)

    def back_up(self) -> None:
        """Back up, and only warn of a failure, so that play and later backups go on."""
        self._last_attempt = time.monotonic()
        try:
            credentials = rotation.credentials(self._database)
            path = rotation.back_up(self._database)
            damaged = rotation.damaged_logs(path) if path else []
        except Exception as error:
            cause = error.message if isinstance(error, Refusal) else f"It met {error!r}."
            self._has_failed = True
            self._warn(f"The automatic backup failed. {cause}")
            return
        self._credentials = credentials
        if self._has_failed:
            self._has_failed = False
            self._warn("Automatic backups are working again.")
        if damaged:
            self._warn(
                f"The log of {listed(damaged)} is damaged, and so is its copy in the latest backup;"
                " restore it from an earlier one."
            )

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(min(SECONDS_BETWEEN, SECONDS_AFTER_REVOKING)):
            if time.monotonic() - self._last_attempt >= SECONDS_BETWEEN or self.has_revoked():
                self.back_up()

    def has_revoked(self) -> bool:
        try:
            return not self._credentials <= rotation.credentials(self._database)
        except Refusal:
            return False


@contextmanager
def backing_up(database: Database, warn: Callable[[str], None]) -> Iterator[None]:
    """Back up whatever has changed: now, every so often in a thread, and when the block ends."""
    backup, stopping = _AutoBackup(database, warn), threading.Event()
    backup.back_up()
    thread = threading.Thread(target=backup.run, args=(stopping,), name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        backup.back_up()


@contextmanager
def backing_up_revocations(database: Database, warn: Callable[[str], None]) -> Iterator[None]:
    """Back up after the block if it revoked access, so that the newest backup cannot revive it."""
    backup = _AutoBackup(database, warn)
    backup.note_credentials()
    try:
        yield
    finally:
        if backup.has_revoked() and rotation.backups_in(backup_folder(database.address)):
            backup.back_up()
