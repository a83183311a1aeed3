"""What programs are told of the dream and a Jack, beyond what every table has."""

from typing import Any

from aethertable.games.jacks.characters import AETHERS, Jack
from aethertable.games.jacks.dream import Dream, Hostility
from aethertable.kit import State, fields
from aethertable.value import Reply


class DreamView(Reply):
    chaos: int
    dream: dict[str, Any]
    hostility: int | None


class JackView(Reply):
    current: dict[str, int]


def table_view(state: State) -> DreamView:
    hostility = next((each.value for each in state.all(Hostility)), None)
    dream = state.the(Dream)
    return DreamView(chaos=dream.chaos, dream=fields(dream), hostility=hostility)


def character_view(state: State, jack: Jack) -> JackView:
    return JackView(current={aether: jack.current(aether) for aether in AETHERS})
