"""What each spell costs, and who may cast it."""

from typing import Literal, NamedTuple, get_args

from aethertable.games.hoist.characters import HoistSettings, Profession
from aethertable.rulesets.model import Rules
from aethertable.text.phrases import listed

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
    "brass": "A small illusion, a flame, a shield, healing up to {@Most that Brass heals} Harm",
    "silver": "A burst of fire, a small elemental, lifting a tankard, healing worse Harm",
    "gold": "Lightning, a large elemental, fooling a crowd, lifting a person, telepathy",
    "gate": "A Navigator's Gold Binding; special for anyone else",
    "gate-unaided": "On land, or with no platform",
    "teleport": "Of one person or of many",
    "resurrection": "Raising the dead risks the Dark Mark",
    "special": "Anything else of that size",
    "wish": "The caster is lost for ever",
    "time-travel": "The caster is lost for ever",
}
Position = Literal["controlled", "risky", "desperate"]
BRASS_HEALS = "Most that Brass heals"
_COSTS = {
    "brass": "Brass cost",
    "silver": "Silver cost",
    "gold": "Gold cost",
    "surgery": "Resurrection cost for a Surgeon",
    "special": "Special cost",
}
_EXTRA_COSTS = {each: f"Extra cost when {each}" for each in get_args(Position)}
_HIGHEST = {each: f"Highest Binding for {each.title()}s" for each in get_args(Profession)}
NUMBERS = (*_COSTS.values(), *_EXTRA_COSTS.values(), "Special Harm", "Least cost", BRASS_HEALS)
SPANS = dict.fromkeys(_HIGHEST.values(), (0, 3))
BINDINGS = ("brass", "silver", "gold")
GATES = ("gate", "gate-unaided")
CONSUMING = ("wish", "time-travel")


def amount(rules: Rules, name: str) -> int:
    """One of the file's numbers, of a kind that means nothing below 0."""
    return max(rules.number(name), 0)


class Price(NamedTuple):
    stress: int
    harm: int = 0

    def in_words(self, rules: Rules) -> str:
        harm = f" and {self.harm} {rules.name_of('harm')}" if self.harm else ""
        return f"{self.stress} {rules.name_of('stress')}{harm}"


def tier_of(spell: Spell, profession: Profession) -> str:
    """The Binding that a spell counts as for a profession, or else its kind of special working."""
    own = {("gate", "navigator"): "gold", ("resurrection", "surgeon"): "surgery"}
    return spell if spell in BINDINGS else own.get((spell, profession), "special")


def price(
    rules: Rules, spell: Spell, profession: Profession, position: Position = "risky", extra: int = 0
) -> Price:
    tier = tier_of(spell, profession)
    usual = amount(rules, _COSTS[tier])
    extra += rules.number(_EXTRA_COSTS[position])
    stress = max(usual + extra, min(usual, amount(rules, "Least cost")))
    return Price(stress, 0 if tier in BINDINGS else amount(rules, "Special Harm"))


def why_forbidden(
    rules: Rules, spell: Spell, profession: Profession, channel: int, settings: HoistSettings
) -> str:
    """Return the reason that the rules forbid this cast, or "" if they allow it."""
    if channel < 1:
        return f"Casting needs at least one dot in {rules.name_of('channel')}."
    if spell in BINDINGS:
        return _why_too_high(rules, spell, profession)
    if settings.special_spells == "anyone" or spell in CONSUMING:
        return ""
    if spell in GATES:
        only = "At this table only a Navigator can open a gate."
        return "" if profession == "navigator" else only
    if profession == "wavebinder" or (spell, profession) == ("resurrection", "surgeon"):
        return ""
    also = " or a Surgeon" if spell == "resurrection" else ""
    return f"At this table only a Wavebinder{also} can attempt {IN_A_SENTENCE[spell]}."


def _why_too_high(rules: Rules, binding: str, profession: Profession) -> str:
    highest = {each: rules.number(name) for each, name in _HIGHEST.items()}
    able = [each for each in highest if highest[each] > BINDINGS.index(binding)]
    if profession in able:
        return ""
    able.sort(key=lambda each: -highest[each])
    names = listed([f"{'an' if each[0] in 'aeiou' else 'a'} {each.title()}" for each in able], "or")
    gates = ", apart from a Navigator's gates" * (binding == "gold" and "navigator" not in able)
    return f"{f'Only {names}' if able else 'Nobody'} can cast {NAMES[binding]}{gates}."


def cautions(spell: Spell, profession: Profession) -> tuple[str, ...]:
    """Return warnings of what the caster risks beyond the price."""
    if tier_of(spell, profession) == "gold":
        return ("Magic of this size often marks a caster out to rivals.",)
    if spell not in BINDINGS:
        return ("With nothing to soften it, a working like this may kill its caster.",)
    return ()


def healing_binding(rules: Rules, harm: int) -> Spell:
    return "brass" if harm <= rules.number(BRASS_HEALS) else "silver"
