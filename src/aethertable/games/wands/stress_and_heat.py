"""The arithmetic of a campaign's Stress and Heat, which play and the odds share."""

from typing import NamedTuple

from aethertable.rulesets.model import Rules

LIMITS = ("Stress limit", "Stress to retire", "Heat to skip town")


class Limits(NamedTuple):
    breaking_point: int
    stress: int
    heat: int

    @classmethod
    def of(cls, rules: Rules) -> "Limits":
        return cls(*map(rules.number, LIMITS))

    def breaking_points(self, stress: int) -> tuple[int, ...]:
        """The multiples of the limit that a sheet with this much Stress has already reached."""
        return tuple(range(self.breaking_point, stress + 1, self.breaking_point))


class StressAndHeat(NamedTuple):
    """A criminal's Stress and Heat, and the amounts of Stress that have brought a repercussion."""

    limits: Limits
    stress: int
    heat: int
    fired: tuple[int, ...] = ()

    def mark_stress(self, once_each: bool) -> tuple["StressAndHeat", bool]:
        """Return the totals after one more Stress, and whether that brings a repercussion."""
        stress = self.stress + 1
        if stress > self.limits.stress:
            return self, False
        if stress % self.limits.breaking_point or (once_each and stress in self.fired):
            return self._replace(stress=stress), False
        fired = tuple(sorted({*self.fired, stress}))
        return self.add_heat(1)._replace(stress=stress, fired=fired), True

    def add_heat(self, amount: int) -> "StressAndHeat":
        return self._replace(heat=min(max(self.heat + amount, 0), max(self.limits.heat, self.heat)))

    def endings(self) -> list[str]:
        weary = ["retire"] if self.stress >= self.limits.stress else []
        return weary + (["skip-town", "justice"] if self.heat >= self.limits.heat else [])
