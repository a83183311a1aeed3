"""The links that people are sent. `address` is where the server is, with no final slash."""

import json
from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

from aethertable.refusal import Refusal
from aethertable.text.phrases import quoted

DEFAULT_PORT = 8765
DEFAULT_ADDRESS = f"http://127.0.0.1:{DEFAULT_PORT}"
ALL_INTERFACES = ("0.0.0.0", "::")


def is_loopback(url: str) -> bool:
    name = urlsplit(url).hostname or "localhost"
    try:
        return ip_address(name).is_loopback or name in ALL_INTERFACES
    except ValueError:
        return name.rpartition(".")[2] == "localhost"


def web_address(url: str) -> str:
    """Return `url` without its final slash. Refuse one that a link cannot start with."""
    try:
        parts = urlsplit(url.strip())
        plain = parts.hostname and parts.port != 0 and not (parts.query or parts.fragment)
        if parts.scheme in ("http", "https") and plain and len(url) < 500:
            return parts.geturl().rstrip("/")
    except ValueError:
        pass
    raise Refusal("invalid", f"{quoted(url)} is not an address like https://example.org/rpg.")


def front_page(address: str, key: str) -> str:
    """Link to the front page, with the key that allows opening tables there."""
    return f"{address}/#key={quote(key, safe='')}"


def invite(address: str, table: str, code: str) -> str:
    return f"{address}/join/{table}/{code}"


def watch(address: str, table: str, token: str) -> str:
    return f"{address}/watch/{table}#{token}"


def claim(address: str, table: str, token: str, form: Mapping[str, object] = {}) -> str:
    """Link to a seat. The token is in the fragment, which is never sent, so no proxy logs it.

    `form` is a move, with any options that are already chosen, whose dialog the page opens.
    """
    opening = f"/{quote(json.dumps(form, separators=(',', ':')), safe='')}" if form else ""
    return f"{address}/claim/{table}#{token}{opening}"
