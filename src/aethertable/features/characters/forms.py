"""The moves on characters, with their forms. Each game has its own move that makes one."""

from aethertable.engine.game import Game
from aethertable.engine.ui.forms import Form
from aethertable.features.characters.moves import Correct, RemoveCharacter
from aethertable.features.common.edits import make_edit_move
from aethertable.features.common.forms import edit_form


def character_forms(game: Game) -> list[Form]:
    base = game.correction or Correct
    assert issubclass(base, Correct)
    correct = make_edit_move(base, game.character, "correct")
    return [
        edit_form(correct, "Correct the sheet", rule="corrections"),
        Form(RemoveCharacter, verb="Remove"),
    ]
