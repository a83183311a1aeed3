"""The values with which a character starts, and the rules that they must meet."""

from collections.abc import Mapping
from typing import Any

from aethertable.rulesets import usage
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.model import CreationRule, Layout, Rules, Start
from aethertable.text.phrases import counted, listed


def starting_values(
    rules: Rules, names: Mapping[str, str], given: Mapping[str, Any]
) -> tuple[Layout, dict[str, Start]]:
    """A new character's fields, and the value of each: as given, or else as the file starts it."""
    layout = rules.character
    if rules.templates:
        chosen = key_of(str(given.get(names[rules.template_field]) or ""))
        layout = (rules.templates.get(chosen) or next(iter(rules.templates.values()))).fields
    values = {}
    for key in (each for each in layout if each in names):
        rule, value = layout[key], given.get(names[key])
        if rule.kind == "choice":
            value = next((each for each in rule.choices if key_of(each) == value), None)
        values[key] = rule.start if value is None else int(value) if rule.kind == "flag" else value
    return layout, values


def why_unfinished(rules: Rules, values: Mapping[str, Start]) -> str:
    """Say which rule on starting numbers these values break, or return ""."""
    faults = (_fault(rules, rule, values) for rule in rules.creation)
    return next(filter(None, faults), "")


def points_spent(rules: Rules, values: Mapping[str, Start]) -> str:
    """Count the points as they are spent. With several rules, say which one is not yet met."""
    rule = rules.creation[0] if len(rules.creation) == 1 else None
    if rule is None or rule.share is None or over_the_most(rules, rule, values):
        return why_unfinished(rules, values)
    spent = sum(_numbers(rules, rule, values).values())
    excess = f": take {spent - rule.share} back" if spent > rule.share else ""
    return "" if spent == rule.share else f"{spent} of {counted(rule.share, 'point')} spent{excess}"


def _numbers(rules: Rules, rule: CreationRule, values: Mapping[str, Start]) -> dict[str, int]:
    names = usage.picks_of(rules, rule.among)
    return {names[key]: n for key in names if isinstance(n := values.get(key), int)}


def over_the_most(rules: Rules, rule: CreationRule, values: Mapping[str, Start]) -> str:
    for name, number in _numbers(rules, rule, values).items():
        if rule.most is not None and number > rule.most:
            return f"A new {rules.noun} has at most {rule.most} in {name}, not {number}"
    return ""


def _fault(rules: Rules, rule: CreationRule, values: Mapping[str, Start]) -> str:
    numbers = _numbers(rules, rule, values)
    among = listed(rule.among) if len(rule.among) < 3 else f"these {len(numbers)} numbers"
    if fault := over_the_most(rules, rule, values):
        return fault
    if rule.share is not None and (spent := sum(numbers.values())) != rule.share:
        left = (
            f"{rule.share - spent} to go"
            if spent < rule.share
            else f"{spent - rule.share} too many"
        )
        return f"A new {rules.noun} shares {counted(rule.share, 'point')} among {among}: {left}"
    if rule.assign and sorted(numbers.values()) != sorted(rule.assign):
        return (
            f"A new {rules.noun} has {listed(list(map(str, rule.assign)))} in {among}, in any order"
        )
    return ""
