"""Splitting a price over life and stats."""

from typing import Annotated, Self

from msgspec.structs import replace

from aethertable.engine.model.options import UNDER_MORE, Display, OptionSpec
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CallableRoll
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.roles import add_number
from aethertable.games.seacat.heroes.d20_tests import Minus, Plus
from aethertable.games.seacat.records.heroes import (
    POOLS,
    STATS,
    Hero,
    HeroMove,
    Points,
    in_words,
    maximum,
)
from aethertable.refusal import Refusal


def _pay_from(stat: str) -> OptionSpec:
    return OptionSpec("Life pays the rest", f"Pay from {stat.title()}", most=20, player_adds=True)


def _if_hero_has(stat: str) -> Display:
    return Display(place="more", when=lambda state, hero: not hero or hero.points(state, stat) > 0)


class PaidMove(HeroMove, CallableRoll, kw_only=True):
    """A move whose price comes from life, less any points that stats pay."""

    from_strength: Annotated[int, _pay_from("strength"), _if_hero_has("strength")] = 0
    from_endurance: Annotated[int, _pay_from("endurance"), _if_hero_has("endurance")] = 0
    from_agility: Annotated[int, _pay_from("agility"), _if_hero_has("agility")] = 0
    from_charisma: Annotated[int, _pay_from("charisma"), _if_hero_has("charisma")] = 0
    from_aura: Annotated[int, _pay_from("aura"), _if_hero_has("aura")] = 0
    from_thought: Annotated[int, _pay_from("thought"), _if_hero_has("thought")] = 0
    bonus: Annotated[int, OptionSpec("Added to every test", least=-50, most=50), UNDER_MORE] = 0
    plus: Plus = 0
    minus: Minus = 0
    waive: Annotated[
        bool,
        OptionSpec("Imbuing this focus spell is not dangerous", gm=True),
        UNDER_MORE,
    ] = False

    def price(self, state: State) -> int:
        raise NotImplementedError

    def with_needed_additions(self, state: State) -> Self:
        """Fill in payments from stats, if the hero's life cannot cover the price."""
        hero, move = self.hero(state), self
        given = {stat: getattr(self, f"from_{stat}") for stat in STATS}
        short = self.price(state) - sum(given.values()) - hero.points(state, "life")
        for stat in STATS:
            if short > 0 and not given[stat]:
                share = min(short, max(hero.points(state, stat), 0))
                move, short = replace(move, **{f"from_{stat}": share}), short - share
        return self if short > 0 else move

    def split(self, state: State, price: int) -> Points:
        hero = self.hero(state)
        shares = {stat: getattr(self, f"from_{stat}") for stat in STATS}
        from_stats = sum(shares.values())
        if from_stats > price:
            raise Refusal("invalid", f"The price is {price}, and the stats would pay {from_stats}.")
        by_pool = [("life", price - from_stats), *shares.items()]
        points = tuple((pool, number) for pool, number in by_pool if number)
        for pool, number in points:
            if number > (held := hero.points(state, pool)):
                owed = in_words(state, ((pool, number),))
                raise Refusal("cannot-pay", f"That takes {owed}, and {hero.name} has {held}.")
        return points


def pay(turn: Turn, hero: Hero, points: Points) -> None:
    for pool, number in points:
        add_number(turn, hero, pool, -number)


def loss_with_reserve(state: State, hero: Hero, points: Points, reserve: Points) -> Points:
    """Return what a hero loses by paying `points`, and then lowering maximums by `reserve`."""
    paid, held, lost = hero.after_paying(state, points), dict(reserve), []
    for pool in POOLS:
        most = maximum(state, hero, pool) - held.get(pool, 0)
        if most < 0:
            name = hero.term(state, pool)[0]
            raise Refusal("cannot-pay", f"{hero.name} has too little {name} to reserve that much.")
        lost.append((pool, hero.points(state, pool) - min(hero.points(paid, pool), most)))
    return tuple((pool, number) for pool, number in lost if number)
