"""The odds of a whole career, by the same arithmetic as play."""

from functools import partial
from typing import Annotated, Any, Literal

from aethertable.dice.odds import Odds, followed
from aethertable.engine.model.options import Display, OptionSpec
from aethertable.games.wands.characters import WandsSettings
from aethertable.games.wands.stress_and_heat import Limits, StressAndHeat
from aethertable.rulesets import usage
from aethertable.rulesets.core_classes import RuledQuery
from aethertable.rulesets.cores.play import odds_by_number
from aethertable.rulesets.model import Rules
from aethertable.text.phrases import titled

HABITS = {
    "careful": "lays low at 5 Heat or more, and otherwise indulges while at 6 Stress or more",
    "indulge": "indulges with every action",
    "lay-low": "lays low",
    "work": "spends it on Intel, Gear and projects",
}


class CareerOdds(RuledQuery, tag="career"):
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
    stress: Annotated[int, OptionSpec("At the start", most=49)] = 0
    heat: Annotated[int, OptionSpec("At the start", most=9)] = 0

    examples = {"How long each habit lasts": "heists=5,10,15,20&habit=all"}
    usual_settings = {"mode": "campaign"}

    @classmethod
    def readings_by_rules(cls) -> dict[str, Any]:
        limits, name = Limits.of(cls.rules), cls.rules.name_of
        story = {
            "heat": (f"Ends at {limits.heat} {name('heat')}", "bad"),
            "stress": (f"Ends at {limits.stress} {name('stress')}", "poor"),
            "goes-on": ("Goes on", "good"),
        }
        return {"story": story}

    def assumptions(self, settings: WandsSettings) -> list[str]:
        if settings.mode == "one-shot":
            return [
                "In a one-shot, Stress clears at its limit and there is no Heat, so no story ends."
            ]
        return [
            f"A heist has {self.rolls} rolls of {self.pool} dice, and {self.marks} more Stress.",
            "Every Consequence is 1 Stress, and no other rule adds any.",
            f"{titled(self.habit)}: in each downtime the character {HABITS[self.habit]}.",
            f"Repercussions fire as in a campaign, {settings.repercussions}.",
        ]

    def figures(self, settings: WandsSettings) -> dict[str, Odds[Any]]:
        if settings.mode == "one-shot":
            return {"story": Odds({"goes-on": 1}, 1)}
        outcomes = odds_by_number(self.rules, "Roll", self.pool)
        consequences = _questions_that_mark_stress(self.rules)
        fails = outcomes.map(lambda asked: not consequences.isdisjoint(asked))

        def mark(totals: StressAndHeat, is_marked: bool = True) -> StressAndHeat:
            if totals.endings() or not is_marked:
                return totals
            marked = totals.mark_stress(settings.once_each)[0]
            # Only "first-time" reads `fired`. Clearing it leaves fewer states to explore.
            return marked if settings.once_each else marked._replace(fired=())

        rolls = [lambda totals: fails.map(partial(mark, totals))] * self.rolls
        marks = [lambda totals: Odds({mark(totals): 1}, 1)] * self.marks
        limits = Limits.of(self.rules)
        start = StressAndHeat(limits, self.stress, self.heat, limits.breaking_points(self.stress))
        ends = followed(Odds({start: 1}, 1), [*rolls, *marks, self._downtime] * self.heists)
        return {"story": ends.map(_story_ending)}

    def _downtime(self, totals: StressAndHeat) -> Odds[StressAndHeat]:
        odds = Odds({totals: 1}, 1)
        if totals.endings() or self.habit == "work":
            return odds
        if self.habit == "lay-low" or (self.habit == "careful" and totals.heat >= 5):
            return Odds({totals.add_heat(-1): 1}, 1)
        return followed(odds, [self._indulge] * self.rules.number("Downtime Actions each"))

    def _indulge(self, totals: StressAndHeat) -> Odds[StressAndHeat]:
        if totals.endings() or (self.habit == "careful" and totals.stress < 6):
            return Odds({totals: 1}, 1)
        sides = self.rules.number("Sides of the Indulge die")

        def cleared(face: int) -> StressAndHeat:
            left = totals.stress - face
            return totals.add_heat(int(left < 0))._replace(stress=max(left, 0))

        return Odds(dict.fromkeys(range(1, sides + 1), 1), sides).map(cleared)


def _questions_that_mark_stress(rules: Rules) -> set[str]:
    """Find the Consequence by what it does, since a file may call it anything."""
    stress = rules.roles["stress"].key
    return {
        key
        for key, question in rules.questions.items()
        for effect in usage.effects_of(question)
        if effect.verb == "add" and effect.to and effect.to.key == stress
    }


def _story_ending(totals: StressAndHeat) -> str:
    if totals.heat >= totals.limits.heat:
        return "heat"
    return "stress" if totals.endings() else "goes-on"
