"""The price of a cast, what makes it dangerous, and the tests that follow."""

from collections.abc import Callable
from typing import NamedTuple

from aethertable.games.seacat.heroes.d20_tests import NEEDS, Terms, Test, needed_to_beat
from aethertable.games.seacat.records.heroes import SeacatSettings
from aethertable.games.seacat.records.spells import StudyState


class Attempt(NamedTuple):
    """The facts about one cast that decide its price and its danger."""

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
    def doublings(self) -> list[str]:
        reasons = {"no skill": not self.skilled, "imbued focus": self.imbued_focus}
        return [reason for reason, holds in reasons.items() if holds]

    @property
    def price(self) -> int:
        multiple: int = 2 ** len(self.doublings)
        return self.magic_cost * self.power * multiple

    @property
    def price_working(self) -> str:
        doubled = "".join(f" × 2 for {why}" for why in self.doublings)
        return f"magic cost {self.magic_cost} × power {self.power}{doubled} = {self.price}"

    @property
    def edges(self) -> Terms:
        """The sources of [+] and [-] that apply to every test of the cast."""
        return self.typed_edges if self.skilled else (("no skill", -1), *self.typed_edges)

    def dangers(self) -> list[str]:
        reasons = {
            "no skill for it": not self.skilled,
            f"level {self.level} is below power {self.power}": self.level < self.power,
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
        return Test("First cast", NEEDS["moderate"], self.thought_bonuses, self.edges)

    def corruption(
        self, settings: SeacatSettings, just_misunderstood: bool = False, price: int | None = None
    ) -> Test:
        edges = (
            *self.edges,
            ("level above power", int(self.level > self.power)),
            ("misreading a dangerous spell", -1 if just_misunderstood and self.tagged else 0),
        )
        needs = needed_to_beat(self.price if price is None else price, settings)
        return Test("Corruption", needs, self.corruption_bonuses, edges)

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
