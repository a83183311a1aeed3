"""How each tool's move is put to a person: its title, its button, and the rule to show."""

from aethertable.engine.history.note_edits import EditNote
from aethertable.engine.history.reveal import Reveal
from aethertable.engine.history.undo import Redo, Undo
from aethertable.engine.model.records import Seat
from aethertable.engine.ui.forms import Form
from aethertable.features.characters.moves import RemoveCharacter
from aethertable.features.rolls.forms import _usual_dice
from aethertable.features.rolls.free_rolls import FreeRoll
from aethertable.features.seats.forms import (
    _next_player,
    _seat_now,
    hand_over_or_ask,
    take_or_pass_label,
)
from aethertable.features.seats.hand_over import HandOver
from aethertable.features.seats.moves import ChangeSeat, TakeSheet
from aethertable.features.seats.removal import RemoveSeat, RestoreSeat
from aethertable.features.settings.moves import RenameTable
from aethertable.features.talk.moves import Chat, Note, Pause, Resume, Scene, XCard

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
    Form(ChangeSeat, "Your seat", verb="Save", rule="real-dice", edits=True, prefill=_seat_now),
    Form(
        TakeSheet,
        "Take or give the sheet",
        verb="Go ahead",
        verb_for=take_or_pass_label,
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
