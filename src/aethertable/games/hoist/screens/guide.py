"""What a GM prepares and calls for, and what a sailor risks."""

from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import offer
from aethertable.engine.ui.guide import GuideReader, Step, move_step, place_step
from aethertable.features import guide_steps
from aethertable.features.cards.foes import foes
from aethertable.features.cards.records import card_with_role
from aethertable.features.fields.clocks import AddClock
from aethertable.features.fields.records import Clock
from aethertable.games.hoist.characters import Sailor
from aethertable.games.hoist.ship import AddShip


def guide(state: State, guided: GuideReader) -> list[Step]:
    if guided.seat.gm:
        return _gm_steps(state, guided)
    own = guided.characters(state)
    return (
        _sailor_steps(state.get(Sailor, own[0].id))
        if own
        else guide_steps.choose_character(state, guided, "sailor")
    )


def _gm_steps(state: State, guided: GuideReader) -> list[Step]:
    found = guide_steps.invite(state)
    if not card_with_role(state, "ship"):
        found.append(
            move_step("ship", "The crew needs a ship.", offer("Name her", AddShip), "ship")
        )
    found += guide_steps.set_scene(state, "Set a scene, with something in it that the crew wants.")
    if not (state.of(None, Clock) or foes(state)):
        text = "Prepare a threat, as a clock that fills when things go wrong."
        found.append(move_step("threat", text, offer("Start one", AddClock, on=""), "clocks"))
    text = (
        "When something is at stake, call for a roll: pick the action, and set position and effect."
    )
    return (
        found
        + guide_steps.share_spotlight(state, guided)
        + guide_steps.call_for_rolls(state, text, "rolling")
    )


def _sailor_steps(sailor: Sailor) -> list[Step]:
    text = "Say what you do, and pick an action. Anything under a 6 brings a complication."
    found = [place_step("act", text, "Your actions", sailor.id, "rolling")]
    if sailor.channel:
        text = "Magic costs Stress even when it fails. Over 10 in one spell leaves its mark."
        found.append(place_step("cast", text, "Your magic", sailor.id, "casting"))
    return found
