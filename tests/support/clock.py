from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from unittest.mock import patch


@contextmanager
def days_ago(days):
    """Backdate the moves that are made, and the tables that are deleted, in this process."""
    then = (datetime.now(UTC) - timedelta(days=days)).isoformat(timespec="seconds")
    with (
        patch("aethertable.engine.play.decide.now", lambda: then),
        patch("aethertable.store.tables.logs.now", lambda: then),
        patch("aethertable.store.tables.deletion.now", lambda: then),
    ):
        yield
