"""Damage to a hero's life and stats, and recovery from it."""

from typing import Annotated

from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.state import State
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.counters import add_to
from aethertable.games.seacat.records.heroes import (
    MOST_LIFE,
    Hero,
    HeroMove,
    Pool,
    in_words,
    maximum,
)
from aethertable.refusal import Refusal


def wound(turn: Turn, hero: Hero, pool: str, amount: int) -> None:
    """Take points from life or a stat. Reaching 0 brings no burden, but damage past 0 does."""
    lost = min(amount, hero.points(pool))
    turn.say(f"{hero.name} loses {in_words(((pool, lost),))}." if lost else "")
    add_to(turn, hero, **{pool: -amount})
    if amount > lost:
        turn.say(f"{hero.name} takes {amount - lost} damage past 0 {pool}.", "warning")
        turn.ask(Burden(character=hero.id))


class Burden(Question, tag="burden"):
    for_gm = True
    text_label = "Name it"
    rule = "heroes"

    def prompt(self, state: State) -> str:
        return f"{self.who(state)} is hurt past 0. What burden does it leave?"

    def choices(self, state: State) -> list[Choice]:
        return [Choice("burden", "A burden"), Choice("none", "None this time")]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        hero = self.about(turn.state, Hero)
        if choice == "none":
            turn.say(f"{hero.name} is spared a burden.")
            turn.say(text, "prose")
        else:
            turn.say(f"{hero.name} gains a burden{f': {text}' if text else '.'}")
            turn.change(hero, burdens=(*hero.burdens, text or "An unnamed burden"))


class PoolMove(HeroMove, kw_only=True):
    amount: Annotated[int, OptionSpec(least=1, most=MOST_LIFE)] = 1
    pool: Annotated[Pool, OptionSpec(label="Life or stat")] = "life"


class Damage(PoolMove, tag="damage"):
    """Lose life or stat points, down to 0. Damage past that brings a burden."""

    def decide(self, turn: Turn) -> None:
        wound(turn, self.hero(turn.state), self.pool, self.amount)


class Recover(PoolMove, tag="recover"):
    """Regain life or stat points, up to the maximum less what is reserved."""

    def decide(self, turn: Turn) -> None:
        hero = self.hero(turn.state)
        most = maximum(turn.state, hero, self.pool)
        gained = min(self.amount, most - hero.points(self.pool))
        if gained <= 0:
            raise Refusal("no-change", f"{hero.name} is at their maximum of {most} {self.pool}.")
        turn.say(f"{hero.name} recovers {in_words(((self.pool, gained),))}.")
        add_to(turn, hero, **{self.pool: gained})
