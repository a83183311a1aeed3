"""Starting the web table."""

import click

from aethertable.cli.common import json_flag, open_host, reply
from aethertable.links import DEFAULT_PORT
from aethertable.words import listed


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
@click.option("--public-url", metavar="URL", help="The address that players use, behind a proxy.")
@click.option(
    "--key", envvar="AETHERTABLE_KEY", show_envvar=True, help="Ask for this before opening a table."
)
@json_flag
def serve_command(
    port: int,
    interface: str | None,
    lan: bool,
    public_url: str | None,
    key: str | None,
    as_json: bool,
) -> None:
    """Start the web table."""
    from aethertable.web import network, server

    host = open_host()
    listening, reach = network.listen(interface, port, lan, public_url)
    lines = [f"Aethertable is at {reach.local}"]
    if reach.shared:
        lines.append(f"Players join at {reach.shared}")
        if reach.others:
            lines.append(f"It is also at {listed(reach.others)}; --host picks one for invites.")
    elif lan:
        lines.append("This machine is on no network, so phones cannot join.")
    else:
        lines.append("Only this machine can reach it. For phones, use --lan (make run LAN=1).")
    lines.append(f"Tables are kept in {host.database.name}. Ctrl+C stops the server.")
    data = {"url": reach.local, "shared_url": reach.shared, "other_urls": list(reach.others)}
    server.serve(host, listening, reach, key, ready=lambda: reply(as_json, data, *lines))
