"""What to do next, as a game tells it to one seat."""

from typing import NamedTuple

from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Character, Seat
from aethertable.engine.model.state import State
from aethertable.value import Value


class Step(Value):
    """One tap makes its `offer`, or else goes to a `place`."""

    key: str
    text: str
    label: str = ""
    offer: Offer | None = None
    place: str = ""
    """A panel's id, or `start`, `invite` or `notebook`."""
    rule: str = ""
    """The reference entry that explains it. On a panel, it leads to the section with the same."""


def move_step(key: str, text: str, offer: Offer, rule: str = "") -> Step:
    return Step(key, text, offer.label, offer, rule=rule)


def place_step(key: str, text: str, label: str, place: str, rule: str = "") -> Step:
    return Step(key, text, label, place=place, rule=rule)


class GuideReader(NamedTuple):
    """Whom a guide is for."""

    seat: Seat
    offstage: tuple[str, ...]
    """The ids of the characters who have done nothing while the others have done much."""

    def characters(self, state: State) -> list[Character]:
        return state.cached(_played_by, self.seat.id)


# A guide that asks in these ways is not made again when someone else's sheet changes.


def _played_by(state: State, seat: str) -> list[Character]:
    return [each for each in state.all(Character) if each.owner == seat and each.in_play]


def character_owners(state: State) -> list[tuple[str, str, bool]]:
    """Each character's id, its player's, and whether it is in play."""
    return [(each.id, each.owner, each.in_play) for each in state.all(Character)]
