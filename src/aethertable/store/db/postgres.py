"""A small pool of psycopg connections, for the one statement that commits most moves.

SQLAlchemy's pool costs more than the statement does. psycopg_pool adds about a sixth to a commit's
processor time, and while the server is down it times out instead of reporting the cause.
"""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import psycopg

from aethertable.refusal import Refusal

MOST_CONNECTIONS = 8
_WAITING_SECONDS = 5
_TRUSTED_SECONDS = 0.25
"""A connection that has been idle for longer is tested first, as the server may have restarted."""


class ConnectionPool:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self._options = options
        self._idle: list[tuple[psycopg.Connection, float]] = []
        self._free = threading.Semaphore(MOST_CONNECTIONS)

    def write(self, sql: str, values: Mapping[str, object]) -> int:
        if not self._free.acquire(timeout=_WAITING_SECONDS):
            raise Refusal("storage", "The database is too busy; try again.")
        try:
            connection = self._take()
            try:
                count = connection.execute(sql, values).rowcount
            except BaseException:
                connection.close()
                raise
            self._idle.append((connection, time.monotonic()))
            return count
        finally:
            self._free.release()

    def _take(self) -> psycopg.Connection:
        while True:
            try:
                connection, used = self._idle.pop()
            except IndexError:
                return psycopg.connect(autocommit=True, **self._options)
            with suppress(psycopg.OperationalError):
                if time.monotonic() - used > _TRUSTED_SECONDS:
                    connection.execute("")
                return connection
            connection.close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[0].close()
