"""A table at one moment, drawn for each seat. What seats share is drawn once, and only if new."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from aethertable.engine.display import Panel, Track
from aethertable.engine.entries import Entry
from aethertable.engine.state import Character, Heading, Seat, State
from aethertable.engine.table import WholeTable
from aethertable.engine.undo import REACH, may_undo
from aethertable.present import views
from aethertable.web.pages.rendering import macro

PAGE = 40
"""How many entries a page starts with, and how many more each "Earlier" brings."""

Regions = dict[str, dict[str, str]]
"""The HTML of each region, by its id, within each part of the page."""


class _Audience(NamedTuple):
    """What is the same for all seats that see the same records."""

    sheets: list[tuple[Character, Panel]]
    board: list[Panel]
    watched: tuple[Track, ...]
    questions: list[views.OpenQuestion]
    waited_for: frozenset[str]


class Screens:
    def __init__(
        self, table: WholeTable, present: frozenset[str], earlier: "Screens | None" = None
    ):
        # Another thread may move the table on, so everything here goes by this one state.
        self.table, self.state, self.present = table, table.state, present
        self._earlier = earlier._drawn if earlier and earlier.table is table else {}
        self._drawn: dict[Hashable, str] = {}
        self._parts: dict[tuple[Panel, bool], tuple[str, ...]] = {}
        self._audiences: dict[tuple[str, ...], _Audience] = {}

    def shows(self, table: WholeTable, present: frozenset[str]) -> bool:
        return table.state is self.state and present == self.present

    def _once(self, key: Hashable, draw: Callable[[], str]) -> str:
        html = self._drawn.get(key)
        if html is None:
            html = self._earlier.get(key)
            self._drawn[key] = html = draw() if html is None else html
        return html

    def _draw(self, name: str, *values: Hashable) -> str:
        return self._once((name, *values), lambda: macro("regions", name)(self.table.game, *values))

    def _sections(self, panel: Panel, character: str, runs: bool) -> tuple[str, ...]:
        """Drawn one by one, since a move seldom changes more than one of a sheet's sections."""
        key = panel, runs
        if key not in self._parts:
            drawn = (self._draw("section", each, character, runs) for each in panel.sections)
            self._parts[key] = tuple(drawn)
        return self._parts[key]

    def _audience(self, state: State) -> _Audience:
        key = () if state is self.state else tuple(state.records)
        if key not in self._audiences:
            game = self.table.game
            board, questions = views.board(game, state), views.questions(game, state)
            parts = (part for panel in board for each in panel.sections for part in each.parts)
            self._audiences[key] = _Audience(
                [(each, game.sheet(state, each)) for each in state.all(Character)],
                board,
                tuple(part for part in parts if isinstance(part, Track) and part.watched),
                questions,
                frozenset(seat.id for each in questions for seat in each.askees),
            )
        return self._audiences[key]

    def regions(self, seat: Seat) -> Regions:
        state = self.state.seen_by(seat)
        audience = self._audience(state)
        runs = seat.gm or not self.table.game.gm_title
        board = {
            f"p-{each.id}": self._draw("board", each, self._sections(each, "", runs))
            for each in audience.board
        }
        seats = self._draw("seats", tuple(state.seats), self.present, audience.waited_for)
        return {
            "head": {"heading": self._draw("heading", state.the(Heading), seat, audience.watched)},
            "sheets": dict(self._sheets(state, audience, seat, runs)),
            "board": board | {"seats": seats},
            "latest": {f"l-{each.seq}": self._again(each, seat) for each in self._latest(seat)},
            "questions": dict(self._questions(audience, seat)),
        }

    def _sheets(
        self, state: State, audience: _Audience, seat: Seat, runs: bool
    ) -> Iterator[tuple[str, str]]:
        mine = [each for each in audience.sheets if each[0].owner == seat.id]
        others = [each for each in audience.sheets if each[0].owner != seat.id]
        if not mine:
            ready = tuple(views.ready_made(self.table.game, state))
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

    def _questions(self, audience: _Audience, seat: Seat) -> Iterator[tuple[str, str]]:
        for question in sorted(audience.questions, key=lambda each: seat not in each.askees):
            yield f"q-{question.id}", self._draw("question", question, seat in question.askees)

    def _latest(self, seat: Seat) -> list[Entry]:
        """The last thing that was played, after the roll that led to it."""
        table = self.table
        for seq in range(self.state.seq, max(self.state.seq - PAGE, 0), -1):
            last = table.entries[seq - 1]
            told = table.category_of(last) in ("play", "answer") or last.undoes
            finished = told and not last.asks_for_dice
            if finished and seq not in table.undone and table.is_open_to(last, seat):
                cause = last
                while cause.answers and not cause.rolls:
                    cause = table.asker(cause.answers)
                both = cause is not last and cause.rolls and table.is_open_to(cause, seat)
                return [cause, last] if both else [last]
        return []

    def _again(self, entry: Entry, seat: Seat) -> str:
        """The same entry, under an id of its own."""
        return self.entry(entry, seat, "l")

    def entry(self, entry: Entry, seat: Seat, place: str = "e") -> str:
        """An entry as this seat may see it, or nothing."""
        table, seen = self.table, self.table.seen(entry, seat)
        undone, whole = entry.seq in table.undone, table.is_open_to(entry, seat)
        secret = whole and entry.keeper is not None and entry.seq not in table.revealed
        undoable = (
            whole
            and not undone
            and self.state.seq - entry.seq < REACH
            and table.category_of(entry) != "table"
            and may_undo(table, entry, seat)
        )

        def draw() -> str:
            changes = views.changed(table.game, seen)
            if entry.asks_for_dice or not (seen.story or changes):
                return ""
            return macro("story", "entry")(seen, changes, undone, secret, undoable, place)

        changed = tuple(change.id for change in seen.changes)
        return self._once((entry.seq, whole, changed, undone, secret, undoable, place), draw)

    def story(self, seat: Seat, before: int) -> dict[int, str]:
        """A page of entries, newest first."""
        entries: dict[int, str] = {}
        for seq in range(min(before - 1, self.state.seq), 0, -1):
            if html := self.entry(self.table.entries[seq - 1], seat):
                entries[seq] = html
            if len(entries) == PAGE:
                break
        return entries


def _is_playing(state: State, character: Character) -> bool:
    owner = state.owner(character)
    return owner is not None and not owner.away
