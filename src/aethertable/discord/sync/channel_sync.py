"""Keeps each channel up to date with its table. Each has its own task, so none stalls another."""

import asyncio
import logging
from contextlib import suppress

import hikari

from aethertable.discord.render import components
from aethertable.discord.render.escapes import small
from aethertable.discord.render.messages import Message
from aethertable.discord.sync import posts
from aethertable.discord.sync.nudges import Nudges
from aethertable.host.chat.channels import account_of, watcher_session
from aethertable.host.jobs.scheduler import Scheduler
from aethertable.host.live.hub import ListenerHub
from aethertable.host.live.listeners import TableSnapshot
from aethertable.host.tables import Host
from aethertable.refusal import Refusal
from aethertable.store.chat import channels
from aethertable.store.chat.channels import Channel, Post

_FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 300.0
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _ARCHIVED = 10003, 10008, 50083
LULL_SECONDS = 5.0
"""This long after a move or a command, the bot checks that its standing posts still exist."""
SECONDS_TO_POST = 10.0
"""If a post takes longer than this, whoever acted is told that the channel is behind."""
_FORBIDDEN = (
    "The bot needs View Channel and Send Messages here. In a thread it needs Send Messages in"
    " Threads, and it joins a private one when you @mention it."
)
_HELD_UP = "Discord is holding up the bot's posts, and they will follow."
_LEFT = Message(
    [small("This channel no longer has a table. /table open or /table join gives one.")]
)
_REOPENING = Message([small("Play goes on.")])
_REJECTED = Message([small("Discord would not take this post; /story and /guide show it.")])

_log = logging.getLogger("aethertable")


class ChannelSync:
    def __init__(
        self, host: Host, threads: Scheduler, hub: ListenerHub, rest: hikari.api.RESTClient
    ) -> None:
        self.host, self.threads, self.hub, self.rest = host, threads, hub, rest
        self.nudges = Nudges(rest)
        self._channels: dict[str, tuple[_SyncedChannel, asyncio.Task[None]]] = {}
        self._polling: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        await self._follow_all()
        self._polling.append(asyncio.create_task(self._poll()))

    async def _follow_all(self) -> None:
        for id in await self.threads.run("", channels.all_ids, self.host.database):
            if id not in self._channels:
                self.poke(id)

    async def _poll(self) -> None:
        """Look for channels whose table has come back, from a backup or from the bin."""
        while True:
            await asyncio.sleep(LULL_SECONDS)
            with suppress(Refusal):
                await self._follow_all()

    def poke(self, id: str, table: str = "") -> asyncio.Future[str]:
        """Wake a channel's task. The future gives "" once it is up to date, or else the reason."""
        if id not in self._channels:
            synced = _SyncedChannel(self, id)
            self._channels[id] = synced, asyncio.create_task(self._run(synced))
        outcome = self._channels[id][0].poke()
        self.hub.notify(table)
        return outcome

    async def _run(self, synced: "_SyncedChannel") -> None:
        try:
            await synced.run()
        finally:
            del self._channels[synced.id]
            _resolve(synced.waiting, "")

    async def stop(self) -> None:
        running = (task for _, task in self._channels.values())
        tasks = [*self._polling, *self.nudges.tasks.values(), *running]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _resolve(outcomes: list[asyncio.Future[str]], trouble: str) -> None:
    for outcome in outcomes:
        if not outcome.done():
            outcome.set_result(trouble)


def _trouble_of(error: Exception) -> str:
    if isinstance(error, hikari.ForbiddenError):
        return _FORBIDDEN
    if isinstance(error, Refusal):
        return error.message
    return f"Posting failed ({type(error).__name__}), and will be tried again."


class _ChangeFeed:
    """A feed that only signals a change. The database records what a channel has been told."""

    def __init__(self) -> None:
        self.seq = self.pokes = 0
        self._signalled: object = None

    def next(self, moment: TableSnapshot) -> str | None:
        before, self.seq = self._signalled, moment.table.seq
        self._signalled = moment.edition, self.seq, self.pokes
        return None if self._signalled == before else ""


