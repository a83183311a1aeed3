"""Weapons. Nothing is rolled to hit: a die picks a condition from the weapon's own table."""

import dataclasses
from typing import Annotated, Literal, get_args

from aethertable.dice.notation.parser import parse
from aethertable.engine.model.entries import Outcome, Tone
from aethertable.engine.model.options import UNDER_MORE, Display, Name, OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CallableMove, CallOption, on_sheet
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.foes import foes, require_on_show
from aethertable.features.cards.records import Card
from aethertable.features.fields.records import add_field
from aethertable.features.fields.saved_rolls import SavedRoll
from aethertable.features.sheets.moves import SHEETS, SheetMove
from aethertable.games.jacks.characters import Jack, require_dreaming
from aethertable.games.jacks.condition_moves import add_conditions
from aethertable.games.jacks.dream import mark_acted, shift_hostility
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.play import rows_by_face
from aethertable.rulesets.cores.registry import rules_in
from aethertable.rulesets.play.saved_rolls import NO_BAND, preview_of_roll, roll_on_bands
from aethertable.text.names import fold

Size = Literal["small", "medium", "large"]
HARMLESS = ("miss", "nothing", "none", "-")


class Weapon(SavedRoll, tag="weapon"):
    """A weapon is stored as a saved roll, whose bands name the conditions that it gives."""

    heading = "Weapons"


class AddWeapon(SheetMove, tag="add-weapon"):
    """Give a Jack or an Occupant a weapon, with its table from your book."""

    name: Name
    size: Annotated[
        Size, OptionSpec(), Display(hints={size: f"d{{@{size} die}}" for size in get_args(Size)})
    ] = "medium"
    conditions: Annotated[
        tuple[str, ...],
        OptionSpec(
            "One for each face, from 1 up, or Nothing. Leave it empty to use a filled-in table.",
            commas=True,
        ),
    ] = ()
    ranged: Annotated[bool, OptionSpec("It rolls a size up, and the added faces miss")] = False
    sizes_up: Annotated[int, OptionSpec("From augments", most=6), UNDER_MORE] = 0

    def _weapon(self, state: State) -> Weapon:
        rules = rules_in(state)
        one_size = rules.number("Faces for each size")
        faces = rules.number(f"{self.size} die") + one_size * self.sizes_up
        misses = one_size if self.ranged else 0
        usual = rows_by_face(rules, self.name) or rows_by_face(rules, f"{self.size} weapon")
        conditions = self.conditions or usual
        if (named := len(conditions)) != faces:
            raise Refusal("invalid", f"Name {faces} conditions, one for each face, not {named}.")
        rows = [f"{face}: {condition}" for face, condition in enumerate(conditions, 1)]
        if misses:
            rows.append(f"{faces + 1}-{faces + misses}: Miss")
        return Weapon(name=self.name, expression=f"d{faces + misses}", bands="\n".join(rows))

    def preview(self, state: State) -> Preview:
        weapon = self._weapon(state)
        return preview_of_roll(parse(weapon.expression), weapon.bands)

    def decide(self, turn: Turn) -> None:
        sheet = self.editable_sheet(turn)
        turn.say(f"{sheet.name} takes up {add_field(turn, sheet, self._weapon(turn.state)).name}.")


def _can_be_hit(target: Sheet, attacker: Sheet | None) -> bool:
    if isinstance(target, Jack):
        return not (isinstance(attacker, Jack) or target.awake)
    return target != attacker and not target.secret and getattr(target, "pin", False)


_TARGETS = dataclasses.replace(
    SHEETS,
    noun="Jack or Occupant",
    among=lambda state, _: [*state.all(Jack), *foes(state)],
    offered=_can_be_hit,
)


class Attack(SheetMove, CallableMove, tag="attack"):
    """Roll a weapon's die, and give its target the condition that comes up."""

    weapon: Annotated[str, OptionSpec(lookup=on_sheet(Weapon))]
    at: Annotated[str, OptionSpec(label="Target", lookup=_TARGETS), Display(blank="")] = ""
    call: CallOption = False

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(state.all(Weapon))

    def _weapon(self, state: State) -> Weapon:
        return state.by_ref(Weapon, self.weapon)

    def _is_weapon_public(self, state: State) -> bool:
        return self._weapon(state).known_to(state) is None

    def deed(self, state: State) -> str:
        target = f" {state.by_ref(Sheet, self.at).name}" if self.at else ""
        using = f" with {self._weapon(state).name}" if self._is_weapon_public(state) else ""
        return f"{self.sheet(state).name} attacks{target}{using}"

    def terms(self, state: State) -> tuple[str, ...]:
        return (self.deed(state),)

    def preview(self, state: State) -> Preview:
        weapon = self._weapon(state)
        return preview_of_roll(weapon.dice(state), weapon.bands)

    def decide(self, turn: Turn) -> None:
        attacker, weapon = self.editable_sheet(turn), self._weapon(turn.state)
        target = turn.state.by_ref(Sheet, self.at) if self.at else None
        for each in (attacker, target):
            if isinstance(each, Card):
                require_on_show(each)
            elif isinstance(each, Jack):
                require_dreaming(turn, each)
        turn.say(self.announcement(turn.state))
        outcome = roll_on_bands(turn, weapon.dice(turn.state), weapon.bands, "Attack")
        hits = outcome.key != NO_BAND and fold(outcome.text) not in HARMLESS
        working = outcome.working if self._is_weapon_public(turn.state) else ""
        tone: Tone = "good" if hits else "poor"
        turn.tell(Outcome(outcome.key, outcome.text, tone, working, "weapons"))
        if hits and target:
            add_conditions(turn, target, outcome.text)
        if isinstance(attacker, Jack):
            mark_acted(turn, attacker)
            if isinstance(target, Card):
                shift_hostility(turn, rules_in(turn.state).number("Hostility for an attack"))
