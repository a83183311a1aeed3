"""The three ways to meet a spell's Stress: accept it, resist it, or pass it on."""

from functools import lru_cache, partial
from typing import Any, Literal

from aethertable.dice.odds import Odds, odds_of
from aethertable.dice.pools import roll_pool
from aethertable.dice.readers import Best
from aethertable.dice.sources import Dice
from aethertable.games.hoist.characters import HoistSettings, ResistDice
from aethertable.value import Value

Way = Literal["accept", "resist", "pass-living", "pass-object"]

OVERLOAD_STRESS = 3
SCARRING_ABOVE = 10


class PaymentResult(Value):
    """Who pays what. Scars depend on `share`, which is the caster's Stress before resisting."""

    stress: int
    share: int
    victim: int = 0
    complication: bool = False
    dark_mark: int = 0
    roll: Best | None = None


def attribute_roll(dice: Dice, rating: int, reading: ResistDice, why: str) -> Best:
    """Roll the book's "2d6+Wits" or "2d6+Willpower", as the table's setting reads it."""
    match reading:
        case "pool":
            return roll_pool(dice, 2 + rating, why)
        case "attribute":
            return roll_pool(dice, rating, why)
        case "bonus":
            roll = roll_pool(dice, 2, why)
            return Best(roll.face + rating, roll.critical)


def payment_roll(
    dice: Dice, way: str, wits: int, willpower: int, settings: HoistSettings
) -> Best | None:
    if way == "accept":
        return None
    if way == "resist":
        return attribute_roll(dice, wits, settings.resist_dice, "Resist with Wits")
    return attribute_roll(dice, willpower, settings.resist_dice, "Pass it on with Willpower")


def _after_resisting(roll: Best, cost: int) -> PaymentResult:
    """Resisting lowers a spell's cost, but never below 1."""
    return PaymentResult(1 if roll.critical else max(1, cost - roll.face), cost, roll=roll)


def _after_passing(roll: Best, cost: int, living: bool, settings: HoistSettings) -> PaymentResult:
    """On a 6 the victim pays the cost, on 4 or 5 it is split, and otherwise the caster pays."""
    complication = roll.face < 6
    victim = 0 if roll.face <= 3 else cost // 2 if complication else cost
    marked = living and (complication or settings.drain_mark == "always")
    return PaymentResult(cost - victim, cost - victim, victim, complication, int(marked), roll)


def _result_of(way: str, cost: int, settings: HoistSettings, roll: Best | None) -> PaymentResult:
    if roll is None:
        return PaymentResult(cost, cost)
    if way == "resist":
        return _after_resisting(roll, cost)
    return _after_passing(roll, cost, way == "pass-living", settings)


def pay(
    dice: Dice, way: str, cost: int, wits: int, willpower: int, settings: HoistSettings
) -> PaymentResult:
    roll = payment_roll(dice, way, wits, willpower, settings) if cost else None
    return _result_of(way, cost, settings, roll)


_cached_odds_of = lru_cache(maxsize=256)(odds_of)


def payment_odds(
    way: str, cost: int, wits: int, willpower: int, settings: HoistSettings
) -> Odds[PaymentResult]:
    """Return the odds of `pay`. The roll's odds are cached, since they suit any cost."""
    rolls: Odds[Any] = _cached_odds_of(payment_roll, way, wits, willpower, settings)
    return rolls.map(partial(_result_of, way, cost, settings))


def leaves_scar(paid: PaymentResult, overload: int) -> bool:
    return paid.share + overload > SCARRING_ABOVE
