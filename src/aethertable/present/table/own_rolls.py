"""A seat's rolls that wait for real dice. The dice in its hand are for the newest roll."""

from collections.abc import Sequence
from typing import NamedTuple

from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.waiting_moves import DiceQuestion
from aethertable.present.table.views import OpenQuestion

MOST_EARLIER = 3


class OwnRoll(NamedTuple):
    question: str
    """The id of the question that asks for the faces."""
    words: str
    """The roll in words, such as "3d6: Sneak 2 + push 1"."""


def own_rolls(state: State, seat: Seat | None) -> tuple[OwnRoll, ...]:
    """List a seat's waiting rolls, newest first. With no seat, list everyone's."""
    prompts = (each for each in state.all(DiceQuestion) if seat is None or each.seat == seat.id)
    return tuple(OwnRoll(each.id, each.wanted) for each in prompts)[::-1]


def newest_first(asked: Sequence[OpenQuestion], rolls: Sequence[OwnRoll]) -> list[OpenQuestion]:
    """Sort questions so that those of these rolls come first. The rest keep their order."""
    places = {roll.question: place for place, roll in enumerate(rolls)}
    return sorted(asked, key=lambda each: places.get(each.id, len(places)))


def replaceable_rolls(question: str, rolls: Sequence[OwnRoll]) -> tuple[OwnRoll, ...]:
    """The earlier rolls that the newest one offers to cancel, since they are often mistakes."""
    return tuple(rolls[1 : 1 + MOST_EARLIER]) if rolls and rolls[0].question == question else ()
