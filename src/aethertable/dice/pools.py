"""A pool of d6 that is read by its highest die."""

from aethertable.dice.readers import Best, best_of_pool, highest, lowest
from aethertable.dice.sources import Dice


def roll_pool(dice: Dice, size: int, why: str = "", criticals: bool = True) -> Best:
    """Roll the pool. An empty pool rolls two dice, keeps the lower, and is never a critical."""
    if size <= 0:
        return Best(dice.roll(2, 6, lowest, why), critical=False)
    if criticals:
        return dice.roll(size, 6, best_of_pool, why)
    return Best(dice.roll(size, 6, highest, why), critical=False)
