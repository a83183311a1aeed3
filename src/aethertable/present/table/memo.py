"""A value worked out from a state, which holds until a move changes a record that it read."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Generic, TypeVar

from aethertable.engine.model.records import R, Record
from aethertable.engine.model.state import State

T = TypeVar("T")

_Read = tuple[Callable[..., Any], tuple[Any, ...]]
"""A function of a state, and its other arguments."""


def _itself(state: State) -> State:
    return state


class _RecordingState(State):
    """A state that records what is read from it. Reading `records` or `seq` reads everything."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._kinds, self._owned, self._cache, self._seen = {}, {}, {}, {}
        self._audiences, self._earlier_views = None, {}
        self.reads: dict[_Read, Any] = {}

    def _read(self, read: Callable[..., T], *values: object) -> T:
        found = self.reads[read, values] = read(self._state, *values)
        return found

    @property
    def records(self) -> Mapping[str, Record]:  # type: ignore[override]
        return self._read(_itself).records

    @property
    def seq(self) -> int:  # type: ignore[override]
        return self._read(_itself).seq

    def all(self, kind: type[R]) -> tuple[R, ...]:
        return self._read(State.all, kind)

    def on_sheet(self, sheet: str, kind: type[R]) -> tuple[R, ...]:
        return self._read(State.on_sheet, sheet, kind)

    def has(self, kind: type[Record], record: str) -> bool:
        return self._read(State.has, kind, record)

    def cached(self, find: Callable[..., T], *values: Hashable) -> T:
        answer: T = self._read(State.cached, find, *values)
        return answer

    def find(self, record: str) -> Record | None:
        return self._read(State.find, record)

    def the(self, kind: type[R]) -> R:
        record = self._state.the(kind)
        self._read(State.find, record.id)
        return record

    def get(self, kind: type[R], record: str) -> R:
        self._read(State.find, record)
        return self._state.get(kind, record)


class Memo(Generic[T]):
    def __init__(self, state: State, work: Callable[..., T], *values: object) -> None:
        recording = _RecordingState(state)
        self.value = work(recording, *values)
        self._reads = [(read, values, found) for (read, values), found in recording.reads.items()]

    def holds_for(self, state: State) -> bool:
        for read, values, found in self._reads:
            now = read(state, *values)
            if now is not found and now != found:
                return False
        return True
