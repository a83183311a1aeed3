"""The odds lab's queries. They run the same rules as play does."""

from functools import partial
from typing import Annotated, Any

from aethertable.dice.odds import Odds, odds_of, walk
from aethertable.engine.model.options import OptionSpec
from aethertable.engine.rules.queries import Query
from aethertable.games.jacks import targets
from aethertable.games.jacks.characters import JacksSettings
from aethertable.games.jacks.dream import BALANCE, MOST_CHAOS, Chaos
from aethertable.games.jacks.rolls import AbilityLevel, Specialised, Steps
from aethertable.games.jacks.wake_checks import WAKE_OUTCOMES, wake_check, wake_terms


class RollOdds(Query, tag="roll"):
    """The outcome of a decisive roll."""

    difficulty: Annotated[targets.Difficulty, OptionSpec("It sets the target")] = "normal"
    aether: Annotated[int, OptionSpec("The Jack's, now", label="Æther", least=-10, most=10)] = 0
    mark: Annotated[int, OptionSpec("The Mark's Æther", least=-3, most=3)] = 0
    steps: Steps = 0

    readings = {"outcome": targets.OUTCOMES}

    def challenge(self) -> targets.Challenge:
        return targets.decisive_challenge(self.difficulty, ("", self.aether), self.mark, self.steps)

    def figures(self, settings: JacksSettings) -> dict[str, Odds[Any]]:
        return {"outcome": odds_of(targets.decisive_roll, self.challenge().target(settings))}


class WeaveOdds(RollOdds, tag="weave"):
    """The outcome of Dream Weaving."""

    ability_level: AbilityLevel = None
    chaos: Chaos = BALANCE
    specialised: Specialised = False

    examples = {"Weaving by difficulty and chaos": "difficulty=all&chaos=0,5,10,15,20"}

    def challenge(self) -> targets.Challenge:
        plain = super().challenge()
        return targets.weave_challenge(plain, self.ability_level, self.specialised, self.chaos)


class DriftOdds(Query, tag="drift"):
    """Where the Chaos Scale stands after so many decisive rolls."""

    rolls: Annotated[int, OptionSpec("Decisive rolls, one after another", most=1_000)] = 10
    chaos: Annotated[int, OptionSpec("At the start", most=20)] = BALANCE

    examples = {"Chaos over time": "rolls=5,20,50"}

    def assumptions(self, settings: JacksSettings) -> list[str]:
        return [f"Chaos starts at {self.chaos}, and only 1s and 20s move it, between 0 and 20."]

    def figures(self, settings: JacksSettings) -> dict[str, Odds[Any]]:
        results = odds_of(targets.decisive_roll, targets.LOWEST_TARGET)
        onward = {at: results.map(partial(targets.chaos_after, at)) for at in range(MOST_CHAOS + 1)}
        return {"chaos": walk(self.chaos, onward, self.rolls)}


class WakeOdds(Query, tag="wake-check"):
    """Whether a Jack stays in the dream."""

    chaos: Chaos = BALANCE
    permanent: Annotated[int, OptionSpec("Permanent conditions", most=20)] = 0
    lucidity: Annotated[int, OptionSpec("Before any conditions", least=-3, most=3)] = 0
    memento: Annotated[
        int, OptionSpec("What it adds to the number to beat", least=-20, most=20)
    ] = 0
    halves: Annotated[bool, OptionSpec("The Memento halves the distance of chaos")] = False

    readings = {"outcome": WAKE_OUTCOMES}

    def figures(self, settings: JacksSettings) -> dict[str, Odds[Any]]:
        terms = wake_terms(self.chaos, self.permanent, self.lucidity, self.memento, self.halves)
        return {"outcome": odds_of(wake_check, terms)}
