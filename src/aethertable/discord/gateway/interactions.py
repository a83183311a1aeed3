"""From an interaction to the work that it asks for, which is never done on the event loop."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import hikari
from msgspec.structs import replace

from aethertable.discord.actions import Ask
from aethertable.discord.caller import Visit
from aethertable.discord.commands import autocomplete, handlers
from aethertable.discord.commands.catalogue import COMMANDS
from aethertable.discord.commands.command import Command
from aethertable.discord.gateway.replier import (
    SECONDS_TO_THINK,
    Answerable,
    Part,
    Replier,
    is_on_private_message,
    parts_of,
)
from aethertable.discord.gateway.slash_commands import as_typed
from aethertable.discord.render import components, lab
from aethertable.discord.render.messages import Message, remark
from aethertable.discord.render.text import small
from aethertable.discord.sync import posts
from aethertable.discord.sync.channel_sync import Followers
from aethertable.host.chat.channels import account_of
from aethertable.host.jobs.processes import WorkerProcesses
from aethertable.host.tokens import Account, digest
from aethertable.refusal import Refusal
from aethertable.reports.lab.studies import Study
from aethertable.store.chat import channels

T = TypeVar("T")

_BROKEN = "Something went wrong in the bot; /story shows whether your move was made."

_log = logging.getLogger("aethertable")


def _pressed(interaction: hikari.ComponentInteraction | hikari.ModalInteraction) -> str:
    """A dialog has the id of the button that opened it."""
    if isinstance(interaction, hikari.ComponentInteraction) and interaction.values:
        return interaction.values[0]
    return interaction.custom_id


def _typed(interaction: hikari.PartialInteraction) -> dict[str, str]:
    if not isinstance(interaction, hikari.ModalInteraction):
        return {}
    return {box.custom_id: box.value for row in interaction.components for box in row}


def _key(interaction: hikari.PartialInteraction) -> str:
    """A private button is replaced once it has done its work, so two taps on it are one."""
    pressing = hikari.ComponentInteraction | hikari.ModalInteraction
    if isinstance(interaction, pressing) and is_on_private_message(interaction):
        return digest(_pressed(interaction), *_typed(interaction).values())
    return digest(interaction.token)


def _command_at(path: tuple[str, ...]) -> Command:
    if path not in COMMANDS:
        raise Refusal("invalid", "That command is no more; restart Discord to see the new ones.")
    return COMMANDS[path]


class Interactions:
    def __init__(self, followers: Followers, workers: WorkerProcesses, public_url: str) -> None:
        self._followers, self._workers, self._public_url = followers, workers, public_url
        self._host, self._threads, self._rest = followers.host, followers.threads, followers.rest

    async def take(self, event: hikari.InteractionCreateEvent) -> None:
        interaction = event.interaction
        try:
            if isinstance(interaction, hikari.AutocompleteInteraction):
                await self._suggest(interaction)
            elif isinstance(interaction, Answerable):
                await self._answer(interaction)
        except hikari.HikariError as error:
            # Its own text has the interaction's token in it.
            reason = getattr(error, "message", "") or type(error).__name__
            _log.warning("Discord did not take a reply in %s: %s", interaction.channel.id, reason)
        except Exception:
            _log.exception("An interaction failed.")

    async def _arrive(self, interaction: hikari.PartialInteraction) -> Visit:
        id, member = str(interaction.channel.id), interaction.member
        return Visit(
            self._host,
            id,
            await self._threads.run(id, channels.find, self._host.database, id),
            Account(str(interaction.user.id), account_of(id)),
            (member or interaction.user).display_name or interaction.user.username,
            _key(interaction),
            self._public_url,
            manages=member is not None and hikari.Permissions.MANAGE_CHANNELS in member.permissions,
        )

    async def _work(self, visit: Visit, work: Callable[..., T], *values: object) -> T:
        table = visit.channel.table if visit.channel else visit.channel_id
        return await self._threads.run(table, work, *values)

    async def _answer(self, interaction: Answerable) -> None:
        replier, id, table = Replier(self._rest, interaction), str(interaction.channel.id), ""
        try:
            visit = await self._arrive(interaction)
            table = visit.channel.table if visit.channel else ""
            if isinstance(interaction, hikari.CommandInteraction):
                messages = await self._command(visit, interaction, replier)
            elif (reply := await self._press(visit, interaction, replier)) is None:
                return
            else:
                messages = reply
        except hikari.HikariError:
            raise
        except Refusal as refusal:
            messages = [handlers.refused(refusal)]
        except Exception:
            _log.exception("An interaction failed.")
            messages = [remark(_BROKEN)]
        posting = self._followers.poke(id, table)
        await replier.send(await self._parts(id, table, messages))
        if trouble := await posting:
            untold = await self._threads.run(table or id, posts.untold, self._host, id, trouble)
            await replier.follow_up(await self._parts(id, table, untold))

    async def _parts(self, id: str, table: str, messages: list[Message]) -> list[Part]:
        database = self._host.database
        try:
            # A new table's first buttons are in the reply that opens it.
            linked = await self._threads.run(id, channels.find, database, id)
            table = linked.table if linked else table
            return await self._threads.run(table or id, parts_of, database, table, messages)
        except Refusal as refusal:
            # The move may have been made, so its reply must not look like a refusal.
            lacking = small(f"Its buttons could not be kept. {refusal.message}")
            bare = [replace(each, lines=[*each.lines, lacking], rows=()) for each in messages]
            return parts_of(database, table, bare)

    async def _command(
        self, visit: Visit, interaction: hikari.CommandInteraction, replier: Replier
    ) -> list[Message]:
        path, given, _ = as_typed(interaction)
        command = _command_at(path)
        if command.with_no_table and not visit.channel:
            return [await self._work(visit, command.with_no_table, given)]
        await replier.defer()
        reply = await self._work(visit, command.reply, visit, given)
        if isinstance(reply, Study):
            with self._workers.booked():
                return [await self._workers.run(lab.odds, reply)]
        return reply

    async def _press(
        self,
        visit: Visit,
        interaction: hikari.ComponentInteraction | hikari.ModalInteraction,
        replier: Replier,
    ) -> list[Message] | None:
        """None, if a dialog is the whole reply."""
        id = _pressed(interaction)
        action = await self._work(
            visit, components.action_of, self._host.database, visit.linked.table, id
        )
        if isinstance(action, Ask) and isinstance(interaction, hikari.ComponentInteraction):
            # Nobody should find out after typing that they have no seat.
            await self._work(visit, visit.sit)
            await replier.ask(action, id)
            return None
        await replier.defer()
        return await self._work(visit, handlers.act, visit, action, _typed(interaction))

    async def _suggest(self, interaction: hikari.AutocompleteInteraction) -> None:
        path, given, focused = as_typed(interaction)
        found: autocomplete.Suggestions = []
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(SECONDS_TO_THINK):
                visit = await self._arrive(interaction)
                found = await self._work(
                    visit, _command_at(path).suggestions, visit, focused, given
                )
        choices = [
            hikari.impl.AutocompleteChoiceBuilder(components.label(name), value)
            for value, name in found
        ]
        await self._rest.create_autocomplete_response(interaction.id, interaction.token, choices)
