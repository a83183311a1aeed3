"""The moves on the log, with their forms."""

from aethertable.engine.game import Game
from aethertable.engine.history.reveal import Reveal
from aethertable.engine.history.undo import Redo, Undo
from aethertable.engine.ui.forms import Form


def history_forms(game: Game) -> list[Form]:
    return [Form(Undo, rule="undo"), Form(Redo, rule="undo"), Form(Reveal, rule="secrets")]
