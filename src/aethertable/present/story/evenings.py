"""Where one evening of play ends and the next begins."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from aethertable.engine.model.entries import Entry
from aethertable.engine.table.seen import SeenEntry

GAP_SECONDS = 6 * 3_600
"""A pause this long between two entries ends an evening."""


def seconds_of(entry: Entry) -> int:
    return int(datetime.fromisoformat(entry.at).timestamp())


def date_of(entry: Entry) -> str:
    """The day of an entry in words, in this machine's time zone."""
    day = datetime.fromisoformat(entry.at).astimezone()
    return f"{day:%A} {day.day} {day:%B %Y}"


def by_evening(entries: Iterable[SeenEntry]) -> Iterator[list[SeenEntry]]:
    """Group entries into evenings. They may be oldest or newest first, and keep their order."""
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
