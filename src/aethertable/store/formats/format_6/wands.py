"""What the records of Wands became."""

from aethertable.engine.model.upgrades import Stored
from aethertable.store.formats.format_6.conversions import Conversion, Declared, Values

_ACTIONS = {"toil": ("fight", "flee", "flirt"), "trouble": ("sneak", "steal", "summon")}


def _ratings(attribute: str) -> list[Declared]:
    section = f"{attribute.title()} Actions"
    return [
        Declared(section, attribute.title(), "formula", attribute, "derived"),
        *(Declared(section, each.title(), "rating", each, most=4) for each in _ACTIONS[attribute]),
    ]


_SHEET = (
    *_ratings("toil"),
    *_ratings("trouble"),
    Declared("Stress", "Stress", "counter", "stress", most="worked out", overflows=True),
    Declared("Stress", "Heat", "counter", "heat", most="worked out"),
    Declared("Holdings", "Gear", "counter", "gear", least=0),
    Declared("Holdings", "Intel", "list", "intel"),
    Declared("About", "Wand", "text", "wand"),
    Declared("About", "Look", "text", "look"),
)


def _work_out(values: Values, settings: Stored) -> dict[str, Stored]:
    return {
        **{key: {"value": sum(values[e] > 0 for e in own)} for key, own in _ACTIONS.items()},
        "stress": {"most": 50 if settings.get("mode") == "campaign" else 5},
        "heat": {"most": 10},
    }


def _consequence(old: Stored) -> Stored:
    held = {"action": {"words": old["action"].title(), "field": old["action"]}}
    return {"key": "consequence", "asks": "another", "asked_by": "roll", "held": held}


def _indulgence(faces: list[int], after: list[Stored]) -> Stored | None:
    if after and after[0]["type"] == "outcome":
        return None
    outcome = {"key": "unwinds", "text": "Unwinds", "tone": "good"}
    if after and after[0].get("text", "").endswith(" overdoes it, and draws Heat."):
        outcome = {"key": "overindulge", "text": "Overdoes it, and draws Heat", "tone": "bad"}
    return outcome | {"rule": "downtime", "total": faces[0]}


def _rolled_consequence(faces: list[int], after: list[Stored]) -> Stored | None:
    if not (after and after[0].get("text", "").startswith("The die chooses ")):
        return None
    key = ("stress", "entanglement", "loss")[(faces[0] - 1) // 2]
    return {"key": key, "text": key.title(), "rule": "consequences", "total": faces[0]}


CONVERSION = Conversion(
    character=_SHEET,
    work_out=_work_out,
    questions={
        "consequence": _consequence,
        "repercussion": lambda _: {"key": "repercussion", "event": "Breaking point"},
    },
    outcomes={"Indulge": _indulgence, "Consequence": _rolled_consequence},
    own_options=("downtime-actions",),
    taken={
        "fields": "campaign demons downtime-actions downtime-actions-each heat-to-skip-town help"
        " look on-a-heist other-players sides-of-the-indulge-die stress-limit stress-to-retire"
        " summoning-actions summoning-gear summoning-intel vessel-actions vessel-gear vessel-intel"
        " wand",
        "sections": "about holdings stress toil-actions trouble-actions",
        "moves": "client consequences fill-in loot target twist",
        "triggers": "breaking-point",
    },
    lists={
        ("creation", "rules"): [
            {"share": 5, "among": ["Toil Actions", "Trouble Actions"], "most": 2}
        ],
        ("example",): [
            {
                "move": "crew",
                "name": "The Lamplighters",
                "hideout": "A stopped clock tower",
                "ally": "Old Mirel, a fence by the canal",
                "rival": "The Brass Jackals",
            },
            {"move": "roll-factors"},
            {"move": "scene", "name": "Outside the gates, at midnight"},
        ],
    },
)
