"""Conditions, which stand in for health, and what they do to an Æther."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from aethertable.rulesets.cores.play import rows_of
from aethertable.rulesets.model import Rules
from aethertable.text.names import fold
from aethertable.text.phrases import signed

Aether = Literal["lucidity", "mentality", "empathy"]
AETHERS: tuple[Aether, ...] = get_args(Aether)
"""The Æthers that the Mark and the Occupants have. A Jack's are `Rules.family`."""
BASIC, PERMANENT = "Basic conditions", "Permanent conditions"

Conditions = tuple[str, ...]


class Harm(NamedTuple):
    """A condition that lowers an Æther."""

    name: str
    aether: str
    is_permanent: bool


@lru_cache(maxsize=256)
def harms(rules: Rules) -> dict[str, Harm]:
    """The conditions that the file's two tables name, by their folded names."""
    return {
        fold(name): Harm(name, aether, table == PERMANENT)
        for table in (BASIC, PERMANENT)
        for name, aether in zip(rows_of(rules, table), rules.family, strict=False)
    }


def harms_among(rules: Rules, conditions: Iterable[str], aether: str = "") -> list[Harm]:
    """The conditions that lower this Æther, or that lower any."""
    found = (harms(rules).get(fold(each)) for each in conditions)
    return [each for each in found if each and aether in ("", each.aether)]


def count_permanent(rules: Rules, conditions: Iterable[str], aether: str = "") -> int:
    return sum(each.is_permanent for each in harms_among(rules, conditions, aether))


def effect_of(rules: Rules, condition: str) -> str:
    """Say what a condition does to an Æther, or return "" if it does nothing."""
    if not (harm := harms(rules).get(fold(condition))):
        return ""
    return f"{rules.name_of(harm.aether)} {signed(-1)}{', permanent' * harm.is_permanent}"


def split_conditions(rules: Rules, typed: Iterable[str]) -> Conditions:
    """Split "Pained and Shaken" into two conditions, but keep "Cold and wet" as one."""
    found: list[str] = []
    for condition in (each.strip() for line in typed for each in re.split("[,;\n]", line)):
        parts = re.split(r" (?:and |[&+] )?", fold(condition).removeprefix("and "))
        names = [each.name for each in harms_among(rules, parts)]
        found += names if len(names) == len(parts) else [condition]
    return tuple(filter(None, found))


def without(conditions: Iterable[str], ending: Iterable[Harm]) -> Conditions:
    names = {fold(each.name) for each in ending}
    return tuple(each for each in conditions if fold(each) not in names)


def make_permanent(
    rules: Rules, conditions: Conditions, aether: str, base: int
) -> tuple[Conditions, str]:
    """Replace an Æther's basic conditions with a permanent one, once the Æther is broken.

    Returns the new conditions, and the name of the permanent one or "".
    """
    held = harms_among(rules, conditions, aether)
    basic = [each for each in held if not each.is_permanent]
    lasting = [e.name for e in harms(rules).values() if e.is_permanent and e.aether == aether]
    if base - len(held) > rules.number("Broken Æther") or not (basic and lasting):
        return conditions, ""
    return (*without(conditions, basic), lasting[0]), lasting[0]
