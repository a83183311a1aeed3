"""A listener's connection, from its handshake to its end."""

import asyncio
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from aethertable.engine.seen import SeenTable
from aethertable.engine.state import Seat
from aethertable.host.rooms import Room
from aethertable.refusal import Refusal
from aethertable.web.context import context_of
from aethertable.web.live.feeds import Feed, Message, PageFeed
from aethertable.web.pages.screens import Screens
from aethertable.web.replies import Refused, refusal_data, refused, status_of
from aethertable.web.requests import number, sitting_of

SEND_SECONDS = 10.0
"""How long a listener may leave its connection full before it is dropped."""


class _Drawn(NamedTuple):
    edition: str
    seq: int
    screens: Screens


_drawn: WeakKeyDictionary[Room, _Drawn] = WeakKeyDictionary()


def _screens(room: Room, table: SeenTable) -> Screens:
    """A room's listeners share what is drawn."""
    last = _drawn.get(room)
    earlier = last.screens if last and last.edition == room.edition else None
    if last and earlier and last.seq == table.seq and earlier.present == room.present:
        return earlier
    screens = Screens(table.game, room.present, earlier)
    _drawn[room] = _Drawn(room.edition, table.seq, screens)
    return screens


async def _send(socket: WebSocket, message: Message | Refused) -> None:
    async with asyncio.timeout(SEND_SECONDS):
        await socket.send_text(msgspec.json.encode(message).decode())


async def _tell(
    socket: WebSocket, room: Room, woken: asyncio.Event, feed: Feed, seat: Seat
) -> None:
    edition, checked = room.edition, 0
    while True:
        await woken.wait()
        woken.clear()
        table = room.seen_by(seat) if checked and room.edition == edition else None
        if table is None or room.gone or _revokes(table, checked):
            # It raises if the token is now dead. The first time, it finds any move just missed.
            head, table, seat = await sitting_of(socket)
            if room.is_behind(head):
                context_of(socket).rooms.moved(head.id)
            if head.edition != edition:
                edition = head.edition
                feed.restart()
            if room.edition != edition:
                continue
        checked, screens = table.seq, _screens(room, table)
        while message := feed.next(table, screens):
            await _send(socket, message)
            if feed.seq == checked:
                break


def _revokes(table: SeenTable, after: int) -> bool:
    return any(each.entry.name in ("reissue", "remove-seat") for each in table.entries(after))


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
        feed = (PageFeed if for_page else Feed)(sitting.head.id, after)
        with context_of(socket).rooms.entered(sitting) as (room, woken):
            await socket.accept()
            accepted = True
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_tell(socket, room, woken, feed, sitting.seat))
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
        await socket.send_denial_response(refused(refusal))
        return
    # A browser cannot read why a handshake failed, so it is let in to be told.
    if not accepted:
        await socket.accept()
    await _send(socket, refusal_data(refusal))
    await socket.close(4_000 + status_of(refusal))


ROUTES = [WebSocketRoute("/api/tables/{table}/live", live)]
