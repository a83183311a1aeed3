"""Hero dice: d6s that a hero stores, to adjust a roll or to regain life."""

from typing import Annotated, Literal

from aethertable.dice.odds import odds_of
from aethertable.dice.readers import total
from aethertable.dice.sources import Dice
from aethertable.engine.model.entries import Outcome
from aethertable.engine.model.options import Display, OptionSpec
from aethertable.engine.model.previews import Preview, number_chart
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.counters import add_to
from aethertable.features.fields.records import Clock, counter_value, field_with_role
from aethertable.games.seacat.records.heroes import Hero, HeroMove, maximum
from aethertable.refusal import Refusal

SIDES = 6

ADD_HERO_DIE = OptionSpec(
    "It is spent only if the test falls short by 6 or less",
    label="Add a hero die",
    player_adds=True,
)


def has_hero_dice(state: State, hero: Hero | None) -> bool:
    return bool(hero and counter_value(state, hero, "hero-dice"))


AddHeroDie = Annotated[bool, ADD_HERO_DIE, Display(when=has_hero_dice)]


class HeroDice(Clock, tag="hero-dice"):
    def top(self, state: State) -> int | None:
        """Return the counter's own maximum if it has one, and otherwise the hero's level."""
        return self.most or state.cached(_level_of, self.sheet)


def _level_of(state: State, sheet: str) -> int | None:
    hero = state.find(sheet)
    return hero.level if isinstance(hero, Hero) else None


def require_hero_die(state: State, hero: Hero) -> Clock:
    held = field_with_role(state, hero, Clock, "hero-dice")
    if held is None or held.value < 1:
        raise Refusal("cannot-pay", f"{hero.name} has no hero die.")
    return held


def roll_hero_die(dice: Dice) -> int:
    return dice.roll(1, SIDES, total, "Hero die")


class SpendHeroDie(HeroMove, tag="hero-die"):
    """Spend a hero die: to regain that much life, or to adjust a roll by hand."""

    use: Annotated[
        Literal["life", "roll"], OptionSpec(labels={"life": "Regain life", "roll": "Adjust a roll"})
    ] = "life"

    def preview(self, state: State) -> Preview:
        return Preview(charts=(number_chart("Hero die", odds_of(roll_hero_die)),))

    def decide(self, turn: Turn) -> None:
        hero = self.hero(turn.state)
        held = require_hero_die(turn.state, hero)
        room = maximum(turn.state, hero, "life") - hero.life
        if self.use == "life" and room < 1:
            raise Refusal("no-change", f"{hero.name} has no life to regain.")
        turn.say(f"{hero.name} spends a hero die.")
        face = roll_hero_die(turn.dice)
        turn.change(held, value=held.value - 1)
        text = f"A roll is adjusted by {face}"
        if self.use == "life":
            text = f"{min(face, room)} life comes back"
            add_to(turn, hero, life=min(face, room))
        turn.tell(Outcome(self.use, text, "good", "", "hero-dice", face))
