"""Takes each interaction from Discord, and runs its work away from the event loop."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import hikari
from msgspec.structs import replace

from aethertable.discord.actions import Ask
from aethertable.discord.caller import Caller
from aethertable.discord.commands import autocomplete, handlers
from aethertable.discord.commands.catalogue import COMMANDS
from aethertable.discord.commands.command import Command
from aethertable.discord.commands.old_buttons import made_current
from aethertable.discord.gateway import attachments
from aethertable.discord.gateway.replier import (
    SECONDS_TO_THINK,
    Answerable,
    ReadyMessage,
    Replier,
    is_on_private_message,
    may_attach,
    ready_messages,
)
from aethertable.discord.gateway.slash_commands import parse_command
from aethertable.discord.render import components, lab
from aethertable.discord.render.escapes import small
from aethertable.discord.render.messages import Message, remark
from aethertable.discord.sync import posts
from aethertable.discord.sync.channel_sync import ChannelSync
from aethertable.host.chat.channels import account_of
from aethertable.host.jobs.processes import WorkerProcesses
from aethertable.host.tokens import Account, digest
from aethertable.refusal import Refusal
from aethertable.reports.lab.studies import Study
from aethertable.store.chat import channels

T = TypeVar("T")
_Press = hikari.ComponentInteraction | hikari.ModalInteraction

_BROKEN = "Something went wrong in the bot; /story shows whether your move was made."

_log = logging.getLogger("aethertable")


def _button_id(interaction: _Press) -> str:
    """The id of the button or menu line that was pressed. A dialog has its button's id."""
    if isinstance(interaction, hikari.ComponentInteraction) and interaction.values:
        return interaction.values[0]
    return interaction.custom_id


def _typed_values(interaction: hikari.PartialInteraction) -> dict[str, str]:
    if not isinstance(interaction, hikari.ModalInteraction):
        return {}
    return {box.custom_id: box.value for row in interaction.components for box in row}


def _repeat_key(interaction: hikari.PartialInteraction) -> str:
    """The key for `Caller`. A private button works only once, so two taps on it share a key."""
    if isinstance(interaction, _Press) and is_on_private_message(interaction):
        return digest(_button_id(interaction), *_typed_values(interaction).values())
    return digest(interaction.token)


def _command_at(path: tuple[str, ...]) -> Command:
    if path not in COMMANDS:
        raise Refusal("invalid", "That command is no more; restart Discord to see the new ones.")
    return COMMANDS[path]


class Interactions:
    def __init__(self, sync: ChannelSync, workers: WorkerProcesses, public_url: str) -> None:
        self._sync, self._workers, self._public_url = sync, workers, public_url
        self._host, self._threads, self._rest = sync.host, sync.threads, sync.rest

    async def take(self, event: hikari.InteractionCreateEvent) -> None:
        interaction = event.interaction
        try:
            if isinstance(interaction, hikari.AutocompleteInteraction):
                await self._suggest(interaction)
            elif isinstance(interaction, Answerable):
                await self._answer(interaction)
        except hikari.HikariError as error:
            # The error's own text holds the interaction's token, which must not be logged.
            reason = getattr(error, "message", "") or type(error).__name__
            _log.warning("Discord did not take a reply in %s: %s", interaction.channel.id, reason)
        except Exception:
            _log.exception("An interaction failed.")

    async def _caller_of(self, interaction: hikari.PartialInteraction) -> Caller:
        id, member = str(interaction.channel.id), interaction.member
        return Caller(
            self._host,
            id,
            await self._threads.run(id, channels.find, self._host.database, id),
            Account(str(interaction.user.id), account_of(id)),
            (member or interaction.user).display_name or interaction.user.username,
            _repeat_key(interaction),
            self._public_url,
            manages=member is not None and hikari.Permissions.MANAGE_CHANNELS in member.permissions,
            may_attach=may_attach(interaction),
        )

    async def _work(self, caller: Caller, work: Callable[..., T], *values: object) -> T:
        table = caller.channel.table if caller.channel else caller.channel_id
        return await self._threads.run(table, work, *values)

    async def _answer(self, interaction: Answerable) -> None:
        replier, id, table = Replier(self._rest, interaction), str(interaction.channel.id), ""
        messages: list[Message] | None
        try:
            caller = await self._caller_of(interaction)
            table = caller.channel.table if caller.channel else ""
            if isinstance(interaction, hikari.CommandInteraction):
                messages = await self._command(caller, interaction, replier)
            else:
                messages = await self._press(caller, interaction, replier)
            if messages is None:
                return
        except hikari.HikariError:
            raise
        except Refusal as refusal:
            messages = handlers.refusal_messages(refusal)
        except Exception:
            _log.exception("An interaction failed.")
            messages = [remark(_BROKEN)]
        posting = self._sync.poke(id, table)
        await replier.send(await self._ready(id, table, messages))
        if trouble := await posting:
            missed = await self._threads.run(
                table or id, posts.missed_posts, self._host, id, trouble
            )
            await replier.follow_up(await self._ready(id, table, missed))

    async def _ready(self, id: str, table: str, messages: list[Message]) -> list[ReadyMessage]:
        database = self._host.database
        try:
            # A new table's first buttons are in the reply that opens it.
            linked = await self._threads.run(id, channels.find, database, id)
            table = linked.table if linked else table
            return await self._threads.run(table or id, ready_messages, database, table, messages)
        except Refusal as refusal:
            # The move may have been made, so its reply must not look like a refusal.
            lacking = small(f"Its buttons could not be kept. {refusal.message}")
            bare = [replace(each, lines=[*each.lines, lacking], rows=()) for each in messages]
            return ready_messages(database, table, bare)

    async def _command(
        self, caller: Caller, interaction: hikari.CommandInteraction, replier: Replier
    ) -> list[Message]:
        path, given, _ = parse_command(interaction)
        command = _command_at(path)
        if command.with_no_table and not caller.channel:
            return [await self._work(caller, command.with_no_table, given)]
        await replier.defer()
        files = interaction.resolved.attachments if interaction.resolved else {}
        for each in command.parameters:
            if each.kind == "file":
                given[each.name] = await attachments.text_of(files[given[each.name]])
        reply = await self._work(caller, command.reply, caller, given)
        if isinstance(reply, Study):
            with self._workers.booked():
                return [await self._workers.run(lab.odds, reply)]
        return reply

    async def _press(
        self, caller: Caller, interaction: _Press, replier: Replier
    ) -> list[Message] | None:
        """Handle a button, a menu or a submitted dialog. Returns None if the reply was a dialog."""
        id, table = _button_id(interaction), caller.linked.table
        action = await self._work(caller, components.action_of, self._host.database, table, id)
        if isinstance(action, Ask) and isinstance(interaction, hikari.ComponentInteraction):
            # Nobody should find out after typing that they have no seat, or that the move has gone.
            await self._work(caller, lambda: made_current(caller.session().table.game, action))
            await replier.ask(action, id)
            return None
        await replier.defer()
        return await self._work(caller, handlers.act, caller, action, _typed_values(interaction))

    async def _suggest(self, interaction: hikari.AutocompleteInteraction) -> None:
        path, given, focused = parse_command(interaction)
        found: autocomplete.Suggestions = []
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(SECONDS_TO_THINK):
                caller = await self._caller_of(interaction)
                suggest = _command_at(path).suggestions
                found = await self._work(caller, suggest, caller, focused, given)
        choices = [
            hikari.impl.AutocompleteChoiceBuilder(components.label(name), value)
            for value, name in found
        ]
        await self._rest.create_autocomplete_response(interaction.id, interaction.token, choices)
