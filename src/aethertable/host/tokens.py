"""Ids, invites and tokens, and the digests that are stored in their place."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from aethertable.store.db.schema import ACCOUNT
from aethertable.store.tables.logs import RequestDigests

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Account(NamedTuple):
    """It serves as a token, for a client that a chat service tells who is asking."""

    id: str
    channel: "Account | None" = None
    """Where they are asking from."""


Credential = str | Account


def digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()


def holder_of(table: str, token: Credential) -> str:
    """What is stored for it. No text has an account's as its digest, so none can be forged."""
    return f"{ACCOUNT} {table} {token.id}" if isinstance(token, Account) else digest(token)


def new_code(length: int) -> str:
    """Letters that are easy to read aloud and to type."""
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(length))


def code_from(seed: str, length: int) -> str:
    """As `new_code`, but the same for the same seed."""
    return "".join(_ID_LETTERS[n % len(_ID_LETTERS)] for n in bytes.fromhex(digest(seed))[:length])


def new_token() -> str:
    return secrets.token_hex(20)


def request_digests(token: Credential, key: str, data: Mapping[str, object]) -> RequestDigests:
    """No token is stored, so neither digest can be traced to a seat.

    A page's key is random, and holds even if its device is given a new token while the move waits.
    An account is stored as it is, so its keys must be random too.
    """
    secret = key if isinstance(token, Account) or re.fullmatch("page-[0-9a-f]{40}", key) else token
    body = msgspec.json.encode(data, order="sorted").decode()
    return RequestDigests(digest(secret, key), digest(secret, body))
