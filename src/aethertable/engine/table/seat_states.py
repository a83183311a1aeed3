"""The state that a seat reads: the records that it may see, with their links drawn."""

import re
from collections.abc import Hashable, Iterable, Sequence

from aethertable.engine.model.entries import Change, Entry
from aethertable.engine.model.links import Links, has_links, linking_texts
from aethertable.engine.model.records import Kinds, Record, Seat, Sheet
from aethertable.engine.model.sheet_names import FormerName
from aethertable.engine.model.state import State

_WRITER = re.compile(r"\[\[\{@([0-9.]+)\}")
_TIED_TO_NO_SHEET = re.compile(r"\[\[(?!\{#)")
_MOST_CACHED = 32


class SeatStates:
    """Caches each seat's state. The next is made from the last, since a move touches few cards."""

    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds
        self._any_links = False
        self._writers: set[str] = set()
        """The players who have written a link that others may not read in full."""
        self._last: dict[Hashable, State] = {}

    def copy(self) -> "SeatStates":
        twin = SeatStates(self._kinds)
        twin._any_links, twin._writers = self._any_links, self._writers.copy()
        return twin

    def note(self, entry: Entry) -> None:
        for change in entry.changes:
            for value in (change.now or {}).values():
                if isinstance(value, str) and "[[" in value:
                    self._any_links = True
                    self._writers.update(_WRITER.findall(value))

    def of(self, whole: State, seat: Seat | None, entries: Sequence[Entry]) -> State:
        seen = whole.seen_by(seat)
        if not self._any_links:
            return seen
        sees_all = seat is None or seat.gm
        writer = seat.id if seat and seat.id in self._writers else ""
        readers = frozenset(seen.audiences), sees_all or writer
        last = self._last.get(readers)
        if last and last.seq == seen.seq:
            return last
        ids: Iterable[str]
        if last and last.seq < seen.seq:
            changes = [change for each in entries[last.seq : seen.seq] for change in each.changes]
            ids = [*(change.id for change in changes), *self._redrawn(seen, changes)]
        else:
            last, ids = seen, [id for id, record in seen.records.items() if has_links(record)]
        links = Links(whole, seat)
        drawn = {id: (record := seen.find(id)) and links.draw_record(record) for id in ids}
        # An unchanged record stays the same object, so that pages can reuse what they drew.
        updates = {id: record for id, record in drawn.items() if record != last.find(id)}
        state = last.with_records(updates, seen.seq)
        if len(self._last) >= _MOST_CACHED:
            self._last = {}
        self._last[readers] = state
        return state

    def _redrawn(self, seen: State, changes: list[Change]) -> list[str]:
        """The records whose links may read differently, because a sheet's name has come or gone."""
        ties = {f"{{#{change.id}}}" for change in changes if self._changes_a_name(change)}
        if not ties:
            return []

        def is_touched(record: Record) -> bool:
            return any(
                len(ties) > 20 or _TIED_TO_NO_SHEET.search(text) or any(t in text for t in ties)
                for text in linking_texts(record).values()
            )

        return [id for id, record in seen.records.items() if is_touched(record)]

    def _changes_a_name(self, change: Change) -> bool:
        named = "name" in (change.now or change.was or ())
        return named and issubclass(self._kinds[change.kind], Sheet | FormerName)
