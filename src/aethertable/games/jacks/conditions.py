"""Conditions, which stand in for health, and what they do to an Æther."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from aethertable.text.names import fold
from aethertable.text.phrases import signed, titled

Aether = Literal["lucidity", "mentality", "empathy"]
AETHERS: tuple[Aether, ...] = get_args(Aether)

BASIC: dict[str, Aether] = {"pained": "lucidity", "hazed": "mentality", "shaken": "empathy"}
PERMANENT: dict[str, Aether] = {"wounded": "lucidity", "glazed": "mentality", "panicked": "empathy"}
ALL_SIX = BASIC | PERMANENT
BROKEN_AETHER = -4

Conditions = tuple[str, ...]


def count_for(conditions: Iterable[str], table: Mapping[str, Aether], aether: str) -> int:
    """Count the conditions that are in `table` and lower this Æther."""
    return sum(table.get(fold(condition)) == aether for condition in conditions)


def effect_of(condition: str) -> str:
    """Say what a condition does to an Æther, or return "" if it is not one of the six."""
    key = fold(condition)
    aether = ALL_SIX.get(key)
    if aether is None:
        return ""
    effect = f"{titled(aether)} {signed(-1)}"
    return f"{effect}, permanent" if key in PERMANENT else effect


def split_conditions(typed: Iterable[str]) -> Conditions:
    """Split "Pained and Shaken" into two conditions, but keep "Cold and wet" as one."""
    found: list[str] = []
    for condition in typed:
        parts = re.split(r" (?:and |[&+] )?", fold(condition).removeprefix("and "))
        found += map(titled, parts) if all(map(effect_of, parts)) else [condition]
    return tuple(found)


def without(conditions: Iterable[str], table: Mapping[str, Aether]) -> Conditions:
    return tuple(each for each in conditions if fold(each) not in table)


def make_permanent(conditions: Conditions, aether: Aether, base: int) -> tuple[Conditions, str]:
    """Replace an Æther's basic conditions with a permanent one, once the Æther falls to -4.

    Returns the new conditions, and the name of the permanent one or "".
    """
    now = base - count_for(conditions, ALL_SIX, aether)
    if now > BROKEN_AETHER or not count_for(conditions, BASIC, aether):
        return conditions, ""
    basic = {name: each for name, each in BASIC.items() if each == aether}
    permanent = next(titled(name) for name, each in PERMANENT.items() if each == aether)
    return (*without(conditions, basic), permanent), permanent
