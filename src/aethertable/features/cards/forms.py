"""The moves on cards, with their forms."""

from typing import Any

from msgspec.structs import replace

from aethertable.engine.model.options import options_of
from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Seat, match_record
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import Adjustments, Button, Form, Given, offer
from aethertable.features.cards.foes import NewFoe
from aethertable.features.cards.moves import EditCard, RemoveCard
from aethertable.features.cards.random_tables import table_on, tables_on, tables_within
from aethertable.features.cards.records import (
    Card,
    texts_of,
)
from aethertable.features.sheets.panels import offers_on
from aethertable.refusal import Refusal


def foe_form(move: type[NewFoe], title: str, rule: str) -> Form:
    return Form(
        move,
        title,
        buttons=(
            Button("Add it in secret", {"secret": True}),
            Button("Add it and show it", {"secret": False}),
        ),
        rule=rule,
    )


def _new_card(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    """A GM is usually preparing."""
    return {"secret": seat.gm}


def _card_now(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    card = state.by_ref(Card, given["card"])
    return EditCard(card=card.ref).current_values(state) | texts_of(state, card, seat)


def _the_gms_part(state: State, settled: Given, seat: Seat) -> set[str]:
    if "card" in settled and state.by_ref(Card, settled["card"]).belongs_to_gm and not seat.gm:
        return set(options_of(Card))
    return set()


def _removing_card(state: State, given: Given) -> tuple[Offer, ...]:
    card = state.by_ref(Card, given["card"])
    return offers_on(card, [offer("Remove", RemoveCard, instant=True, card=card.ref)])


def _as_secret_as_it(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    """The box shows what would happen, and a table that it leads to can make a roll secret."""
    if "card" not in given:
        return {}
    card = state.by_ref(Card, given["card"])
    try:
        cards = [each.card for each in tables_within(state, table_on(card, given.get("table", "")))]
    except Refusal:
        cards = [card]
    return {"secret": True} if any(each.secret for each in cards) else {}


def _card_rolled(state: State, given: Given) -> Card | None:
    """Before one is picked, it is the first that the form offers."""
    if given.get("card"):
        return match_record(given["card"], state.all(Card), "card")
    return next((card for card in state.all(Card) if tables_on(card)), None)


def _asking_for_a_reading(state: State, given: Given) -> Adjustments:
    card = state.by_ref(Card, given["card"]) if given.get("card") else Card(name="")
    card = replace(card, **{key: given[key] for key in ("kind", "text") if given.get(key)})
    is_in_doubt = card.text and any(each.table.is_in_doubt for each in tables_on(card))
    return Adjustments(promoted=("reading",) if is_in_doubt else ())


def _naming(deed: str) -> Any:
    return lambda move, state: f"{deed} {move.sheet(state).name}"
