"""The options by which a move sets the fields of a character."""

import dataclasses
from typing import Any

from aethertable.engine.model.options import (
    ANSWER_LENGTH,
    Display,
    OptionSpec,
)
from aethertable.engine.rules.moves import Move
from aethertable.rulesets.classes import NewOption, choice_of, free_name
from aethertable.rulesets.language.keys import option_name
from aethertable.rulesets.limits import LONGEST_TEXT, MOST_NUMBER
from aethertable.rulesets.model import FieldRule, Rules

VETERAN = "veteran"


def option_names(rules: Rules, move: type[Move]) -> dict[str, str]:
    """The option for each field that can be filled in, by the field's key."""
    fields = rules.any_character.values()
    names = {
        each.key: free_name(each.option or each.key, move)
        for each in fields
        if each.kind != "formula"
    }
    return {key: f"the_{name}" if name == VETERAN else name for key, name in names.items()}


def field_option(name: str, rule: FieldRule, display: Display) -> NewOption:
    """An option that sets a field, and that leaves it alone by default."""
    kind: Any = str
    spec = OptionSpec(rule.hint, rule.name, most=LONGEST_TEXT, one_line=True)
    if rule.kind == "flag":
        kind = bool
    elif rule.is_number:
        least = -MOST_NUMBER if rule.least is None else rule.least
        kind, spec = int, OptionSpec(rule.hint, rule.name, least, rule.most or MOST_NUMBER)
    elif rule.kind == "choice":
        kind, labels = choice_of(rule.choices)
        spec = OptionSpec(rule.hint, rule.name, labels=labels)
    elif rule.kind == "list":
        kind, spec = tuple[str, ...], dataclasses.replace(spec, most=ANSWER_LENGTH)
    spec = dataclasses.replace(spec, former_name=option_name(rule.role))
    return NewOption(name, kind | None, spec, display, None)
