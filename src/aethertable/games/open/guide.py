"""How to bring a game of one's own to the table."""

from aethertable.engine.display import Offer
from aethertable.engine.guidance import Guided, Step, doing, going
from aethertable.engine.state import Character, State
from aethertable.tools import steps
from aethertable.tools.fields import Field


def guide(state: State, guided: Guided) -> list[Step]:
    own = guided.characters(state)
    if guided.seat.gm:
        found = steps.inviting(state) + steps.setting_a_scene(state, "Set the first scene.")
        own = own or list(state.all(Character))
        found.append(
            going(
                "prepare",
                "Prepare people, places and tables, in secret.",
                "Write",
                "notebook",
                "cards",
            )
        )
    else:
        found = steps.making_a_character(state, guided, "character")
    if own and not state.of(own[0], Field):
        text = f"Give {own[0].name} your game's numbers and rolls, under “Add a field”."
        return [*found, going("fields", text, "The sheet", own[0].id, "fields")]
    text = "Roll from a sheet, or type any dice, and see the odds first."
    return [*found, doing("act", text, Offer("Any roll", "free-roll"), "free-dice")]
