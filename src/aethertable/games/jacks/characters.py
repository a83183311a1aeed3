"""Jacks: their Æthers, and the conditions that wear them down."""

from typing import Annotated, Literal, get_args

from aethertable.kit import (
    ANSWER_LENGTH,
    About,
    Character,
    CharacterMove,
    NewCharacter,
    Settings,
    State,
    Turn,
)
from aethertable.words import fold, signed, titled

Aether = Literal["lucidity", "mentality", "empathy"]
AETHERS: tuple[Aether, ...] = get_args(Aether)

PASSING: dict[str, Aether] = {"pained": "lucidity", "hazed": "mentality", "shaken": "empathy"}
PERMANENT: dict[str, Aether] = {"wounded": "lucidity", "glazed": "mentality", "panicked": "empathy"}

AetherRating = Annotated[int, About(least=-3, most=3)]
Affinity = Annotated[
    Literal["none", "chaotic", "orderly"],
    About("It moves your chaos limit from 17 to 18 or 16", place="more"),
]
Memento = Annotated[str, About(place="more")]
MementoModifier = Annotated[
    int, About("Added to what a wake check must beat", least=-20, most=20, place="more")
]
Conditions = Annotated[tuple[str, ...], About(commas=True, most=ANSWER_LENGTH, place="more")]


class JacksSettings(Settings, tag="settings"):
    adjustments: Annotated[
        Literal["step", "point"],
        About(
            "What changing a difficulty by 1 does",
            place="more",
            hints={"step": "It moves the target by 3", "point": "It moves the target by 1"},
        ),
    ] = "step"


class Jack(Character, tag="character"):
    lucidity: AetherRating = 0
    mentality: AetherRating = 0
    empathy: AetherRating = 0
    specialisation: Annotated[str, About()] = ""
    affinity: Affinity = "none"
    memento: Memento = ""
    memento_modifier: MementoModifier = 0
    conditions: Conditions = ()
    awake: Annotated[bool, About("Out of the dream", place="more")] = False

    def _count(self, table: dict[str, Aether], aether: str) -> int:
        return sum(table.get(fold(condition)) == aether for condition in self.conditions)

    def lasting(self, aether: str) -> int:
        """An Æther after permanent conditions alone."""
        starting: int = getattr(self, aether)
        return starting - self._count(PERMANENT, aether)

    def numbers(self, state: State) -> dict[str, int]:
        now = {titled(aether): self.current(aether) for aether in AETHERS}
        return super().numbers(state) | now

    def current(self, aether: str) -> int:
        return self.lasting(aether) - self._count(PASSING, aether)

    @property
    def permanent_conditions(self) -> int:
        return sum(fold(condition) in PERMANENT for condition in self.conditions)

    @property
    def chaos_limit(self) -> int:
        return {"none": 17, "chaotic": 18, "orderly": 16}[self.affinity]


def effect_of(condition: str) -> str:
    """What a condition does, in a few words. One of the table's own does nothing by itself."""
    key = fold(condition)
    aether = (PASSING | PERMANENT).get(key)
    if aether is None:
        return ""
    effect = f"{titled(aether)} {signed(-1)}"
    return f"{effect}, permanent" if key in PERMANENT else effect


class JackMove(CharacterMove, kw_only=True):
    def jack(self, state: State) -> Jack:
        return state.picked(Jack, self.character)


class CreateCharacter(NewCharacter, tag="create-character"):
    """Make a Jack. A new one has Æthers of +1, 0 and −1 in any order, or all 0."""

    lucidity: AetherRating = 0
    mentality: AetherRating = 0
    empathy: AetherRating = 0
    specialisation: Annotated[str, About("Weaving close to it is easier")] = ""
    affinity: Affinity = "none"
    memento: Memento = ""
    memento_modifier: MementoModifier = 0
    conditions: Conditions = ()

    def decide(self, turn: Turn) -> None:
        jack = self.add(turn, Jack)
        turn.say(f"{jack.name} enters the dream.")
        if sorted(getattr(jack, aether) for aether in AETHERS) not in ([-1, 0, 1], [0, 0, 0]):
            turn.say(
                "These are a seasoned Jack's Æthers: a new one has +1, 0, −1 or all 0.", "hint"
            )
