"""The guide: the steps that a game suggests to one player."""

from typing import NamedTuple

from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Character, Seat
from aethertable.engine.model.state import State
from aethertable.value import Value


class Step(Value):
    """One suggestion. A tap on it opens the move in `offer`, or else scrolls to `place`."""

    key: str
    text: str
    label: str = ""
    offer: Offer | None = None
    place: str = ""
    """A panel's id, or `start`, `invite` or `notebook`."""
    rule: str = ""
    """The key of the rule that explains the step. A tap opens the section with the same key."""


def move_step(key: str, text: str, offer: Offer, rule: str = "") -> Step:
    return Step(key, text, offer.label, offer, rule=rule)


def place_step(key: str, text: str, label: str, place: str, rule: str = "") -> Step:
    return Step(key, text, label, place=place, rule=rule)


class GuideReader(NamedTuple):
    """The player for whom a guide is made."""

    seat: Seat
    offstage: tuple[str, ...]
    """The ids of the characters who have had no turn for a long while."""
    moves_made: frozenset[str] = frozenset()
    """The keys of the moves that have been made in the open."""

    def characters(self, state: State) -> list[Character]:
        return state.cached(_played_by, self.seat.id)


# Guides read these through `State.cached`, so other changes to a sheet do not redraw them.


def _played_by(state: State, seat: str) -> list[Character]:
    return [each for each in state.all(Character) if each.owner == seat and each.in_play]


def character_owners(state: State) -> list[tuple[str, str, bool]]:
    """Each character's id, the id of its player's seat, and whether it is in play."""
    return [(each.id, each.owner, each.in_play) for each in state.all(Character)]
