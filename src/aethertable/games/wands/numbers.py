"""The numbers that the game's file can read, and that are no fields."""

from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.numbers import GameNumber
from aethertable.engine.rules.turn import Turn
from aethertable.features.seats.presence import seats_here
from aethertable.games.wands.characters import Criminal, WandsSettings, helper_names, in_campaign
from aethertable.games.wands.downtime import take_actions
from aethertable.games.wands.heists import Heist, actions_left, on_a_heist
from aethertable.refusal import Refusal
from aethertable.text.phrases import listed


def _add_help(turn: Turn, helped: Criminal, amount: int) -> None:
    """Each die of help is known by the character whose move gave it."""
    helper = turn.subject or helped
    if amount > 0 and helper.id in helped.helpers:
        raise Refusal("already-helping", f"{helper.name} is already helping {helped.name}.")
    more = (helper.id,) * amount
    turn.change(helped, helpers=(*helped.helpers, *more) if more else helped.helpers[:amount])


def _help_label(state: State, criminal: Criminal) -> str:
    return f"help from {listed(helper_names(state, criminal))}" if criminal.helpers else ""


def _other_players(state: State, criminal: Criminal) -> int:
    return sum(seat.id != criminal.owner for seat in seats_here(state))


NUMBERS = (
    GameNumber(
        "Campaign",
        lambda state, _: int(in_campaign(state)),
        of_table=True,
        kept_in=(WandsSettings,),
    ),
    GameNumber(
        "On a heist", lambda state, _: int(on_a_heist(state)), of_table=True, kept_in=(Heist,)
    ),
    GameNumber("Other players", _other_players, kept_in=(Seat,)),
    GameNumber(
        "Help", lambda _, each: len(each.helpers), _add_help, kept_in=(Criminal,), label=_help_label
    ),
    GameNumber(
        "Demons",
        lambda _, criminal: len(criminal.companions),
        kept_in=(Criminal,),
        for_rating=lambda _, criminal, role: criminal.companions.count(role),
    ),
    GameNumber(
        "Downtime Actions",
        actions_left,
        lambda turn, criminal, amount: take_actions(turn, criminal, -amount),
        kept_in=(Criminal,),
    ),
)
