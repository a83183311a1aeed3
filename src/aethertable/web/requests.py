"""Reading a request: its body, its query, and where it came from."""

import re
from collections.abc import Collection
from contextlib import suppress
from io import BytesIO
from ipaddress import IPv6Address, IPv6Network
from typing import IO, Any

import msgspec
from starlette.requests import HTTPConnection, Request

from aethertable.refusal import Refusal
from aethertable.text.names import did_you_mean
from aethertable.text.phrases import quoted

MOST_BYTES = 4_000_000
MOST_DEPTH = 8
SHORTEST_SECRET, LONGEST_SECRET = 32, 200

_TOO_DEEP = f"JSON may be nested at most {MOST_DEPTH} deep."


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


async def read_bytes(request: Request, most: int, too_large: Refusal) -> bytes:
    await receive_into(file := BytesIO(), request, most, too_large)
    return file.getvalue()


async def read_body(request: Request) -> bytes:
    too_large = Refusal("too-large", f"A request holds at most {MOST_BYTES // 10**6} MB.")
    return await read_bytes(request, MOST_BYTES, too_large)


async def read_json(request: Request, keys: Collection[str] = ()) -> dict[str, Any]:
    return parse_object(await read_body(request), keys)


def received_json(request: Request, keys: Collection[str] = ()) -> dict[str, Any]:
    """Like `read_json`, for a `seated` handler, whose body has already been read."""
    return parse_object(request.state.sent, keys)


def parse_object(data: bytes, keys: Collection[str] = ()) -> dict[str, Any]:
    """Decode a JSON object. If `keys` are given, refuse any other key."""
    try:
        body = msgspec.json.decode(data or b"{}", type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refusal("invalid", "The body must be one JSON object, in UTF-8.") from None
    except RecursionError:
        raise Refusal("invalid", _TOO_DEEP) from None
    level: list[Any] = [body]
    for _ in range(MOST_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
    if level:
        raise Refusal("invalid", _TOO_DEEP)
    for key in body:
        if keys and key not in keys:
            raise Refusal("invalid", f"There is no option {quoted(key)}{did_you_mean(key, keys)}")
    return body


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
    """Return the client's key for rate limits. One household has a whole /64 of IPv6 addresses."""
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        if not IPv6Address(host).ipv4_mapped:
            return str(IPv6Network((host.partition("%")[0], 64), strict=False))
    return host


def checked_secret(secret: str) -> str:
    if secret and not SHORTEST_SECRET <= len(secret) <= LONGEST_SECRET:
        lengths = f"{SHORTEST_SECRET} to {LONGEST_SECRET}"
        raise Refusal("invalid", f"A secret holds {lengths} characters.")
    return secret
