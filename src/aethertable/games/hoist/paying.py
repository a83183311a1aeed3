"""The three ways to meet a spell's Stress: accept it, resist it, or pass it on."""

from typing import Literal, NamedTuple

from aethertable.games.hoist.actions import roll_pool
from aethertable.games.hoist.characters import HoistSettings, ResistDice
from aethertable.kit import Best, Dice

Way = Literal["accept", "resist", "pass-living", "pass-object"]

OVERLOAD_STRESS = 3
SCARRING_ABOVE = 10


class Paid(NamedTuple):
    """`share` is the caster's before resisting, which is what Scars go by."""

    stress: int
    share: int
    victim: int = 0
    complication: bool = False
    dark_mark: int = 0
    roll: Best | None = None


def attribute_roll(dice: Dice, rating: int, reading: ResistDice, why: str) -> Best:
    """The book's "2d6+Wits" or "2d6+Willpower", as this table reads it."""
    match reading:
        case "pool":
            return roll_pool(dice, 2 + rating, why)
        case "attribute":
            return roll_pool(dice, rating, why)
        case "bonus":
            roll = roll_pool(dice, 2, why)
            return Best(roll.face + rating, roll.critical)


def resisted(dice: Dice, cost: int, wits: int, settings: HoistSettings) -> Paid:
    """Resisting lowers a spell's cost, but never below 1."""
    roll = attribute_roll(dice, wits, settings.resist_dice, "Resist with Wits")
    return Paid(1 if roll.critical else max(1, cost - roll.face), cost, roll=roll)


def passed(dice: Dice, cost: int, willpower: int, living: bool, settings: HoistSettings) -> Paid:
    """On a 6 the victim pays, on 4 or 5 they halve it, and below that the caster pays it all."""
    roll = attribute_roll(dice, willpower, settings.resist_dice, "Pass it on with Willpower")
    complication = roll.face < 6
    victim = 0 if roll.face <= 3 else cost // 2 if complication else cost
    marked = living and (complication or settings.drain_mark == "always")
    return Paid(cost - victim, cost - victim, victim, complication, int(marked), roll)


def pay(
    dice: Dice, way: str, cost: int, wits: int, willpower: int, settings: HoistSettings
) -> Paid:
    if way == "accept" or not cost:
        return Paid(cost, cost)
    if way == "resist":
        return resisted(dice, cost, wits, settings)
    return passed(dice, cost, willpower, way == "pass-living", settings)


def scars(paid: Paid, overload: int) -> bool:
    return paid.share + overload > SCARRING_ABOVE
