"""Who is listening to each table, and waking them when it moves, here or in another process."""

import asyncio
import logging
import secrets
import time
from asyncio import to_thread
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from aethertable.engine.seen import SeenTable
from aethertable.engine.state import Seat
from aethertable.engine.table import WholeTable
from aethertable.host.tables import Host, Sitting
from aethertable.refusal import Refusal
from aethertable.store import servers
from aethertable.store.logs import Head

MOST_LISTENERS = 5_000
MOST_AT_A_SEAT = 20
IDLE_SECONDS = 600

_log = logging.getLogger("aethertable")


class Room:
    """Nothing is queued for a listener. Once awake, it reads what it has missed from the table."""

    def __init__(self, edition: str, table: WholeTable) -> None:
        self.edition, self._table = edition, table
        self.gone = False
        self.listeners: dict[asyncio.Event, str] = {}
        self.elsewhere: frozenset[str] = frozenset()

    @property
    def seq(self) -> int:
        return self._table.state.seq

    def seen_by(self, seat: Seat) -> SeenTable:
        return SeenTable(self._table, seat)

    def catch_up(self, edition: str, table: WholeTable) -> None:
        self.edition, self._table = edition, table

    @property
    def present(self) -> frozenset[str]:
        return self.elsewhere.union(self.listeners.values())

    def wake(self) -> None:
        for listener in self.listeners:
            listener.set()

    def is_behind(self, head: Head) -> bool:
        return head.edition != self.edition or head.seq > self.seq


class Rooms:
    def __init__(self, host: Host, address: str) -> None:
        self._host, self._address = host, address
        self._id = secrets.token_hex(8)
        self._rooms: dict[str, Room] = {}
        self._listeners = 0
        self._elsewhere: servers.Present = {}

    @contextmanager
    def entered(self, sitting: Sitting) -> Iterator[tuple[Room, asyncio.Event]]:
        head, _, seat = sitting
        room = self._rooms.get(head.id) or Room(*self._host.in_memory(head.id))
        if self._listeners >= MOST_LISTENERS:
            raise Refusal("rate", f"This server is full: {MOST_LISTENERS:,} screens are connected.")
        if list(room.listeners.values()).count(seat.id) >= MOST_AT_A_SEAT:
            raise Refusal("rate", f"This seat is open on {MOST_AT_A_SEAT} screens; close one.")
        self._rooms[head.id] = room
        room.elsewhere = frozenset(self._elsewhere.get(head.id, ()))
        woken = asyncio.Event()
        room.listeners[woken] = seat.id
        self._listeners += 1
        self.moved(head.id)
        try:
            yield room, woken
        finally:
            self._listeners -= 1
            del room.listeners[woken]
            room.wake()
            if not room.listeners:
                del self._rooms[head.id]

    def present(self, table: str) -> frozenset[str]:
        room = self._rooms.get(table)
        return frozenset(
            (*self._elsewhere.get(table, ()), *(room.listeners.values() if room else ()))
        )

    def moved(self, table: str) -> None:
        """Wake a table's listeners, once the host has the news."""
        if room := self._rooms.get(table):
            with suppress(Refusal):
                room.catch_up(*self._host.in_memory(table))
            room.wake()

    async def look(self, tables: Iterable[str]) -> None:
        """Catch up with whatever other processes have done to these tables."""
        rooms = {table: self._rooms[table] for table in tables if table in self._rooms}
        if not rooms:
            return
        heads = {head.id: head for head in await to_thread(self._host.logs.heads, list(rooms))}
        for table, room in rooms.items():
            if table not in heads:
                room.gone = True
                room.wake()
            elif room.is_behind(heads[table]):
                with suppress(Refusal):
                    await to_thread(self._host.whole, heads[table])
                    self.moved(table)

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        await self._report({})
        jobs = [self._poll(), self._keep_house()]
        if self._host.database.path is None:
            jobs.append(self._hear())
        tasks = [asyncio.create_task(job) for job in jobs]
        yield
        for task in tasks:
            task.cancel()
        with suppress(Refusal):
            await self._report({})

    async def _poll(self) -> None:
        """SQLite cannot notify. On PostgreSQL this finds what was missed while reconnecting."""
        while True:
            await asyncio.sleep(0.25 if self._host.database.path else 2)
            with suppress(Refusal):
                await self.look(list(self._rooms))

    async def _hear(self) -> None:
        trouble = ""
        while True:
            try:
                async for table in servers.notifications(self._host.database):
                    trouble = ""
                    with suppress(Refusal):
                        await self.look([table])
            except Refusal as refusal:
                if refusal.message != trouble:
                    trouble = refusal.message
                    _log.warning("Other servers' moves will show up to 2 seconds late. %s", trouble)
            await asyncio.sleep(0.5)

    async def _report(self, present: servers.Present) -> None:
        await to_thread(servers.report, self._host.database, self._id, self._address, present)

    async def _keep_house(self) -> None:
        reported: servers.Present = {}
        due, trouble = 0.0, ""
        while True:
            await asyncio.sleep(1)
            self._host.forget_idle(IDLE_SECONDS, but=self._rooms.__contains__)
            present = {
                table: sorted({*room.listeners.values()}) for table, room in self._rooms.items()
            }
            try:
                if present != reported or (present and time.monotonic() > due):
                    await self._report(present)
                    reported, due = present, time.monotonic() + servers.LIFETIME / 3
                await self._meet_others()
                trouble = ""
            except Refusal as refusal:
                if refusal.message != trouble:
                    _log.warning(trouble := refusal.message)

    async def _meet_others(self) -> None:
        self._elsewhere = await to_thread(servers.present_elsewhere, self._host.database, self._id)
        for table, room in self._rooms.items():
            elsewhere = frozenset(self._elsewhere.get(table, ()))
            if elsewhere != room.elsewhere:
                room.elsewhere = elsewhere
                room.wake()
