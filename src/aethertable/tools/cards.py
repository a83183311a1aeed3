"""Cards: the people, places, things and foes of a table, as named sheets."""

import dataclasses
from typing import Annotated, Literal

from msgspec.structs import replace

from aethertable.engine.moves import PLAYERS, Move, Secret
from aethertable.engine.options import About, Lookup, Name, StoredId
from aethertable.engine.questions import remove_with_its_own
from aethertable.engine.state import Record, Seat, Sheet, State, sees
from aethertable.engine.turn import Turn
from aethertable.refusal import Refusal
from aethertable.tools.editing import Edit, editor
from aethertable.tools.fields import Field
from aethertable.tools.sheets import open_to_change, require_unused, sheets_in
from aethertable.words import listed

CARD_LENGTH = 50_000
MOST_PINNED = 60

CardKind = Literal["note", "person", "group", "place", "thing", "handout", "foe"]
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
_SECRET_CARDS = dataclasses.replace(CARDS, offered=lambda card, _: card.secret)


class WriteCard(Move, tag="write-card"):
    """Make a card for a person, a place, a thing or anything else."""

    name: Name
    kind: Annotated[CardKind, About()] = "note"
    text: CardText = ""
    secret: Secret = False
    pin: Annotated[bool | None, About("Keep it in sight, under Table; a foe is by default")] = None

    def decide(self, turn: Turn) -> None:
        audience = turn.audience_for(self.secret)
        turn.keep_within(audience)
        card = Card(
            name=self.name,
            kind=self.kind,
            text=self.text,
            audience=audience,
            pin=self.kind == "foe" if self.pin is None else self.pin,
            shared=not (turn.seat.gm and (self.secret or self.kind in ("foe", "handout"))),
        )
        turn.say(f"{turn.seat.name} writes a card: {add_card(turn, card).name}.")


class CardMove(Move, kw_only=True):
    card: Annotated[str, About(lookup=CARDS)]

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(state.all(Card))

    def sheet(self, state: State) -> Card:
        return state.picked(Card, self.card)


class ChangeCard(CardMove, Edit):
    """Change a card's name, kind or text, or pin it."""

    def target(self, state: State) -> Card:
        return self.sheet(state)

    def sentence(self, turn: Turn, record: Record) -> str:
        if self.values().keys() == {"pin"}:
            deed = "pins" if self.values()["pin"] else "unpins"
            return f"{turn.seat.name} {deed} {record.title}."
        return f"{turn.seat.name} changes {record.title}."

    def set_values(self, turn: Turn) -> None:
        card = open_to_change(turn, self.sheet(turn.state))
        if name := self.values().get("name"):
            require_unused(name, sheets_in(turn.state), besides=card)
        super().set_values(turn)


EditCard = editor(ChangeCard, Card, "edit-card")


class RemoveCard(CardMove, tag="remove-card"):
    """Throw a card away, with its fields."""

    def decide(self, turn: Turn) -> None:
        card = open_to_change(turn, self.sheet(turn.state))
        turn.say(f"{turn.seat.name} removes {card.name}.")
        remove_with_its_own(turn, card, f"{card.name} has gone.")


class ShowCard(CardMove, tag="show-card"):
    """Show a secret card to one more player, or to everyone. Its secret fields stay secret."""

    card: Annotated[str, About(lookup=_SECRET_CARDS)]
    to: Annotated[
        str,
        About(
            "A player; everyone by default",
            lookup=dataclasses.replace(PLAYERS, offered=lambda seat, _: not seat.gm),
            blank="Everyone",
        ),
    ] = ""

    @classmethod
    def available(cls, state: State) -> bool:
        return any(card.secret for card in state.all(Card))

    def decide(self, turn: Turn) -> None:
        card = open_to_change(turn, self.sheet(turn.state))
        player = turn.state.picked(Seat, self.to) if self.to else None
        if card.audience is None or (player and sees(player, card.audience)):
            who = player.name if player else "Everyone"
            raise Refusal("no-change", f"{who} can already see {card.name}.")
        turn.audience = (*card.audience, player.id) if player else None
        shown = turn.show_to(card, turn.audience)
        turn.say(f"{turn.seat.name} shows {shown.name} to {player.name if player else 'everyone'}.")


def seen_by_whom(state: State, card: Card) -> str:
    """For a tag on the card."""
    if card.audience is None:
        return ""
    names = [state.get(Seat, seat).name for seat in card.audience]
    return f"Secret, with {listed(names)}" if names else "Secret"


MOVES = (WriteCard, EditCard, ShowCard, RemoveCard)
