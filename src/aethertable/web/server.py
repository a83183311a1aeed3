"""Running the web application until it is told to stop."""

import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import uvicorn

from aethertable.host.tables import Host
from aethertable.web.app import application
from aethertable.web.context import ServerContext
from aethertable.web.network import CappedListener, ServerAddresses
from aethertable.web.tunnel import Tunnel

# There is no access log, because an invite is part of its address.
OPTIONS: dict[str, object] = {
    "access_log": False,
    "log_level": "warning",
    "server_header": False,
    "ws": "websockets-sansio",
    "ws_max_size": 8_192,
    "ws_per_message_deflate": False,
    "timeout_keep_alive": 30,
    "timeout_graceful_shutdown": 3,
}
ON_WINDOWS = sys.platform == "win32"
MOST_ON_WINDOWS = 480
"""The most connections on Windows, whose event loop fails beyond 512 sockets, its own included."""


class Server(uvicorn.Server):
    def __init__(
        self, context: ServerContext, ready: Callable[[], None], proxies: list[str] | None = None
    ) -> None:
        """`proxies` are trusted to name the client. With None, uvicorn's default applies."""
        # The usual loop on Windows stops listening for good if a client resets as it connects,
        # and psycopg will not run on it.
        loop = "asyncio:SelectorEventLoop" if ON_WINDOWS else "auto"
        options = OPTIONS | {"forwarded_allow_ips": proxies, "loop": loop}
        super().__init__(uvicorn.Config(application(context, ready), **options))  # type: ignore[arg-type]
        self._context = context
        self.on_shutdown: Callable[[], None] = lambda: None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        if ON_WINDOWS and sockets:
            sockets[:] = [CappedListener(each, MOST_ON_WINDOWS) for each in sockets]
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.on_shutdown()
        self._context.hub.release()
        await super().shutdown(sockets)


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 10_000), most))


def serve(
    host: Host,
    listening: socket.socket,
    addresses: ServerAddresses,
    key: str | None,
    ready: Callable[[], None],
    tunnel: Tunnel | None = None,
) -> None:
    _allow_many_connections()
    context = ServerContext(host, addresses, key)
    # The tunnel calls from this machine, and from whichever of its addresses is listened on.
    this_machine = ["127.0.0.1", "::1", listening.getsockname()[0]]
    server = Server(context, ready, this_machine if tunnel else None)
    if tunnel:
        context.move_to(ServerAddresses(addresses.local, tunnel.address, public=True))
        # The tunnel's address dies with it, and the command line must stop putting that in links.
        tunnel.on_close = server.on_shutdown = partial(context.move_to, addresses)
        if tunnel.has_closed:
            context.move_to(addresses)
    # Garbage collection stalls every table. Keep young collections too short to notice, and old
    # ones rare: they find little, since tables and pages are freed by reference counting.
    gc.freeze()
    gc.set_threshold(250, 20_000)
    # Once it has shut down, uvicorn raises the signal again. Being told to stop is no failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run([listening])
    host.database.close()
