"""Keeping each table's work in a queue of its own."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from aethertable.host.jobs.scheduler import Scheduler

T = TypeVar("T")


class TableQueues:
    """A table has at most `width` jobs under way, so the rest wait behind its own alone."""

    def __init__(self, scheduler: Scheduler, width: int) -> None:
        self._scheduler, self._width = scheduler, width
        self._queues: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, table: str, work: Callable[..., T], *values: object) -> T:
        queue = self._queues.get(table)
        if queue is None:
            queue = self._queues[table] = asyncio.Semaphore(self._width)
        async with queue:
            return await self._scheduler.run(table, work, *values)
