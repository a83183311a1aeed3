"""The guide: the steps that a seat could take now."""

from aethertable.engine.model.records import Character, Seat
from aethertable.engine.table.seen import SeenTable
from aethertable.engine.ui.guide import GuideReader, Step

OFFSTAGE_TURNS = 6
"""A character is offstage after this many turns by others, or two turns each if that is more."""


def guide(table: SeenTable) -> list[Step]:
    if table.is_watcher:
        return []
    reader = GuideReader(table.seat or _seat_to_guide(table), offstage(table), table.moves_made())
    return table.game.screens.guide(table.state, reader)


def _seat_to_guide(table: SeenTable) -> Seat:
    """The seat to guide when one person plays the whole table."""
    state = table.state
    owners = (state.owner(each) for each in state.all(Character) if each.in_play)
    return state.gm or next(filter(None, owners), state.seats[0])


def offstage(table: SeenTable) -> tuple[str, ...]:
    state = table.state
    present = {each.id for each in state.seats if not each.away}
    cast = [each.id for each in state.all(Character) if each.in_play and each.owner in present]
    enough = max(OFFSTAGE_TURNS, 2 * (len(cast) - 1))
    turns = table.latest_turns(enough)
    return tuple(id for id in cast if id not in turns) if len(turns) == enough else ()
