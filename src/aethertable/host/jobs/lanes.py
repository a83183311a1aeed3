"""Keeping each table's work in a queue of its own."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from aethertable.host.jobs.threads import Threads

T = TypeVar("T")


class Lanes:
    """A table has at most `width` jobs under way, so the rest wait behind its own alone."""

    def __init__(self, threads: Threads, width: int) -> None:
        self._threads, self._width = threads, width
        self._lanes: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, table: str, work: Callable[..., T], *values: object) -> T:
        lane = self._lanes.get(table)
        if lane is None:
            lane = self._lanes[table] = asyncio.Semaphore(self._width)
        async with lane:
            return await self._threads.run(table, work, *values)
