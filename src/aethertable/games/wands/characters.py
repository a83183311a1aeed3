"""Criminals, apart from the fields that the game's file gives them, and the table's settings."""

from typing import Annotated, Literal

from msgspec import Meta

from aethertable.engine.model.options import (
    UNDER_MORE,
    Display,
    OptionSpec,
    StoredCount,
    StoredIds,
    StoredName,
)
from aethertable.engine.model.records import Character, Settings
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CharacterMove
from aethertable.engine.rules.questions import Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.creation import MakeCharacter
from aethertable.features.fields.roles import number_of
from aethertable.games.wands.stress_and_heat import Limits, StressAndHeat
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.registry import rules_in

Action = Literal["fight", "flee", "flirt", "sneak", "steal", "summon"]


class WandsSettings(Settings, tag="settings"):
    mode: Annotated[
        Literal["one-shot", "campaign"],
        OptionSpec(labels={"one-shot": "One-shot"}),
        Display(
            hints={
                "one-shot": "One heist. It can go on as a campaign later",
                "campaign": "The Life of Crime: Heat, downtime and projects",
            }
        ),
    ] = "one-shot"
    repercussions: Annotated[
        Literal["every-fifth", "first-time"],
        OptionSpec("In a campaign"),
        Display(
            place="more",
            hints={
                "every-fifth": "Whenever Stress rises to a multiple of its limit",
                "first-time": "Each multiple of the limit fires once, ever",
            },
        ),
    ] = "every-fifth"

    @property
    def once_each(self) -> bool:
        return self.repercussions == "first-time"


def in_campaign(state: State, _: object = None) -> bool:
    return state.the(WandsSettings).mode == "campaign"


UNDER_MORE_IN_CAMPAIGN = Display(place="more", when=in_campaign)


class Criminal(Character, tag="character"):
    pronouns: Annotated[str, OptionSpec()] = ""
    companions: Annotated[
        tuple[Action, ...], OptionSpec("The Action of each demon", commas=True), UNDER_MORE
    ] = ()
    vessels: Annotated[int, OptionSpec(most=99), UNDER_MORE] = 0
    works: Annotated[tuple[str, ...], OptionSpec("Other finished projects"), UNDER_MORE] = ()
    body: Annotated[Literal["living", "undead", "vessel"], OptionSpec(), UNDER_MORE] = "living"
    ending: Annotated[
        Literal["none", "retire", "skip-town", "justice"],
        OptionSpec(
            labels={"retire": "Retired", "skip-town": "Skipped town", "justice": "Faced justice"}
        ),
        UNDER_MORE,
    ] = "none"
    helpers: StoredIds = ()
    """The ids of the characters who have each added a die to this one's next roll."""
    fired: Annotated[tuple[StoredCount, ...], Meta(max_length=1_000)] = ()
    """The amounts of Stress that have brought a repercussion."""
    downtime: Annotated[tuple[StoredName, ...], Meta(max_length=10)] = ()
    """The Downtime Actions taken since the last heist."""

    finishes_last_roll = True

    @property
    def in_play(self) -> bool:
        return self.ending == "none"

    def why_out_of_play(self, state: State) -> tuple[str, str] | None:
        """A story is also over while it waits for its player to pick an ending."""
        if self.in_play and not any(each.kind == "ending" for each in state.of(self, Question)):
            return None
        return "ended", f"The story of {self.name} has reached its end."

    def totals(self, state: State) -> StressAndHeat:
        stress, heat = (number_of(state, self, role) for role in ("stress", "heat"))
        return StressAndHeat(Limits.of(rules_in(state)), stress, heat, self.fired)


def check_stress(state: State, criminal: Criminal, is_new: bool = False) -> None:
    """Refuse numbers that were set by hand, and that play could not have left on the sheet."""
    totals, stress = criminal.totals(state), rules_in(state).name_of("stress")
    if totals.stress >= (limit := totals.limits.breaking_point) and not in_campaign(state):
        clears = f"In a one-shot {stress} clears at {limit}"
        raise Refusal("one-shot", f"{clears}, so a sheet holds at most {limit - 1}.")
    if in_campaign(state) and totals.stress > totals.limits.stress:
        raise Refusal("invalid", f"{stress} stops at {totals.limits.stress}.")
    if is_new and in_campaign(state) and totals.endings():
        raise Refusal("invalid", f"With those numbers, the story of {criminal.name} would be over.")


def helper_names(state: State, criminal: Criminal) -> list[str]:
    """Name each helper. A helper whose sheet was removed still counts, as "a friend"."""
    helpers = (state.find(helper) for helper in criminal.helpers)
    return [helper.title if helper else "a friend" for helper in helpers]


class CreateCharacter(MakeCharacter, tag="create-character"):
    """Make a criminal."""

    pronouns: Annotated[str, OptionSpec()] = ""

    def decide(self, turn: Turn) -> None:
        turn.say(f"{self.add(turn, Criminal).name} joins the crew.")

    def finish(self, turn: Turn, character: Criminal) -> None:
        check_stress(turn.whole, character, is_new=True)
        note_breaking_points(turn, character)


def note_breaking_points(turn: Turn, criminal: Criminal) -> None:
    totals = criminal.totals(turn.whole)
    turn.change(criminal, fired=totals.limits.breaking_points(totals.stress))


def require_playing(state: State, criminal: Criminal) -> Criminal:
    if ended := criminal.why_out_of_play(state):
        raise Refusal(*ended)
    return criminal


class CriminalMove(CharacterMove, kw_only=True):
    def criminal(self, state: State) -> Criminal:
        return state.by_ref(Criminal, self.character)

    def actor(self, turn: Turn) -> Criminal:
        return require_playing(turn.state, self.criminal(turn.state))
