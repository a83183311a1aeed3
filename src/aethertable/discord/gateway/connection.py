"""Saying why Discord cannot be reached."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

import hikari

_log = logging.getLogger("aethertable")


def cause_of(reason: str) -> str:
    """The end of a sentence, from what the network library says."""
    if "certificate verify failed" in reason:
        return (
            "this machine does not trust the certificate that it was shown; check the date, and"
            " that Python has certificates, or name your network's own in SSL_CERT_FILE"
        )
    if status := re.search(r"status=(\d+)", reason):
        return f"the reply had status {status[1]}; a firewall or a proxy may be blocking it"
    return "check the connection"


class _GatewayWarnings(logging.Handler):
    """hikari tries the gateway again for ever, and says why only in its log."""

    def __init__(self) -> None:
        super().__init__()
        self._told = ""

    def emit(self, record: logging.LogRecord) -> None:
        said = record.getMessage()
        if said.startswith("failed to communicate") and (cause := cause_of(said)) != self._told:
            self._told = cause
            _log.warning("The bot cannot reach Discord's gateway, and keeps trying: %s.", cause)

    async def end(self, _: hikari.ShardConnectedEvent) -> None:
        if self._told:
            _log.warning("The bot has reached Discord's gateway.")
        self._told = ""


@contextmanager
def connection_warnings(bot: hikari.GatewayBot) -> Iterator[None]:
    """What hikari would log of logging in, or of a request, is told in a sentence of ours."""
    logging.getLogger("hikari").setLevel(logging.CRITICAL + 1)
    logging.getLogger("hikari.event_manager").setLevel(logging.ERROR)
    gateway, troubles = logging.getLogger("hikari.gateway"), _GatewayWarnings()
    gateway.setLevel(logging.WARNING)
    gateway.propagate = False
    gateway.addHandler(troubles)
    bot.subscribe(hikari.ShardConnectedEvent, troubles.end)
    try:
        yield
    finally:
        gateway.removeHandler(troubles)
