"""The numbers that the game's file can read and change, and that are no fields."""

from aethertable.engine.rules.numbers import GameNumber
from aethertable.engine.rules.turn import Turn
from aethertable.games.jacks.characters import Jack
from aethertable.games.jacks.dream import Dream, Hostility, Rounds, hostility_of, shift_hostility
from aethertable.games.jacks.wake_checks import (
    WakeCheck,
    call_wake_check,
    move_chaos,
    why_no_wake_check,
)


def _add_wake_check(turn: Turn, jack: Jack, amount: int) -> None:
    if amount > 0:
        turn.say(why_no_wake_check(turn.state, jack))
        call_wake_check(turn, jack)


def _wake(turn: Turn, jack: Jack, amount: int) -> None:
    turn.change(jack, awake=amount > 0)


NUMBERS = (
    GameNumber(
        "Chaos",
        lambda state, _: state.the(Dream).chaos,
        lambda turn, _, amount: move_chaos(turn, amount),
        of_table=True,
    ),
    GameNumber(
        "Hostility",
        lambda state, _: hostility_of(state).value or 0,
        lambda turn, _, amount: shift_hostility(turn, amount),
        lambda state, _: state.all(Hostility),
        of_table=True,
        needs_sources=1,
    ),
    GameNumber("Round", lambda state, _: state.the(Rounds).number, of_table=True),
    GameNumber("Awake", lambda _, jack: int(jack.awake), _wake, kept_in=(Jack,)),
    GameNumber("Wake checks", lambda state, jack: len(state.of(jack, WakeCheck)), _add_wake_check),
)
