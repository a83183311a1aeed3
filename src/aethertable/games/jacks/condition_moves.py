"""Giving conditions to Jacks and Occupants, and ending them."""

from collections.abc import Mapping
from typing import Annotated

from aethertable.engine.model.options import OptionSpec, options_of
from aethertable.engine.model.records import Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.foes import FOES, foes
from aethertable.features.cards.records import Card
from aethertable.features.fields.records import (
    Checklist,
    add_fields,
    counter_value,
    field_with_role,
)
from aethertable.games.jacks.characters import Jack, JackMove
from aethertable.games.jacks.conditions import (
    ALL_SIX,
    BROKEN_AETHER,
    PERMANENT,
    Aether,
    Conditions,
    count_for,
    effect_of,
    make_permanent,
    split_conditions,
    without,
)
from aethertable.games.jacks.wake_checks import call_wake_check
from aethertable.refusal import Refusal
from aethertable.text.names import find, fold
from aethertable.text.phrases import titled

CONDITIONS_FIELD = Checklist(name="Conditions", role="conditions", passing=True)
"""The list of an Occupant's conditions. Ticking a line ends that condition."""

Condition = Annotated[
    str, OptionSpec(among=lambda *_: [titled(name) for name in ALL_SIX], only_suggests=True)
]


def conditions_of(state: State, sheet: Sheet) -> Conditions:
    if isinstance(sheet, Jack):
        return state.get(Jack, sheet.id).conditions
    held = field_with_role(state, sheet, Checklist, CONDITIONS_FIELD.role)
    return held.lines if held else ()


def _set_conditions(turn: Turn, sheet: Sheet, conditions: Conditions) -> None:
    if isinstance(sheet, Jack):
        turn.change(sheet, conditions=conditions)
    elif conditions != conditions_of(turn.whole, sheet):
        held = field_with_role(turn.whole, sheet, Checklist, CONDITIONS_FIELD.role)
        turn.change(held or add_fields(turn, sheet, [CONDITIONS_FIELD])[0], lines=conditions)


def add_conditions(turn: Turn, sheet: Sheet, typed: str) -> None:
    conditions = split_conditions(options_of(Jack)["conditions"].check(typed))
    if not conditions:
        raise Refusal("invalid", "Name the condition.")
    for condition in conditions:
        _add_condition(turn, sheet, condition)


def _add_condition(turn: Turn, sheet: Sheet, condition: str) -> None:
    effect, before = effect_of(condition), conditions_of(turn.whole, sheet)
    turn.say(f"{sheet.name} is {condition}{f' ({effect})' if effect else ''}.")
    now, aether = (*before, condition), ALL_SIX.get(fold(condition))
    if aether is None:
        _set_conditions(turn, sheet, now)
        return
    is_jack = isinstance(sheet, Jack)
    base = getattr(sheet, aether) if is_jack else counter_value(turn.whole, sheet, aether)
    now, permanent = make_permanent(now, aether, base)
    _set_conditions(turn, sheet, now)
    if permanent:
        turn.say(f"{titled(aether)} gives way, and {sheet.name} is {permanent} instead.", "warning")
    was, lasting = (base - count_for(each, PERMANENT, aether) for each in (before, now))
    if isinstance(sheet, Jack) and lasting < was and lasting <= BROKEN_AETHER:
        call_wake_check(turn, turn.latest(sheet), f"{titled(aether)} is worn down to {lasting}")


def end_conditions(turn: Turn, ending: Mapping[str, Aether]) -> None:
    for sheet in (*turn.whole.all(Jack), *foes(turn.whole)):
        _set_conditions(turn, sheet, without(conditions_of(turn.whole, sheet), ending))


class AfflictOccupant(Move, tag="afflict"):
    """Give an Occupant a condition: one of the six, or any other."""

    occupant: Annotated[str, OptionSpec(lookup=FOES)]
    condition: Condition

    gm_only = True

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(foes(state))

    def decide(self, turn: Turn) -> None:
        occupant = turn.state.by_ref(Card, self.occupant)
        held = field_with_role(turn.state, occupant, Checklist, CONDITIONS_FIELD.role)
        turn.keep_within((held or occupant).audience)
        add_conditions(turn, occupant, self.condition)


class AddCondition(JackMove, tag="add-condition"):
    """Give a Jack a condition: one of the six, or any other. Commas part several."""

    condition: Condition

    def decide(self, turn: Turn) -> None:
        add_conditions(turn, self.jack(turn.state), self.condition)


class ClearCondition(JackMove, tag="clear-condition"):
    """Take one condition off a Jack. Only the GM can lift a permanent one."""

    condition: Annotated[
        str, OptionSpec(among=lambda _, jack: list(dict.fromkeys(jack.conditions if jack else ())))
    ]

    def decide(self, turn: Turn) -> None:
        jack = self.jack(turn.state)
        condition = find(self.condition, dict.fromkeys(jack.conditions), str, "condition")
        if fold(condition) in PERMANENT:
            turn.forbid("permanent", f"{condition} is permanent.")
        conditions = list(jack.conditions)
        conditions.remove(condition)
        turn.say(f"{jack.name} is rid of {condition}.")
        turn.change(jack, conditions=tuple(conditions))
