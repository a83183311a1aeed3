"""The four Downtime Actions, and the Intel and Gear that they earn."""

from typing import Annotated

from aethertable.dice.odds import odds_of, percent
from aethertable.dice.readers import total
from aethertable.dice.sources import Dice
from aethertable.engine.model.options import Display, OptionSpec
from aethertable.engine.model.previews import Preview, number_chart
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import OTHER_CHARACTERS
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.counters import add_to
from aethertable.games.wands.characters import Criminal, has_crewmates, in_campaign
from aethertable.games.wands.endings import CriminalMove, require_playing
from aethertable.games.wands.heists import actions_left, in_downtime, on_a_heist
from aethertable.games.wands.stress import set_stress_and_heat
from aethertable.games.wands.stress_and_heat import StressAndHeat
from aethertable.refusal import Refusal
from aethertable.text.names import find


def indulge(dice: Dice, totals: StressAndHeat) -> StressAndHeat:
    """Clear 1d6 Stress. Going below 0 is overindulging, and draws Heat."""
    stress = totals.stress - dice.roll(1, 6, total, "Indulge")
    return (totals.add_heat(1) if stress < 0 else totals)._replace(stress=max(stress, 0))


def require_campaign(state: State) -> None:
    if not in_campaign(state):
        raise Refusal("one-shot", "That belongs to a campaign; change the table's mode first.")


class DowntimeMove(CriminalMove, kw_only=True):
    @classmethod
    def available(cls, state: State) -> bool:
        return in_downtime(state)

    def spend_action(self, turn: Turn, action: str) -> Criminal:
        criminal = self.actor(turn)
        require_campaign(turn.state)
        if on_a_heist(turn.state):
            raise Refusal("heist-on", "Downtime is between heists, and a heist is on.")
        if "lay-low" in criminal.downtime:
            raise Refusal("lying-low", f"{criminal.name} is lying low, and can do nothing else.")
        if action == "lay-low" and criminal.downtime:
            raise Refusal(
                "lying-low", f"{criminal.name} has taken a Downtime Action, so cannot lay low."
            )
        if not actions_left(criminal):
            raise Refusal("no-actions", f"{criminal.name} has taken both Downtime Actions.")
        return turn.change(criminal, downtime=(*criminal.downtime, action))


class Research(DowntimeMove, tag="research"):
    """Study a place, a thing or a person, for 1 Intel about it."""

    topic: Annotated[str, OptionSpec("The place, thing or person", label="Subject")] = ""

    def decide(self, turn: Turn) -> None:
        criminal, topic = self.spend_action(turn, "research"), self.topic or "the next job"
        turn.say(f"{criminal.name} researches {topic}, and gains 1 Intel.")
        turn.change(criminal, intel=(*criminal.intel, topic))


class Acquire(DowntimeMove, tag="acquire"):
    """Get hold of equipment, contraband or a weapon, for 1 Gear."""

    text: Annotated[str, OptionSpec(label="What you get", most=2_000)] = ""

    def decide(self, turn: Turn) -> None:
        criminal = self.spend_action(turn, "acquire")
        turn.say(f"{criminal.name} acquires 1 Gear.")
        turn.say(self.text, "prose")
        turn.change(criminal, gear=criminal.gear + 1)


class Indulge(DowntimeMove, tag="indulge"):
    """Clear 1d6 Stress. Going below 0 brings 1 Heat."""

    text: Annotated[str, OptionSpec(label="In what", most=2_000)] = ""

    def terms(self, state: State) -> tuple[str, ...]:
        return (f"{self.criminal(state).stress} Stress to clear",)

    def preview(self, state: State) -> Preview:
        before = StressAndHeat.of(self.criminal(state))
        after = odds_of(lambda dice: indulge(dice, before))
        heat = after.map(lambda totals: totals.heat > before.heat).chance(True)
        ends = ", which would end this story" if before.add_heat(1).endings() else ""
        return Preview(
            f"Clear 1d6 of {before.stress} Stress",
            warnings=(f"{percent(heat)} to overindulge and mark Heat{ends}.",) if heat else (),
            charts=(number_chart("Stress afterwards", after.map(lambda each: each.stress)),),
        )

    def decide(self, turn: Turn) -> None:
        criminal = self.spend_action(turn, "indulge")
        turn.say(f"{criminal.name} indulges.")
        turn.say(self.text, "prose")
        totals = indulge(turn.dice, StressAndHeat.of(criminal))
        if totals.heat > criminal.heat:
            turn.say(f"{criminal.name} overdoes it, and draws Heat.", "warning")
        set_stress_and_heat(turn, criminal, totals)


