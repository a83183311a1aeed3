"""What the records of Seacat became."""

from aethertable.engine.model.upgrades import Stored
from aethertable.store.formats.format_6.conversions import Conversion, Declared, Values

_STATS = ("strength", "endurance", "agility", "charisma", "aura", "thought")
_MARKS = ("traits", "mutations", "burdens")

_SHEET = (
    Declared("Level", "Level", "counter", "level", most=99),
    Declared("Level", "Magic cost", "counter", "magic-cost", start=2, most=99),
    Declared("Life", "Life", "counter", "life", most=9_999),
    Declared("Life", "Life follows level", "flag", "life-follows-level", "new", most=1),
    Declared("Life", "Life by level", "formula", "life-by-level", "new"),
    *(Declared("Stats", each.title(), "rating", each, most=20) for each in _STATS),
    Declared("Maximums", "Full Life", "counter", "max-life", most=9_999),
    *(Declared("Maximums", f"Full {e.title()}", "counter", f"max-{e}", least=0) for e in _STATS),
    Declared("Carrying", "Capacity", "counter", "capacity", most=999),
    Declared("Carrying", "Most stones", "formula", "most-stones", "new"),
    *(Declared("Marks", each.title(), "list", each) for each in _MARKS),
    Declared("Resources", "Hero dice", "counter", "hero-dice", "field", most="worked out"),
    Declared("Resources", "Armour", "counter", "armour", "field"),
    Declared("Resources", "Defence bonus", "counter", "defence-bonus", "field"),
    Declared("Resources", "Cash", "counter", "cash", "field"),
    Declared("Resources", "Experience", "counter", "experience", "field"),
)


def _work_out(values: Values, settings: Stored) -> dict[str, Stored]:
    life_by_level = 4 + 4 * values["level"]
    return {
        "life-by-level": {"value": life_by_level},
        "life-follows-level": {"value": int(values["max-life"] == life_by_level)},
        "most-stones": {"value": values["capacity"] or 7 + values["max-strength"]},
        "hero-dice": {"most": max(values["level"], values["hero-dice"], 1)},
    }


def _corruption(old: Stored) -> Stored:
    held = {"mutation-only": {"number": int(old.get("mutation_only", False))}}
    return {"key": "corruption", "asks": "gm", "event": "Corruption", "held": held}


CONVERSION = Conversion(
    character=_SHEET,
    work_out=_work_out,
    questions={"burden": lambda _: {"key": "burden", "asks": "gm"}, "corruption": _corruption},
    # A hero's numbers answer to their usual names, whatever the file calls them.
    rolls_need_refs=False,
    dice={"initiative": ("Heroes", "Foes"), "hero-die": ("Spend a hero die",)},
    taken={
        "fields": "base-defence base-life base-stones burdens capacity corruption-test"
        " days-of-focus days-of-study easy first-side full-agility full-aura full-charisma"
        " full-endurance full-life full-strength full-thought hacking-dice hacking-die-sides hard"
        " hero-die-sides imbue-multiplier in-a-conflict life-by-level life-follows-level"
        " life-per-level missing moderate morale-dice morale-die-sides most-stones mutation-only"
        " mutations oracle-dice oracle-die-sides stones-in-an-anchor traits trivial"
        " unskilled-multiplier veda-bonus very-hard",
        "sections": "carrying level life marks maximums resources stats",
        "moves": "corruption fill-in mutation",
        "reference": "from-your-book",
    },
    lists={("example",): [{"move": "scene", "name": "The salt road at dusk"}]},
)
