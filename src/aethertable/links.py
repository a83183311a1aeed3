"""The links that people are sent. `address` is where the server is, with no final slash."""

from urllib.parse import quote

DEFAULT_PORT = 8765
DEFAULT_ADDRESS = f"http://127.0.0.1:{DEFAULT_PORT}"


def keyed(address: str, key: str) -> str:
    """The front page, for whoever may open tables there."""
    return f"{address}/#key={quote(key, safe='')}"


def invite(address: str, table: str, code: str) -> str:
    return f"{address}/join/{table}/{code}"


def watch(address: str, table: str, token: str) -> str:
    return f"{address}/watch/{table}#{token}"


def claim(address: str, table: str, token: str) -> str:
    """The token is in the fragment, which a browser never sends, so no proxy can log it."""
    return f"{address}/claim/{table}#{token}"
