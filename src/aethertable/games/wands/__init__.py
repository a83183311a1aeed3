"""Wands in the Aether, by NeitherNora: arcane heists, with no GM. Most of it is in game.toml."""

from typing import Any

from aethertable.engine.rules.needs import Needs
from aethertable.games.wands import factors, life_of_crime
from aethertable.games.wands.character_file import CriminalExtras
from aethertable.games.wands.characters import Criminal, WandsSettings
from aethertable.games.wands.corrections import CorrectCriminal
from aethertable.games.wands.crew import Crew
from aethertable.games.wands.heists import MOST_ACTIONS, Fate, Heist
from aethertable.games.wands.numbers import NUMBERS
from aethertable.games.wands.odds import CareerOdds
from aethertable.games.wands.projects import PRICES, Blueprint, Project
from aethertable.games.wands.removed_players import announce_removed_players
from aethertable.games.wands.screens import SCREENS
from aethertable.games.wands.stress_and_heat import LIMITS
from aethertable.games.wands.upgrades import UPGRADES
from aethertable.rulesets.cores.registry import core, move_class

CORE = core(
    "wands",
    character=Criminal,
    settings=WandsSettings,
    records=(life_of_crime.Ending, Fate, Blueprint, Project),
    starting_records=(
        Crew(id="crew"),
        Heist(id="heist"),
        *(factors.Factor(id=key) for key in factors.FACTORS),
    ),
    needs=Needs(
        roles=("stress", "heat", "gear", "intel"),
        spans={
            **dict.fromkeys(LIMITS, (1, 200)),
            "Sides of the Indulge die": (2, 100),
            "Downtime Actions each": (1, MOST_ACTIONS),
            **PRICES,
        },
        questions=("Repercussion",),
        random_tables=tuple(key.title() for key in factors.FACTORS),
    ),
    numbers=NUMBERS,
    triggers=life_of_crime.follow_stress_and_heat,
    correction=CorrectCriminal,
    character_extras=CriminalExtras(),
    after_move=announce_removed_players,
    queries=(CareerOdds,),
    upgrades=UPGRADES,
    screens=SCREENS,
)

__all__ = ["CreateCharacter", "Heal", "Help", "MarkStress", "Roll"]


def __getattr__(name: str) -> Any:
    return move_class(CORE, name, __all__)


def __dir__() -> list[str]:
    return list({*globals(), *__all__})
