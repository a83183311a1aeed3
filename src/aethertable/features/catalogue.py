"""The tools together, as a game hands them to the engine."""

from aethertable.engine.game import Features, Game
from aethertable.engine.history.note_edits import EditNote
from aethertable.engine.history.reveal import Reveal
from aethertable.engine.history.undo import Redo, Undo
from aethertable.engine.model.options import options_of
from aethertable.engine.model.records import Record
from aethertable.engine.rules.moves import Move
from aethertable.engine.ui.forms import Form
from aethertable.features.cards import moves as card_moves
from aethertable.features.cards import records as cards
from aethertable.features.cards.copies import CopyCard
from aethertable.features.cards.foes import AddFoe
from aethertable.features.cards.random_table_rolls import RollTable
from aethertable.features.cards.secret_parts import keep_secrets_apart
from aethertable.features.characters.moves import RemoveCharacter, correction
from aethertable.features.common import edits
from aethertable.features.common.forms import edit_form
from aethertable.features.fields import clocks
from aethertable.features.fields import moves as field_moves
from aethertable.features.fields.copies import CopyFields
from aethertable.features.fields.forms import SHEET_FORMS, field_form
from aethertable.features.fields.records import CHARACTER_TEMPLATE, Checklist, Clock, Field, Text
from aethertable.features.fields.saved_rolls import RollSaved, SavedRoll, SaveRoll
from aethertable.features.files.card_imports import ImportCards
from aethertable.features.files.character_files import ImportCharacter
from aethertable.features.files.forms import import_form
from aethertable.features.forms import FORMS
from aethertable.features.questions.forms import answer_form
from aethertable.features.rolls.free_rolls import FreeRoll
from aethertable.features.seats import moves as seats
from aethertable.features.seats.hand_over import HandOver, HandOverRequest
from aethertable.features.seats.removal import RemoveSeat, RestoreSeat
from aethertable.features.seats.seat_requests import SeatRequest
from aethertable.features.settings.moves import RenameTable, settings_move
from aethertable.features.sheets.pictures import RemovePicture, SetPicture
from aethertable.features.talk import moves as talk
from aethertable.features.talk.slash_commands import Say

_RECORDS: tuple[type[Record], ...] = (
    Clock,
    Text,
    Checklist,
    SavedRoll,
    cards.Card,
    cards.SecretPart,
    SeatRequest,
)


def shared_features(game: Game) -> Features:
    correct, settings = correction(game), settings_move(game.settings)
    answering = answer_form(game)
    kinds = [kind for kind in (*_RECORDS, *game.records) if issubclass(kind, Field)]
    values = [(kind, option) for kind in kinds for option in options_of(kind).values()]
    edit_field = edits.subclass_with_options(field_moves.ChangeField, "edit-field", values)
    importing = edits.subclass_with_options(ImportCharacter, "import-character", [], game=game)
    import_cards = edits.subclass_with_options(ImportCards, "import-cards", [], game=game)
    whisper = edits.subclass_with_options(talk.Whisper, "whisper", [], gm_title=game.gm_title)
    say = edits.subclass_with_options(Say, "say", [], whisper=whisper)
    moves: list[type[Move]] = [
        answering.move,
        FreeRoll,
        *(*talk.MOVES, whisper, say, EditNote),
        *clocks.MOVES,
        *(SaveRoll, RollSaved, *field_moves.MOVES, edit_field, CopyFields),
        *(*card_moves.MOVES, CopyCard, AddFoe, RollTable, import_cards),
        *(SetPicture, RemovePicture),
        correct,
        *([settings] if options_of(game.settings) else []),
        *(importing, RemoveCharacter, RenameTable),
        *(*seats.MOVES, RemoveSeat, RestoreSeat),
    ]
    records = list(_RECORDS)
    if game.gm_title:
        moves.append(HandOver)
        records.append(HandOverRequest)
    made = (
        answering,
        edit_form(correct, "Correct the sheet", rule="corrections"),
        edit_form(settings),
        field_form(edit_field),
        import_form(import_cards),
        Form(whisper, verb="Send", rule="talk", first=("to",)),
        Form(say, verb="Send", rule="talk"),
        Form(importing, "Import a character", verb="Import", rule="character-files"),
    )
    forms = [*FORMS, *SHEET_FORMS, *made]
    return Features(
        [*moves, Undo, Redo, Reveal], forms, records, [CHARACTER_TEMPLATE], keep_secrets_apart
    )
