"""Wands in the Aether, by NeitherNora: arcane heists, with no GM."""

from aethertable.games.wands import factors
from aethertable.games.wands.character_file import CriminalExtras
from aethertable.games.wands.characters import CreateCharacter, Criminal, WandsSettings
from aethertable.games.wands.corrections import CorrectCriminal
from aethertable.games.wands.crew import Crew
from aethertable.games.wands.endings import Ending
from aethertable.games.wands.example import EXAMPLE, READY_MADE
from aethertable.games.wands.heists import Fate, Heist
from aethertable.games.wands.numbers import NUMBERS
from aethertable.games.wands.odds import CareerOdds, RollOdds
from aethertable.games.wands.projects import Blueprint, Project
from aethertable.games.wands.removed_players import announce_removed_players
from aethertable.games.wands.rolls import Consequence, Roll
from aethertable.games.wands.screens import SCREENS
from aethertable.games.wands.stress import Heal, Help, MarkStress, Repercussion
from aethertable.games.wands.upgrades import UPGRADES
from aethertable.rulesets.cores.registry import core

__all__ = ["CreateCharacter", "Heal", "Help", "MarkStress", "Roll"]


CORE = core(
    "wands",
    character=Criminal,
    settings=WandsSettings,
    records=(Consequence, Repercussion, Ending, Fate, Blueprint, Project),
    starting_records=(
        Crew(id="crew"),
        Heist(id="heist"),
        *(factors.Factor(id=key) for key in factors.TABLES),
    ),
    correction=CorrectCriminal,
    character_extras=CriminalExtras(),
    after_move=announce_removed_players,
    ready_made=READY_MADE,
    example=EXAMPLE,
    queries=(RollOdds, CareerOdds),
    upgrades=UPGRADES,
    numbers=NUMBERS,
    screens=SCREENS,
)
