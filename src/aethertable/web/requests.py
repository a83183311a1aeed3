"""Reading a request: its body, its numbers, and the seat that it speaks for."""

import re
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from io import BytesIO
from ipaddress import IPv6Address, IPv6Network
from typing import IO, Any, TypeVar
from urllib.parse import urlsplit

import msgspec
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from aethertable.host.sessions import SeatSession
from aethertable.host.tables import Host
from aethertable.refusal import Refusal
from aethertable.text.names import did_you_mean
from aethertable.text.phrases import quoted
from aethertable.web.context import context_of

T = TypeVar("T")

MOST_BYTES = 4_000_000
MOST_DEPTH = 8
WATCHING = "watch"
"""What stands for the seat in a watcher's addresses."""
_COOKIE_SECONDS = 400 * 24 * 3_600
"""The longest that browsers allow. Each visit renews it."""


async def receive_into(file: IO[bytes], request: Request, most: int, too_large: Refusal) -> None:
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    async for chunk in request.stream():
        try:
            file.write(chunk)
            file.flush()
        except OSError as error:
            raise Refusal("storage", f"The server cannot hold that: {error.strerror}.") from None
        if file.tell() > most:
            raise too_large


async def bytes_of(request: Request, most: int, too_large: Refusal) -> bytes:
    await receive_into(file := BytesIO(), request, most, too_large)
    return file.getvalue()


async def sent_by(request: Request) -> bytes:
    too_large = Refusal("too-large", f"A request holds at most {MOST_BYTES // 10**6} MB.")
    return await bytes_of(request, MOST_BYTES, too_large)


async def body_of(request: Request, keys: Collection[str] = ()) -> dict[str, Any]:
    return as_object(await sent_by(request), keys)


def as_object(data: bytes, keys: Collection[str] = ()) -> dict[str, Any]:
    """The JSON object that was sent. With `keys`, it may hold no others."""
    try:
        body = msgspec.json.decode(data or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refusal("invalid", "The body must be one JSON object, in UTF-8.") from None
    except RecursionError:
        raise _too_deep() from None
    level: list[Any] = [body]
    for _ in range(MOST_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
    if level:
        raise _too_deep()
    for key in body:
        if keys and key not in keys:
            raise Refusal("invalid", f"There is no option {quoted(key)}{did_you_mean(key, keys)}")
    return body


def _too_deep() -> Refusal:
    return Refusal("invalid", f"JSON may be nested at most {MOST_DEPTH} deep.")


def field(body: dict[str, Any], key: str, kind: type, default: object = None) -> Any:
    value = default if body.get(key) is None else body[key]
    if not isinstance(value, kind):
        wanted = {str: "text", list: "a list", dict: "an object", bool: "true or false"}[kind]
        raise Refusal("invalid", f"The value of {key} must be {wanted}.")
    return value


def number(connection: HTTPConnection, key: str, default: int) -> int:
    text = connection.query_params.get(key)
    if text is not None and not re.fullmatch("[0-9]{1,12}", text):
        raise Refusal("invalid", f"The value of {key} must be a whole number, not {quoted(text)}.")
    return default if text is None else int(text)


def flag(connection: HTTPConnection, key: str, default: bool) -> bool:
    text = connection.query_params.get(key)
    if text not in (None, "true", "false"):
        raise Refusal("invalid", f"The value of {key} must be true or false, not {quoted(text)}.")
    return default if text is None else text == "true"


def client_of(request: Request) -> str:
    """Whom a rate limit counts. One household has a whole /64 of IPv6 addresses."""
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        if not IPv6Address(host).ipv4_mapped:
            return str(IPv6Network((host.partition("%")[0], 64), strict=False))
    return host


def address_of(request: Request) -> str:
    return context_of(request).reach.address_for(str(request.base_url))


def require_same_site(connection: HTTPConnection) -> None:
    """A browser sends our cookies even when another site makes the request."""
    headers = connection.headers
    origin = headers.get("origin")
    if origin is None or headers.get("sec-fetch-site") == "same-origin":
        return
    ours = (
        headers.get("host"),
        headers.get("x-forwarded-host"),
        urlsplit(context_of(connection).reach.shared or "").netloc or None,
    )
    if origin.partition("://")[2] not in ours:
        raise Refusal(
            "forbidden", "That came from another site; behind a proxy, serve with --public-url."
        )


def cookie_seats(connection: HTTPConnection) -> dict[tuple[str, str], str]:
    """The token of each table and seat that this device holds. Tabs can hold different seats."""
    names = (re.fullmatch(r"seat-(\w+)-([\d.]+)", name) for name in connection.cookies)
    return {(name[1], name[2]): connection.cookies[name[0]] for name in names if name}


def set_seat_cookie(response: Response, request: Request, session: SeatSession, token: str) -> None:
    """Only for a route at the root: with no path, a cookie gets that of the route's folder."""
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


async def in_lane(connection: HTTPConnection, work: Callable[..., T], *values: object) -> T:
    """Read the address's table, off the event loop."""
    return await context_of(connection).reading.run(connection.path_params["table"], work, *values)


async def seat_session_of(connection: HTTPConnection) -> SeatSession:
    host = context_of(connection).host
    return await in_lane(
        connection, host.seat_session, connection.path_params["table"], token_of(connection)
    )


async def viewer_session_of(connection: HTTPConnection) -> SeatSession:
    """As `sitting_of`, where a watcher is welcome too."""
    host = context_of(connection).host
    return await in_lane(
        connection, host.viewer_session, connection.path_params["table"], token_of(connection)
    )


Reply = Callable[[Request, SeatSession], Response]
Endpoint = Callable[[Request], Awaitable[Response]]


def seated(
    reply: Reply, admit: Callable[[Host, str, str], SeatSession] = Host.seat_session
) -> Endpoint:
    """An endpoint that reads a seat's table, with all of its work off the event loop."""

    def run(request: Request, token: str) -> Response:
        return reply(request, admit(context_of(request).host, request.path_params["table"], token))

    async def endpoint(request: Request) -> Response:
        request.state.sent = await sent_by(request)
        return await in_lane(request, run, request, token_of(request))

    endpoint.__name__ = reply.__name__
    return endpoint


def seated_or_watching(reply: Reply) -> Endpoint:
    """The same, for a watcher too."""
    return seated(reply, Host.viewer_session)


def body_in(request: Request, keys: Collection[str] = ()) -> dict[str, Any]:
    """What `body_of` is outside a `seated` function."""
    return as_object(request.state.sent, keys)
