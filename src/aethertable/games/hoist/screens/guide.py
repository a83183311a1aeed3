"""The steps that the guide suggests to the GM and to each sailor's player."""

from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import offer
from aethertable.engine.ui.guide import Step, move_step, place_step
from aethertable.features import guide_steps
from aethertable.features.cards.foes import foes
from aethertable.features.cards.records import card_with_role
from aethertable.features.fields.clocks import AddClock
from aethertable.features.fields.records import Clock
from aethertable.features.fields.roles import number_of
from aethertable.games.hoist.characters import Sailor
from aethertable.games.hoist.payments import SCARRING
from aethertable.games.hoist.ship import AddShip
from aethertable.rulesets.cores.registry import rules_in


def _gm_steps(state: State) -> list[Step]:
    steps = []
    if not card_with_role(state, "ship"):
        text = "The crew needs a ship."
        steps.append(move_step("ship", text, offer("Name her", AddShip), "ship"))
    steps += guide_steps.set_scene(state, "Set a scene, with something in it that the crew wants.")
    if not (state.of(None, Clock) or foes(state)):
        text = "Prepare a threat, as a clock that fills when things go wrong."
        steps.append(move_step("threat", text, offer("Start one", AddClock, on=""), "clocks"))
    return steps


def _sailor_steps(state: State, sailor: Sailor) -> list[Step]:
    text = "Say what you do, and pick an action. Anything under a 6 brings a complication."
    steps = [place_step("act", text, "Your actions", sailor.id, "rolling")]
    if number_of(state, sailor, "channel"):
        rules = rules_in(state)
        over = f"Over {rules.number(SCARRING)} in one spell leaves its mark."
        text = f"Magic costs {rules.name_of('stress')} even when it fails. {over}"
        steps.append(place_step("cast", text, "Your magic", sailor.id, "casting"))
    return steps


guide = guide_steps.GuideWithGM(
    "sailor",
    _gm_steps,
    _sailor_steps,
    "When something is at stake, call for a roll: pick the action, and set position and effect.",
    "rolling",
)
