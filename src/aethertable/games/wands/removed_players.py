"""Tells the table which Factors and downtime a removed player leaves behind."""

from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.games.wands.characters import Criminal
from aethertable.games.wands.factors import all_factors
from aethertable.games.wands.heists import actions_left, in_downtime
from aethertable.text.phrases import listed


def announce_removed_players(turn: Turn, before: State) -> None:
    """Add lines to the story but change no record, so that earlier moves can still be undone."""
    staying = {seat.id for seat in turn.state.seats}
    for seat in before.seats:
        if seat.id in staying:
            continue
        if held := [each.title for each in all_factors(turn.state) if each.holder == seat.id]:
            turn.say(f"{seat.name} no longer holds the {listed(held)}.")
        for each in turn.state.all(Criminal) if in_downtime(turn.state) else ():
            if each.owner == seat.id and each.in_play and actions_left(turn.state, each):
                turn.say(f"Nobody waits for the downtime of {each.name}.")
