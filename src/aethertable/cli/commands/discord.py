"""The `discord` command, which runs the bot."""

import asyncio
import os
import signal
from collections.abc import Coroutine
from contextlib import suppress
from importlib.util import find_spec

import click

from aethertable import urls
from aethertable.cli.common import json_flag, open_host, reply, running_notice, warn
from aethertable.host.auto_backups import backing_up
from aethertable.refusal import Refusal


@click.command("discord")
@click.option(
    "--public-url",
    metavar="URL",
    help="Where links to the web table lead. Default: wherever `serve` last ran.",
)
@json_flag
def discord_command(public_url: str | None, as_json: bool) -> None:
    """Run the Discord bot, whose token is in AETHERTABLE_DISCORD_TOKEN."""
    if not find_spec("hikari"):
        raise Refusal("missing", "The bot needs the extra: install aethertable[discord].")
    token = os.environ.get("AETHERTABLE_DISCORD_TOKEN", "")
    if not token.strip():
        raise Refusal(
            "bad-token",
            "Put the bot's token, from its page at discord.com/developers,"
            " in AETHERTABLE_DISCORD_TOKEN.",
        )
    from aethertable.discord.gateway import bot

    address, host = urls.web_address(public_url) if public_url else "", open_host()

    def ready(link: str) -> None:
        lines = (f"The bot is running. Add it to a server at {link}", "Then try /table open.")
        reply(as_json, {"add_url": link}, *lines, running_notice(host, "bot"))

    running = bot.run(host, token, os.environ.get("AETHERTABLE_DISCORD_API"), address, ready)
    with (
        backing_up(host.database, warn),
        suppress(asyncio.CancelledError, KeyboardInterrupt),
        # psycopg will not run on Windows' default event loop.
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(_until_stopped(running))


async def _until_stopped(running: Coroutine[None, None, None]) -> None:
    """Run the bot, and log out on a service manager's SIGTERM just as on Ctrl+C."""
    task, loop = asyncio.create_task(running), asyncio.get_running_loop()
    before = signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    try:
        await task
    finally:
        signal.signal(signal.SIGTERM, before)