class LayLow(DowntimeMove, tag="lay-low"):
    """Lose 1 Heat, and take no other Downtime Action."""

    def preview(self, state: State) -> Preview:
        cold = not self.criminal(state).heat
        return Preview(warnings=("There is no Heat to lose.",) if cold else ())

    def decide(self, turn: Turn) -> None:
        criminal = self.spend_action(turn, "lay-low")
        turn.say(f"{criminal.name} lays low.")
        set_stress_and_heat(turn, criminal, StressAndHeat.of(criminal).add_heat(-1))


def _subjects(_: State, criminal: Criminal | None) -> list[str]:
    return list(dict.fromkeys(criminal.intel)) if criminal else []


Topic = Annotated[
    str,
    OptionSpec("Which Intel; the oldest by default", label="Subject", among=_subjects),
    Display(blank=""),
]


def take_intel(turn: Turn, criminal: Criminal, topic: str) -> str:
    """Take one point of Intel off a sheet, and return its subject."""
    intel = list(criminal.intel)
    if not intel:
        raise Refusal("no-intel", f"{criminal.name} has no Intel.")
    topic = find(topic, dict.fromkeys(intel), str, "Intel") if topic else intel[0]
    intel.remove(topic)
    turn.change(criminal, intel=tuple(intel))
    return topic


def take_gear(turn: Turn, criminal: Criminal) -> None:
    if not criminal.gear:
        raise Refusal("no-gear", f"{criminal.name} has no Gear.")
    add_to(turn, criminal, gear=-1)


class Spend(CriminalMove, kw_only=True):
    takes_a_turn = True

    @classmethod
    def available(cls, state: State) -> bool:
        return in_campaign(state) and on_a_heist(state)

    def spender(self, turn: Turn) -> Criminal:
        if not on_a_heist(turn.state):
            raise Refusal("no-heist", "Intel and Gear are spent during a heist.")
        return self.actor(turn)


class SpendIntel(Spend, tag="spend-intel"):
    """Spend 1 Intel to state a fact about its subject. It is true."""

    topic: Topic = ""
    text: Annotated[str, OptionSpec(label="What is true", most=2_000)] = ""

    def decide(self, turn: Turn) -> None:
        criminal = self.spender(turn)
        turn.say(f"{criminal.name} spends Intel on {take_intel(turn, criminal, self.topic)}.")
        turn.say(self.text, "prose")


class SpendGear(Spend, tag="spend-gear"):
    """Spend 1 Gear to get past an obstacle with no roll, if you can say how."""

    text: Annotated[str, OptionSpec(label="How it helps", most=2_000)] = ""

    def decide(self, turn: Turn) -> None:
        criminal = self.spender(turn)
        take_gear(turn, criminal)
        turn.say(f"{criminal.name} spends Gear, and gets past with no roll.")
        turn.say(self.text, "prose")


class Gift(CriminalMove, kw_only=True):
    to: Annotated[str, OptionSpec(lookup=OTHER_CHARACTERS)]

    @classmethod
    def available(cls, state: State) -> bool:
        return in_campaign(state) and state.cached(has_crewmates)

    def parties(self, turn: Turn) -> tuple[Criminal, Criminal]:
        giver = self.actor(turn)
        taker = require_playing(turn.state, turn.state.by_ref(Criminal, self.to))
        if giver.id == taker.id:
            raise Refusal("no-change", f"That is already on the sheet of {giver.name}.")
        return giver, taker


class GiveIntel(Gift, tag="give-intel"):
    """Give 1 Intel to a crewmate."""

    topic: Topic = ""

    def decide(self, turn: Turn) -> None:
        giver, taker = self.parties(turn)
        topic = take_intel(turn, giver, self.topic)
        turn.say(f"{giver.name} gives {taker.name} Intel on {topic}.")
        turn.change(taker, intel=(*taker.intel, topic))


class GiveGear(Gift, tag="give-gear"):
    """Give 1 Gear to a crewmate."""

    def decide(self, turn: Turn) -> None:
        giver, taker = self.parties(turn)
        take_gear(turn, giver)
        turn.say(f"{giver.name} gives {taker.name} 1 Gear.")
        turn.change(taker, gear=taker.gear + 1)
