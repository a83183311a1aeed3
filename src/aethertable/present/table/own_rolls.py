"""A seat's rolls that wait for real dice. The dice in its hand are for the one it began last."""

from collections.abc import Sequence
from typing import NamedTuple

from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.waiting_moves import DiceQuestion
from aethertable.present.table.views import OpenQuestion

MOST_EARLIER = 3


class OwnRoll(NamedTuple):
    question: str
    """The id of its prompt."""
    words: str
    """What it is, such as "3d6: Sneak 2 + push 1"."""


def own_rolls(state: State, seat: Seat | None) -> tuple[OwnRoll, ...]:
    """The newest first. With no seat, they are everyone's."""
    prompts = (each for each in state.all(DiceQuestion) if seat is None or each.seat == seat.id)
    return tuple(OwnRoll(each.id, each.wanted) for each in prompts)[::-1]


def newest_first(asked: Sequence[OpenQuestion], rolls: Sequence[OwnRoll]) -> list[OpenQuestion]:
    """The prompts of these rolls, and then the other questions in their own order."""
    places = {roll.question: place for place, roll in enumerate(rolls)}
    return sorted(asked, key=lambda each: places.get(each.id, len(places)))


def replaceable_rolls(question: str, rolls: Sequence[OwnRoll]) -> tuple[OwnRoll, ...]:
    """What a prompt offers to call off: whoever begins a second roll often mistook the first."""
    return tuple(rolls[1 : 1 + MOST_EARLIER]) if rolls and rolls[0].question == question else ()
