"""Suggesting each attribute from its actions, as far as the file says which those are."""

from collections.abc import Mapping
from typing import Any

from aethertable.engine.model.previews import Preview
from aethertable.engine.rules.moves import Move
from aethertable.rulesets.language.keys import option_name
from aethertable.rulesets.model import FieldRule, Rules
from aethertable.text.phrases import listed

_ATTRIBUTES = {1: "wits", 2: "grit", 3: "willpower"}


def suggested_attributes(rules: Rules, move: Move, held: Mapping[str, Any]) -> Preview:
    """`move` has an option for each rating, and `held` has those that the sheet has already."""

    def dots(rating: FieldRule) -> int:
        given = getattr(move, name := option_name(rating.option), None)
        return int(held.get(name, rating.start) if given is None else given)

    actions: dict[str, list[FieldRule]] = {}
    for each in (each for each in rules.character.values() if each.kind == "rating"):
        by_name, by_role = (
            rules.number_if_known(f"Attribute of {n}") for n in (each.name, each.role)
        )
        actions.setdefault(_ATTRIBUTES.get(by_name or by_role or 0, ""), []).append(each)
    steps = []
    for role, own in actions.items():
        attribute, count = rules.roles.get(role), sum(dots(each) > 0 for each in own)
        is_touched = not held or any(dots(e) != held.get(option_name(e.option)) for e in own)
        if attribute and attribute.kind == "rating" and is_touched and count != dots(attribute):
            why = f"one for each of {listed([each.name for each in own])} that has a dot"
            steps.append(("Suggested", f"{attribute.name} would be {count}: {why}."))
    return Preview(steps=tuple(steps))
