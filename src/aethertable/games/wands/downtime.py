"""Counting Downtime Actions, and spending or giving the Intel that they earn."""

from typing import Annotated

from aethertable.engine.model.options import Display, OptionSpec
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import OTHER_CHARACTERS
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.roles import add_line, lines_of, set_lines
from aethertable.games.wands.characters import Criminal, CriminalMove, in_campaign, require_playing
from aethertable.games.wands.heists import actions_each, actions_left, on_a_heist
from aethertable.refusal import Refusal
from aethertable.rulesets.play.moves import has_two_characters
from aethertable.text.names import find


def require_campaign(state: State) -> None:
    if not in_campaign(state):
        raise Refusal("one-shot", "That belongs to a campaign; change the table's mode first.")


def take_actions(turn: Turn, criminal: Criminal, count: int) -> None:
    """Take some Downtime Actions, or give them back. To take them all at once is to lay low."""
    each, left = actions_each(turn.state), actions_left(turn.state, criminal)
    if count > 0 and "lay-low" in criminal.downtime:
        raise Refusal("lying-low", f"{criminal.name} is lying low, and can do nothing else.")
    if count > left > 0:
        fault = f"{criminal.name} has taken a Downtime Action, so cannot lay low."
        raise Refusal("lying-low", fault)
    if count > left:
        raise Refusal("no-actions", f"{criminal.name} has no Downtime Action left.")
    taken = ("action",) * (each - left + count)
    turn.change(criminal, downtime=("lay-low",) if count == each > 1 else taken)


def _subjects(state: State, criminal: Criminal | None) -> list[str]:
    return list(dict.fromkeys(lines_of(state, criminal, "intel"))) if criminal else []


Topic = Annotated[
    str,
    OptionSpec("Which Intel; the oldest by default", label="Subject", among=_subjects),
    Display(blank=""),
]


def take_intel(turn: Turn, criminal: Criminal, topic: str) -> str:
    """Take one point of Intel off a sheet, and return its subject."""
    intel = lines_of(turn.whole, criminal, "intel")
    if not intel:
        raise Refusal("no-intel", f"{criminal.name} has no Intel.")
    topic = find(topic, dict.fromkeys(intel), str, "Intel") if topic else intel[0]
    intel.remove(topic)
    set_lines(turn, criminal, "intel", intel)
    return topic


class SpendIntel(CriminalMove, tag="spend-intel"):
    """Spend 1 Intel to state a fact about its subject. It is true."""

    topic: Topic = ""
    text: Annotated[str, OptionSpec(label="What is true", most=2_000)] = ""

    takes_a_turn = True

    @classmethod
    def available(cls, state: State) -> bool:
        return in_campaign(state) and on_a_heist(state)

    def decide(self, turn: Turn) -> None:
        if not on_a_heist(turn.state):
            raise Refusal("no-heist", "Intel and Gear are spent during a heist.")
        criminal = self.actor(turn)
        turn.say(f"{criminal.name} spends Intel on {take_intel(turn, criminal, self.topic)}.")
        turn.say(self.text, "prose")


class GiveIntel(CriminalMove, tag="give-intel"):
    """Give 1 Intel to a crewmate."""

    to: Annotated[str, OptionSpec(lookup=OTHER_CHARACTERS)]
    topic: Topic = ""

    @classmethod
    def available(cls, state: State) -> bool:
        return in_campaign(state) and state.cached(has_two_characters)

    def decide(self, turn: Turn) -> None:
        giver = self.actor(turn)
        taker = require_playing(turn.state, turn.state.by_ref(Criminal, self.to))
        if giver.id == taker.id:
            raise Refusal("no-change", f"That is already on the sheet of {giver.name}.")
        topic = take_intel(turn, giver, self.topic)
        turn.say(f"{giver.name} gives {taker.name} Intel on {topic}.")
        add_line(turn, taker, "intel", topic)
