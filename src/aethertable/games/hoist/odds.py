"""The odds lab's queries. They run the same rules as play does."""

from functools import lru_cache
from typing import Annotated, Any

from aethertable.dice.odds import Odds
from aethertable.engine.model.options import OptionSpec
from aethertable.engine.rules.queries import Query
from aethertable.games.hoist import bindings
from aethertable.games.hoist.bindings import Spell
from aethertable.games.hoist.characters import HoistSettings, Profession
from aethertable.games.hoist.payments import OVERLOAD_STRESS, Way, leaves_scar, payment_odds
from aethertable.games.hoist.rolls import OUTCOMES, outcome_odds
from aethertable.refusal import Refusal


class RollOdds(Query, tag="roll"):
    """The outcome of an action roll."""

    pool: Annotated[int, OptionSpec("Dice", least=-10, most=60)] = 0

    readings = {"outcome": OUTCOMES}

    def figures(self, settings: HoistSettings) -> dict[str, Odds[Any]]:
        return {"outcome": outcome_odds(self.pool)}


class CastOdds(Query, tag="cast"):
    """The outcome of a cast, and the Stress that it costs the caster."""

    spell: Annotated[Spell, OptionSpec("It sets the price", labels=bindings.NAMES)] = "brass"
    profession: Annotated[Profession, OptionSpec("It limits what can be cast")] = "wavebinder"
    channel: Annotated[int, OptionSpec("Dots, each a die for the spell", most=5)] = 1
    wits: Annotated[int, OptionSpec("Dots, for resisting", most=5)] = 0
    willpower: Annotated[int, OptionSpec("Dots, for passing the cost on", most=5)] = 0
    payment: Annotated[Way, OptionSpec("How the caster meets the Stress")] = "accept"
    extra_dice: Annotated[int, OptionSpec("From help or circumstance", least=-10, most=10)] = 0
    overload: Annotated[bool, OptionSpec("Assume one Overload, taken as Stress")] = False

    readings = {
        "outcome": OUTCOMES,
        "scar": {"scarred": ("A Scar or a Dark Mark", "bad"), "unscarred": ("Neither", "good")},
    }
    examples = {
        "Stress by Wits and Binding": "payment=resist&wits=0..4&spell=brass,silver,gold",
        "The three readings of 2d6+Wits": "spell=gold&payment=resist&wits=2&set.resist-dice=all",
    }

    def figures(self, settings: HoistSettings) -> dict[str, Odds[Any]]:
        if reason := bindings.why_forbidden(self.spell, self.profession, self.channel, settings):
            raise Refusal("cannot-cast", reason)
        if self.spell in bindings.CONSUMING:
            raise Refusal("no-roll", "That spell has no roll: the caster is lost for certain.")
        cost = bindings.price(self.spell, self.profession).stress
        overload = OVERLOAD_STRESS if self.overload else 0
        toll = _payment_figures(self.payment, cost, self.wits, self.willpower, overload, settings)
        return {"outcome": outcome_odds(self.channel + self.extra_dice), **toll}


@lru_cache(maxsize=1_024)
def _payment_figures(
    way: str, cost: int, wits: int, willpower: int, overload: int, settings: HoistSettings
) -> dict[str, Odds[Any]]:
    """Return the odds of Stress and Scars. Cached, because many cells of a sweep share them."""
    paid = payment_odds(way, cost, wits, willpower, settings)
    return {
        "stress": paid.map(lambda each: each.stress + overload),
        "scar": paid.map(lambda each: "scarred" if leaves_scar(each, overload) else "unscarred"),
    }
