"""The odds lab's queries. They run the same rules as play does."""

from functools import lru_cache
from typing import Annotated, Any

from aethertable.dice.odds import Odds
from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.previews import OutcomeLabels
from aethertable.games.hoist import bindings
from aethertable.games.hoist.bindings import Position, Spell, amount
from aethertable.games.hoist.characters import HoistSettings, Profession
from aethertable.games.hoist.payments import Payer, Way, leaves_scar
from aethertable.games.hoist.pools import casting_odds
from aethertable.refusal import Refusal
from aethertable.rulesets.core_classes import RuledQuery
from aethertable.rulesets.cores.play import band_labels


class CastOdds(RuledQuery, tag="cast"):
    """The outcome of a cast, and the Stress that it costs the caster."""

    spell: Annotated[Spell, OptionSpec("It sets the price", labels=bindings.NAMES)] = "brass"
    profession: Annotated[Profession, OptionSpec("It limits what can be cast")] = "wavebinder"
    channel: Annotated[int, OptionSpec("Dots, each a die for the spell", most=5)] = 1
    wits: Annotated[int, OptionSpec("Dots, for resisting", most=5)] = 0
    willpower: Annotated[int, OptionSpec("Dots, for passing the cost on", most=5)] = 0
    payment: Annotated[Way, OptionSpec("How the caster meets the Stress")] = "accept"
    extra_dice: Annotated[int, OptionSpec("From help or circumstance", least=-10, most=10)] = 0
    overload: Annotated[bool, OptionSpec("Assume one Overload, taken as Stress")] = False
    position: Annotated[Position, OptionSpec("It can change the price")] = "risky"

    examples = {
        "Stress by Wits and Binding": "payment=resist&wits=0..4&spell=brass,silver,gold",
        "The three readings of 2d6+Wits": "spell=gold&payment=resist&wits=2&set.resist-dice=all",
    }

    @classmethod
    def readings_by_rules(cls) -> dict[str, OutcomeLabels]:
        scarred = f"A Scar or a {cls.rules.name_of('dark-mark')}"
        return {
            "outcome": band_labels(cls.rules, "Casting"),
            "scar": {"scarred": (scarred, "bad"), "unscarred": ("Neither", "good")},
        }

    def figures(self, settings: HoistSettings) -> dict[str, Odds[Any]]:
        rules, spell = self.rules, self.spell
        if reason := bindings.why_forbidden(rules, spell, self.profession, self.channel, settings):
            raise Refusal("cannot-cast", reason)
        if spell in bindings.CONSUMING:
            raise Refusal("no-roll", "That spell has no roll: the caster is lost for certain.")
        cost = bindings.price(rules, spell, self.profession, self.position).stress
        overload = amount(rules, "Overload Stress") if self.overload else 0
        dots = self.wits if self.payment == "resist" else self.willpower
        toll = _payment_figures(Payer(rules, settings, self.payment, dots), cost, overload)
        return {"outcome": casting_odds(rules, self.channel + self.extra_dice), **toll}


@lru_cache(maxsize=1_024)
def _payment_figures(payer: Payer, cost: int, overload: int) -> dict[str, Odds[Any]]:
    """Return the odds of Stress and Scars. Cached, because many cells of a sweep share them."""
    paid = payer.odds(cost)
    scars = paid.map(lambda each: leaves_scar(payer.rules, each.share + overload))
    return {
        "stress": paid.map(lambda each: each.stress + overload),
        "scar": scars.map(lambda is_scarred: "scarred" if is_scarred else "unscarred"),
    }
