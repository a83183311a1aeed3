"""The keys that the game adds to the JSON of a table and of a Jack."""

from typing import Any

from aethertable.engine.model.records import option_values
from aethertable.engine.model.state import State
from aethertable.games.jacks.characters import Jack
from aethertable.games.jacks.dream import Dream, Rounds, hostility_of
from aethertable.games.jacks.occupants import name_of_mark
from aethertable.rulesets.cores.registry import rules_in
from aethertable.value import Reply


class DreamView(Reply):
    chaos: int
    dream: dict[str, Any]
    hostility: int | None
    round: int | None


class JackView(Reply):
    current: dict[str, int]
    acted: bool


def table_view(state: State) -> DreamView:
    hostility = hostility_of(state).value
    dream = state.the(Dream)
    described = option_values(dream) | {"mark": name_of_mark(state)}
    round = state.the(Rounds).number or None
    return DreamView(chaos=dream.chaos, dream=described, hostility=hostility, round=round)


def character_view(state: State, jack: Jack) -> JackView:
    current = {aether: jack.current(state, aether) for aether in rules_in(state).family}
    return JackView(current=current, acted=jack.id in state.the(Rounds).acted)
