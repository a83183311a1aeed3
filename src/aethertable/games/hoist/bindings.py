"""What each spell costs, and who may cast it."""

from functools import cache
from typing import Literal, NamedTuple

from aethertable.games.hoist.characters import HoistSettings, Profession

Spell = Literal[
    "brass", "silver", "gold", "gate", "gate-unaided",
    "teleport", "resurrection", "special", "wish", "time-travel",
]  # fmt: skip

NAMES = {
    "brass": "Brass",
    "silver": "Silver",
    "gold": "Gold",
    "gate": "Gate, by platform",
    "gate-unaided": "Gate, unaided",
    "teleport": "Teleport",
    "resurrection": "Resurrection",
    "special": "Other special",
    "wish": "Wish",
    "time-travel": "Time travel",
}
IN_A_SENTENCE = {
    "brass": "a Brass Binding",
    "silver": "a Silver Binding",
    "gold": "a Gold Binding",
    "gate": "an Arcane Gate from a ship's platform",
    "gate-unaided": "an Arcane Gate with no platform",
    "teleport": "teleportation",
    "resurrection": "a resurrection",
    "special": "a special working",
    "wish": "a wish",
    "time-travel": "time travel",
}
EXAMPLES = {
    "brass": "A small illusion, a flame, a shield, healing up to 3 Harm",
    "silver": "A burst of fire, a small elemental, lifting a tankard, healing 4 Harm or more",
    "gold": "Lightning, a large elemental, fooling a crowd, lifting a person, telepathy",
    "gate": "A Navigator's Gold Binding; special for anyone else",
    "gate-unaided": "On land, or with no platform",
    "teleport": "Of one person or of many",
    "resurrection": "Raising the dead risks the Dark Mark",
    "special": "Anything else of that size",
    "wish": "The caster is lost for ever",
    "time-travel": "The caster is lost for ever",
}
BRASS_HEALS = 3
BINDINGS = ("brass", "silver", "gold")
GATES = ("gate", "gate-unaided")
CONSUMING = ("wish", "time-travel")


class Price(NamedTuple):
    stress: int
    harm: int = 0

    def __str__(self) -> str:
        return f"{self.stress} Stress" + (f" and {self.harm} Harm" if self.harm else "")


@cache
def price(spell: Spell, profession: Profession) -> Price:
    match spell, profession:
        case "brass", _:
            return Price(2)
        case "silver", _:
            return Price(4)
        case ("gold", _) | ("gate", "navigator"):
            return Price(6)
        case "resurrection", "surgeon":
            return Price(10, harm=1)
        case _:
            return Price(12, harm=1)


def why_forbidden(
    spell: Spell, profession: Profession, channel: int, settings: HoistSettings
) -> str:
    """Return the reason that the rules forbid this cast, or "" if they allow it."""
    if channel < 1:
        return "Casting needs at least one dot in Channel."
    if spell == "silver" and profession not in ("wavebinder", "navigator", "surgeon"):
        return "Only a Wavebinder, a Navigator or a Surgeon can cast Silver."
    if spell == "gold" and profession != "wavebinder":
        return "Only a Wavebinder can cast Gold, apart from a Navigator's gates."
    if settings.special_spells == "anyone" or spell in (*BINDINGS, *CONSUMING):
        return ""
    if spell in GATES:
        only = "At this table only a Navigator can open a gate."
        return "" if profession == "navigator" else only
    if profession == "wavebinder" or (spell, profession) == ("resurrection", "surgeon"):
        return ""
    also = " or a Surgeon" if spell == "resurrection" else ""
    return f"At this table only a Wavebinder{also} can attempt {IN_A_SENTENCE[spell]}."


def cautions(spell: Spell, profession: Profession) -> tuple[str, ...]:
    """Return warnings of what the caster risks beyond the price."""
    if price(spell, profession) == price("gold", profession):
        return ("Magic of this size often marks a caster out to rivals.",)
    if spell not in BINDINGS:
        return ("With nothing to soften it, a working like this may kill its caster.",)
    return ()


def healing_binding(harm: int) -> Spell:
    return "brass" if harm <= BRASS_HEALS else "silver"
