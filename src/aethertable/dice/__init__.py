"""Sources of faces, readers of pools, and exact odds."""

from aethertable.dice.odds import Odds, chain, odds_of, percent, walk
from aethertable.dice.readers import Best, Reader, best_of_pool, highest, lowest, total
from aethertable.dice.sources import Dice, DiceNeeded, Roll, Thrower

__all__ = [
    "Best",
    "Dice",
    "DiceNeeded",
    "Odds",
    "Reader",
    "Roll",
    "Thrower",
    "best_of_pool",
    "chain",
    "highest",
    "lowest",
    "odds_of",
    "percent",
    "total",
    "walk",
]
