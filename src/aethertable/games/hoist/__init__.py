"""Hoist the Colors, by Kummer Wolfe: pirates who pay for magic. All but casting is in game.toml."""

from typing import Any

from aethertable.engine.rules.needs import BandsNeeded, Needs
from aethertable.features.fields.records import MOST_SEGMENTS
from aethertable.games.hoist import attributes, bindings, characters, foes, payments
from aethertable.games.hoist.cast_questions import QUESTIONS
from aethertable.games.hoist.odds import CastOdds
from aethertable.games.hoist.screens import SCREENS, sheets
from aethertable.games.hoist.spellcasting import ConfirmFatalSpell
from aethertable.games.hoist.upgrades import UPGRADES
from aethertable.rulesets.cores.registry import core, move_class
from aethertable.rulesets.limits import MOST_NUMBER

CORE = core(
    "hoist",
    character=characters.Sailor,
    settings=characters.HoistSettings,
    records=(*QUESTIONS.values(), ConfirmFatalSpell),
    needs=Needs(
        roles=("channel", "wits", "willpower", "stress", "harm", "dark-mark", "scars"),
        numbers=(*bindings.NUMBERS, *payments.NUMBERS, "Scar limit"),
        spans={foes.SEGMENTS: (2, MOST_SEGMENTS), **bindings.SPANS},
        for_each_field={
            **{each: {attributes.ATTRIBUTE_OF: (0, 3)} for each in attributes.ACTIONS},
            "load": dict.fromkeys(sheets.LOADS, (0, MOST_NUMBER)),
        },
        bands={
            "Casting": BandsNeeded(
                ("Roll", "Critical"), ("critical", "success", "partial", "failure")
            ),
            "Passing": BandsNeeded(("Roll", "Critical"), ("passed", "split", "kept")),
        },
    ),
    correction=characters.CorrectSailor,
    queries=(CastOdds,),
    upgrades=UPGRADES,
    screens=SCREENS,
)

__all__ = ["Cast", "CreateCharacter", "Roll"]


def __getattr__(name: str) -> Any:
    return move_class(CORE, name, __all__)


def __dir__() -> list[str]:
    return list({*globals(), *__all__})
