"""Hoist the Colors, by Kummer Wolfe: pirates who pay for magic in Stress."""

from aethertable.games.hoist import characters
from aethertable.games.hoist.cast_questions import QUESTIONS
from aethertable.games.hoist.characters import CreateCharacter
from aethertable.games.hoist.example import EXAMPLE, READY_MADE
from aethertable.games.hoist.odds import CastOdds, RollOdds
from aethertable.games.hoist.rolls import Roll
from aethertable.games.hoist.screens import SCREENS
from aethertable.games.hoist.spellcasting import Cast, ConfirmFatalSpell
from aethertable.games.hoist.upgrades import UPGRADES
from aethertable.rulesets.cores.registry import core

__all__ = ["Cast", "CreateCharacter", "Roll"]

CORE = core(
    "hoist",
    character=characters.Sailor,
    settings=characters.HoistSettings,
    records=(*QUESTIONS.values(), ConfirmFatalSpell),
    correction=characters.CorrectSailor,
    ready_made=READY_MADE,
    example=EXAMPLE,
    queries=(CastOdds, RollOdds),
    upgrades=UPGRADES,
    screens=SCREENS,
)
