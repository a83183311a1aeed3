"""Where the server listens, and the address at which phones can reach it."""

import errno
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import ifaddr

from aethertable.refusal import Refusal
from aethertable.text.phrases import quoted
from aethertable.urls import ALL_INTERFACES, is_loopback, web_address

_UNROUTED_ADDRESS = "203.0.113.1"
"""An address reserved for documentation, so only a default route leads there."""
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale", "wg")


class ServerAddresses(NamedTuple):
    """`shared` is the address for other devices, and `public` says that a proxy serves it."""

    local: str
    shared: str | None = None
    public: bool = False
    others: tuple[str, ...] = ()
    """The server's addresses on any other networks."""

    @property
    def prefix(self) -> str:
        return urlsplit(self.shared or "").path

    def address_for(self, browsing: str) -> str:
        """Return the address to put in a link, for someone who sees the server at `browsing`."""
        if self.shared and (self.public or is_loopback(browsing)):
            return self.shared
        return browsing.rstrip("/")


class CappedListener(socket.socket):
    """A listening socket that hangs up on new callers while `most` are connected."""

    def __init__(self, listening: socket.socket, most: int) -> None:
        super().__init__(fileno=listening.detach())
        self._most = most
        self._connected: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._connected = [each for each in self._connected if each.fileno() != -1]
        if len(self._connected) >= self._most:
            connection.close()
            raise ConnectionAbortedError
        self._connected.append(connection)
        return connection, address


def lan_addresses(interfaces: Iterable[tuple[str, str]], routed: str | None) -> list[str]:
    """Return the interfaces' addresses that a phone might reach, the likeliest first."""

    def rank(interface: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = interface
        virtual = name.lower().startswith(_VIRTUAL) or "virtual" in name.lower()
        is_home_network = str(address).startswith("192.168.")
        return str(address) != routed, virtual, not address.is_private, not is_home_network

    parsed = ((name, IPv4Address(address)) for name, address in interfaces)
    usable = [each for each in parsed if not (each[1].is_loopback or each[1].is_link_local)]
    return [str(address) for _, address in sorted(usable, key=rank)]


def _routed_address() -> str | None:
    """Find this machine's address on its default route. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((_UNROUTED_ADDRESS, 9))
        return str(probe.getsockname()[0])
    return None


def _interfaces() -> list[tuple[str, str]]:
    return [
        (adapter.nice_name, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]


def _url(name: str, port: int) -> str:
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def addresses_of(
    name: str, port: int, interfaces: Iterable[tuple[str, str]], routed: str | None = None
) -> ServerAddresses:
    if name in ALL_INTERFACES:
        urls = [_url(address, port) for address in lan_addresses(interfaces, routed)]
        local = _url("::1" if ":" in name else "127.0.0.1", port)
        return ServerAddresses(local, urls[0] if urls else None, others=tuple(urls[1:]))
    url = _url(name, port)
    return ServerAddresses(url, None if is_loopback(url) else url)


def listen(
    interface: str | None, port: int, lan: bool, public_url: str | None
) -> tuple[socket.socket, ServerAddresses]:
    public = public_url and web_address(public_url)
    name = interface or ("0.0.0.0" if lan else "127.0.0.1")
    family = socket.AF_INET6 if ":" in name else socket.AF_INET
    try:
        listening = socket.create_server(
            (name, port), family=family, backlog=2_048, dualstack_ipv6=name == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        causes: dict[object, str] = {
            errno.EADDRINUSE: f"Port {port} is already in use; choose another with --port.",
            errno.EACCES: f"This user may not listen on port {port}; choose another with --port.",
        }
        unknown = f"This machine has no address {quoted(name)} to listen on."
        raise Refusal("network", causes.get(getattr(error, "errno", None), unknown)) from None
    routed = _routed_address() if name in ALL_INTERFACES and not public else None
    addresses = addresses_of(name, listening.getsockname()[1], _interfaces(), routed)
    if public:
        return listening, ServerAddresses(addresses.local, public, public=True)
    return listening, addresses
