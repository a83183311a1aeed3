"""The values that a character's file gives by role, as `"sneak": 2`, in the shipped game's terms.

So they mean the same at every table of a built-in game, however its file was changed.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from aethertable.engine.game import Game, PlainValue, RoleValues
from aethertable.engine.model.options import Display, Option, options_of
from aethertable.engine.model.records import Character, Ruleset
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.records import Clock, Field
from aethertable.refusal import Refusal
from aethertable.rulesets.classes import with_options
from aethertable.rulesets.language.keys import key_of, option_name
from aethertable.rulesets.limits import Work
from aethertable.rulesets.model import FieldRule
from aethertable.rulesets.play.field_options import field_option
from aethertable.rulesets.reading.rules import rules_of
from aethertable.rulesets.sheets.formulas import work_out
from aethertable.rulesets.sheets.layouts import lay_out, record_for, shape_of
from aethertable.text.names import same_name
from aethertable.value import Value


@dataclass(frozen=True)
class _Role:
    rule: FieldRule

    @cached_property
    def _option(self) -> Option:
        made = with_options(
            (Value,), self.rule.key, [field_option("value", self.rule, Display())], {}
        )
        return options_of(made)["value"]

    def checked(self, value: object) -> Any:
        """A value as the field stores it. Raises a refusal if the field cannot hold it."""
        rule = self.rule
        if rule.kind == "choice" and value == rule.start:
            return value
        checked = self._option.check(value)
        if rule.kind == "choice":
            return next(word for word in rule.choices if key_of(word) == checked)
        return int(checked) if rule.kind == "flag" else checked

    def holds(self, value: object) -> bool:
        """Whether the field would hold a value just as it is."""
        with suppress(Refusal):
            return bool(self.checked(value) == value)
        return False

    def field_with(self, value: Any) -> Field:
        field = record_for(self.rule)(name=self.rule.name, role=self.rule.role)
        field = replace(field, **{field.value_option: value})
        return replace(field, **{**shape_of(field, self.rule), **field.without_rules()})


@lru_cache(maxsize=64)
def _roles(base: Game, ruleset: Ruleset) -> dict[str, _Role]:
    return {role: _Role(rule) for role, rule in rules_of(base, ruleset).roles.items()}


@dataclass(frozen=True)
class FileRoleValues(RoleValues):
    base: Game

    def plain(self, state: State, character: Character) -> dict[str, PlainValue]:
        shipped, own = _roles(self.base, Ruleset()), _roles(self.base, state.the(Ruleset))
        counters, plain = state.of(character, Clock), {}
        for field in state.of(character, Field):
            if field.secret or not (field.key and field.role in shipped and field.role in own):
                continue
            usual, here = shipped[field.role].rule, own[field.role].rule
            # A saved roll is written with the shipped name, which must mean nothing else.
            is_taken = any(e is not field and same_name(e.name, usual.name) for e in counters)
            if is_taken or (field.name, here.kind) != (here.name, usual.kind):
                continue
            value = getattr(field, field.value_option)
            value = bool(value) if usual.kind == "flag" else value
            if usual.kind == "formula":
                plain[field.id] = PlainValue(usual.name, "", None)
            elif shipped[field.role].holds(value):
                plain[field.id] = PlainValue(usual.name, option_name(field.role), value)
        return plain

    def fields(self, state: State, given: Mapping[str, Any]) -> Iterator[Field]:
        shipped, own = _roles(self.base, Ruleset()), _roles(self.base, state.the(Ruleset))
        for role in shipped | own:
            usual, here = shipped.get(role) or own[role], own.get(role)
            typed, is_alike = (
                given.get(option_name(role)),
                here and here.rule.kind == usual.rule.kind,
            )
            if usual.rule.kind == "formula":
                if is_alike:
                    yield Clock(name=usual.rule.name, role=role, style="formula")
            elif option_name(role) in given:
                typed = usual.rule.start if typed is None else typed
                value = (here if here and is_alike and here.holds(typed) else usual).checked(typed)
                # Where the rules lack the field, only a value that was filled in is worth keeping.
                if here or value != usual.rule.start:
                    yield usual.field_with(value)

    def fit(self, turn: Turn, character: Character) -> None:
        rules = rules_of(self.base, turn.whole.the(Ruleset))
        if rules.has_core:
            lay_out(turn, rules, character)
            work_out(turn, rules, character, Work(), keeps_values=True)
