"""The threads that work on tables, so that the event loop never does.

Python runs one thread at a time, and switching is slow. So quick jobs share one thread. A slow job
gets a thread to itself, and while it runs the interpreter switches threads often.

This is not a `ThreadPoolExecutor`, which cannot move waiting jobs out from behind a slow one, and
costs more processor time for each job because it wakes the event loop for every result.
"""

import asyncio
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

HEAVY_SECONDS = 0.008
"""A job that computes for longer marks its table as heavy."""
_DECAY = 0.85
"""A table's weight is multiplied by this after each job, so one slow job is soon forgotten."""
STUCK_SECONDS = 0.03
"""How long a job may hold up the quick jobs before each is given a thread of its own."""
_SELDOM, _OFTEN = 0.01, 0.0002
"""The interpreter's switch intervals, in seconds."""


class _Job(NamedTuple):
    table: str
    future: asyncio.Future[Any]
    work: Callable[..., Any]
    values: tuple[object, ...]


class _Done(NamedTuple):
    job: _Job
    result: Any
    error: Exception | None
    seconds: float


class Scheduler:
    """Runs jobs for one event loop. Call it only from that loop."""

    def __init__(self, width: int = 1) -> None:
        """`width` threads take the quick jobs. One is best, unless the jobs wait on a network."""
        self._width = width
        self._quick: SimpleQueue[_Job | None] = SimpleQueue()
        self._done: deque[_Done] = deque()
        self._began: dict[int, float] = {}
        """When each thread that serves the quick jobs began its current job."""
        self._heavy: dict[str, float] = {}
        self._apart: set[asyncio.Future[Any]] = set()
        self._unfinished = 0
        self._started = self._jammed = self._watching = self._delivering = False

    def run(self, table: str, work: Callable[..., T], *values: object) -> asyncio.Future[T]:
        job = _Job(table, asyncio.get_running_loop().create_future(), work, values)
        self._unfinished += 1
        if self._jammed or table in self._heavy:
            self._run_apart(job)
        else:
            self._quick.put(job)
        if not self._watching:
            self._watching = True
            asyncio.get_running_loop().call_soon(self._watch, time.monotonic())
        return job.future

    def _run_apart(self, job: _Job) -> None:
        self._apart.add(job.future)
        sys.setswitchinterval(_OFTEN)
        _start_thread(self._run_job, job)

    def _watch(self, due: float) -> None:
        """Deliver results, and move the waiting jobs out from behind any job that is stuck."""
        if not self._started:
            self._started = True
            for _ in range(self._width):
                _start_thread(self._serve)
        self._deliver_results()
        # Judge by when this check was due, so that a pause of the whole process blames no job.
        stuck = sum(began < due - STUCK_SECONDS for began in self._began.copy().values())
        self._jammed = stuck == self._width
        with suppress(Empty):
            while self._jammed and (job := self._quick.get_nowait()):
                self._run_apart(job)
        sys.setswitchinterval(_OFTEN if stuck or self._apart else _SELDOM)
        self._watching = bool(self._unfinished)
        if self._watching:
            wait = STUCK_SECONDS / 2
            asyncio.get_running_loop().call_later(wait, self._watch, time.monotonic() + wait)

    def _serve(self) -> None:
        me = threading.get_ident()
        while job := self._quick.get():
            self._began[me] = time.monotonic()
            self._run_job(job)
            del self._began[me], job

    def _run_job(self, job: _Job) -> None:
        failure: Exception | None = None
        start, result = time.thread_time(), None
        try:
            result = job.work(*job.values)
        except StopIteration as error:
            # A future cannot hold this exception, so the request would never be answered.
            failure = RuntimeError(error)
        except Exception as error:
            failure = error
        self._done.append(_Done(job, result, failure, time.thread_time() - start))
        # While more jobs wait, results are left for `_watch` to collect, many at a time.
        if self._quick.empty() and not self._delivering:
            self._delivering = True
            # The loop may have closed, if the server has stopped.
            with suppress(RuntimeError):
                job.future.get_loop().call_soon_threadsafe(self._deliver_results)

    def _deliver_results(self) -> None:
        self._delivering = False
        while self._done:
            job, result, error, seconds = self._done.popleft()
            self._unfinished -= 1
            self._apart.discard(job.future)
            weight = max(seconds, _DECAY * self._heavy.pop(job.table, 0))
            if weight > HEAVY_SECONDS:
                self._heavy[job.table] = weight
            if job.future.cancelled():
                continue
            if error:
                job.future.set_exception(error)
            else:
                job.future.set_result(result)

    def close(self) -> None:
        for _ in range(self._width):
            self._quick.put(None)


def _start_thread(work: Callable[..., None], *values: object) -> None:
    threading.Thread(target=work, args=values, daemon=True).start()
