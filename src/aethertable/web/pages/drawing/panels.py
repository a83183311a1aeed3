"""Draws a panel's sections piece by piece, and long lists a page at a time."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple
from zlib import crc32

from aethertable.engine.game import Game
from aethertable.engine.ui.panels import Panel, Section
from aethertable.web.pages.templating import PanelContext, Pieces, macro

PAGE = 40
"""How many items of a long list are sent at first."""
_PARTS = "<!-- parts -->"

OpenedLists = Mapping[str, int]
"""How many items of each long list a page has asked for, by the list's id."""


class MoreButton(NamedTuple):
    """The button that brings more of a list."""

    id: str
    shown: int
    left: int

    @property
    def next(self) -> int:
        return max(PAGE, 2 * self.shown)


def more_button(id: str, length: int, at_first: int, opened: OpenedLists) -> MoreButton | None:
    shown = max(at_first, opened.get(id, 0))
    return MoreButton(id, shown, length - shown) if shown < length else None


class _DrawnSection(NamedTuple):
    section: Section
    more: MoreButton | None
    pieces: Pieces
    parts: dict[Hashable, str]


class PanelDrawer:
    """Draws one panel. It caches the pieces, since a move seldom changes more than one."""

    def __init__(self, game: Game, character: str, gm_powers: bool, page: int = PAGE) -> None:
        self._context, self._page = PanelContext(game, character, gm_powers), page
        self._sections: dict[int, _DrawnSection] = {}

    def sections(self, panel: Panel, opened: OpenedLists) -> list[str]:
        folded = [place for place, each in enumerate(panel.sections) if each.folded]
        # Folded sections come empty, to be filled as they are opened, unless they hold little.
        folds_are_small = sum(len(panel.sections[place].parts) for place in folded) <= self._page
        more_folds = more_button(f"{panel.id}/", len(folded), PAGE, opened)
        left_out = set(folded[more_folds.shown :]) if more_folds else ()
        sections, drawn = {}, list[str]()
        for place, section in enumerate(panel.sections):
            if place in left_out:
                continue
            at_first = self._page if folds_are_small or not section.folded else 0
            more = None
            if len(section.parts) > at_first:
                id = f"{panel.id}/{crc32(section.title.encode()):x}"
                more = more_button(id, len(section.parts), at_first, opened)
            sections[place] = self._section(self._sections.get(place), section, more)
            drawn += sections[place].pieces
            if more_folds and place == folded[more_folds.shown - 1]:
                drawn.append(macro("panels", "more_button")(more_folds))
        self._sections = sections
        return drawn

    def _section(
        self, last: _DrawnSection | None, section: Section, more: MoreButton | None
    ) -> _DrawnSection:
        if last and last.more == more and last.section == section:
            return last
        old_parts, draw = last.parts if last else {}, macro("panels", "part")
        shown = section.parts[: more.shown] if more else section.parts
        drawn = [old_parts.get(part) or draw(part, self._context) for part in shown]
        # The parts stay apart from the frame, or each part's HTML would be stored twice.
        frame = macro("panels", "section")(section, self._context, [_PARTS], more)
        top, _, end = frame.partition(_PARTS)
        pieces = top.strip(), *drawn, end.strip()
        return _DrawnSection(section, more, pieces, dict(zip(shown, drawn, strict=True)))
