"""The tools together, as a game hands them to the engine."""

from aethertable.engine.forms import Form
from aethertable.engine.game import Game, Toolset
from aethertable.engine.moves import Move
from aethertable.engine.options import options_of
from aethertable.engine.revealing import Reveal
from aethertable.engine.rewording import EditNote
from aethertable.engine.state import Record
from aethertable.engine.undo import Redo, Undo
from aethertable.tools import card_moves, cards, clocks, editing, field_moves, seats, talk
from aethertable.tools.answering import answer_form
from aethertable.tools.card_imports import ImportCards
from aethertable.tools.card_secrets import keep_secrets_apart
from aethertable.tools.character_files import ImportCharacter
from aethertable.tools.copying import CopyCard, CopyFields
from aethertable.tools.fields import Checklist, Clock, Field, Text
from aethertable.tools.foes import AddFoe
from aethertable.tools.forms import FORMS, edit_form
from aethertable.tools.free_dice import FreeRoll
from aethertable.tools.hand_over import HandOver, HandOverRequest
from aethertable.tools.picture_moves import RemovePicture, SetPicture
from aethertable.tools.returning import SeatRequest
from aethertable.tools.saved_rolls import RollSaved, SavedRoll, SaveRoll
from aethertable.tools.seat_removal import RemoveSeat, RestoreSeat
from aethertable.tools.sheet_forms import SHEET_FORMS, field_form, import_form
from aethertable.tools.sheets import BLANK
from aethertable.tools.slash_commands import Say
from aethertable.tools.table_rolls import RollTable

_RECORDS: tuple[type[Record], ...] = (
    Clock,
    Text,
    Checklist,
    SavedRoll,
    cards.Card,
    cards.SecretPart,
    SeatRequest,
)


def table_tools(game: Game) -> Toolset:
    correct, settings = editing.correction(game), editing.settings_move(game.settings)
    answering = answer_form(game)
    kinds = [kind for kind in (*_RECORDS, *game.records) if issubclass(kind, Field)]
    values = [(kind, option) for kind in kinds for option in options_of(kind).values()]
    edit_field = editing.with_options(field_moves.ChangeField, "edit-field", values)
    importing = editing.with_options(ImportCharacter, "import-character", [], game=game)
    import_cards = editing.with_options(ImportCards, "import-cards", [], game=game)
    whisper = editing.with_options(talk.Whisper, "whisper", [], gm_title=game.gm_title)
    say = editing.with_options(Say, "say", [], whisper=whisper)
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
        *(importing, editing.RemoveCharacter, editing.RenameTable),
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
    return Toolset([*moves, Undo, Redo, Reveal], forms, records, [BLANK], keep_secrets_apart)
