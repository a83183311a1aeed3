"""The tools together, as a game hands them to the engine."""

from aethertable.engine.game import Game, Toolset
from aethertable.engine.moves import Move
from aethertable.engine.revealing import Reveal
from aethertable.engine.undo import Redo, Undo
from aethertable.tools import clocks, editing, seats, talk
from aethertable.tools.answering import answer_form
from aethertable.tools.forms import FORMS, edit_form
from aethertable.tools.free_dice import FreeRoll
from aethertable.tools.returning import SeatRequest


def table_tools(game: Game) -> Toolset:
    correct, settings = editing.correction(game), editing.settings_move(game.settings)
    answering = answer_form(game)
    moves: list[type[Move]] = [
        answering.move,
        FreeRoll,
        *talk.MOVES,
        *clocks.MOVES,
        correct,
        settings,
        editing.RemoveCharacter,
        editing.RenameTable,
        *seats.MOVES,
    ]
    if game.gm_title:
        moves.append(seats.HandOver)
    edits = (edit_form(correct, "Correct the sheet", rule="corrections"), edit_form(settings))
    return Toolset(
        [*moves, Undo, Redo, Reveal], [*FORMS, answering, *edits], [clocks.Clock, SeatRequest]
    )
