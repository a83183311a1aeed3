"""Draws entries for the story, and for the dock that shows the latest result."""

from collections.abc import Hashable

from aethertable.engine.game import Game
from aethertable.engine.model.entries import Entry, maker_of
from aethertable.engine.model.state import State
from aethertable.engine.table.seen import SeenEntry, SeenTable
from aethertable.present.story import entry_text
from aethertable.present.story.latest import latest_result, with_additions
from aethertable.present.table.views import OpenQuestion
from aethertable.web.pages.drawing.panels import PAGE
from aethertable.web.pages.templating import Area, draw_cached, macro

_CACHED_ENTRIES = 4
"""How many entries stay drawn, for the seats that have yet to be sent them."""


def story_version(edition: str, table: SeenTable) -> str:
    """Return a value that changes when old entries must be redrawn: on a restore, or a new GM."""
    return f"{edition}-gm" if table.seat and table.seat.gm else edition


class _DrawnEntry:
    def __init__(self, game: Game, seen: SeenEntry) -> None:
        self.entries: tuple[Entry, Entry | None] = seen.entry, seen.retold
        changes = entry_text.sheet_changes(game, seen.entry)
        has_content = seen.entry.story or changes
        self.invitations = game.invitations(seen.entry)
        banners = entry_text.banners(game, seen.entry)
        self.body = macro("story", "entry_body")(seen, changes, banners) if has_content else ""
        self.prompts: tuple[State | None, Area] = None, {}
        """The state for which the prompts were last drawn, and their region."""
        self.versions: dict[Hashable, tuple[str, str]] = {}


class StoryDrawer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._drawn: list[_DrawnEntry] = []

    def entry(self, seen: SeenEntry) -> str:
        """Draw an entry for the story, or return nothing if the story leaves it out."""
        return "" if seen.entry.asks_for_dice else self._html(seen)[0]

    def _drawn_entry(self, seen: SeenEntry) -> _DrawnEntry:
        entries = seen.entry, seen.retold
        for drawn in self._drawn:
            if drawn.entries == entries:
                return drawn
        self._drawn = [_DrawnEntry(self._game, seen), *self._drawn[: _CACHED_ENTRIES - 1]]
        return self._drawn[0]

    def _html(self, seen: SeenEntry) -> tuple[str, str]:
        """Return an entry's HTML for the story, and the same with another id for the dock."""
        drawn, version = self._drawn_entry(seen), seen.standing
        if version not in drawn.versions:
            html = drawn.body and macro("story", "entry")(seen, drawn.body, drawn.invitations)
            drawn.versions[version] = html, html.replace('id="e-', 'id="l-', 1)
        return drawn.versions[version]

    def _prompts(self, state: State, seen: SeenEntry) -> Area:
        drawn = self._drawn_entry(seen)
        if seen.added_to or not drawn.invitations:
            return {}
        if drawn.prompts[0] is not state:
            ideas = self._game.prompts(state, seen.entry)
            regions: Area = {"prompts": (draw_cached("story", "prompts", ideas),)} if ideas else {}
            drawn.prompts = state, regions
        return drawn.prompts[1]

    def page(self, table: SeenTable, before: int) -> dict[int, str]:
        """Draw one page of the entries that come before a move, newest first."""
        entries: dict[int, str] = {}
        for seq in range(min(before - 1, table.seq), 0, -1):
            if html := self.entry(table.entry(seq)):
                entries[seq] = html
            if len(entries) == PAGE:
                break
        return entries

    def dock(self, table: SeenTable, asked: list[OpenQuestion]) -> Area:
        """Draw the latest result, for a seat that is `asked` these questions."""
        regions: Area = {}
        for seen in _in_dock(table, asked):
            for each in with_additions(table, seen):
                regions[f"l-{each.entry.seq}"] = (self._html(each)[1],)
            regions |= self._prompts(table.state, seen)
        return regions


def _in_dock(table: SeenTable, asked: list[OpenQuestion]) -> list[SeenEntry]:
    """Choose the dock's entries. Above a prompt for dice, only that roll's own Undo is offered."""
    latest = latest_result(table)
    mine = [each for each in asked if each.kind in ("call", "dice")]
    if not mine:
        return latest
    newest = latest[-1].entry if latest else None
    touched = {change.id for change in newest.changes} if newest and not newest.undoes else set()
    # The question itself reports another seat's move that called for or changed the roll.
    by_another = newest and table.seat and newest.seat != table.seat.id
    if by_another and any(each.id in touched for each in mine):
        latest = []
    prompts = [maker_of(each.id) for each in mine if each.kind == "dice"]
    if not prompts:
        return latest
    if not latest or latest[-1].entry.seq < prompts[-1]:
        return [table.entry(prompts[-1])]
    return [each._replace(undoable=False) for each in latest]
