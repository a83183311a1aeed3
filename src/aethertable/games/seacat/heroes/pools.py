"""Damage to life and stats, recovery, and keeping each of them within its maximum."""

from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.moves import Correct
from aethertable.features.fields.records import Clock
from aethertable.features.fields.roles import add_number, set_number
from aethertable.games.seacat.records.heroes import POOLS, Hero, maximum, reserved
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.play import ask_question
from aethertable.rulesets.cores.registry import rules_in
from aethertable.rulesets.language.keys import option_name

FOLLOWS = "life-follows-level"


def missing(state: State, hero: Hero, pool: str = "life") -> int:
    return max(maximum(state, hero, pool) - hero.points(state, pool), 0)


def add_points(pool: str, turn: Turn, hero: Hero, amount: int) -> None:
    """Recover or lose points. Reaching 0 brings no burden, but damage past 0 does."""
    name, held = hero.term(turn.whole, pool)
    add_number(turn, hero, pool, min(amount, missing(turn.whole, hero, pool)))
    if (over := -amount - max(held, 0)) > 0:
        turn.say(f"{hero.name} takes {over} damage past 0 {name}.", "warning")
        ask_question(turn, hero, "Burden")


class CorrectHero(Correct):
    """Set any value on a sheet by hand. It is logged, and triggers nothing."""

    def finish(self, turn: Turn) -> None:
        """A maximum that is typed counts as set by hand, even if it is the one that was there."""

        def typed(role: str) -> object:
            return getattr(self, option_name(rules_in(turn.state).roles[role].option), None)

        if typed("max-life") is not None and not typed(FOLLOWS):
            set_number(turn, self.subject(turn.state), FOLLOWS, 0)


def keep_pools(turn: Turn) -> None:
    """After any move, let Life follow level, and keep each pool within its maximum."""
    changed = (turn.whole.find(change.id) for change in turn.changes)
    for id in dict.fromkeys(each.sheet for each in changed if isinstance(each, Clock)):
        if isinstance(hero := turn.whole.find(id), Hero):
            _follow_level(turn, hero)
            for pool in POOLS:
                _keep_within_maximum(turn, hero, pool)


def _follow_level(turn: Turn, hero: Hero) -> None:
    def change_in(role: str) -> int:
        return hero.points(turn.whole, role) - hero.points(turn.before, role)

    name, full = hero.term(turn.whole, "max-life")
    usual, is_new = hero.points(turn.whole, "life-by-level"), not turn.before.has(Hero, hero.id)
    # An imported maximum was set by hand if it does not fit the hero's level.
    is_by_hand = full != usual if is_new else change_in("max-life") and not change_in(FOLLOWS)
    if is_by_hand:
        set_number(turn, hero, FOLLOWS, 0)
    if is_new or full == usual:
        return
    flag, follows = hero.term(turn.whole, FOLLOWS)
    if follows:
        is_unhurt = not (missing(turn.whole, hero) or change_in("life"))
        set_number(turn, hero, "max-life", usual)
        if is_unhurt:
            set_number(turn, hero, "life", maximum(turn.whole, hero, "life"))
        if (now := hero.points(turn.whole, "max-life")) != full:
            turn.say(f"By level, the {name} of {hero.name} is {now}.")
    elif change_in("life-by-level") or change_in(FOLLOWS):
        by_hand = f"The {name} of {hero.name} is set by hand, and stays at {full}"
        turn.say(f"{by_hand}. Tick “{flag}” to make it {usual}.", "hint")


def _keep_within_maximum(turn: Turn, hero: Hero, pool: str) -> None:
    """Points come down with their maximum, but cannot be raised above it."""
    (name, points), most = hero.term(turn.whole, pool), maximum(turn.whole, hero, pool)
    if points <= most:
        return
    if points > hero.points(turn.before, pool):
        held = reserved(turn.whole, hero, pool)
        reserve = f", with {held} reserved," if held else ""
        full = hero.points(turn.whole, f"max-{pool}")
        fault = f"{name} {points}{reserve} would be above its maximum of {full}."
        raise Refusal("over-maximum", fault)
    set_number(turn, hero, pool, most)
    turn.say(f"The {name} of {hero.name} comes down to its maximum of {most}.", "hint")
