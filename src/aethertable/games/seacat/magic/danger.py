"""The price of a cast, what makes it dangerous, and the tests that follow."""

from collections.abc import Callable
from math import prod
from typing import NamedTuple

from aethertable.dice.sources import Dice
from aethertable.engine.model.previews import OutcomeLabels
from aethertable.games.seacat.heroes.d20_tests import FAILURES, Terms, Test, needed_to_beat
from aethertable.games.seacat.records.heroes import SeacatSettings
from aethertable.games.seacat.records.spells import StudyState
from aethertable.rulesets.cores.play import band_labels
from aethertable.rulesets.model import Rules


class Attempt(NamedTuple):
    """The facts about one cast that decide its price and its danger."""

    rules: Rules
    power: int
    magic_cost: int
    level: int
    skilled: bool = True
    tagged: bool = False
    """Whether the spell is tagged dangerous."""
    study: StudyState = "understood"
    imbued_focus: bool = False
    waived: bool = False
    corruption_bonuses: Terms = ()
    thought_bonuses: Terms = ()
    typed_edges: Terms = ()

    @property
    def multipliers(self) -> dict[str, int]:
        reasons = (
            ("no skill", not self.skilled, "Unskilled multiplier"),
            ("imbued focus", self.imbued_focus, "Imbue multiplier"),
        )
        return {reason: self.rules.number(name) for reason, holds, name in reasons if holds}

    @property
    def price(self) -> int:
        return max(self.magic_cost, 0) * self.power * prod(self.multipliers.values())

    @property
    def price_working(self) -> str:
        cost = f"{self.rules.name_of('magic-cost').lower()} {self.magic_cost}"
        raised = "".join(f" × {times} for {why}" for why, times in self.multipliers.items())
        return f"{cost} × power {self.power}{raised} = {self.price}"

    @property
    def edges(self) -> Terms:
        """The sources of [+] and [-] that apply to every test of the cast."""
        return self.typed_edges if self.skilled else (("no skill", -1), *self.typed_edges)

    def dangers(self) -> list[str]:
        level = self.rules.name_of("level").lower()
        reasons = {
            "no skill for it": not self.skilled,
            f"{level} {self.level} is below power {self.power}": self.level < self.power,
            "it is tagged dangerous": self.tagged,
            "it is unstudied": self.study == "unstudied",
            "it is misunderstood": self.study == "misunderstood",
            "it is an imbued focus spell": self.imbued_focus and not self.waived,
        }
        return [reason for reason, holds in reasons.items() if holds]

    def can_corrupt(self) -> bool:
        """Whether the cast is dangerous, or is a first cast that could become so."""
        return bool(self.dangers()) or self.study == "studied"

    def first_cast(self) -> Test:
        return Test(
            self.rules,
            "First cast",
            self.rules.number("Moderate"),
            self.thought_bonuses,
            self.edges,
        )

    def corruption(
        self, settings: SeacatSettings, just_misunderstood: bool = False, price: int | None = None
    ) -> Test:
        edges = (
            *self.edges,
            ("level above power", int(self.level > self.power)),
            ("misreading a dangerous spell", -1 if just_misunderstood and self.tagged else 0),
        )
        needs = needed_to_beat(self.price if price is None else price, settings)
        return Test(self.rules, "Corruption", needs, self.corruption_bonuses, edges)

    def make_tests(
        self, passes: Callable[[Test], bool], settings: SeacatSettings
    ) -> tuple[StudyState, bool]:
        """Make the cast's tests. Returns the new state of study, and whether the hero is safe."""
        study, misread = self.study, False
        if study == "studied":
            misread = not passes(self.first_cast())
            study = "misunderstood" if misread else "understood"
        if not self._replace(study=study).dangers():
            return study, True
        return study, passes(self.corruption(settings, misread))

    def fate(self, dice: Dice, settings: SeacatSettings) -> str:
        """Roll the cast's tests, and return a key of `fate_labels`."""

        def passes(test: Test) -> bool:
            return test.rolled_band(dice, settings).result not in FAILURES

        return "unharmed" if self.make_tests(passes, settings)[1] else "corrupted"


def fate_labels(rules: Rules) -> OutcomeLabels:
    usual: OutcomeLabels = {"corrupted": ("Corrupted", "bad"), "unharmed": ("Unharmed", "good")}
    return {key: band_labels(rules, "Corruption").get(key, usual[key]) for key in usual}
