"""The moves on fields, with their forms."""

from typing import Any

from aethertable.engine.model.options import options_of
from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Character, Seat, Sheet
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import Form, Given, offer
from aethertable.features.cards.copies import CopyCard
from aethertable.features.cards.foes import AddFoe
from aethertable.features.cards.forms import (
    _as_secret_as_it,
    _asking_for_a_reading,
    _card_now,
    _card_rolled,
    _naming,
    _new_card,
    _removing_card,
    _the_gms_part,
    foe_form,
)
from aethertable.features.cards.moves import EditCard, RemoveCard, ShowCard, WriteCard
from aethertable.features.cards.random_table_rolls import RollTable
from aethertable.features.fields import clocks
from aethertable.features.fields.copies import CopyFields
from aethertable.features.fields.moves import (
    AddLine,
    ChangeField,
    RemoveField,
    TickLine,
    WriteList,
    WriteText,
)
from aethertable.features.fields.records import Clock, Field
from aethertable.features.fields.saved_rolls import RollSaved, SaveRoll
from aethertable.features.sheets.forms import _removing_picture
from aethertable.features.sheets.pictures import RemovePicture, SetPicture


def _clock_now(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    return state.by_ref(Clock, given["clock"]).typed_values(state) if "clock" in given else {}


def _unless_it_has(state: State, settled: Given, seat: Seat) -> set[str]:
    if "clock" not in settled:
        return set()
    return (
        options_of(Clock).keys() - state.by_ref(Clock, settled["clock"]).typed_values(state).keys()
    )


def _removing_clock(state: State, given: Given) -> tuple[Offer, ...]:
    if "clock" not in given:
        return ()
    which = {"on": given.get("on", ""), "clock": given["clock"]}
    return (offer("Remove", clocks.RemoveClock, instant=True, **which),)


def _starts(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    if not given.get("on"):
        return {}
    return {"start": CopyFields(on=given["on"], field=given.get("field") or "").usual_starts(state)}


def field_form(edit: type[ChangeField]) -> Form:
    def values_now(state: State, given: Given, seat: Seat) -> dict[str, Any]:
        return (
            edit(on=given["on"], field=given["field"]).current_values(state)
            if "field" in given
            else {}
        )

    def unasked(state: State, settled: Given, seat: Seat) -> set[str]:
        if "field" not in settled:
            return set()
        own = state.by_ref(Field, settled["field"]).typed_values(state)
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


def _ticking(move: clocks.Tick, state: State) -> str:
    return f"Tick {state.by_ref(Clock, move.clock).name}"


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
