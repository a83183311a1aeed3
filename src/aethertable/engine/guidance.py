"""What to do next, as a game tells it to one seat."""

from typing import NamedTuple

from aethertable.engine.display import Offer
from aethertable.engine.state import Character, Seat, State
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


def doing(key: str, text: str, offer: Offer, rule: str = "") -> Step:
    return Step(key, text, offer.label, offer, rule=rule)


def going(key: str, text: str, label: str, place: str, rule: str = "") -> Step:
    return Step(key, text, label, place=place, rule=rule)


class Guided(NamedTuple):
    """Whom a guide is for."""

    seat: Seat
    offstage: tuple[str, ...]
    """The ids of the characters who have done nothing while the others have done much."""

    def characters(self, state: State) -> list[Character]:
        return [
            each for each in state.all(Character) if each.owner == self.seat.id and each.in_play
        ]
