"""Jacks: their Æthers, and the conditions that wear them down."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from aethertable.engine.model.options import ANSWER_LENGTH, UNDER_MORE, Display, OptionSpec
from aethertable.engine.model.records import Character, Settings
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CharacterMove
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.creation import MakeCharacter
from aethertable.features.characters.moves import Correct
from aethertable.features.fields.records import Checklist, Clock, Field, Text
from aethertable.games.jacks.conditions import (
    AETHERS,
    ALL_SIX,
    PERMANENT,
    count_for,
    split_conditions,
)
from aethertable.text.names import fold
from aethertable.text.phrases import titled

AetherRating = Annotated[int, OptionSpec(least=-3, most=3)]
Affinity = Annotated[
    Literal["none", "chaotic", "orderly"],
    OptionSpec("It moves your chaos limit from 17 to 18 or 16"),
    UNDER_MORE,
]
Memento = Annotated[str, OptionSpec(), UNDER_MORE]
MementoModifier = Annotated[
    int, OptionSpec("Added to what a wake check must beat", least=-20, most=20), UNDER_MORE
]
MementoHalves = Annotated[
    bool,
    OptionSpec("In a wake check, rounding up", label="It halves the distance of chaos"),
    UNDER_MORE,
]
Lines = Annotated[tuple[str, ...], OptionSpec(most=500, one_line=True), UNDER_MORE]
ConditionList = Annotated[tuple[str, ...], OptionSpec(commas=True, most=ANSWER_LENGTH), UNDER_MORE]


class JacksSettings(Settings, tag="settings"):
    adjustments: Annotated[
        Literal["step", "point"],
        OptionSpec("What changing a difficulty by 1 does"),
        Display(
            place="more",
            hints={"step": "It moves the target by 3", "point": "It moves the target by 1"},
        ),
    ] = "step"


class Jack(Character, tag="character"):
    lucidity: AetherRating = 0
    mentality: AetherRating = 0
    empathy: AetherRating = 0
    specialisation: Annotated[str, OptionSpec()] = ""
    affinity: Affinity = "none"
    memento: Memento = ""
    memento_modifier: MementoModifier = 0
    memento_halves: MementoHalves = False
    conditions: ConditionList = ()
    awake: Annotated[bool, OptionSpec("Out of the dream"), UNDER_MORE] = False

    def numbers(self, state: State) -> dict[str, int]:
        now = {titled(aether): self.current(aether) for aether in AETHERS}
        return super().numbers(state) | now

    def current(self, aether: str) -> int:
        """Return an Æther as the Jack's conditions have lowered it."""
        base: int = getattr(self, aether)
        return base - count_for(self.conditions, ALL_SIX, aether)

    @property
    def permanent_conditions(self) -> int:
        return sum(fold(condition) in PERMANENT for condition in self.conditions)

    @property
    def chaos_limit(self) -> int:
        return {"none": 17, "chaotic": 18, "orderly": 16}[self.affinity]


def require_dreaming(turn: Turn, jack: Jack) -> None:
    if jack.awake:
        turn.forbid("awake", f"{jack.name} has woken, and is out of the dream.")


class JackMove(CharacterMove, kw_only=True):
    def jack(self, state: State) -> Jack:
        return state.by_ref(Jack, self.character)


class CreateCharacter(MakeCharacter, tag="create-character"):
    """Make a Jack. A new one has Æthers of +1, 0 and −1 in any order, or all 0."""

    lucidity: AetherRating = 0
    mentality: AetherRating = 0
    empathy: AetherRating = 0
    specialisation: Annotated[str, OptionSpec("Weaving close to it is easier")] = ""
    affinity: Affinity = "none"
    memento: Memento = ""
    memento_modifier: MementoModifier = 0
    conditions: ConditionList = ()
    memento_halves: MementoHalves = False
    level: Annotated[int, OptionSpec(least=1, most=99), UNDER_MORE] = 1
    experience: Annotated[int, OptionSpec(most=9_999), UNDER_MORE] = 0
    pilot: Annotated[str, OptionSpec("The person who sleeps", most=2_000), UNDER_MORE] = ""
    passives: Lines = ()
    augments: Lines = ()
    trinkets: Lines = ()

    def fields(self) -> Sequence[Field]:
        return (
            Clock(name="Level", role="level", value=self.level),
            Clock(name="Experience", role="experience", value=self.experience),
            Checklist(name="Passives", role="passives", lines=self.passives),
            Checklist(name="Augments", role="augments", lines=self.augments),
            Checklist(name="Trinkets", role="trinkets", lines=self.trinkets),
            Text(name="Pilot", role="pilot", text=self.pilot),
        )

    def decide(self, turn: Turn) -> None:
        jack = self.add(turn, Jack, conditions=split_conditions(self.conditions))
        turn.say(f"{jack.name} enters the dream.")
        aethers = sorted([jack.lucidity, jack.mentality, jack.empathy])
        if self.level == 1 and aethers not in ([-1, 0, 1], [0, 0, 0]):
            turn.say(
                "These are a seasoned Jack's Æthers: a new one has +1, 0, −1 or all 0.", "hint"
            )


class CorrectJack(Correct):
    """Set any value on a sheet by hand. It is logged, and triggers nothing."""

    def values(self) -> dict[str, Any]:
        values = super().values()
        if "conditions" in values:
            values["conditions"] = split_conditions(values["conditions"])
        return values
