"""A table's words, ready to be searched. It holds every secret, so `SeenTable` checks each hit."""

from collections.abc import Callable

from msgspec.structs import replace

from aethertable.dice.sources import Roll
from aethertable.engine.history.log import EDIT_NOTE
from aethertable.engine.model.entries import Entry
from aethertable.engine.model.records import R, Record
from aethertable.text.search import simplified


def words_of(entry: Entry) -> str:
    texts = [item.text for item in entry.story if not isinstance(item, Roll)]
    if entry.speaker and len(texts) == 1:
        return f"{entry.speaker}: {texts[0]}"
    return "\n".join(texts)


class SearchIndex:
    def __init__(self) -> None:
        self._story: list[tuple[int, str]] = []
        self._records: dict[str, tuple[Record, str]] = {}

    def copy(self) -> "SearchIndex":
        twin = SearchIndex()
        twin._story = self._story.copy()
        return twin

    def add(self, entry: Entry) -> None:
        if entry.belongs_to and entry.name == EDIT_NOTE:
            self._story.append((entry.belongs_to, simplified(entry.move["text"])))
        elif not entry.undoes:
            self._story.append((entry.seq, simplified(words_of(entry))))
        for each in entry.amends:
            if each.story is not None or each.speaker:
                retold = replace(entry, story=each.story or (), speaker=each.speaker)
                self._story.append((each.seq, simplified(f"{each.speaker} {words_of(retold)}")))

    def search(self, term: str) -> list[int]:
        """The entries that may contain a simplified term, newest first. Any with a link may."""
        found = {seq for seq, words in self._story if term in words or "[[" in words}
        return sorted(found, reverse=True)

    def simplified(self, record: R, words: Callable[[R], str]) -> str:
        cached = self._records.get(record.id)
        if cached is None or cached[0] is not record:
            cached = self._records[record.id] = record, simplified(words(record))
        return cached[1]
