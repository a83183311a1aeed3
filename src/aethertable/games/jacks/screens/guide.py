"""The steps that the guide suggests to the GM and to each Jack's player."""

from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import offer
from aethertable.engine.ui.guide import Step, move_step, place_step
from aethertable.features import guide_steps
from aethertable.features.cards.foes import foes
from aethertable.games.jacks.characters import Jack
from aethertable.games.jacks.dream import Dream, Rounds
from aethertable.games.jacks.new_dream import NewDream
from aethertable.games.jacks.occupants import AddOccupant
from aethertable.games.jacks.rolls import Weave
from aethertable.games.jacks.rounds import NextRound, yet_to_act


def _gm_steps(state: State) -> list[Step]:
    steps, dream = [], state.the(Dream)
    if not (dream.name or dream.mark or dream.description):
        text = "Prepare a dream: whose it is, and what the Jacks have come for."
        steps.append(move_step("dream", text, offer("Dream it", NewDream), "dream"))
    steps += guide_steps.set_scene(state, "Set the scene in which the Jacks arrive.")
    if not any(each.pin for each in foes(state)):
        text = "Put something in their way. It can stay secret until they meet it."
        steps.append(move_step("occupant", text, offer("An Occupant", AddOccupant), "occupants"))
    if state.the(Rounds).number:
        text = "The Jacks have acted, so the Occupants react."
        if waiting := yet_to_act(state):
            text = f"Yet to act: {waiting}."
        steps.append(move_step("round", text, offer("Move on", NextRound, instant=True), "rounds"))
    return steps


def _jack_steps(state: State, jack: Jack) -> list[Step]:
    if jack.awake:
        text = f"{jack.name} is awake, until the next dream or the GM's word."
        return [place_step("awake", text, "The dream", "dream", "waking")]
    chaos, limit = state.the(Dream).chaos, jack.chaos_limit(state)
    by = sum(number for _, number in Weave(character=jack.ref).challenge(state).terms)
    ease = f", which makes it {'easier' if by < 0 else 'harder'}" if by else ""
    acting = "Say what you try, and pick an Æther. Even a narrow success can bring a condition."
    risk = "if it rises" if chaos >= limit else f"at {limit}"
    weaving = f"Bend the dream. Chaos is {chaos}{ease}; {risk} you could wake."
    return [
        place_step("act", acting, "Try it", jack.id, "rolling"),
        place_step("weave", weaving, "Bend it", jack.id, "weaving"),
    ]


guide = guide_steps.GuideWithGM(
    "Jack",
    _gm_steps,
    _jack_steps,
    "Call for a roll only when the result is in doubt: pick an Æther, and set the difficulty.",
    "rolling",
)
