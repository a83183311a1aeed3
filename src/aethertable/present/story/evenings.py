"""Where one evening of play ends and the next begins."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from aethertable.engine.model.entries import Entry
from aethertable.engine.table.seen import SeenEntry

GAP_SECONDS = 6 * 3_600
"""A table that has been still for this long has gone home."""


def seconds_of(entry: Entry) -> int:
    return int(datetime.fromisoformat(entry.at).timestamp())


def date_of(entry: Entry) -> str:
    """By this machine's clock."""
    day = datetime.fromisoformat(entry.at).astimezone()
    return f"{day:%A} {day.day} {day:%B %Y}"


def by_evening(entries: Iterable[SeenEntry]) -> Iterator[list[SeenEntry]]:
    """They can be given in either order, and keep it."""
    evening: list[SeenEntry] = []
    last = 0
    for each in entries:
        seconds = seconds_of(each.entry)
        if evening and abs(seconds - last) >= GAP_SECONDS:
            yield evening
            evening = []
        evening.append(each)
        last = seconds
    if evening:
        yield evening
