"""What a listener is sent next: JSON for a program, or HTML for a page."""

from typing import Any

from aethertable.engine.seen import SeenTable
from aethertable.present import log_views, views
from aethertable.web.pages.screens import Regions, Screens

BATCH = 500


Message = dict[str, Any]


class Feed:
    """For a program: the entries since the last message, and the view that they lead to."""

    def __init__(self, table: str, after: int) -> None:
        self.table, self.seq = table, after
        self.started = False

    def next(self, table: SeenTable, screens: Screens) -> Message | None:
        latest = table.seq
        if self.started and self.seq == latest:
            return None
        after, self.seq, self.started = self.seq, min(self.seq + BATCH, latest), True
        return {
            "seq": self.seq,
            "entries": log_views.log_view(table, after, self.seq),
            "view": views.table_view(table, self.table),
        }

    def restart(self) -> None:
        self.started = False


class PageFeed(Feed):
    """For a page: only the regions that differ from those it has."""

    def __init__(self, table: str, after: int) -> None:
        super().__init__(table, after)
        self._shown: Regions = {}
        self._reset = False
        self._gm: bool | None = None

    def next(self, table: SeenTable, screens: Screens) -> Message | None:
        latest = table.seq
        seat = table.seat
        assert seat
        message: Message = {}
        regions = screens.regions(table, seat)
        for part, now in regions.items():
            was = self._shown.get(part)
            if was != now or list(was or ()) != list(now):
                changed = [[id, None if was and was.get(id) == now[id] else now[id]] for id in now]
                message.setdefault("regions", {})[part] = changed
        # Gaining or losing the GM's seat changes which of the old entries it may see.
        promoted, self._gm = self._gm not in (None, seat.gm), seat.gm
        if self._reset or promoted or not 0 <= latest - self.seq <= BATCH:
            message |= {"reset": True, "entries": screens.story(table, latest + 1)}
        elif latest > self.seq:
            new = [each.entry for each in table.entries(self.seq)]
            touched = {seq for each in new for seq in (each.seq, *table.affected_by(each))}
            message["entries"] = {s: screens.entry(table.entry(s)) for s in touched}
        self._shown, self.seq, self._reset = regions, latest, False
        return message | {"seq": latest} if message else None

    def restart(self) -> None:
        self._reset = True
