"""A table's words, ready to be searched. It holds every secret, so `SeenTable` checks each hit."""

import threading
from collections.abc import Callable, Sequence

from aethertable.dice import Roll
from aethertable.engine.entries import Change, Entry
from aethertable.engine.log import EDIT_NOTE
from aethertable.engine.state import R, Record
from aethertable.notes.finding import simplified


def words_of(entry: Entry) -> str:
    told = [beat.text for beat in entry.story if not isinstance(beat, Roll)]
    return f"{entry.speaker}: {told[-1]}" if entry.speaker and len(told) == 1 else "\n".join(told)


class Index:
    """It is made when it is first asked, and then keeps up."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._story: list[str] = []
        self._renames: list[Change] = []
        self._records: dict[str, tuple[Record, str]] = {}

    def _catch_up(self, entries: Sequence[Entry]) -> None:
        with self._lock:
            for entry in entries[len(self._story) :]:
                edits = entry.belongs_to and entry.name == EDIT_NOTE
                self._story.append(simplified(entry.move["text"] if edits else words_of(entry)))
                for change in entry.changes:
                    if change.was and change.now and "name" in change.now:
                        self._renames.append(change)

    def holding(self, entries: Sequence[Entry], term: str) -> list[int]:
        """The entries that hold a simplified term, or once did, newest first."""
        self._catch_up(entries)
        found = (entries[at] for at, words in enumerate(self._story) if term in words)
        seqs = {each.belongs_to if each.name == EDIT_NOTE else each.seq for each in found}
        return sorted(filter(None, seqs), reverse=True)

    def renames(self, entries: Sequence[Entry]) -> list[Change]:
        self._catch_up(entries)
        return self._renames.copy()

    def simplified(self, record: R, words: Callable[[R], str]) -> str:
        held = self._records.get(record.id)
        if held is None or held[0] is not record:
            held = self._records[record.id] = record, simplified(words(record))
        return held[1]
