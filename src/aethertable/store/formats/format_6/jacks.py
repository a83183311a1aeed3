"""What the records of Æther Jacks became."""

from aethertable.engine.model.upgrades import Stored
from aethertable.store.formats.format_6.conversions import Conversion, Declared

_AETHERS = ("lucidity", "mentality", "empathy")
_LISTS = ("passives", "augments", "trinkets")

_SHEET = (
    *(Declared("Æthers", each.title(), "rating", each, least=-3, most=3) for each in _AETHERS),
    Declared("Conditions", "Conditions", "list", "conditions"),
    Declared("About", "Specialisation", "text", "specialisation"),
    Declared("About", "Memento", "text", "memento"),
    Declared("About", "Memento modifier", "counter", "memento-modifier", least=-20, most=20),
    Declared("About", "Memento halves chaos", "flag", "memento-halves", most=1),
    Declared("Level", "Level", "counter", "level", "field", start=1),
    Declared("Level", "Experience", "counter", "experience", "field"),
    *(Declared("Level", each.title(), "list", each, "field") for each in _LISTS),
    Declared("Level", "Pilot", "text", "pilot", "field"),
)


def _failure(old: Stored) -> Stored:
    return {"key": "failure", "asks": "gm", "held": {"target": {"number": old["target"]}}}


CONVERSION = Conversion(
    character=_SHEET,
    questions={
        "complication": lambda _: {"key": "complication", "asks": "gm"},
        "failure": _failure,
    },
    own_options=("awake",),
    taken={
        "fields": "augments awake balanced-chaos broken-aether calmest-chaos chaos-for-each-step"
        " chaos-of-a-new-dream chaotic-limit conditions conditions-to-destroy"
        " cost-of-the-second-level easy-target extra-cost-of-each-later-level faces-for-each-size"
        " grim-target hard-target hostility-for-an-attack hostility-for-an-interaction large-die"
        " lowest-target margin-for-a-clean-success medium-die memento memento-halves"
        " memento-halves-chaos normal-target orderly-limit passives"
        " permanent-conditions-to-destroy pilot sides-of-the-die simple-target size-of-a-step"
        " small-die specialisation steps-for-a-specialisation trinkets usual-chaos-limit"
        " usual-hostility usual-limit-of-a-mark wake-checks weight-of-a-permanent-condition"
        " weight-of-the-starting-aether",
        "sections": "about aethers conditions level",
        "moves": "basic-conditions fill-in large-weapon medium-weapon permanent-conditions"
        " small-weapon",
        "triggers": "a-seasoned-jack",
        "reference": "from-your-book",
    },
    lists={
        ("example",): [
            {
                "move": "new-dream",
                "name": "The drowned library",
                "description": "Shelves run down into warm, dark water.",
                "mark": "The archivist",
                "mentality": 1,
            },
            {"move": "scene", "name": "The reading room"},
        ]
    },
)
