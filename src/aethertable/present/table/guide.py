"""What a seat could do now."""

from aethertable.engine.model.records import Character, Seat
from aethertable.engine.table.seen import SeenTable
from aethertable.engine.ui.guide import GuideReader, Step

LATELY = 6
"""How many turns of the others leave a character out of the spotlight, unless 2 each is more."""


def guide(table: SeenTable) -> list[Step]:
    if table.is_watcher:
        return []
    return table.game.screens.guide(
        table.state, GuideReader(table.seat or _likeliest(table), offstage(table))
    )


def _likeliest(table: SeenTable) -> Seat:
    """Whom to guide, for whoever plays the whole table."""
    state = table.state
    owners = (state.owner(each) for each in state.all(Character) if each.in_play)
    return state.gm or next(filter(None, owners), state.seats[0])


def offstage(table: SeenTable) -> tuple[str, ...]:
    state = table.state
    present = {each.id for each in state.seats if not each.away}
    cast = [each.id for each in state.all(Character) if each.in_play and each.owner in present]
    enough = max(LATELY, 2 * (len(cast) - 1))
    turns = table.latest_turns(enough)
    return tuple(id for id in cast if id not in turns) if len(turns) == enough else ()