class _SyncedChannel:
    def __init__(self, sync: ChannelSync, id: str) -> None:
        self.id, self._host, self._database = id, sync.host, sync.host.database
        self._rest, self._hub, self._nudges = sync.rest, sync.hub, sync.nudges
        self._work = sync.threads.run
        self._poked, self._feed = asyncio.Event(), _ChangeFeed()
        self._trouble, self._pause = "", _FIRST_PAUSE
        self.waiting: list[asyncio.Future[str]] = []
        """The futures of the pokes that have no result yet."""
        self._standing: list[Post] = []
        """The posts to delete if the table goes, since the database will have forgotten them."""

    def poke(self) -> asyncio.Future[str]:
        self._poked.set()
        self._feed.pokes += 1
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[str] = loop.create_future()
        loop.call_later(SECONDS_TO_POST, _resolve, [outcome], _HELD_UP)
        self.waiting = [*(each for each in self.waiting if not each.done()), outcome]
        return outcome

    async def run(self) -> None:
        """Keep the channel up to date until it has no table."""
        while True:
            self._poked.clear()
            try:
                if channel := await self._work(self.id, channels.find, self._database, self.id):
                    await self._follow(channel)
                elif not self._poked.is_set():
                    return
            except Exception as error:
                self._report(error)
                await self._wait_to_try_again()

    async def _wait_to_try_again(self) -> None:
        self._poked.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._poked.wait(), self._pause)
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)

    def _report(self, error: Exception) -> None:
        """Tell whoever acted about an error, and log each kind of error once."""
        foreseen, trouble = isinstance(error, Refusal | hikari.HikariError), _trouble_of(error)
        _resolve(self.waiting, trouble)
        if trouble != self._trouble:
            self._trouble = trouble
            warning = "Channel %s is behind, and will catch up. %s"
            _log.warning(warning, self.id, trouble, exc_info=not foreseen)

    async def _follow(self, channel: Channel) -> None:
        """Post each change, until the channel leaves this table or either of them is deleted."""
        try:
            session = await self._work(channel.table, watcher_session, self._host, channel)
            self._feed = feed = _ChangeFeed()
            lull: float | None = None
            with self._hub.listening(session, account_of(self.id), lambda _: feed) as listener:
                while True:
                    try:
                        async with asyncio.timeout(lull):
                            await listener.news()
                        lull = LULL_SECONDS
                    except TimeoutError:
                        await self._forget_deleted_posts(channel)
                        lull = None
                    await self._catch_up(channel)
        except hikari.NotFoundError as error:
            if error.code != _UNKNOWN_CHANNEL:
                raise
            await self._work(channel.table, channels.unlink, self._database, channel)
        except Refusal as refusal:
            if refusal.code not in ("no-table", "unauthorised"):
                raise
            with suppress(hikari.HikariError):
                await self._send(channel, "", _LEFT)
            for post in self._standing:
                with suppress(hikari.HikariError):
                    await self._rest.delete_message(int(self.id), int(post.message))
        finally:
            self._standing = []

    def _pending(self, channel: Channel) -> list[posts.PostUpdate]:
        now = channels.find(self._database, self.id)
        if now is None or now.holder != channel.holder:
            raise Refusal("no-table", "The channel has left that table.")
        self._standing = channels.posts_covering(self._database, now, 0, 0)
        return posts.pending_updates(self._host, now)

    async def _catch_up(self, channel: Channel) -> None:
        # A later poke may be about a move that this round does not see.
        waiting = [*self.waiting]
        while updates := await self._work(channel.table, self._pending, channel):
            for update in updates:
                message = await self._apply(channel, update)
                await self._save(channel, update.post._replace(message=message))
                for account in update.nudged:
                    self._nudges.add(account, self.id)
        self._trouble, self._pause = "", _FIRST_PAUSE
        _resolve(waiting, "")

    async def _forget_deleted_posts(self, channel: Channel) -> None:
        """Forget the standing posts that someone has deleted, so that they are posted again.

        The bot has to ask: to be told of deletions, it would have to receive every message.
        """
        for post in self._standing:
            try:
                # Fetching it would need one more permission, and this edit changes nothing.
                unchanged = hikari.MessageFlag.NONE
                await self._rest.edit_message(int(self.id), int(post.message), flags=unchanged)
            except hikari.ClientHTTPResponseError as error:
                if error.code == _UNKNOWN_MESSAGE:
                    await self._save(channel, Post(post.key))

    async def _save(self, channel: Channel, post: Post) -> None:
        await self._work(channel.table, channels.save_post, self._database, channel, post)

    async def _apply(self, channel: Channel, update: posts.PostUpdate) -> str:
        """Make, edit or delete a post. Returns the id of its message, or "" if it has none."""
        try:
            return await self._attempt(channel, update)
        except hikari.BadRequestError as error:
            if error.code == _ARCHIVED:
                # A thread that has gone quiet takes no edit until a new post reopens it.
                await self._send(channel, "", _REOPENING)
                return await self._attempt(channel, update)
            # A server's own filters may block a post, which must not hold up the later ones.
            stand_in = update.message and _REJECTED
            return await self._attempt(channel, update._replace(message=stand_in))

    async def _attempt(self, channel: Channel, update: posts.PostUpdate) -> str:
        id = update.post.message
        try:
            if update.message:
                return await self._send(channel, id, update.message, update.nonce)
            if id:
                await self._rest.delete_message(int(self.id), int(id))
        except hikari.NotFoundError as error:
            # Any other "not found" means that someone has deleted the message.
            if error.code == _UNKNOWN_CHANNEL or not id:
                raise
        return ""

    async def _send(self, channel: Channel, id: str, message: Message, nonce: str = "") -> str:
        table = channel.table
        given = await self._work(
            table, components.message_arguments, self._database, table, message, True
        )
        if id:
            await self._rest.edit_message(int(self.id), int(id), **given)
            return id
        made = await self._rest.create_message(
            int(self.id), **given, nonce=nonce or hikari.UNDEFINED
        )
        if (made.content or "").strip() != message.content.strip():
            # The nonce matched a post made just before a crash, which has less in it than this one.
            await self._rest.edit_message(int(self.id), made.id, **given)
        return str(made.id)
