"""Answering one interaction. Discord allows three seconds for the first word."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import hikari

from aethertable.discord.actions import Ask
from aethertable.discord.render import components
from aethertable.discord.render.messages import Message, split_to_fit
from aethertable.refusal import Refusal
from aethertable.store.db.database import Database

Answerable = hikari.CommandInteraction | hikari.ComponentInteraction | hikari.ModalInteraction
SECONDS_TO_THINK = 1.5
_PRIVATE = hikari.MessageFlag.EPHEMERAL


class ReadyMessage(NamedTuple):
    message: Message
    arguments: dict[str, Any]


def ready_messages(
    database: Database, table: str, messages: Sequence[Message]
) -> list[ReadyMessage]:
    each_fitted = (part for message in messages for part in split_to_fit(message))
    return [
        ReadyMessage(each, components.message_arguments(database, table, each, False))
        for each in each_fitted
    ]


def is_on_private_message(interaction: hikari.PartialInteraction) -> bool:
    message: hikari.Message | None = getattr(interaction, "message", None)
    return message is not None and _PRIVATE in message.flags


class Replier:
    """It defers by itself if the database is too slow to say what the first word should be."""

    def __init__(self, rest: hikari.api.RESTClient, interaction: Answerable) -> None:
        self._rest, self._to = rest, interaction
        self._is_command = isinstance(interaction, hikari.CommandInteraction)
        self._first_word: asyncio.Task[object] | None = None
        asyncio.get_running_loop().call_later(SECONDS_TO_THINK, self.defer)

    def defer(self) -> asyncio.Task[object]:
        """It fails for an interaction that is late or repeated, and then nothing must be done."""
        if self._first_word:
            return self._first_word
        if self._is_command:
            return self._respond(hikari.ResponseType.DEFERRED_MESSAGE_CREATE, flags=_PRIVATE)
        return self._respond(hikari.ResponseType.DEFERRED_MESSAGE_UPDATE)

    def _respond(self, kind: hikari.ResponseType, **given: Any) -> asyncio.Task[object]:
        self._first_word = asyncio.create_task(
            self._rest.create_interaction_response(self._to.id, self._to.token, kind, **given)
        )
        return self._first_word

    async def ask(self, asked: Ask, id: str) -> None:
        if self._first_word:
            raise Refusal("storage", "The table was slow to open that; press it again.")
        title, rows = components.label(asked.title, 45), components.dialog(asked)
        self._first_word = asyncio.create_task(
            self._rest.create_modal_response(
                self._to.id, self._to.token, title=title, custom_id=id, components=rows
            )
        )
        await self._first_word

    async def send(self, parts: Sequence[ReadyMessage]) -> None:
        """A private message gives way to what its button led to. One in the channel never does."""
        if not self._first_word:
            await self._respond(hikari.ResponseType.MESSAGE_CREATE, **self._new(parts[0]))
            parts = parts[1:]
        else:
            await self._first_word
            parts = await self._take_the_place(parts)
        await self.follow_up(parts)

    async def follow_up(self, parts: Sequence[ReadyMessage]) -> None:
        for part in parts:
            await self._rest.execute_webhook(
                self._to.application_id, self._to.token, **self._new(part)
            )

    async def _take_the_place(self, parts: Sequence[ReadyMessage]) -> Sequence[ReadyMessage]:
        """Gives those that must follow as messages of their own."""
        application, token = self._to.application_id, self._to.token
        if not (self._is_command or is_on_private_message(self._to)):
            return parts
        if not parts:
            # The first tap of a double tap has deleted it already.
            with suppress(hikari.NotFoundError):
                await self._rest.delete_interaction_response(application, token)
        elif self._is_command or not parts[0].message.aside:
            given: dict[str, Any] = parts[0].arguments | {"attachments": self._pictures(parts[0])}
            await self._rest.edit_interaction_response(application, token, **given)
            return parts[1:]
        return parts

    def _new(self, part: ReadyMessage) -> dict[str, Any]:
        flags = hikari.MessageFlag.NONE if part.message.public else _PRIVATE
        pictures = self._pictures(part) or hikari.UNDEFINED
        return part.arguments | {"flags": flags, "attachments": pictures}

    def _pictures(self, part: ReadyMessage) -> list[hikari.Bytes] | None:
        allowed = hikari.Permissions.ATTACH_FILES in (
            self._to.app_permissions or hikari.Permissions.NONE
        )
        picture = part.message.picture
        return [hikari.Bytes(picture, "picture.webp")] if picture and allowed else None
