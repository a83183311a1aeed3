"""Threads for work on tables, so that the event loop never does any.

Python runs one thread at a time, and each change of thread is dear. So quick jobs go through one
thread, in turn. A slow job has a thread to itself, and while there is one, threads change often.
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
_FADING = 0.85
"""What is left of that after each job, so that one slow moment is soon forgotten."""
STUCK_SECONDS = 0.03
"""How long a job can hold up the quick ones before each is given a thread of its own."""
_SELDOM, _OFTEN = 0.01, 0.0002
"""How long a thread may keep the interpreter from another, in seconds."""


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
    """For one event loop, which alone may call it."""

    def __init__(self, width: int = 1) -> None:
        """`width` threads take the quick jobs. More help only if those wait on a network."""
        self._width = width
        self._quick: SimpleQueue[_Job | None] = SimpleQueue()
        self._done: deque[_Done] = deque()
        self._began: dict[int, float] = {}
        """When each thread that serves the quick jobs took its present one."""
        self._heavy: dict[str, float] = {}
        self._apart: set[asyncio.Future[Any]] = set()
        self._unfinished = 0
        self._started = self._jammed = self._watching = self._handing_back = False

    def run(self, table: str, work: Callable[..., T], *values: object) -> asyncio.Future[T]:
        job = _Job(table, asyncio.get_running_loop().create_future(), work, values)
        self._unfinished += 1
        if self._jammed or table in self._heavy:
            self._set_apart(job)
        else:
            self._quick.put(job)
        if not self._watching:
            self._watching = True
            asyncio.get_running_loop().call_soon(self._watch, time.monotonic())
        return job.future

    def _set_apart(self, job: _Job) -> None:
        self._apart.add(job.future)
        sys.setswitchinterval(_OFTEN)
        _start(self._do, job)

    def _watch(self, due: float) -> None:
        if not self._started:
            self._started = True
            for _ in range(self._width):
                _start(self._serve)
        self._hand_back()
        # Not by the present time: when the whole process has stood still, no job is to blame.
        stuck = sum(began < due - STUCK_SECONDS for began in self._began.copy().values())
        self._jammed = stuck == self._width
        with suppress(Empty):
            while self._jammed and (job := self._quick.get_nowait()):
                self._set_apart(job)
        sys.setswitchinterval(_OFTEN if stuck or self._apart else _SELDOM)
        self._watching = bool(self._unfinished)
        if self._watching:
            wait = STUCK_SECONDS / 2
            asyncio.get_running_loop().call_later(wait, self._watch, time.monotonic() + wait)

    def _serve(self) -> None:
        me = threading.get_ident()
        while job := self._quick.get():
            self._began[me] = time.monotonic()
            self._do(job)
            del self._began[me], job

    def _do(self, job: _Job) -> None:
        failure: Exception | None = None
        start, result = time.thread_time(), None
        try:
            result = job.work(*job.values)
        except StopIteration as error:
            # A future refuses this one, and its request would never be answered.
            failure = RuntimeError(error)
        except Exception as error:
            failure = error
        self._done.append(_Done(job, result, failure, time.thread_time() - start))
        # While more jobs wait, results are left for `_watch` to collect, many at a time.
        if self._quick.empty() and not self._handing_back:
            self._handing_back = True
            # The loop may have closed, if the server has stopped.
            with suppress(RuntimeError):
                job.future.get_loop().call_soon_threadsafe(self._hand_back)

    def _hand_back(self) -> None:
        self._handing_back = False
        while self._done:
            job, result, error, seconds = self._done.popleft()
            self._unfinished -= 1
            self._apart.discard(job.future)
            weight = max(seconds, _FADING * self._heavy.pop(job.table, 0))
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


def _start(work: Callable[..., None], *values: object) -> None:
    threading.Thread(target=work, args=values, daemon=True).start()
