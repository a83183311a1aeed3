"""Fields and cards, as JSON replies."""

from msgspec.structs import asdict, replace

from aethertable.engine.model.records import Seat, Sheet, match_record
from aethertable.engine.model.state import State
from aethertable.engine.table.seen import SeenTable
from aethertable.features.cards.random_tables import card_fault, tables_on
from aethertable.features.cards.records import Card, secret_text_of
from aethertable.features.fields.records import Checklist, Clock, Field, fields_on
from aethertable.features.sheets.moves import SHEETS, sheets_in
from aethertable.present.notebook.cards import mentions_of
from aethertable.present.replies.shapes import CardView, FieldView, WholeCard
from aethertable.refusal import Refusal
from aethertable.value import as_json_data

EXCERPT = 300


def field_views(state: State, sheet: Sheet | None) -> list[FieldView]:
    return [_field_view(state, field) for field in fields_on(state, sheet)]


def _field_view(state: State, field: Field) -> FieldView:
    details = as_json_data(field.typed_values(state))
    name = details.pop("name")
    if isinstance(field, Checklist):
        ticks = zip(details.pop("lines"), field.texts, strict=True)
        value, details["ticked"] = field.texts, [line != text for line, text in ticks]
    else:
        value = details.pop(next(key for key in ("value", "expression", "text") if key in details))
    if isinstance(field, Clock) and not field.segments:
        details["most"] = field.top(state)
    return FieldView(
        name=name, kind=field.type_name, value=value, secret=field.secret, details=details
    )


def card_view(state: State, card: Card) -> CardView:
    return CardView(
        name=card.name,
        # Programs know a built-in game's own card by its usual kind, whatever its fields are.
        kind=card.kind if card.role else card.template or card.kind,
        text=card.text[:EXCERPT],
        length=len(card.text),
        status=card.status,
        pinned=card.pin,
        shared=card.shared,
        secret=card.secret,
        shown_to=[state.get(Seat, seat).name for seat in card.audience or ()],
        picture=card.picture or None,
        fields=field_views(state, card),
    )


def card_view_inputs(state: State) -> object:
    """Everything that the cards' views are made from. Compare two to know if any view changed."""
    fields = [field for field in state.all(Field) if state.has(Card, field.sheet)]
    return state.all(Card), fields, [seat.name for seat in state.all(Seat)]


def whole_card(table: SeenTable, name: str) -> WholeCard:
    state = table.state
    card = match_record(name, state.all(Card), "card")
    values = asdict(replace(card_view(state, card), text=card.text))
    return WholeCard(
        **values,
        secret_text=secret_text_of(state, card),
        mentioned_in=[each.name for each in mentions_of(table, card).cards],
        tables=[each.table.title for each in tables_on(card)],
        warning=card_fault(state, card) or None,
    )


def picture_of(table: SeenTable, name: str) -> bytes:
    sheet = match_record(name, sheets_in(table.state), SHEETS.noun)
    if not sheet.picture:
        raise Refusal("not-found", f"{sheet.name} has no picture.")
    return table.picture(sheet.picture)
