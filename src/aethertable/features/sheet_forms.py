"""How the moves on fields and cards are put to a person."""

from typing import Any

from msgspec.structs import replace

from aethertable.engine.model.options import options_of
from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Character, Seat, Sheet, match_record
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.ui.forms import Adjustments, Button, Form, Given, offer
from aethertable.features.cards.copies import CopyCard, CopyFields
from aethertable.features.cards.foes import AddFoe, foe_form
from aethertable.features.cards.moves import EditCard, RemoveCard, ShowCard, WriteCard
from aethertable.features.cards.random_table_rolls import RollTable
from aethertable.features.cards.random_tables import table_on, tables_on, tables_within
from aethertable.features.cards.records import Card, texts_of
from aethertable.features.fields import clocks
from aethertable.features.fields.moves import (
    AddLine,
    ChangeField,
    RemoveField,
    TickLine,
    WriteList,
    WriteText,
)
from aethertable.features.fields.records import Clock, Field
from aethertable.features.panels import offers_on
from aethertable.features.rolls.saved_rolls import RollSaved, SaveRoll
from aethertable.features.sheets.pictures import RemovePicture, SetPicture
from aethertable.refusal import Refusal


def _clock_now(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    return state.by_ref(Clock, given["clock"]).as_typed(state) if "clock" in given else {}


def _unless_it_has(state: State, settled: Given, seat: Seat) -> set[str]:
    if "clock" not in settled:
        return set()
    return options_of(Clock).keys() - state.by_ref(Clock, settled["clock"]).as_typed(state).keys()


def _removing_clock(state: State, given: Given) -> tuple[Offer, ...]:
    if "clock" not in given:
        return ()
    which = {"on": given.get("on", ""), "clock": given["clock"]}
    return (offer("Remove", clocks.RemoveClock, instant=True, **which),)


def _starts(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    if not given.get("on"):
        return {}
    return {"start": CopyFields(on=given["on"], field=given.get("field") or "").usual_starts(state)}


def _new_card(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    """A GM is usually preparing."""
    return {"secret": seat.gm}


def _card_now(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    card = state.by_ref(Card, given["card"])
    return EditCard(card=card.ref).held(state) | texts_of(state, card, seat)


def _the_gms_part(state: State, settled: Given, seat: Seat) -> set[str]:
    if "card" in settled and state.by_ref(Card, settled["card"]).belongs_to_gm and not seat.gm:
        return set(options_of(Card))
    return set()


def _removing_card(state: State, given: Given) -> tuple[Offer, ...]:
    card = state.by_ref(Card, given["card"])
    return offers_on(card, [offer("Remove", RemoveCard, instant=True, card=card.ref)])


def _removing_picture(state: State, given: Given) -> tuple[Offer, ...]:
    if not (given.get("on") and state.by_ref(Sheet, given["on"]).picture):
        return ()
    return (offer("Remove the picture", RemovePicture, instant=True, on=given["on"]),)


def field_form(edit: type[ChangeField]) -> Form:
    def values_now(state: State, given: Given, seat: Seat) -> dict[str, Any]:
        return edit(on=given["on"], field=given["field"]).held(state) if "field" in given else {}

    def unasked(state: State, settled: Given, seat: Seat) -> set[str]:
        if "field" not in settled:
            return set()
        own = state.by_ref(Field, settled["field"]).as_typed(state)
        return options_of(edit).keys() - options_of(ChangeField).keys() - own.keys()

    def others(state: State, given: Given) -> tuple[Offer, ...]:
        if "field" not in given:
            return ()
        which = {"on": given["on"], "field": given["field"]}
        removing = offer("Remove", RemoveField, instant=True, **which)
        if not isinstance(state.by_ref(Sheet, given["on"]), Character):
            return (removing,)
        return removing, offer("Copy to every character", CopyFields, instant=False, **which)

    return Form(
        edit,
        "Change a field",
        verb="Save",
        rule="fields",
        edits=True,
        heading=lambda move, state: f"{move.sheet(state).name}: {move.target(state).name}",
        prefill=values_now,
        first=(
            "on",
            "field",
            "name",
            "value",
            "least",
            "most",
            "segments",
            "text",
            "lines",
            "expression",
            "bands",
        ),
        unasked=unasked,
        related=others,
    )


def import_form(move: type[Move]) -> Form:
    ways = Button("Import", {}), Button("Import and show everyone", {"secret": False})
    return Form(move, "Import notes", buttons=ways, rule="cards")


def _ticking(move: clocks.Tick, state: State) -> str:
    return f"Tick {state.by_ref(Clock, move.clock).name}"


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


SHEET_FORMS = (
    Form(clocks.AddClock, "New clock", verb="Start it", rule="clocks"),
    Form(clocks.AddCounter, "New counter", verb="Start it", rule="clocks"),
    Form(clocks.Tick, "Tick a clock", verb="Tick", rule="clocks", heading=_ticking),
    Form(
        clocks.EditClock,
        "Change a clock",
        verb="Save",
        rule="clocks",
        edits=True,
        prefill=_clock_now,
        unasked=_unless_it_has,
        related=_removing_clock,
    ),
    Form(clocks.RevealClock, "Reveal a clock", verb="Reveal", rule="clocks"),
    Form(clocks.RemoveClock, "Remove a clock", verb="Remove", rule="clocks"),
    Form(WriteText, "New text", verb="Write it", rule="fields", as_opened=True),
    Form(WriteList, "New list", verb="Write it", rule="fields", as_opened=True),
    Form(AddLine, "Add a line", verb="Add it", rule="fields"),
    Form(TickLine, "Tick a line", verb="Tick", rule="fields"),
    Form(RemoveField, "Remove a field", verb="Remove", rule="fields"),
    Form(CopyFields, "Copy to every character", verb="Copy", rule="fields", prefill=_starts),
    Form(SaveRoll, "Save a roll", verb="Save", rule="saved-rolls", as_opened=True),
    Form(RollSaved, "Saved roll", verb="Roll", rule="saved-rolls", heading=RollSaved.deed),
    Form(
        WriteCard,
        "New card",
        verb="Write it",
        verb_for=lambda move, *_: "Write it in secret" if move.secret else "Write it",
        rule="cards",
        heading=lambda move, _: f"New {'card' if move.kind == 'note' else move.kind}: {move.name}",
        prefill=_new_card,
        adjust=_asking_for_a_reading,
        first=("name", "kind", "secret", "text", "secret_text", "picture"),
    ),
    Form(
        EditCard,
        "Change a card",
        verb="Save",
        rule="cards",
        edits=True,
        prefill=_card_now,
        adjust=_asking_for_a_reading,
        first=("card", "name", "kind", "text", "secret_text"),
        unasked=_the_gms_part,
        related=_removing_card,
    ),
    Form(ShowCard, "Show a card", verb="Show it", rule="cards", heading=_naming("Show")),
    Form(RemoveCard, "Remove a card", verb="Remove", rule="cards"),
    Form(CopyCard, "Copy a card", verb="Add them", rule="cards", heading=_naming("More like")),
    Form(
        RollTable,
        "Roll on a table",
        verb="Roll",
        rule="random-tables",
        heading=lambda move, state: f"Roll on {move.rolled(state).name}",
        sheet=_card_rolled,
        prefill=_as_secret_as_it,
    ),
    Form(SetPicture, "Picture", verb="Use it", rule="cards", related=_removing_picture),
    Form(RemovePicture, "Remove a picture", verb="Remove", rule="cards"),
    foe_form(AddFoe, "Add a foe", "cards"),
)
