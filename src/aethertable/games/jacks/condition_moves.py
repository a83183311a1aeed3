"""Giving conditions to Jacks and Occupants, and ending them."""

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
    parse_line,
)
from aethertable.games.jacks.characters import Jack, JackMove, conditions_of
from aethertable.games.jacks.conditions import (
    Conditions,
    count_permanent,
    effect_of,
    harms,
    make_permanent,
    split_conditions,
    without,
)
from aethertable.games.jacks.wake_checks import call_wake_check
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.names import find, fold

CONDITIONS_FIELD = Checklist(name="Conditions", role="conditions", passing=True)
"""The list of an Occupant's conditions. Ticking a line ends that condition."""


def _usual_conditions(state: State, _: object) -> list[str]:
    return [each.name for each in harms(rules_in(state)).values()]


Condition = Annotated[str, OptionSpec(among=_usual_conditions, only_suggests=True)]


def _set_conditions(turn: Turn, sheet: Sheet, conditions: Conditions) -> None:
    if conditions != conditions_of(turn.whole, sheet):
        held = field_with_role(turn.whole, sheet, Checklist, CONDITIONS_FIELD.role)
        turn.change(held or add_fields(turn, sheet, [CONDITIONS_FIELD])[0], lines=conditions)


def add_conditions(turn: Turn, sheet: Sheet, typed: str) -> None:
    conditions = split_conditions(rules_in(turn.whole), [typed])
    if not conditions:
        raise Refusal("invalid", "Name the condition.")
    for condition in options_of(Checklist)["lines"].check(conditions):
        _add_condition(turn, sheet, condition)
    if isinstance(sheet, Card):
        _destroy_if_due(turn, turn.latest(sheet))


def _add_condition(turn: Turn, sheet: Sheet, condition: str) -> None:
    rules, before = rules_in(turn.whole), conditions_of(turn.whole, sheet)
    effect, harm = effect_of(rules, condition), harms(rules).get(fold(condition))
    turn.say(f"{sheet.name} is {condition}{f' ({effect})' if effect else ''}.")
    if harm is None:
        _set_conditions(turn, sheet, (*before, condition))
        return
    aether, base = rules.name_of(harm.aether), counter_value(turn.whole, sheet, harm.aether)
    now, permanent = make_permanent(rules, (*before, condition), harm.aether, base)
    _set_conditions(turn, sheet, now)
    if permanent:
        turn.say(f"{aether} gives way, and {sheet.name} is {permanent} instead.", "warning")
    was, lasting = (base - count_permanent(rules, each, harm.aether) for each in (before, now))
    if isinstance(sheet, Jack) and lasting < was and lasting <= rules.number("Broken Æther"):
        call_wake_check(turn, turn.latest(sheet), f"{aether} is worn down to {lasting}")


def _destroy_if_due(turn: Turn, occupant: Card) -> None:
    rules = rules_in(turn.whole)
    held = [each for each in conditions_of(turn.whole, occupant) if not parse_line(each)[1]]
    counts = {
        "Conditions to destroy": len(held),
        "Permanent conditions to destroy": count_permanent(rules, held),
    }
    if occupant.status != "Destroyed" and any(0 < rules.number(k) <= counts[k] for k in counts):
        turn.say(f"{occupant.name} is destroyed.", "warning")
        turn.change(occupant, status="Destroyed", pin=False)


def end_conditions(turn: Turn, even_permanent: bool) -> None:
    every = harms(rules_in(turn.whole)).values()
    ending = [each for each in every if even_permanent or not each.is_permanent]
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


def _held_conditions(state: State, jack: Jack | None) -> list[str]:
    return list(dict.fromkeys(conditions_of(state, jack))) if jack else []


class ClearCondition(JackMove, tag="clear-condition"):
    """Take one condition off a Jack. Only the GM can lift a permanent one."""

    condition: Annotated[str, OptionSpec(among=_held_conditions)]

    def decide(self, turn: Turn) -> None:
        jack = self.jack(turn.state)
        condition = find(self.condition, _held_conditions(turn.state, jack), str, "condition")
        if count_permanent(rules_in(turn.state), [condition]):
            turn.forbid("permanent", f"{condition} is permanent.")
        conditions = list(conditions_of(turn.state, jack))
        conditions.remove(condition)
        turn.say(f"{jack.name} is rid of {condition}.")
        _set_conditions(turn, jack, tuple(conditions))
