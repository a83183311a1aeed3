"""Marking and healing Stress, and the repercussions that it brings."""

from typing import Annotated, Literal

from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import OTHER_CHARACTERS
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.counters import add_to
from aethertable.games.wands.characters import (
    BREAKING_POINT,
    Criminal,
    WandsSettings,
    has_crewmates,
    in_campaign,
)
from aethertable.games.wands.endings import CriminalMove, Ending, at_an_end, require_playing
from aethertable.games.wands.stress_and_heat import StressAndHeat
from aethertable.refusal import Refusal


def mark_stress(turn: Turn, criminal: Criminal) -> None:
    settings = turn.state.the(WandsSettings)
    totals, fires = StressAndHeat.of(turn.latest(criminal)).mark_stress(settings)
    if fires:
        also = "marks Heat" if settings.mode == "campaign" else "clears it all"
        reaches = f"{criminal.name} reaches {totals.stress or BREAKING_POINT} Stress"
        turn.say(f"{reaches}, {also}, and owes a repercussion.", "warning")
        turn.ask(Repercussion(character=criminal.id))
    set_stress_and_heat(turn, criminal, totals)


def set_stress_and_heat(turn: Turn, criminal: Criminal, totals: StressAndHeat) -> None:
    """Write `totals` on the sheet, and ask for an ending if it has reached a limit."""
    criminal = turn.change(criminal, **totals._asdict())
    if in_campaign(turn.state) and totals.endings() and not at_an_end(turn.state, criminal):
        turn.say(f"The story of {criminal.name} is at its end.", "warning")
        turn.ask(Ending(character=criminal.id))


def next_stress_effect(state: State, criminal: Criminal) -> str:
    """Say what one more Stress would cause, as the end of a sentence, or return ""."""
    settings = state.the(WandsSettings)
    totals, fires = StressAndHeat.of(criminal).mark_stress(settings)
    if settings.mode == "one-shot":
        return "brings a repercussion" if fires else ""
    if totals.endings():
        return f"ends the story of {criminal.name}"
    return "brings a repercussion and 1 Heat" if fires else ""


def stress_warnings(state: State, criminal: Criminal) -> tuple[str, ...]:
    sets_off = next_stress_effect(state, criminal)
    return (f"This Stress {sets_off}.",) if sets_off else ()


class Repercussion(Question, tag="repercussion"):
    text_label = "What happens"
    rule = "repercussions"
    banner = "Breaking point"

    def prompt(self, state: State) -> str:
        return f"The Stress is too much. How does {self.who(state)} crack?"

    def choices(self, state: State) -> list[Choice]:
        return [
            Choice("lose-control", "Lose control", "Your magic gets loose, and makes a mess"),
            Choice("blurt", "Blurt it out", "You say what you really think"),
            Choice("lash-out", "Lash out", "You hurt someone"),
            Choice("bail", "Bail", "You leave someone hanging"),
        ]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        deed = {
            "lose-control": "loses control of their magic",
            "blurt": "blurts out the truth",
            "lash-out": "lashes out",
            "bail": "bails on someone",
        }[choice]
        turn.say(f"{self.who(turn.state)} {deed}.")
        turn.say(text, "prose")


class StressMove(CriminalMove, kw_only=True):
    """A move that costs its character 1 Stress."""

    takes_a_turn = True

    def preview(self, state: State) -> Preview:
        criminal = self.criminal(state)
        return Preview(f"{criminal.name} marks 1 Stress", warnings=stress_warnings(state, criminal))


class MarkStress(StressMove, tag="mark-stress"):
    """Mark 1 Stress for a hurt, an overexertion or a misfortune."""

    why: Annotated[str, OptionSpec("What happened", most=2_000)] = ""

    def decide(self, turn: Turn) -> None:
        criminal = self.actor(turn)
        turn.say(f"{criminal.name} marks Stress.")
        turn.say(self.why, "prose")
        mark_stress(turn, criminal)


class Flashback(StressMove, tag="flashback"):
    """Mark 1 Stress to show something that you prepared earlier."""

    text: Annotated[str, OptionSpec(label="What you prepared", most=2_000)] = ""

    def decide(self, turn: Turn) -> None:
        criminal = self.actor(turn)
        turn.say(f"{criminal.name} marks Stress for a flashback.")
        turn.say(self.text, "prose")
        mark_stress(turn, criminal)


class Help(StressMove, tag="help"):
    """Mark 1 Stress to add a die to someone else's next roll."""

    to: Annotated[str, OptionSpec("Who gets the die", label="Help", lookup=OTHER_CHARACTERS)]

    @classmethod
    def available(cls, state: State) -> bool:
        return state.cached(has_crewmates)

    def decide(self, turn: Turn) -> None:
        helper = self.actor(turn)
        helped = require_playing(turn.state, turn.state.by_ref(Criminal, self.to))
        if helped.id == helper.id:
            raise Refusal("self-help", f"{helper.name} can push their own roll, but not help it.")
        if helper.id in helped.helpers:
            raise Refusal("already-helping", f"{helper.name} is already helping {helped.name}.")
        turn.say(f"{helper.name} marks Stress to help {helped.name}: +1 die on their next roll.")
        turn.change(helped, helpers=(*helped.helpers, helper.id))
        mark_stress(turn, helper)


class Heal(CriminalMove, tag="heal"):
    """Heal 1 Stress."""

    way: Annotated[
        Literal["breathe", "comfort", "habit"],
        OptionSpec(
            label="How",
            labels={"breathe": "Take a breath", "comfort": "Accept comfort", "habit": "Bad habit"},
        ),
    ] = "breathe"

    def decide(self, turn: Turn) -> None:
        criminal = self.actor(turn)
        if not criminal.stress:
            raise Refusal("no-stress", f"{criminal.name} has no Stress to heal.")
        deed = {
            "breathe": "takes a breath",
            "comfort": "lets a friend comfort them",
            "habit": "gives in to a bad habit",
        }[self.way]
        turn.say(f"{criminal.name} {deed}, and heals 1 Stress.")
        add_to(turn, criminal, stress=-1)
