"""The tools together, as a game hands them to the engine."""

from aethertable.engine.game import Game, Toolset
from aethertable.engine.moves import Move
from aethertable.engine.questions import Answer
from aethertable.engine.undo import Reveal, Undo
from aethertable.tools import clocks, editing, seats, talk
from aethertable.tools.free_dice import FreeRoll


def table_tools(game: Game) -> Toolset:
    moves: list[type[Move]] = [
        Answer,
        FreeRoll,
        *talk.MOVES,
        *clocks.MOVES,
        editing.correction(game.character),
        editing.settings_move(game.settings),
        editing.RemoveCharacter,
        editing.RenameTable,
        *seats.MOVES,
    ]
    if game.gm_title:
        moves.append(seats.HandOver)
    return Toolset([*moves, Undo, Reveal], [clocks.Clock])
