"""Cards: the people, places, things and foes of a table, as named sheets."""

from typing import Annotated, Literal

from msgspec.structs import replace

from aethertable.engine.options import About, Lookup, StoredId
from aethertable.engine.state import Seat, Sheet, State
from aethertable.engine.turn import Turn
from aethertable.refusal import Refusal
from aethertable.tools.fields import Field
from aethertable.tools.sheets import require_unused, sheets_in
from aethertable.words import listed

CARD_LENGTH = 50_000
MOST_PINNED = 60

CardKind = Literal["note", "person", "group", "place", "thing", "handout", "foe", "table"]
CardText = Annotated[str, About(most=CARD_LENGTH, quiet=True)]


class Card(Sheet, tag="card"):
    kind: Annotated[CardKind, About(quiet=True)] = "note"
    text: CardText = ""
    status: Annotated[str, About("Such as Out or Fled", place="more")] = ""
    pin: Annotated[bool, About("It stays in sight, under Table", quiet=True)] = False
    shared: Annotated[
        bool, About("Players who see it can change it too", place="more", gm=True, quiet=True)
    ] = True
    role: StoredId = ""
    """What it is to the game's rules, such as the ship."""

    limit = 5_000
    hideable = True

    @property
    def is_the_gms(self) -> bool:
        return not self.shared

    def followers(self, state: State) -> list[Field]:
        return [field for field in state.of(self, Field) if not field.own_secret]

    def check(self, state: State) -> None:
        if self.pin and len(pinned_cards(state)) > MOST_PINNED:
            raise Refusal("limit", f"At most {MOST_PINNED} cards are pinned; put one away first.")


def pages_in(state: State) -> list[Card]:
    """All that holds Markdown."""
    return list(state.all(Card))


def pinned_cards(state: State) -> list[Card]:
    return [card for card in state.all(Card) if card.pin]


def card_of(state: State, role: str) -> Card | None:
    return next((card for card in state.all(Card) if card.role == role), None)


def add_card(turn: Turn, card: Card) -> Card:
    """With no room left in sight, it goes unpinned."""
    require_unused(card.name, sheets_in(turn.state))
    room = len(pinned_cards(turn.state)) < MOST_PINNED
    return turn.add(card if room else replace(card, pin=False))


CARDS = Lookup("card", lambda state, _: state.all(Card))


def seen_by_whom(state: State, card: Card) -> str:
    """For a tag on the card."""
    if card.audience is None:
        return ""
    names = [state.get(Seat, seat).name for seat in card.audience]
    return f"Secret, with {listed(names)}" if names else "Secret"
