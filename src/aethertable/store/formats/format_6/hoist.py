"""What the records of Hoist became."""

from aethertable.store.formats.format_6.conversions import Conversion, Declared

_ACTIONS = (
    *("channel", "command", "consort", "craft", "maneuver", "perform", "pilot", "remedy"),
    *("skirmish", "stealth", "study", "sway", "track", "trade", "wreck"),
)
_ATTRIBUTES = ("wits", "grit", "willpower")
_PROFESSIONS = (
    *("corsair", "engineer", "envoy", "navigator"),
    *("scoundrel", "sharpshooter", "surgeon", "wavebinder"),
)
_TEXTS = ("culture", "bloodline", "background", "motivation")

_SHEET = (
    *(Declared("Actions", each.title(), "rating", each, most=5) for each in _ACTIONS),
    Declared("Toll", "Stress", "counter", "stress", most="worked out", overflows=True),
    Declared("Toll", "Harm", "counter", "harm", most="worked out", overflows=True),
    Declared("Toll", "Dark Mark", "counter", "dark-mark", most="worked out", overflows=True),
    Declared("Toll", "Twists of Fate", "counter", "twists", least=0),
    Declared("Toll", "Scars", "list", "scars"),
    *(Declared("Attributes", each.title(), "rating", each, most=5) for each in _ATTRIBUTES),
    Declared("Kit", "Special abilities", "list", "abilities", "field"),
    Declared("Kit", "Gear", "list", "gear", "field"),
    Declared("Kit", "Load", "text", "load", "field", choices=("Light", "Normal", "Heavy")),
    Declared("About", "XP", "counter", "xp", "field", most="worked out", overflows=True),
    Declared("About", "XP trigger", "text", "xp-trigger", "field"),
    *(Declared("About", each.title(), "text", each, "field") for each in _TEXTS),
)
_SHIP = (
    Declared("Hold", "Aboard", "list", source="field"),
    Declared("Damage", "Damage", "counter", source="field", most="worked out", overflows=True),
)

CONVERSION = Conversion(
    character=_SHEET,
    cards={"ship": _SHIP},
    taken={
        "fields": " ".join(f"attribute-of-{each}" for each in _ACTIONS)
        + "".join(f" highest-binding-for-{each}s" for each in _PROFESSIONS)
        + " abilities background bloodline brass-cost culture damage-limit dark-mark-limit"
        " dark-marks-for-draining dice-for-paying extra-cost-when-controlled"
        " extra-cost-when-desperate extra-cost-when-risky gear gold-cost harm-limit heavy-load"
        " least-cost light-load load most-stress-without-a-scar most-that-brass-heals motivation"
        " normal-load overload-harm overload-stress resurrection-cost-for-a-surgeon scar-limit"
        " scars segments-for-a-foe silver-cost special-abilities special-cost special-harm"
        " stress-limit stress-on-a-critical stress-on-a-failure stress-on-a-partial-success"
        " stress-on-a-success twists xp-for-an-advance xp-trigger",
        "sections": "about actions attributes kit toll",
        "moves": "advance fill-in",
        "questions": "advance last-scar limit new-dot",
        "triggers": "full-track overloaded too-many-scars too-much-dark-mark too-much-harm"
        " too-much-stress wrecked",
        "cards": "ship",
        "reference": "experience from-your-book limits load",
    },
    lists={
        ("example",): [
            {"move": "add-ship", "name": "The Gull's Debt"},
            {"move": "scene", "name": "A sail on the horizon"},
        ]
    },
)
