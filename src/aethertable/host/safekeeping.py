"""Backing up by itself, for as long as a server or the bot runs."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aethertable.refusal import Refusal
from aethertable.store import backups
from aethertable.store.database import Database
from aethertable.words import listed

SECONDS_BETWEEN = 15 * 60


class _Keeper:
    def __init__(self, database: Database, warn: Callable[[str], None]) -> None:
        self._database, self._warn = database, warn
        self._has_failed = False

    def back_up(self) -> None:
        """No failure stops play, or the next attempt."""
        try:
            path = backups.back_up(self._database)
            damaged = backups.damaged_logs(path) if path else []
        except Exception as error:
            self._has_failed = True
            cause = error.message if isinstance(error, Refusal) else f"It met {error!r}."
            self._warn(f"The automatic backup failed. {cause}")
            return
        if self._has_failed:
            self._has_failed = False
            self._warn("Automatic backups are working again.")
        if damaged:
            self._warn(
                f"The log of {listed(damaged)} is damaged, and so is its copy in the latest backup;"
                " restore it from an earlier one."
            )

    def run(self, stopping: threading.Event) -> None:
        while not stopping.wait(SECONDS_BETWEEN):
            self.back_up()


@contextmanager
def backing_up(database: Database, warn: Callable[[str], None]) -> Iterator[None]:
    """Back up whatever has changed: now, every so often in a thread, and when the block ends."""
    keeper, stopping = _Keeper(database, warn), threading.Event()
    keeper.back_up()
    thread = threading.Thread(target=keeper.run, args=(stopping,), name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        keeper.back_up()
