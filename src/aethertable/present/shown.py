"""The sheets, the board and the questions of a table that is being followed."""

from collections.abc import Callable
from typing import Any, TypeVar

from aethertable.engine.display import Panel
from aethertable.engine.game import Game
from aethertable.engine.questions import Question
from aethertable.engine.state import Character, State
from aethertable.engine.waiting import open_questions
from aethertable.present import views
from aethertable.present.watching import Kept
from aethertable.tools import clocks

T = TypeVar("T")


class Shown:
    """For all the seats that see the same records. What a move left alone stays the same object."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.state = State({})
        self.sheets: list[tuple[Character, Panel]] = []
        self.board: list[Panel] = []
        self.questions: list[views.OpenQuestion] = []
        self._kept: dict[str, Kept[Any]] = {}

    def follow(self, state: State) -> None:
        earlier, kept = self._kept, dict[str, Kept[Any]]()

        def value(key: str, work: Callable[..., T], *values: object) -> T:
            last = earlier.get(key)
            kept[key] = last if last and last.holds_for(state) else Kept(state, work, *values)
            found: T = kept[key].value
            return found

        self.sheets = [
            (each, value(each.id, self._sheet, each.id)) for each in state.all(Character)
        ]
        self.board = [*value("board", self.game.board), value("clocks", clocks.panel)]
        self.questions = [value(each.id, self._question, each.id) for each in open_questions(state)]
        self.state, self._kept = state, kept

    def _sheet(self, state: State, id: str) -> Panel:
        return self.game.sheet(state, state.get(Character, id))

    def _question(self, state: State, id: str) -> views.OpenQuestion:
        return views.open_question(self.game, state, state.get(Question, id))
