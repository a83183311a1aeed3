"""The live stream: each change to a table, as JSON for programs or as HTML for its page."""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from aethertable.engine.state import Seat
from aethertable.present import views
from aethertable.refusal import Refusal
from aethertable.web.context import context_of
from aethertable.web.replies import refusal_data, refused, status_of
from aethertable.web.requests import number, sitting_of
from aethertable.web.rooms import Room
from aethertable.web.screens import Regions, Screens

SEND_SECONDS = 10.0
"""How long a listener may leave its connection full before it is dropped."""
BATCH = 500

Message = dict[str, Any]


class _Feed:
    """For a program: the entries since the last message, and the view that they lead to."""

    def __init__(self, table: str, after: int) -> None:
        self.table, self.seq = table, after
        self.started = False

    def next(self, screens: Screens, seat: Seat) -> Message | None:
        table, latest = screens.table, screens.state.seq
        if self.started and self.seq == latest:
            return None
        after, self.seq, self.started = self.seq, min(self.seq + BATCH, latest), True
        return {
            "seq": self.seq,
            "entries": views.log_view(table, seat, table.entries[after : self.seq]),
            "view": {"table": self.table} | views.table_view(table, seat),
        }

    def restart(self) -> None:
        self.started = False


class _PageFeed(_Feed):
    """For a page: only the regions that differ from those it has."""

    def __init__(self, table: str, after: int) -> None:
        super().__init__(table, after)
        self._shown: Regions = {}
        self._reset = False
        self._gm: bool | None = None

    def next(self, screens: Screens, seat: Seat) -> Message | None:
        table, latest = screens.table, screens.state.seq
        message: Message = {}
        regions = screens.regions(seat)
        for part, now in regions.items():
            was = self._shown.get(part)
            if was != now or list(was or ()) != list(now):
                changed = [[id, None if was and was.get(id) == now[id] else now[id]] for id in now]
                message.setdefault("regions", {})[part] = changed
        new = table.entries[self.seq : latest]
        # Gaining or losing the GM's seat changes which of the old entries it may see.
        promoted, self._gm = self._gm not in (None, seat.gm), seat.gm
        if self._reset or promoted or not 0 <= latest - self.seq <= BATCH:
            message |= {"reset": True, "entries": screens.story(seat, latest + 1)}
        elif new:
            touched = {seq for each in new for seq in (each.seq, *each.undoes, each.reveals) if seq}
            message["entries"] = {s: screens.entry(table.entries[s - 1], seat) for s in touched}
        self._shown, self.seq, self._reset = regions, latest, False
        return message | {"seq": latest} if message else None

    def restart(self) -> None:
        self._reset = True


async def _send(socket: WebSocket, message: Message) -> None:
    async with asyncio.timeout(SEND_SECONDS):
        await socket.send_text(msgspec.json.encode(message).decode())


async def _tell(
    socket: WebSocket, room: Room, woken: asyncio.Event, feed: _Feed, seat: str
) -> None:
    edition, checked = room.edition, 0
    while True:
        await woken.wait()
        woken.clear()
        screens = room.screens()
        new = screens.table.entries[checked : screens.state.seq] if checked else []
        revoking = any(entry.name in ("reissue", "remove-seat") for entry in new)
        if revoking or room.gone or room.edition != edition or not checked:
            # It raises if the token is now dead. The first time, it finds any move just missed.
            sitting = await sitting_of(socket)
            if sitting.table is not screens.table or sitting.table.state is not screens.state:
                context_of(socket).rooms.moved(sitting.head, sitting.table)
        if room.edition != edition:
            edition, screens = room.edition, room.screens()
            feed.restart()
        checked = screens.state.seq
        while message := feed.next(screens, screens.state.get(Seat, seat)):
            await _send(socket, message)
            if feed.seq == checked:
                break


async def _answer(socket: WebSocket) -> None:
    """A page pings, because a phone that has slept cannot tell that its connection is dead."""
    while (await socket.receive())["type"] == "websocket.receive":
        await _send(socket, {})
    raise WebSocketDisconnect


async def live(socket: WebSocket) -> None:
    for_page, accepted = "html" in socket.query_params, False
    try:
        sitting = await sitting_of(socket)
        after = number(socket, "after", sitting.table.state.seq)
        feed = (_PageFeed if for_page else _Feed)(sitting.head.id, after)
        with context_of(socket).rooms.entered(sitting) as (room, woken):
            await socket.accept()
            accepted = True
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_tell(socket, room, woken, feed, sitting.seat.id))
                await _answer(socket)
    except* Refusal as refusals:
        refusal = refusals.exceptions[0]
        assert isinstance(refusal, Refusal)
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            await _turn_away(socket, refusal, accepted, for_page)
    except* (WebSocketDisconnect, TimeoutError):
        pass


async def _turn_away(socket: WebSocket, refusal: Refusal, accepted: bool, for_page: bool) -> None:
    if not accepted and not for_page:
        await socket.send_denial_response(refused(socket, refusal))
        return
    # A browser cannot read why a handshake failed, so it is let in to be told.
    if not accepted:
        await socket.accept()
    await _send(socket, refusal_data(refusal))
    await socket.close(4_000 + status_of(refusal))


ROUTES = [WebSocketRoute("/api/tables/{table}/live", live)]
