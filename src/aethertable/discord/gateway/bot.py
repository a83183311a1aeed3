"""The bot's main loop: it logs in to Discord, registers its commands, and stays connected."""

import asyncio
import re
from collections.abc import Callable
from contextlib import AsyncExitStack

import hikari

from aethertable.discord.gateway.connection import cause_of, connection_warnings
from aethertable.discord.gateway.interactions import Interactions
from aethertable.discord.gateway.slash_commands import slash_commands
from aethertable.discord.sync.channel_sync import ChannelSync
from aethertable.host.jobs.processes import WorkerProcesses
from aethertable.host.jobs.scheduler import Scheduler
from aethertable.host.live.hub import ListenerHub
from aethertable.host.tables import Host
from aethertable.refusal import Refusal

PERMISSIONS = (
    hikari.Permissions.VIEW_CHANNEL
    | hikari.Permissions.SEND_MESSAGES
    | hikari.Permissions.SEND_MESSAGES_IN_THREADS
)
SPARE_LOGINS = 100
"""Discord resets the token of a bot that uses all of a day's logins, as a restart loop would."""

_AUTHENTICATION_FAILED = 4004
_LINK_TO_ADD = "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions={}"


def _bad_token() -> Refusal:
    return Refusal(
        "bad-token",
        "That is not a bot's token that Discord knows; press Reset Token on the bot's page at"
        " discord.com/developers, and put the new one in AETHERTABLE_DISCORD_TOKEN.",
    )


async def run(
    host: Host, token: str, api: str | None, public_url: str, ready: Callable[[str], None]
) -> None:
    """Run the bot until cancelled. `ready` is called with the link that adds it to a server."""
    token = token.strip().strip("\"'").removeprefix("Bot ")
    bot = _bot(token, api)
    try:
        with connection_warnings(bot):
            await _require_spare_logins(token, api)
            await _serve(bot, host, public_url, ready)
    except hikari.UnauthorizedError:
        raise _bad_token() from None
    except hikari.GatewayServerClosedConnectionError as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise _bad_token() from None
        raise Refusal("discord", f"Discord has shut the bot out ({error.reason}).") from None
    except hikari.HTTPResponseError as error:
        reason = error.message or f"status {int(error.status)}"
        raise Refusal("discord", f"Discord turned the bot away ({reason}).") from None
    except hikari.HikariError as error:
        raise Refusal("discord", f"Discord cannot be reached: {cause_of(str(error))}.") from None


def _bot(token: str, api: str | None) -> hikari.GatewayBot:
    if not re.fullmatch(r"[\w-]+(\.[\w-]+){2}", token, re.ASCII):
        raise _bad_token()
    try:
        return hikari.GatewayBot(
            token,
            intents=hikari.Intents.NONE,
            rest_url=api,
            banner=None,
            logs=None,
            suppress_optimization_warning=True,
        )
    except ValueError:
        raise _bad_token() from None


async def _require_spare_logins(token: str, api: str | None) -> None:
    app = hikari.RESTApp(url=api, max_retries=1)
    await app.start()
    try:
        async with app.acquire(token, hikari.TokenType.BOT) as rest:
            limit = (await rest.fetch_gateway_bot_info()).session_start_limit
    finally:
        await app.close()
    if limit.remaining < SPARE_LOGINS:
        raise Refusal(
            "rate",
            f"This bot has logged in {limit.used:,} times today, and Discord resets its token at"
            f" {limit.total:,}; start it again after {limit.reset_at.astimezone():%H:%M}.",
        )


async def _serve(
    bot: hikari.GatewayBot, host: Host, public_url: str, ready: Callable[[str], None]
) -> None:
    threads, workers = Scheduler(), WorkerProcesses()
    hub = ListenerHub(host, threads, "")
    sync = ChannelSync(host, threads, hub, bot.rest)
    application: asyncio.Future[int] = asyncio.get_running_loop().create_future()

    async def logged_in(event: hikari.ShardReadyEvent) -> None:
        if not application.done():
            application.set_result(event.application_id)

    async def log_out() -> None:
        if bot.is_alive:
            await bot.close()

    bot.subscribe(hikari.ShardReadyEvent, logged_in)
    bot.subscribe(hikari.InteractionCreateEvent, Interactions(sync, workers, public_url).take)
    async with AsyncExitStack() as stack:
        stack.callback(threads.close)
        stack.callback(workers.close)
        await stack.enter_async_context(hub.running())
        stack.push_async_callback(log_out)
        stack.push_async_callback(sync.stop)
        await bot.start(check_for_updates=False)
        await bot.rest.set_application_commands(await application, slash_commands())
        await sync.start()
        ready(_LINK_TO_ADD.format(await application, PERMISSIONS.value))
        await bot.join()
