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
    """A chat account. It stands in for a token, since the chat service vouches for it."""

    id: str
    channel: "Account | None" = None
    """The channel that the person is writing in."""


Credential = str | Account


def digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()


def holder_of(table: str, token: Credential) -> str:
    """Return the stored key of a token or an account. No token's can equal an account's."""
    return f"{ACCOUNT} {table} {token.id}" if isinstance(token, Account) else digest(token)


def new_code() -> str:
    """Make an invite, a watcher's token or a server's key, in letters that are easy to type."""
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(16))


def table_id_from(seed: str) -> str:
    """Make a table's id, which is always the same for the same seed."""
    return "".join(_ID_LETTERS[n % len(_ID_LETTERS)] for n in bytes.fromhex(digest(seed))[:10])


def new_token() -> str:
    return secrets.token_hex(20)


def request_digests(token: Credential, key: str, data: Mapping[str, object]) -> RequestDigests:
    """Digest an idempotency key and its move, salted so that neither can be traced to a seat.

    The salt is usually the token, which is never stored. A page's key is random and is its own
    salt, so it still holds if the device gets a new token while the move waits. An account is
    stored in the clear, so its keys must be random too.
    """
    secret = key if isinstance(token, Account) or re.fullmatch("page-[0-9a-f]{40}", key) else token
    body = msgspec.json.encode(data, order="sorted").decode()
    return RequestDigests(digest(secret, key), digest(secret, body))
