"""The `serve` command, which starts the web table."""

from contextlib import nullcontext
from io import StringIO
from typing import TYPE_CHECKING

import click

from aethertable import urls
from aethertable.cli.common import json_flag, open_host, reply, running_notice, warn
from aethertable.host.auto_backups import backing_up
from aethertable.host.tables import Host
from aethertable.host.tokens import new_code
from aethertable.store.db.health import require_writable
from aethertable.text.phrases import listed
from aethertable.urls import DEFAULT_PORT

if TYPE_CHECKING:
    from aethertable.web.network import ServerAddresses

LATEST_TABLES = 3

_Notice = tuple[dict[str, object], list[str]]
"""The addresses that the server prints as it starts: as JSON data, and as lines of text."""


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"Default: {DEFAULT_PORT}.",
)
@click.option(
    "--host", "interface", metavar="H", help="The address to listen on. Default: 127.0.0.1."
)
@click.option("--lan", is_flag=True, help="Let phones on the same network join.")
@click.option("--share", is_flag=True, help="Let anyone join, through a tunnel from cloudflared.")
@click.option("--public-url", metavar="URL", help="The address that players use, behind a proxy.")
@click.option(
    "--key", envvar="AETHERTABLE_KEY", show_envvar=True, help="Ask for this before opening a table."
)
@json_flag
def serve_command(
    port: int,
    interface: str | None,
    lan: bool,
    share: bool,
    public_url: str | None,
    key: str | None,
    as_json: bool,
) -> None:
    """Start the web table."""
    from aethertable.web import network, server
    from aethertable.web.tunnel import Tunnel

    if share and (interface or public_url):
        other = "--host" if interface else "--public-url"
        raise click.UsageError(f"--share finds its own address, so leave out {other}.")
    host = open_host()
    require_writable(host.database)
    listening, addresses = network.listen(interface, port, lan, public_url)
    sharing = Tunnel(addresses.local, warn) if share else nullcontext()
    with backing_up(host.database, warn), sharing as tunnel:
        if tunnel:
            key = key or new_code()
            data, lines = _shared_notice(host, addresses, tunnel.address, key)
        else:
            data, lines = _local_notice(addresses, lan)
        lines.append(running_notice(host, "server"))
        server.serve(host, listening, addresses, key, lambda: reply(as_json, data, *lines), tunnel)


def _local_notice(addresses: "ServerAddresses", lan: bool) -> _Notice:
    local, shared, others = addresses.local, addresses.shared, addresses.others
    lines = [f"Aethertable is at {local}"]
    if shared:
        lines.append(f"Players join at {shared}")
        if others:
            lines.append(f"It is also at {listed(others)}; --host picks one for invites.")
    elif lan:
        lines.append("This machine is on no network, so phones cannot join.")
    else:
        lines.append("Only this machine can reach it. For phones, use --lan (make run LAN=1).")
        lines.append("For players elsewhere, use --share (make run SHARE=1).")
    return {"url": local, "shared_url": shared, "other_urls": others}, lines


def _shared_notice(host: Host, addresses: "ServerAddresses", public: str, key: str) -> _Notice:
    own = urls.front_page(addresses.local, key)
    others = list(filter(None, (addresses.shared, *addresses.others)))
    data = {"url": addresses.local, "shared_url": public, "other_urls": others}
    lines = [
        f"Start here, on this machine: {own}",
        f"Players join at {public} (it may take a minute to answer)",
        _qr_code(public),
        f"Opening a table on any other device takes the key {key}",
        *_new_invites(host, public),
    ]
    return {**data, "key": key, "host_url": own}, lines


def _qr_code(address: str) -> str:
    import segno

    segno.make(address, micro=False).terminal(code := StringIO(), border=2, compact=True)
    return code.getvalue().rstrip("\n")


def _new_invites(host: Host, address: str) -> list[str]:
    """List invites at a tunnel's new address, since a browser keeps a seat for one address only."""
    heads = host.logs.heads()[: -LATEST_TABLES - 1 : -1]
    invites = [f"  {each.name}: {urls.invite(address, each.id, each.invite)}" for each in heads]
    advice = "The address is new. Players get their seats back with their names, at these invites:"
    return [advice, *invites] if invites else []
