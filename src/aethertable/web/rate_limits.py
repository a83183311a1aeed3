"""Rate limits, which allow a burst and then a steady rate."""

import time
from collections.abc import Callable, Hashable

from aethertable.refusal import Refusal

_MOST_KEYS = 20_000


class RateLimit:
    def __init__(
        self, what: str, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._what, self._interval, self._clock = what, 1 / per_second, clock
        self._allowance = burst * self._interval
        self._clear_at: dict[Hashable, float] = {}
        """When each key will have its whole burst again."""

    def spend(self, key: Hashable) -> None:
        now = self._clock()
        debt = max(self._clear_at.get(key, now) - now, 0) + self._interval
        if debt > self._allowance + self._interval / 2:
            raise Refusal("rate", f"That is too many {self._what}; wait a moment and try again.")
        self._clear_at.pop(key, None)
        self._clear_at[key] = now + debt
        if len(self._clear_at) > _MOST_KEYS:
            del self._clear_at[next(iter(self._clear_at))]
