"""How each tool's move is put to a person: its title, its button, and the rule to show."""

from collections.abc import Mapping
from typing import Any

from aethertable.engine.history.note_edits import EditNote
from aethertable.engine.history.reveal import Reveal
from aethertable.engine.history.undo import Redo, Undo
from aethertable.engine.model.records import Character, Seat, option_values
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import Form
from aethertable.features.rolls.free_rolls import FreeRoll
from aethertable.features.seats.hand_over import HandOver, hand_over_or_ask
from aethertable.features.seats.moves import Prefer, TakeSheet
from aethertable.features.seats.removal import RemoveSeat, RestoreSeat
from aethertable.features.sheets.edits import Edit, RemoveCharacter, RenameTable
from aethertable.features.talk.moves import Chat, Note, Pause, Resume, Scene, XCard
from aethertable.refusal import Refusal


def edit_form(move: type[Edit], title: str = "", *, rule: str = "") -> Form:
    """A form that opens with the record's values, and sends those that were changed."""

    def values_now(state: State, given: Mapping[str, Any], seat: Seat) -> dict[str, Any]:
        return move(**given).held(state)

    return Form(move, title, verb="Save", rule=rule, edits=True, prefill=values_now)


def take_or_pass(move: Any, state: State, seat: Seat) -> str:
    """The button of a move that gives something to its `player`, or else to its maker."""
    taker = state.by_ref(Seat, move.player) if move.player else seat
    return "Take it" if taker.id == seat.id else f"Pass it to {taker.name}"


def passed_on(state: State, seat: Seat, holder: str) -> dict[str, Any]:
    """Where such a form starts: what one holds already can only go to someone else."""
    others = [each for each in state.seats if each.id != seat.id]
    if holder != seat.id:
        return {}
    if not others:
        raise Refusal("not-found", "There is nobody to pass it to; invite a player first.")
    return {"player": others[0].ref}


def _next_player(state: State, given: Mapping[str, Any], seat: Seat) -> dict[str, Any]:
    return passed_on(state, seat, state.by_ref(Character, given["character"]).owner)


def _usual_dice(given: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    return {"expression": ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d%")}


def _seat_now(state: State, given: Mapping[str, Any], seat: Seat) -> dict[str, Any]:
    return option_values(seat)


FORMS = (
    Form(FreeRoll, "Free dice", verb="Roll", rule="free-dice", suggestions=_usual_dice),
    Form(Note, verb="Write it down", rule="secrets"),
    Form(EditNote, "Edit a note", verb="Save", from_entry=lambda note: {"text": note.headline}),
    Form(Chat, "Speak", verb="Send", rule="talk", first=("speaker",)),
    Form(Scene, "New scene", verb="Begin"),
    Form(Pause, rule="safety"),
    Form(XCard, "X-card", rule="safety"),
    Form(Resume, rule="safety"),
    Form(RemoveCharacter, verb="Remove"),
    Form(RenameTable, verb="Rename"),
    Form(
        RemoveSeat,
        "Remove a player",
        verb="Remove",
        verb_for=lambda removal, state, _: f"Remove {state.by_ref(Seat, removal.player).name}",
        prefill=lambda *_: {"replace_invite": True},
    ),
    Form(Prefer, "Your seat", verb="Save", rule="real-dice", edits=True, prefill=_seat_now),
    Form(
        TakeSheet,
        "Take or give the sheet",
        verb="Go ahead",
        verb_for=take_or_pass,
        prefill=_next_player,
        rule="away",
    ),
    Form(RestoreSeat, "Give a seat back", verb="Give it back", rule="away"),
    Form(
        HandOver, "Hand over the GM's seat", verb="Hand over", verb_for=hand_over_or_ask, rule="gm"
    ),
    Form(Undo, rule="undo"),
    Form(Redo, rule="undo"),
    Form(Reveal, rule="secrets"),
)
