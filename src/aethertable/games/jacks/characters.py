"""Jacks, apart from the fields that the game's file gives them, and the table's settings."""

from typing import Annotated, Literal

from aethertable.engine.model.options import UNDER_MORE, Display, OptionSpec
from aethertable.engine.model.records import Character, Settings, Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CharacterMove
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.creation import MakeCharacter
from aethertable.features.characters.moves import Correct
from aethertable.features.fields.records import Checklist, field_with_role
from aethertable.features.fields.roles import number_of, set_lines
from aethertable.games.jacks.conditions import Conditions, harms_among, split_conditions
from aethertable.rulesets.cores.registry import rules_in

Affinity = Annotated[
    Literal["none", "chaotic", "orderly"], OptionSpec("It sets your chaos limit"), UNDER_MORE
]
CHAOS_LIMITS = {"none": "Usual chaos limit", "chaotic": "Chaotic limit", "orderly": "Orderly limit"}


class JacksSettings(Settings, tag="settings"):
    adjustments: Annotated[
        Literal["step", "point"],
        OptionSpec("What changing a difficulty by 1 does"),
        Display(
            place="more",
            hints={"step": "It moves the target by a step", "point": "It moves the target by 1"},
        ),
    ] = "step"


class Jack(Character, tag="character"):
    affinity: Affinity = "none"
    awake: Annotated[bool, OptionSpec("Out of the dream"), UNDER_MORE] = False

    def modifiers(self, state: State) -> dict[str, int]:
        rules = rules_in(state)
        held = harms_among(rules, conditions_of(state, self))
        return {aether: -sum(each.aether == aether for each in held) for aether in rules.family}

    def current(self, state: State, aether: str) -> int:
        """Return an Æther as the Jack's conditions have lowered it."""
        return number_of(state, self, aether) + self.modifiers(state)[aether]

    def chaos_limit(self, state: State) -> int:
        return rules_in(state).number(CHAOS_LIMITS[self.affinity])


def conditions_of(state: State, sheet: Sheet) -> Conditions:
    """The conditions of a Jack or an Occupant. A ticked one keeps its tick, and has no effect."""
    held = field_with_role(state, sheet, Checklist, "conditions")
    return held.lines if held else ()


def require_dreaming(turn: Turn, jack: Jack) -> None:
    if jack.awake:
        turn.forbid("awake", f"{jack.name} has woken, and is out of the dream.")


class JackMove(CharacterMove, kw_only=True):
    def jack(self, state: State) -> Jack:
        return state.by_ref(Jack, self.character)


def _split_typed_conditions(turn: Turn, jack: Character) -> None:
    lines = split_conditions(rules_in(turn.whole), conditions_of(turn.whole, jack))
    set_lines(turn, jack, "conditions", lines)


class CreateCharacter(MakeCharacter, tag="create-character"):
    """Make a Jack. A new one has Æthers of +1, 0 and −1 in any order, or all 0."""

    affinity: Affinity = "none"

    def decide(self, turn: Turn) -> None:
        turn.say(f"{self.add(turn, Jack).name} enters the dream.")

    def finish(self, turn: Turn, character: Jack) -> None:
        _split_typed_conditions(turn, character)


class CorrectJack(Correct):
    """Set any value on a sheet by hand. It is logged, and triggers nothing."""

    def finish(self, turn: Turn) -> None:
        _split_typed_conditions(turn, self.subject(turn.state))
