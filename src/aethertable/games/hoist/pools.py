"""The pools that a cast rolls, and the file's bands that read them."""

from functools import lru_cache

from aethertable.dice.odds import Odds, odds_of
from aethertable.dice.pools import roll_pool
from aethertable.dice.readers import Best
from aethertable.dice.sources import Dice
from aethertable.rulesets.cores.play import band_for
from aethertable.rulesets.limits import MOST_DICE
from aethertable.rulesets.model import OutcomeRule, Rules


def roll(dice: Dice, size: int, why: str = "") -> Best:
    """A file's ratings can be of any size, but its rolls cannot."""
    return roll_pool(dice, min(size, MOST_DICE), why)


def numbers_of(best: Best) -> dict[str, int]:
    """What a band can judge a roll by."""
    return {"roll": best.face, "critical": int(best.critical)}


@lru_cache(maxsize=1_024)
def band_of(rules: Rules, bands: str, best: Best) -> OutcomeRule:
    return band_for(rules, bands, **numbers_of(best))


@lru_cache(maxsize=256)
def casting_odds(rules: Rules, size: int) -> Odds[str]:
    return odds_of(roll, size).map(lambda best: band_of(rules, "Casting", best).key)
