"""All the features together, as a game hands them to the engine.

A feature's `forms.py` lists its moves, each with its form, in the order of help and menus.
"""

from aethertable.engine.game import Features, Game
from aethertable.engine.model.records import Record
from aethertable.engine.ui.forms import Form
from aethertable.features.cards.forms import card_forms
from aethertable.features.cards.records import Card, SecretPart
from aethertable.features.cards.secret_parts import keep_secrets_apart
from aethertable.features.characters.forms import character_forms
from aethertable.features.fields.forms import FIELD_KINDS, field_forms
from aethertable.features.fields.records import CHARACTER_TEMPLATE
from aethertable.features.files.forms import file_forms
from aethertable.features.history.forms import history_forms
from aethertable.features.questions.forms import question_forms
from aethertable.features.rolls.forms import roll_forms
from aethertable.features.seats.forms import seat_forms
from aethertable.features.seats.hand_over import HandOverRequest
from aethertable.features.seats.seat_requests import SeatRequest
from aethertable.features.settings.forms import settings_forms
from aethertable.features.sheets.forms import sheet_forms
from aethertable.features.talk.forms import talk_forms
from aethertable.value import tag_of

_FEATURES = (
    question_forms,
    roll_forms,
    talk_forms,
    field_forms,
    card_forms,
    file_forms,
    sheet_forms,
    character_forms,
    settings_forms,
    seat_forms,
    history_forms,
)
_LISTED_BEFORE = {"settings": "remove-character", "import-character": "remove-character"}
"""The moves that menus list apart from their feature, each with the move that it precedes."""


def shared_features(game: Game) -> Features:
    forms = _in_menu_order([form for feature in _FEATURES for form in feature(game)])
    records: list[type[Record]] = [*FIELD_KINDS, Card, SecretPart, SeatRequest]
    if game.gm_title:
        records.append(HandOverRequest)
    return Features(forms, records, [CHARACTER_TEMPLATE], keep_secrets_apart)


def _in_menu_order(forms: list[Form]) -> list[Form]:
    by_name = {tag_of(form.move): form for form in forms}
    for name, following in _LISTED_BEFORE.items():
        if form := by_name.get(name):
            forms.remove(form)
            forms.insert(forms.index(by_name[following]), form)
    return forms
