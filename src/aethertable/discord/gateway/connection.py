"""Plain warnings that say why Discord cannot be reached."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

import hikari

_log = logging.getLogger("aethertable")


def cause_of(reason: str) -> str:
    """Turn a network library's error into the end of a sentence that a host can act on."""
    if "certificate verify failed" in reason:
        return (
            "this machine does not trust the certificate that it was shown; check the date, and"
            " that Python has certificates, or name your network's own in SSL_CERT_FILE"
        )
    if status := re.search(r"status=(\d+)", reason):
        return f"the reply had status {status[1]}; a firewall or a proxy may be blocking it"
    return "check the connection"


class _GatewayWarnings(logging.Handler):
    """Warns when the gateway is unreachable. hikari retries for ever, and only logs the reason."""

    def __init__(self) -> None:
        super().__init__()
        self._last_cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        cause = cause_of(message)
        if message.startswith("failed to communicate") and cause != self._last_cause:
            self._last_cause = cause
            _log.warning("The bot cannot reach Discord's gateway, and keeps trying: %s.", cause)

    async def connected(self, _: hikari.ShardConnectedEvent) -> None:
        if self._last_cause:
            _log.warning("The bot has reached Discord's gateway.")
        self._last_cause = ""


@contextmanager
def connection_warnings(bot: hikari.GatewayBot) -> Iterator[None]:
    """Silence hikari's own log, and warn about the connection in plain sentences instead."""
    logging.getLogger("hikari").setLevel(logging.CRITICAL + 1)
    logging.getLogger("hikari.event_manager").setLevel(logging.ERROR)
    gateway, warnings = logging.getLogger("hikari.gateway"), _GatewayWarnings()
    gateway.setLevel(logging.WARNING)
    gateway.propagate = False
    gateway.addHandler(warnings)
    bot.subscribe(hikari.ShardConnectedEvent, warnings.connected)
    try:
        yield
    finally:
        gateway.removeHandler(warnings)
