"""The moves on a table's name and settings, with their forms."""

from aethertable.engine.game import Game
from aethertable.engine.model.options import options_of
from aethertable.engine.ui.forms import Form
from aethertable.features.common.edits import make_edit_move
from aethertable.features.common.forms import edit_form
from aethertable.features.settings.moves import ChangeSettings, RenameTable


def settings_forms(game: Game) -> list[Form]:
    rename = Form(RenameTable, verb="Rename")
    if not options_of(game.settings):
        return [rename]
    return [edit_form(make_edit_move(ChangeSettings, game.settings, "settings")), rename]
