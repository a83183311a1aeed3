"""Worker processes for odds and drafts, which would hold up every table in a thread."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from aethertable.refusal import Refusal

T = TypeVar("T")

MOST_STUDIES = 16
START_METHOD = "spawn"


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class _OutOfTime(BaseException):
    """Not a refusal, which the work itself might catch and pass over."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """In a worker, refuse work that takes too much processor time. Windows has no such timer."""
    if sys.platform == "win32":
        yield
        return

    def stop(*_: object) -> None:
        raise _OutOfTime

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    except _OutOfTime:
        raise Refusal("limit", f"That takes over {seconds:g} seconds to work out.") from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


class WorkerProcesses:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._studies = 0

    @contextmanager
    def booked(self) -> Iterator[None]:
        """Count the block as one study, and refuse it if too many are under way."""
        if self._studies >= MOST_STUDIES:
            raise Refusal("rate", "The server is busy; try again in a moment.")
        self._studies += 1
        try:
            yield
        finally:
            self._studies -= 1

    async def run(self, work: Callable[..., T], *values: object) -> T:
        context = multiprocessing.get_context(START_METHOD)
        self._pool = self._pool or ProcessPoolExecutor(2, context, _start_worker)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work, *values)
        except BrokenExecutor:
            self._pool = None
            raise Refusal("limit", "That computation was stopped before it finished.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
