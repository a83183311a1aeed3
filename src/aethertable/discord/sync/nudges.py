"""Direct messages which say that a secret waits. The bot cannot post privately in a channel."""

import asyncio
from contextlib import suppress

import hikari

PAUSE_SECONDS = 30.0
"""Secrets that come within this long of a nudge share the next one."""


class Nudges:
    """Sends nudges from a task for each person, so that no channel waits for a direct message."""

    def __init__(self, rest: hikari.api.RESTClient) -> None:
        self._rest = rest
        self._channels: dict[str, set[str]] = {}
        self.tasks: dict[str, asyncio.Task[None]] = {}

    def add(self, account: str, channel: str) -> None:
        self._channels.setdefault(account, set()).add(channel)
        if account not in self.tasks:
            self.tasks[account] = asyncio.create_task(self._send(account))

    async def _send(self, account: str) -> None:
        try:
            while channels := self._channels.pop(account, None):
                where = " and ".join(f"<#{id}>" for id in sorted(channels)[:10])
                words = f"Something in {where} is not for everyone. Use /story there to read it."
                # Many people take no direct messages.
                with suppress(hikari.HikariError):
                    direct = await self._rest.create_dm_channel(int(account))
                    await self._rest.create_message(direct, words)
                await asyncio.sleep(PAUSE_SECONDS)
        finally:
            del self.tasks[account]
