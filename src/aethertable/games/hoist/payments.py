"""The three ways to meet a spell's Stress: accept it, resist it, or pass it on."""

from functools import lru_cache, partial
from typing import Literal, NamedTuple

from aethertable.dice.odds import Odds, odds_of
from aethertable.dice.readers import Best
from aethertable.dice.sources import Dice
from aethertable.games.hoist import pools
from aethertable.games.hoist.bindings import amount
from aethertable.games.hoist.characters import HoistSettings
from aethertable.rulesets.model import Rules
from aethertable.value import Value

Way = Literal["accept", "resist", "pass-living", "pass-object"]

SCARRING = "Most Stress without a Scar"
NUMBERS = (
    "Dice for paying",
    "Overload Stress",
    "Overload Harm",
    "Dark Marks for draining",
    SCARRING,
)


class PaymentResult(Value):
    """Who pays what. Scars depend on `share`, which is the caster's Stress before resisting."""

    stress: int
    share: int
    victim: int = 0
    complication: bool = False
    dark_mark: int = 0
    roll: Best | None = None


def attribute_for(way: str) -> str:
    return "wits" if way == "resist" else "willpower"


class Payer(NamedTuple):
    """One way of paying, with the caster's dots in the attribute that it rolls."""

    rules: Rules
    settings: HoistSettings
    way: str
    dots: int

    def roll(self, dice: Dice) -> Best | None:
        """Roll the book's "2d6+Wits" or "2d6+Willpower", as the table's setting reads it."""
        if self.way == "accept":
            return None
        deed = "Resist" if self.way == "resist" else "Pass it on"
        why = f"{deed} with {self.rules.name_of(attribute_for(self.way))}"
        usual = amount(self.rules, "Dice for paying")
        match self.settings.resist_dice:
            case "pool":
                return pools.roll(dice, usual + self.dots, why)
            case "attribute":
                return pools.roll(dice, self.dots, why)
            case "bonus":
                best = pools.roll(dice, usual, why)
                return Best(best.face + self.dots, best.critical)

    def pay(self, dice: Dice, cost: int) -> PaymentResult:
        return self._result(cost, self.roll(dice))

    def odds(self, cost: int) -> Odds[PaymentResult]:
        """Return the odds of `pay`. The roll's odds are cached, since they suit any cost."""
        return _roll_odds(self).map(partial(self._result, cost))

    def _result(self, cost: int, roll: Best | None) -> PaymentResult:
        if roll is None:
            return PaymentResult(cost, cost)
        if self.way == "resist":
            left = 0 if roll.critical else cost - roll.face
            return PaymentResult(
                min(cost, max(left, amount(self.rules, "Least cost"))), cost, roll=roll
            )
        band = pools.band_of(self.rules, "Passing", roll).result
        victim, complication = {"passed": cost, "split": cost // 2}.get(band, 0), band != "passed"
        is_marked = complication or self.settings.drain_mark == "always"
        drains = self.way == "pass-living" and is_marked
        marks = amount(self.rules, "Dark Marks for draining") if drains else 0
        return PaymentResult(cost - victim, cost - victim, victim, complication, marks, roll)


@lru_cache(maxsize=256)
def _roll_odds(payer: Payer) -> Odds[Best | None]:
    return odds_of(payer.roll)


def leaves_scar(rules: Rules, stress: int) -> bool:
    return stress > amount(rules, SCARRING)
