"""The moves on fields, with their forms."""

from typing import Any

from aethertable.engine.game import Game
from aethertable.engine.model.options import options_of
from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Character, Seat, Sheet
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import Form, Given, offer
from aethertable.features.common.edits import subclass_with_options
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
from aethertable.features.fields.records import Checklist, Clock, Field, Text
from aethertable.features.fields.saved_rolls import RollSaved, SavedRoll, SaveRoll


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


def _edit_field_form(game: Game) -> Form:
    kinds = [kind for kind in (*FIELD_KINDS, *game.records) if issubclass(kind, Field)]
    options = [(kind, option) for kind in kinds for option in options_of(kind).values()]
    edit = subclass_with_options(ChangeField, "edit-field", options)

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


FIELD_KINDS: tuple[type[Field], ...] = (Clock, Text, Checklist, SavedRoll)


def field_forms(game: Game) -> list[Form]:
    return [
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
        Form(SaveRoll, "Save a roll", verb="Save", rule="saved-rolls", as_opened=True),
        Form(RollSaved, "Saved roll", verb="Roll", rule="saved-rolls", heading=RollSaved.deed),
        Form(WriteText, "New text", verb="Write it", rule="fields", as_opened=True),
        Form(WriteList, "New list", verb="Write it", rule="fields", as_opened=True),
        Form(AddLine, "Add a line", verb="Add it", rule="fields"),
        Form(TickLine, "Tick a line", verb="Tick", rule="fields"),
        Form(RemoveField, "Remove a field", verb="Remove", rule="fields"),
        _edit_field_form(game),
        Form(CopyFields, "Copy to every character", verb="Copy", rule="fields", prefill=_starts),
    ]
