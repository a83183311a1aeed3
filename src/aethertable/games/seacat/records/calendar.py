"""The round counter and the calendar."""

from typing import Literal

from aethertable.engine.model.options import StoredCount
from aethertable.engine.model.records import Record
from aethertable.games.seacat.records.durations import MINUTES
from aethertable.text.phrases import counted, listed

Side = Literal["heroes", "foes", "both"]
WEEK = MINUTES["week"]


class Time(Record, tag="calendar"):
    round: StoredCount = 0
    """Counted across all conflicts, so that a spell can store the round in which it ends."""
    first_round: StoredCount = 0
    conflict: bool = False
    minutes: StoredCount = 0
    first: Side | None = None
    """The side that won this round's initiative."""

    @property
    def round_shown(self) -> int:
        return self.round - self.first_round + 1

    @property
    def rounds_over(self) -> int:
        """The number of finished rounds, which leaves out the one being played."""
        return self.round - 1 if self.conflict else self.round

    @property
    def date(self) -> str:
        day, minutes = divmod(self.minutes, MINUTES["day"])
        return f"Week {day // 7 + 1}, day {day % 7 + 1}, {minutes // 60:02}:{minutes % 60:02}"


def minutes_in_words(minutes: int) -> str:
    parts = []
    for unit in ("week", "day", "hour", "minute"):
        number, minutes = divmod(minutes, MINUTES[unit])
        parts += [counted(number, unit)] if number else []
    return listed(parts)
