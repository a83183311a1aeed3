"""A table at one moment, drawn for each seat. What seats share is drawn once, and only if new."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from aethertable.engine.display import Panel, Track
from aethertable.engine.entries import maker_of
from aethertable.engine.game import Game
from aethertable.engine.seen import SeenEntry, SeenTable
from aethertable.engine.state import Character, Heading, Seat, State
from aethertable.engine.waiting import DiceQuestion, Waiting, open_questions
from aethertable.present import log_views, views
from aethertable.web.pages.rendering import macro

PAGE = 40
"""How many entries a page starts with, and how many more each "Earlier" brings."""

Regions = dict[str, dict[str, str]]
"""The HTML of each region, by its id, within each part of the page."""


class _Shared(NamedTuple):
    """What is the same for all seats that see the same records."""

    sheets: list[tuple[Character, Panel]]
    board: list[Panel]
    watched: tuple[Track, ...]
    questions: list[views.OpenQuestion]
    waited_for: frozenset[str]


class Screens:
    def __init__(self, game: Game, present: frozenset[str], earlier: "Screens | None" = None):
        self.game, self.present = game, present
        self._earlier = earlier._drawn if earlier else {}
        self._drawn: dict[Hashable, str] = {}
        self._parts: dict[tuple[Panel, bool], tuple[str, ...]] = {}
        self._shared: dict[State, _Shared] = {}

    def _once(self, key: Hashable, draw: Callable[[], str]) -> str:
        html = self._drawn.get(key)
        if html is None:
            html = self._earlier.get(key)
            self._drawn[key] = html = draw() if html is None else html
        return html

    def _draw(self, name: str, *values: Hashable) -> str:
        return self._once((name, *values), lambda: macro("regions", name)(self.game, *values))

    def _sections(self, panel: Panel, character: str, runs: bool) -> tuple[str, ...]:
        """Drawn one by one, since a move seldom changes more than one of a sheet's sections."""
        key = panel, runs
        if key not in self._parts:
            drawn = (self._draw("section", each, character, runs) for each in panel.sections)
            self._parts[key] = tuple(drawn)
        return self._parts[key]

    def _shared_by(self, state: State) -> _Shared:
        if state not in self._shared:
            game = self.game
            board, questions = views.board(game, state), views.questions(game, state)
            parts = (part for panel in board for each in panel.sections for part in each.parts)
            self._shared[state] = _Shared(
                [(each, game.sheet(state, each)) for each in state.all(Character)],
                board,
                tuple(part for part in parts if isinstance(part, Track) and part.watched),
                questions,
                frozenset(seat.id for each in questions for seat in each.askees),
            )
        return self._shared[state]

    def regions(self, table: SeenTable, seat: Seat) -> Regions:
        state = table.state
        shared = self._shared_by(state)
        runs = seat.gm or not self.game.gm_title
        board = {
            f"p-{each.id}": self._draw("board", each, self._sections(each, "", runs))
            for each in shared.board
        }
        seats = self._draw("seats", tuple(state.seats), self.present, shared.waited_for)
        return {
            "head": {"heading": self._draw("heading", state.the(Heading), seat, shared.watched)},
            "sheets": dict(self._sheets(state, shared, seat, runs)),
            "board": board | {"seats": seats},
            "latest": {
                f"l-{each.entry.seq}": self.entry(each, "l") for each in _for_dock(table, seat)
            },
            "questions": dict(self._questions(shared, seat)),
        }

    def _sheets(
        self, state: State, shared: _Shared, seat: Seat, runs: bool
    ) -> Iterator[tuple[str, str]]:
        mine = [each for each in shared.sheets if each[0].owner == seat.id]
        others = [each for each in shared.sheets if each[0].owner != seat.id]
        if not mine:
            ready = tuple(views.ready_made(self.game, state))
            owners = [each.owner for each, _ in others]
            spare = tuple(
                (each.id, each.name)
                for each, _ in others
                if owners.count(each.owner) > 1 or not _is_playing(state, each)
            )
            yield "start", self._draw("start", ready, spare, seat.gm)
        for place, (character, sheet) in enumerate(mine + others):
            own = place < len(mine)
            player = "" if own else state.get(Seat, character.owner).name
            unfolded = own and (place == 0 or len(mine) <= 2)
            sections = self._sections(sheet, sheet.id, runs)
            yield f"p-{sheet.id}", self._draw("sheet", sheet, sections, player, unfolded)

    def _questions(self, shared: _Shared, seat: Seat) -> Iterator[tuple[str, str]]:
        for question in sorted(shared.questions, key=lambda each: seat not in each.askees):
            yield f"q-{question.id}", self._draw("question", question, seat in question.askees)

    def entry(self, seen: SeenEntry, place: str = "e") -> str:
        """An entry, or nothing. `place` starts its id, since the dock shows some of them again."""
        entry = seen.entry

        def draw() -> str:
            changes = log_views.changed(self.game, entry)
            if (entry.asks_for_dice and place == "e") or not (entry.story or changes):
                return ""
            return macro("story", "entry")(seen, changes, place)

        changed = tuple(change.id for change in entry.changes)
        return self._once((entry.seq, changed, place, bool(seen.retold), *seen[2:]), draw)

    def story(self, table: SeenTable, before: int) -> dict[int, str]:
        """A page of entries, newest first."""
        entries: dict[int, str] = {}
        for seq in range(min(before - 1, table.seq), 0, -1):
            if html := self.entry(table.entry(seq)):
                entries[seq] = html
            if len(entries) == PAGE:
                break
        return entries


def _for_dock(table: SeenTable, seat: Seat) -> list[SeenEntry]:
    """The only Undo above a seat's own prompt for dice is that of its own roll."""
    latest, state = _latest(table), table.state
    mine = [
        each
        for each in open_questions(state)
        if isinstance(each, Waiting) and seat in each.askees(state)
    ]
    news = latest[-1].entry if latest else None
    touched = {change.id for change in news.changes} if news and not news.undoes else set()
    # A move that called for a roll, or changed one, is told on the question itself.
    if news and news.seat != seat.id and any(each.id in touched for each in mine):
        latest = []
    prompts = [maker_of(each.id) for each in mine if isinstance(each, DiceQuestion)]
    if not prompts:
        return latest
    if not latest or latest[-1].entry.seq < prompts[-1]:
        return [table.entry(prompts[-1])]
    return [each._replace(undoable=False) for each in latest]


def _latest(table: SeenTable) -> list[SeenEntry]:
    """The last thing that was played, after the roll that led to it."""
    for seq in range(table.seq, max(table.seq - PAGE, 0), -1):
        last = table.entry(seq)
        told = last.category in ("play", "answer") or last.entry.undoes or last.entry.reveals
        if told and not (last.entry.asks_for_dice or last.undone or last.hidden):
            cause = last
            while cause.entry.answers and not cause.entry.rolls:
                cause = table.entry(maker_of(cause.entry.answers))
            return [cause, last] if cause is not last and cause.entry.rolls else [last]
    return []


def _is_playing(state: State, character: Character) -> bool:
    owner = state.owner(character)
    return owner is not None and not owner.away
