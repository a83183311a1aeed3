"""Damage to life and stats, recovery, and keeping each of them within its maximum."""

from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.moves import Correct
from aethertable.features.fields.records import Clock
from aethertable.features.fields.roles import add_number, set_number
from aethertable.games.seacat.records.heroes import POOLS, Hero, maximum, reserved
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.play import ask_question, work_out_again
from aethertable.rulesets.cores.registry import rules_in
from aethertable.rulesets.language.keys import option_name

FOLLOWS = "life-follows-level"


def missing(state: State, hero: Hero, pool: str = "life") -> int:
    return max(maximum(state, hero, pool) - hero.points(state, pool), 0)


def typed(move: Move, state: State, role: str) -> int | None:
    """Return the number that a move was given for a field, if any."""
    return getattr(move, option_name(rules_in(state).roles[role].option), None)


def _change_in(turn: Turn, hero: Hero, role: str) -> int:
    return hero.points(turn.whole, role) - hero.points(turn.before, role)


def _is_set_by_hand(turn: Turn, hero: Hero) -> bool:
    """Whether this move has changed Full Life, and has not also ticked the box."""
    return bool(_change_in(turn, hero, "max-life")) and not _change_in(turn, hero, FOLLOWS)


def _coming_maximum(turn: Turn, hero: Hero, pool: str) -> int:
    """Return the maximum that a pool will have after this move, in which the level may change."""
    if pool != "life" or _is_set_by_hand(turn, hero) or not hero.points(turn.whole, FOLLOWS):
        return maximum(turn.whole, hero, pool)
    work_out_again(turn, hero)
    return max(hero.points(turn.whole, "life-by-level") - reserved(turn.whole, hero, pool), 0)


def add_points(pool: str, turn: Turn, hero: Hero, amount: int) -> None:
    """Recover or lose points. Reaching 0 brings no burden, but damage past 0 does."""
    name, held = hero.term(turn.whole, pool)
    room = max(_coming_maximum(turn, hero, pool) - held, 0)
    add_number(turn, hero, pool, min(amount, room))
    if (over := -amount - max(held, 0)) > 0:
        turn.say(f"{hero.name} takes {over} damage past 0 {name}.", "warning")
        ask_question(turn, hero, "Burden")


class CorrectHero(Correct):
    """Set any value on a sheet by hand. It is logged, and triggers nothing."""

    def finish(self, turn: Turn) -> None:
        """A maximum that is typed counts as set by hand, even if it is the one that was there."""
        hero, state = turn.state.by_ref(Hero, self.character), turn.state
        if typed(self, state, "max-life") is not None and not typed(self, state, FOLLOWS):
            set_number(turn, hero, FOLLOWS, 0)
        for pool in POOLS:
            if points := typed(self, state, pool):
                _require_within(turn, hero, pool, points, _coming_maximum(turn, hero, pool))


def keep_pools(turn: Turn) -> None:
    """After any move, let Life follow level, and keep each pool within its maximum."""
    changed = (turn.whole.find(change.id) for change in turn.changes)
    for id in dict.fromkeys(each.sheet for each in changed if isinstance(each, Clock)):
        if isinstance(hero := turn.whole.find(id), Hero):
            _follow_level(turn, hero)
            for pool in POOLS:
                _keep_within_maximum(turn, hero, pool)


def _follow_level(turn: Turn, hero: Hero) -> None:
    if _is_set_by_hand(turn, hero):
        set_number(turn, hero, FOLLOWS, 0)
    name, full = hero.term(turn.whole, "max-life")
    usual, is_new = hero.points(turn.whole, "life-by-level"), not turn.before.has(Hero, hero.id)
    if full == usual:
        return
    flag, follows = hero.term(turn.whole, FOLLOWS)
    if follows:
        has_changed = _change_in(turn, hero, "life") and not is_new
        is_unhurt = not (missing(turn.whole, hero) or has_changed)
        set_number(turn, hero, "max-life", usual)
        if is_unhurt:
            set_number(turn, hero, "life", maximum(turn.whole, hero, "life"))
        if (now := hero.points(turn.whole, "max-life")) != full:
            turn.say(f"By level, the {name} of {hero.name} is {now}.")
    elif not is_new and any(_change_in(turn, hero, each) for each in ("life-by-level", FOLLOWS)):
        by_hand = f"The {name} of {hero.name} is set by hand, and stays at {full}"
        turn.say(f"{by_hand}. Tick “{flag}” to make it {usual}.", "hint")


def _keep_within_maximum(turn: Turn, hero: Hero, pool: str) -> None:
    """Points come down with their maximum, but cannot be raised above it."""
    (name, points), most = hero.term(turn.whole, pool), maximum(turn.whole, hero, pool)
    if points <= most:
        return
    if points > hero.points(turn.before, pool):
        _require_within(turn, hero, pool, points, most)
    set_number(turn, hero, pool, most)
    turn.say(f"The {name} of {hero.name} comes down to its maximum of {most}.", "hint")


def _require_within(turn: Turn, hero: Hero, pool: str, points: int, most: int) -> None:
    if points > most:
        name, held = hero.term(turn.whole, pool)[0], reserved(turn.whole, hero, pool)
        full = most + held if most else min(hero.points(turn.whole, f"max-{pool}"), held)
        reserve = f", with {held} reserved," if held else ""
        raise Refusal(
            "over-maximum", f"{name} {points}{reserve} would be above its maximum of {full}."
        )
