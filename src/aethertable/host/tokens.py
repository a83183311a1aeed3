"""Ids, invites and tokens, and the digests that are stored in their place."""

import hashlib
import re
import secrets
from collections.abc import Mapping

import msgspec

from aethertable.store.logs import Request

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()


def new_code(length: int) -> str:
    """Letters that are easy to read aloud and to type."""
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(length))


def new_token() -> str:
    return secrets.token_hex(20)


def request_of(token: str, key: str, data: Mapping[str, object]) -> Request:
    """No token is stored, so neither digest can be traced to a seat.

    A page's key is random, and holds even if its device is given a new token while the move waits.
    """
    secret = key if re.fullmatch("page-[0-9a-f]{40}", key) else token
    body = msgspec.json.encode(data, order="sorted").decode()
    return Request(digest(secret, key), digest(secret, body))
