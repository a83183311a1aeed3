"""The arithmetic of Stress and Heat, which play and the odds share."""

from typing import NamedTuple

from aethertable.features.common.counters import bounded
from aethertable.games.wands import characters
from aethertable.games.wands.characters import Criminal, WandsSettings


class StressAndHeat(NamedTuple):
    """A criminal's Stress and Heat, and the multiples of 5 that have brought a repercussion."""

    stress: int
    heat: int
    fired: tuple[int, ...] = ()

    @classmethod
    def of(cls, criminal: Criminal) -> "StressAndHeat":
        return cls(criminal.stress, criminal.heat, criminal.fired)

    def mark_stress(self, settings: WandsSettings) -> tuple["StressAndHeat", bool]:
        """Return the totals after one more Stress, and whether that brings a repercussion."""
        stress = self.stress + 1
        if settings.mode == "one-shot":
            fires = stress >= characters.BREAKING_POINT
            return self._replace(stress=0 if fires else stress), fires
        if stress > characters.MOST_STRESS:
            return self, False
        spent = settings.repercussions == "first-time" and stress in self.fired
        if stress % characters.BREAKING_POINT or spent:
            return self._replace(stress=stress), False
        fired = tuple(sorted({*self.fired, stress}))
        return self.add_heat(1)._replace(stress=stress, fired=fired), True

    def add_heat(self, amount: int) -> "StressAndHeat":
        return self._replace(heat=bounded(Criminal, "heat", self.heat + amount))

    def endings(self) -> list[str]:
        weary = ["retire"] if self.stress >= characters.MOST_STRESS else []
        return weary + (["skip-town", "justice"] if self.heat >= characters.MOST_HEAT else [])
