"""Finding the token that a request carries, and the seat that the token opens."""

import re
from collections.abc import Awaitable, Callable
from typing import TypeVar
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from aethertable.host.sessions import SeatSession
from aethertable.host.tables import Host
from aethertable.refusal import Refusal
from aethertable.web.context import context_of
from aethertable.web.requests import read_body

T = TypeVar("T")

WATCHING = "watch"
"""The word that stands for the seat in a watcher's addresses."""
_COOKIE_SECONDS = 400 * 24 * 3_600
"""The longest that browsers allow. Each visit renews it."""


def require_same_site(connection: HTTPConnection) -> None:
    """Refuse a request from another site, since a browser sends our cookies with those too."""
    headers = connection.headers
    origin = headers.get("origin")
    if origin is None or headers.get("sec-fetch-site") == "same-origin":
        return
    ours = (
        headers.get("host"),
        headers.get("x-forwarded-host"),
        urlsplit(context_of(connection).addresses.shared or "").netloc or None,
    )
    if origin.partition("://")[2] not in ours:
        raise Refusal(
            "forbidden", "That came from another site; behind a proxy, serve with --public-url."
        )


def cookie_seats(connection: HTTPConnection) -> dict[tuple[str, str], str]:
    """Return this device's tokens by table and seat. Tabs can hold different seats."""
    names = (re.fullmatch(r"seat-(\w+)-([\d.]+)", name) for name in connection.cookies)
    return {(name[1], name[2]): connection.cookies[name[0]] for name in names if name}


def set_seat_cookie(response: Response, request: Request, session: SeatSession, token: str) -> None:
    """Call this only from a route at the root, as the cookie's path is the route's folder."""
    response.set_cookie(
        f"seat-{session.head.id}-{session.seat.id or WATCHING}",
        token,
        _COOKIE_SECONDS,
        path=None,
        httponly=True,
        secure=request.headers.get("origin", "").startswith("https:"),
    )


def token_of(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    if connection.scope.get("method") != "GET":
        require_same_site(connection)
    table = connection.path_params["table"]
    wanted = connection.path_params.get("seat") or connection.query_params.get("seat")
    if wanted == WATCHING:
        return connection.cookies.get(f"seat-{table}-{WATCHING}", "")
    held = (
        token
        for (at, seat), token in cookie_seats(connection).items()
        if at == table and wanted in (None, seat)
    )
    return next(held, "")


async def run_reader(connection: HTTPConnection, work: Callable[..., T], *values: object) -> T:
    """Run `work` off the event loop, in the reading queue of the table in the address."""
    return await context_of(connection).reading.run(connection.path_params["table"], work, *values)


async def seat_session_of(connection: HTTPConnection) -> SeatSession:
    host, table = context_of(connection).host, connection.path_params["table"]
    return await run_reader(connection, host.seat_session, table, token_of(connection))


async def viewer_session_of(connection: HTTPConnection) -> SeatSession:
    """Like `seat_session_of`, but also admit a watcher."""
    host, table = context_of(connection).host, connection.path_params["table"]
    return await run_reader(connection, host.viewer_session, table, token_of(connection))


SessionHandler = Callable[[Request, SeatSession], Response]
Endpoint = Callable[[Request], Awaitable[Response]]


def seated(
    handler: SessionHandler, admit: Callable[[Host, str, str], SeatSession] = Host.seat_session
) -> Endpoint:
    """Make an endpoint that calls `handler` with the caller's session, off the event loop."""

    def run(request: Request, token: str) -> Response:
        session = admit(context_of(request).host, request.path_params["table"], token)
        return handler(request, session)

    async def endpoint(request: Request) -> Response:
        request.state.sent = await read_body(request)
        return await run_reader(request, run, request, token_of(request))

    return endpoint


def seated_or_watching(handler: SessionHandler) -> Endpoint:
    """Like `seated`, but also admit a watcher."""
    return seated(handler, Host.viewer_session)
