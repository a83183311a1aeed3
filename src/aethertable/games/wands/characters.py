"""Criminals: their Actions and Attributes, and how they are made."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from aethertable.engine.model.options import (
    UNDER_MORE,
    Display,
    OptionSpec,
    StoredCount,
    StoredIds,
    StoredName,
)
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Character, Settings
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.creation import MakeCharacter
from aethertable.refusal import Refusal
from aethertable.text.phrases import titled

Action = Literal["fight", "flee", "flirt", "sneak", "steal", "summon"]
Attribute = Literal["toil", "trouble"]

ACTIONS: tuple[Action, ...] = get_args(Action)
ATTRIBUTES: dict[str, tuple[Action, ...]] = {"toil": ACTIONS[:3], "trouble": ACTIONS[3:]}
USES = {
    "toil": "Meet a physical danger",
    "fight": "Hurt or kill",
    "flee": "Get away",
    "flirt": "Fluster or distract",
    "trouble": "Meet a legal, money or social threat",
    "sneak": "Go unseen",
    "steal": "Work locks and devices",
    "summon": "Call spirits, at a price",
}

POINTS = 5
MOST_AT_CREATION = 2
BREAKING_POINT = 5
MOST_STRESS = 50
MOST_HEAT = 10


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
                "every-fifth": "Whenever Stress rises to a multiple of 5",
                "first-time": "Each multiple of 5 fires once, ever",
            },
        ),
    ] = "every-fifth"


def in_campaign(state: State, _: object = None) -> bool:
    return state.the(WandsSettings).mode == "campaign"


IN_CAMPAIGN = Display(when=in_campaign)
UNDER_MORE_IN_CAMPAIGN = Display(place="more", when=in_campaign)


def breaking_points(stress: int) -> tuple[int, ...]:
    """List the multiples of 5 that a sheet with this much Stress has already reached."""
    return tuple(range(BREAKING_POINT, stress + 1, BREAKING_POINT))


def check_stress(state: State, stress: int) -> None:
    if stress >= BREAKING_POINT and not in_campaign(state):
        clears = f"In a one-shot Stress clears at {BREAKING_POINT}"
        raise Refusal("one-shot", f"{clears}, so a sheet holds at most {BREAKING_POINT - 1}.")


Dots = Annotated[int, OptionSpec(most=4)]
Detail = Annotated[str, OptionSpec(most=1_000)]


class Criminal(Character, tag="character"):
    pronouns: Annotated[str, OptionSpec()] = ""
    wand: Detail = ""
    look: Detail = ""
    fight: Dots = 0
    flee: Dots = 0
    flirt: Dots = 0
    sneak: Dots = 0
    steal: Dots = 0
    summon: Dots = 0
    stress: Annotated[int, OptionSpec(most=MOST_STRESS)] = 0
    heat: Annotated[int, OptionSpec(most=MOST_HEAT), IN_CAMPAIGN] = 0
    intel: Annotated[tuple[str, ...], OptionSpec("One subject for each point"), IN_CAMPAIGN] = ()
    gear: Annotated[int, OptionSpec(most=999), IN_CAMPAIGN] = 0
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
    fired: Annotated[tuple[StoredCount, ...], Meta(max_length=MOST_STRESS)] = ()
    """The multiples of 5 Stress that have brought a repercussion."""
    downtime: Annotated[tuple[StoredName, ...], Meta(max_length=2)] = ()
    """The Downtime Actions taken since the last heist."""

    @property
    def in_play(self) -> bool:
        return self.ending == "none"

    def numbers(self, state: State) -> dict[str, int]:
        return super().numbers(state) | {titled(each): self.rating(each) for each in ATTRIBUTES}

    def rating(self, name: str) -> int:
        """Return an Action's dots, or an Attribute's count of Proficient Actions."""
        if name in ATTRIBUTES:
            return sum(self.rating(action) >= 1 for action in ATTRIBUTES[name])
        dots: int = getattr(self, name)
        return dots


def has_crewmates(state: State) -> bool:
    return sum(each.in_play for each in state.all(Criminal)) > 1


def helper_names(state: State, criminal: Criminal) -> list[str]:
    """Name each helper. A helper whose sheet was removed still counts, as "a friend"."""
    helpers = (state.find(helper) for helper in criminal.helpers)
    return [helper.title if helper else "a friend" for helper in helpers]


class CreateCharacter(MakeCharacter, tag="create-character"):
    """Make a criminal: 5 points among six Actions, at most 2 in each."""

    pronouns: Annotated[str, OptionSpec()] = ""
    fight: Annotated[int, OptionSpec(USES["fight"], most=4)] = 0
    flee: Annotated[int, OptionSpec(USES["flee"], most=4)] = 0
    flirt: Annotated[int, OptionSpec(USES["flirt"], most=4)] = 0
    sneak: Annotated[int, OptionSpec(USES["sneak"], most=4)] = 0
    steal: Annotated[int, OptionSpec(USES["steal"], most=4)] = 0
    summon: Annotated[int, OptionSpec(USES["summon"], most=4)] = 0
    wand: Detail = ""
    look: Detail = ""
    veteran: Annotated[
        bool,
        OptionSpec("A sheet from an earlier game: any ratings from 0 to 4"),
        Display(reshapes=True),
    ] = False
    stress: Annotated[int, OptionSpec(most=MOST_STRESS - 1), UNDER_MORE] = 0
    heat: Annotated[int, OptionSpec(most=MOST_HEAT - 1), UNDER_MORE_IN_CAMPAIGN] = 0

    def preview(self, state: State) -> Preview:
        sheet = Criminal(name="", owner="", **{each: getattr(self, each) for each in ACTIONS})
        return Preview(" · ".join(f"{titled(each)} {sheet.rating(each)}" for each in ATTRIBUTES))

    def decide(self, turn: Turn) -> None:
        if not self.veteran:
            self._check_points()
        check_stress(turn.state, self.stress)
        criminal = self.add(turn, Criminal, fired=breaking_points(self.stress))
        turn.say(f"{criminal.name} joins the crew.")

    def _check_points(self) -> None:
        dots = {action: getattr(self, action) for action in ACTIONS}
        for action, rating in dots.items():
            if rating > MOST_AT_CREATION:
                raise Refusal(
                    "too-many-dots",
                    f"A new character has at most {MOST_AT_CREATION} in an Action, but"
                    f" {titled(action)} has {rating}; mark an older sheet as veteran.",
                )
        if (spent := sum(dots.values())) != POINTS:
            fault = f"{spent - POINTS} too many" if spent > POINTS else f"{POINTS - spent} to go"
            rule = f"A new character spends {POINTS} points on Actions"
            raise Refusal("wrong-points", f"{rule}, not {spent}: {fault}.")
