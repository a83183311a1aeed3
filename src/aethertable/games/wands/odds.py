"""The odds lab's queries. They run the same rules as play does."""

from typing import Annotated, Any, Literal

from aethertable.dice.odds import Odds, chain, odds_of
from aethertable.dice.sources import Dice
from aethertable.engine.model.options import Display, OptionSpec
from aethertable.engine.rules.queries import Query
from aethertable.games.wands import characters
from aethertable.games.wands.characters import WandsSettings
from aethertable.games.wands.downtime import indulge
from aethertable.games.wands.heists import ACTIONS_PER_HEIST
from aethertable.games.wands.rolls import OUTCOMES, roll_outcome
from aethertable.games.wands.stress_and_heat import StressAndHeat
from aethertable.text.phrases import titled

HABITS = {
    "careful": "lays low at 5 Heat or more, and otherwise indulges while at 6 Stress or more",
    "indulge": "indulges twice",
    "lay-low": "lays low",
    "work": "spends it on Intel, Gear and projects",
}


class RollOdds(Query, tag="roll"):
    """The outcome of one roll."""

    pool: Annotated[int, OptionSpec("Dice, after any push or help", least=-20, most=60)] = 0

    readings = {"outcome": OUTCOMES}
    examples = {"Every pool": "pool=0..6"}

    def figures(self, settings: WandsSettings) -> dict[str, Odds[Any]]:
        return {"outcome": odds_of(roll_outcome, self.pool)}


class CareerOdds(Query, tag="career"):
    """Whether a character's story ends within so many heists of a campaign."""

    heists: Annotated[int, OptionSpec("How long the career is", least=1, most=40)] = 10
    habit: Annotated[
        Literal["careful", "indulge", "lay-low", "work"],
        OptionSpec("In downtime"),
        Display(hints=HABITS),
    ] = "careful"
    rolls: Annotated[int, OptionSpec("Rolls in each heist", most=12)] = 6
    pool: Annotated[int, OptionSpec("Dice in each roll", most=10)] = 2
    marks: Annotated[int, OptionSpec("Other Stress in each heist, net of healing", most=20)] = 4
    stress: Annotated[int, OptionSpec("At the start", most=characters.MOST_STRESS - 1)] = 0
    heat: Annotated[int, OptionSpec("At the start", most=characters.MOST_HEAT - 1)] = 0

    readings = {
        "story": {
            "heat": ("Ends at 10 Heat", "bad"),
            "stress": ("Ends at 50 Stress", "poor"),
            "goes-on": ("Goes on", "good"),
        }
    }
    examples = {"How long each habit lasts": "heists=5,10,15,20&habit=all"}
    usual_settings = {"mode": "campaign"}

    def assumptions(self, settings: WandsSettings) -> list[str]:
        if settings.mode == "one-shot":
            return ["In a one-shot, Stress clears at 5 and there is no Heat, so no story ends."]
        return [
            f"A heist has {self.rolls} rolls of {self.pool} dice, and {self.marks} more Stress.",
            "Every failure's Consequence is Stress.",
            f"{titled(self.habit)}: in each downtime the character {HABITS[self.habit]}.",
            f"Repercussions fire as in a campaign, {settings.repercussions}.",
        ]

    def figures(self, settings: WandsSettings) -> dict[str, Odds[Any]]:
        def mark(_: Dice, totals: StressAndHeat) -> StressAndHeat:
            if totals.endings():
                return totals
            marked = totals.mark_stress(settings)[0]
            # Only "first-time" reads `fired`. Clearing it leaves fewer states to explore.
            return marked if settings.repercussions == "first-time" else marked._replace(fired=())

        def roll(dice: Dice, totals: StressAndHeat) -> StressAndHeat:
            failed = roll_outcome(dice, self.pool).startswith("fail")
            return mark(dice, totals) if failed else totals

        start = StressAndHeat(self.stress, self.heat, characters.breaking_points(self.stress))
        downtime = [self._downtime] if settings.mode == "campaign" else []
        heist = [*[roll] * self.rolls, *[mark] * self.marks, *downtime]
        return {"story": chain(Odds({start: 1}, 1), heist * self.heists).map(_story_ending)}

    def _downtime(self, dice: Dice, totals: StressAndHeat) -> StressAndHeat:
        careful = self.habit == "careful"
        if totals.endings() or self.habit == "work":
            return totals
        if self.habit == "lay-low" or (careful and totals.heat >= 5):
            return totals.add_heat(-1)
        for _ in range(ACTIONS_PER_HEIST):
            if not totals.endings() and (totals.stress >= 6 or not careful):
                totals = indulge(dice, totals)
        return totals


def _story_ending(totals: StressAndHeat) -> str:
    if totals.heat >= characters.MOST_HEAT:
        return "heat"
    return "stress" if totals.endings() else "goes-on"
