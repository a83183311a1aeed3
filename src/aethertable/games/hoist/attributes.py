"""Suggesting each attribute from its actions, as far as the file says which those are."""

from collections.abc import Mapping
from typing import Any

from aethertable.engine.model.previews import Preview
from aethertable.engine.rules.moves import Move
from aethertable.rulesets.language.keys import option_name
from aethertable.rulesets.model import FieldRule, Rules
from aethertable.text.phrases import listed

ACTIONS = (
    "channel", "command", "consort", "craft", "maneuver", "perform", "pilot", "remedy",
    "skirmish", "stealth", "study", "sway", "track", "trade", "wreck",
)  # fmt: skip
ATTRIBUTE_OF = "Attribute of {}"
_ATTRIBUTES = {1: "wits", 2: "grit", 3: "willpower"}


def suggested_attributes(rules: Rules, move: Move, held: Mapping[str, Any]) -> Preview:
    """`move` has an option for each rating, and `held` has those that the sheet has already."""

    def dots(rating: FieldRule) -> int:
        given = getattr(move, name := option_name(rating.option), None)
        return int(held.get(name, rating.start) if given is None else given)

    actions: dict[str, list[FieldRule]] = {}
    for each in (each for each in rules.character.values() if each.kind == "rating"):
        name = rules.name_of_number(ATTRIBUTE_OF, each.role or each.key)
        actions.setdefault(_ATTRIBUTES.get(rules.number_if_known(name) or 0, ""), []).append(each)
    steps = []
    for role, own in actions.items():
        attribute, count = rules.roles.get(role), sum(dots(each) > 0 for each in own)
        is_touched = not held or any(dots(e) != held.get(option_name(e.option)) for e in own)
        if attribute and attribute.kind == "rating" and is_touched and count != dots(attribute):
            why = f"one for each of {listed([each.name for each in own])} that has a dot"
            steps.append(("Suggested", f"{attribute.name} would be {count}: {why}."))
    return Preview(steps=tuple(steps))
