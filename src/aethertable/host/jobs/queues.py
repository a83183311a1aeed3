"""A queue for each table's work."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from aethertable.host.jobs.scheduler import Scheduler

T = TypeVar("T")


class TableQueues:
    """Runs at most `width` of a table's jobs at once, so a busy table delays only itself."""

    def __init__(self, scheduler: Scheduler, width: int) -> None:
        self._scheduler, self._width = scheduler, width
        self._queues: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, table: str, work: Callable[..., T], *values: object) -> T:
        queue = self._queues.setdefault(table, asyncio.Semaphore(self._width))
        async with queue:
            return await self._scheduler.run(table, work, *values)
