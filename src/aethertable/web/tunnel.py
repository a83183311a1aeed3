"""A public address for this server, from a quick tunnel of Cloudflare's `cloudflared`."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Self

from aethertable.refusal import Refusal
from aethertable.web import tunnel_watchdog

ADDRESS_SECONDS = 30.0
"""How long to wait for an address. cloudflared itself gives up after 15 seconds."""
CONNECT_SECONDS = 30.0

# The log of a failure names api.trycloudflare.com, which is not the tunnel's address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_CONNECTED = "Registered tunnel connection"
_RETRYING = "Retrying connection"
_LOG_LINE = re.compile(r"\S+ (DBG|INF|WRN|ERR|FTL) ")
_STATUS = re.compile(r'(?:status_code="|failed with status )([45]\d\d)')

_LOST = (
    "The tunnel has lost its connection; check the internet, and if players still cannot reach it,"
    " stop the server and start it again for a new address."
)
_UNCONNECTED = (
    "The tunnel has an address, but has not connected; let cloudflared out through the firewall,"
    " on TCP port 7844."
)


class Tunnel:
    """A context manager that waits for the `address`. Another thread may call `warn` later."""

    def __init__(self, origin: str, warn: Callable[[str], None]) -> None:
        self.address, self.has_closed = "", False
        self.on_close: Callable[[], None] = lambda: None
        self._origin, self._warn, self._last_fault = origin, warn, ""
        self._status = ""
        """The HTTP status with which Cloudflare refused an address, if it did."""
        self._answered, self._stopping = threading.Event(), False
        self._unconnected: threading.Timer | None = None

    def __enter__(self) -> Self:
        program = shutil.which("cloudflared")
        if program is None:
            raise Refusal(
                "network",
                "Sharing needs Cloudflare's free program cloudflared; install it so that it is on"
                " your PATH, and try again.",
            )
        # Someone's own settings, in a file or the environment, would send visitors elsewhere.
        options = ["--no-autoupdate", "--config", os.devnull]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("TUNNEL_")}
        # Left to itself, a quick tunnel uses only QUIC, and many networks block UDP.
        options += ["--protocol", "http2", "--url", self._origin]
        self._process = subprocess.Popen(
            [sys.executable, "-I", tunnel_watchdog.__file__, program, "tunnel", *options],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self._answered.wait(ADDRESS_SECONDS)
        if not self.address:
            self.__exit__()
            raise Refusal("network", self._why_no_address())
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self._stop_waiting()
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()

    @property
    def _cause(self) -> str:
        return f" ({self._last_fault[:200]})" if self._last_fault else ""

    def _why_no_address(self) -> str:
        if self._status == "429":
            return (
                "Cloudflare has given this network as many addresses as it will for now; try again"
                " later, or play in one room with --lan."
            )
        if self._status:
            return f"Cloudflare would give no address (status {self._status}); try again later."
        return (
            f"cloudflared got no address{self._cause}; check the internet connection, and try"
            " again in a minute."
        )

    def _read(self) -> None:
        """Read cloudflared's log to the end, since a program that cannot write its log stops."""
        assert self._process.stdout
        with self._process.stdout as log:
            for line in log:
                self._read_line(line.strip())
        self._stop_waiting()
        self._answered.set()
        if self.address and not self._stopping:
            self.has_closed = True
            self.on_close()
            self._warn(
                f"The tunnel has closed{self._cause}, so its address no longer works; stop the"
                " server and start it again for a new one."
            )

    def _read_line(self, line: str) -> None:
        logged = _LOG_LINE.match(line)
        if not self.address and (found := _ADDRESS.search(line)):
            self.address = found[0]
            self._warn_unless_it_connects(_UNCONNECTED)
            self._answered.set()
        elif not self.address and (refused := _STATUS.search(line)):
            self._status = refused[1]
        elif _CONNECTED in line:
            self._stop_waiting()
            self._last_fault = ""
        elif _RETRYING in line:
            self._warn_unless_it_connects(_LOST)
        elif line and (not logged or logged[1] in ("ERR", "FTL")) and os.devnull not in line:
            self._last_fault = line[logged.end() if logged else 0 :]

    def _warn_unless_it_connects(self, warning: str) -> None:
        if self._unconnected is None:
            timer = self._unconnected = threading.Timer(CONNECT_SECONDS, self._warn, [warning])
            timer.daemon = True
            timer.start()

    def _stop_waiting(self) -> None:
        timer, self._unconnected = self._unconnected, None
        if timer:
            timer.cancel()
