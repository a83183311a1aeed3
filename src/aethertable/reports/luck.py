"""Statistics of a table's dice, compared with what chance predicts."""

from collections import Counter, defaultdict
from math import sqrt
from typing import NamedTuple

from aethertable.dice.sources import die_name
from aethertable.engine.model.records import Seat
from aethertable.engine.table.seen import SeenTable

_MOST_BANDS = 20


class Luck(NamedTuple):
    """The faces that one kind of die has shown. Undone rolls count, because the dice still fell."""

    sides: int
    first: int
    counts: Counter[int]
    typed: int
    by_player: list[tuple[str, list[int]]]

    @property
    def die(self) -> str:
        return die_name(self.sides, self.first)

    @property
    def rolled(self) -> int:
        return self.counts.total()

    @property
    def mean(self) -> float:
        return sum(face * times for face, times in self.counts.items()) / self.rolled

    @property
    def expected_mean(self) -> float:
        return self.first + (self.sides - 1) / 2

    def bands(self) -> list[tuple[str, int, float]]:
        """List each face, or run of faces on a large die, with its count and expected count."""
        faces, width = range(self.first, self.first + self.sides), -(-self.sides // _MOST_BANDS)
        runs = (faces[start : start + width] for start in range(0, self.sides, width))
        return [
            (
                f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]),
                sum(self.counts[face] for face in run),
                self.rolled * len(run) / self.sides,
            )
            for run in runs
        ]

    @property
    def verdict(self) -> str:
        """A sentence that says whether the mean is within 1.96 standard errors of a fair die's."""
        if self.rolled < 10 or self.sides == 1:
            return "Too few to say anything."
        errors = (self.mean - self.expected_mean) / sqrt((self.sides**2 - 1) / 12 / self.rolled)
        if abs(errors) < 1.96:
            return "The average is within what fair dice do 19 times in 20."
        side = "high" if errors > 0 else "low"
        return f"These have run {side}: fair dice stray this far less than 1 time in 20."


def luck(table: SeenTable) -> list[Luck]:
    faces_by_die = defaultdict[tuple[int, int], dict[str, list[int]]](dict)
    typed = Counter[tuple[int, int]]()
    for seen in table.entries():
        entry = seen.entry
        for roll in entry.rolls:
            if roll.faces:
                die = roll.sides, roll.first
                faces_by_die[die].setdefault(entry.seat or "", []).extend(roll.faces)
                if roll.typed:
                    typed[die] += len(roll.faces)
    found = []
    for die, by_seat in sorted(faces_by_die.items()):
        counts = Counter(face for faces in by_seat.values() for face in faces)
        players = [(table.state.get(Seat, seat).name, faces) for seat, faces in by_seat.items()]
        found.append(Luck(*die, counts, typed[die], players))
    return found
