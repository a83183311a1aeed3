"""The odds lab's queries. They run the same rules as play does."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from aethertable.dice.odds import Odds, walk
from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.previews import OutcomeLabels
from aethertable.features.common.counters import bounded
from aethertable.games.jacks import targets
from aethertable.games.jacks.characters import JacksSettings
from aethertable.games.jacks.dream import MOST_CHAOS, STARTING_CHAOS, USUAL_CHAOS, Chaos, Dream
from aethertable.games.jacks.rolls import AbilityLevel, Specialised, Steps
from aethertable.games.jacks.wake_checks import wake_terms, wake_throw
from aethertable.refusal import Refusal
from aethertable.rulesets.core_classes import RuledQuery
from aethertable.rulesets.cores.play import band_labels
from aethertable.rulesets.model import OutcomeRule


class RollOdds(RuledQuery, tag="roll"):
    """The outcome of a decisive roll."""

    difficulty: Annotated[targets.Difficulty, OptionSpec("It sets the target")] = "normal"
    aether: Annotated[int, OptionSpec("The Jack's, now", label="Æther", least=-10, most=10)] = 0
    mark: Annotated[int, OptionSpec("The Mark's Æther", least=-3, most=3)] = 0
    steps: Steps = 0

    @classmethod
    def readings_by_rules(cls) -> Mapping[str, OutcomeLabels]:
        return {"outcome": band_labels(cls.rules, targets.DECISIVE)}

    def challenge(self, settings: JacksSettings) -> targets.Challenge:
        plain = targets.Challenge(self.rules, settings, self.difficulty)
        return plain.adjusted("", self.aether, self.mark, self.steps)

    def figures(self, settings: JacksSettings) -> dict[str, Odds[Any]]:
        return {"outcome": self.challenge(settings).throw.odds()}


class WeaveOdds(RollOdds, tag="weave"):
    """The outcome of Dream Weaving."""

    ability_level: AbilityLevel = None
    chaos: Chaos = USUAL_CHAOS
    specialised: Specialised = False

    examples = {"Weaving by difficulty and chaos": "difficulty=all&chaos=0,5,10,15,20"}

    def challenge(self, settings: JacksSettings) -> targets.Challenge:
        return super().challenge(settings).woven(self.ability_level, self.specialised, self.chaos)


def _chaos_after(chaos: int, band: OutcomeRule) -> int:
    for each in (e for e in band.then if e.to and e.to.key == "chaos"):
        if each.when is not None or each.everyone or not isinstance(each.amount, int):
            raise Refusal("invalid", "These odds need bands that move chaos by plain numbers.")
        chaos = bounded(Dream, "chaos", each.amount + (chaos if each.verb == "add" else 0))
    return chaos


class DriftOdds(RuledQuery, tag="drift"):
    """Where the Chaos Scale stands after so many decisive rolls."""

    rolls: Annotated[int, OptionSpec("Decisive rolls, one after another", most=1_000)] = 10
    chaos: Annotated[int, OptionSpec("At the start", most=20, starts_at=STARTING_CHAOS)] = (
        USUAL_CHAOS
    )

    examples = {"Chaos over time": "rolls=5,20,50"}

    def assumptions(self, settings: JacksSettings) -> list[str]:
        return [f"Chaos starts at {self.chaos}, and only normal rolls move it, between 0 and 20."]

    def figures(self, settings: JacksSettings) -> dict[str, Odds[Any]]:
        throw = targets.Challenge(self.rules, settings, "normal").throw
        bands = throw.faces().map(targets.by_face(throw).__getitem__)
        onward = {at: bands.map(partial(_chaos_after, at)) for at in range(MOST_CHAOS + 1)}
        return {"chaos": walk(self.chaos, onward, self.rolls)}


class WakeOdds(RuledQuery, tag="wake-check"):
    """Whether a Jack stays in the dream."""

    chaos: Chaos = USUAL_CHAOS
    permanent: Annotated[int, OptionSpec("Permanent conditions", most=20)] = 0
    lucidity: Annotated[int, OptionSpec("Before any conditions", least=-3, most=3)] = 0
    memento: Annotated[
        int, OptionSpec("What it adds to the number to beat", least=-20, most=20)
    ] = 0
    halves: Annotated[bool, OptionSpec("The Memento halves the distance of chaos")] = False

    @classmethod
    def readings_by_rules(cls) -> Mapping[str, OutcomeLabels]:
        return {"outcome": band_labels(cls.rules, targets.WAKE_CHECK)}

    def figures(self, settings: JacksSettings) -> dict[str, Odds[Any]]:
        given = self.chaos, self.permanent, self.lucidity, self.memento, self.halves
        return {"outcome": wake_throw(self.rules, wake_terms(self.rules, *given)).odds()}
