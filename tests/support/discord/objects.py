"""The stand-in's channels, messages and interactions."""

import re
import secrets
import time
from dataclasses import dataclass, field
from itertools import count

from tests.support.discord.limits import BUTTON, parts_of

APPLICATION, GUILD = "700000000000000001", "700000000000000002"
PRIVATE = 1 << 6
MANAGE_CHANNELS, VIEW, SEND, ATTACH = 1 << 4, 1 << 10, 1 << 11, 1 << 15
SEND_IN_THREADS = 1 << 38
TEXT_CHANNEL, PUBLIC_THREAD, PRIVATE_THREAD = 0, 11, 12
COMMAND, PRESS, SUGGEST, SUBMIT = 2, 3, 4, 5
LONG_AGO = "2024-01-01T00:00:00+00:00"

_ids = count(800_000_000_000_000_001)


def new_id():
    """Return a new id. Ids grow, so they also show which of two things happened first."""
    return str(next(_ids))


def user(id, name):
    return {"id": id, "username": name, "discriminator": "0", "avatar": None}


@dataclass(eq=False)
class Channel:
    id: str = field(default_factory=new_id)
    messages: list = field(default_factory=list)
    kind: int = TEXT_CHANNEL
    permissions: int = VIEW | SEND | SEND_IN_THREADS
    has_bot: bool = False
    """Whether the bot was added, which a private thread needs whatever the permissions say."""
    deleted: bool = False
    archived: bool = False
    """Whether the channel is a thread that has gone quiet."""
    limited_until: float = 0
    blocked_word: str = ""
    """A word that the Discord server's own filter refuses."""

    @property
    def public(self):
        return [each for each in self.messages if each.reader is None]


@dataclass(eq=False)
class Message:
    channel: Channel
    reader: str | None = None
    """The id of the only person who sees the message, if the message is private."""
    id: str = field(default_factory=new_id)
    content: str = ""
    rows: list = field(default_factory=list)
    files: list = field(default_factory=list)
    pinged: set = field(default_factory=set)
    nonce: str | None = None
    changed: str = ""

    def write(self, body, files):
        self.content, self.files = body["content"], files
        self.rows, self.changed = body.get("components", self.rows) or [], new_id()
        allowed = body["allowed_mentions"]
        kinds, users = allowed.get("parse", []), allowed.get("users", [])
        named = re.findall(r"<@!?(\d+)>", self.content)
        self.pinged = {each for each in named if "users" in kinds or each in users}
        if "everyone" in kinds and re.search("@(everyone|here)", self.content):
            self.pinged.add("everyone")

    @property
    def text(self):
        """The message as a person reads it, without emphasis or escapes."""
        return re.sub(r"\\(\W|_)|[*`\u200b]", r"\1", self.content)

    @property
    def controls(self):
        """The label of each button and menu line, with the data that pressing it sends."""
        found = []
        for part in parts_of(self.rows):
            sent = {"custom_id": part["custom_id"], "component_type": part["type"]}
            if part["type"] == BUTTON:
                found.append((part["label"], sent))
            else:
                found += [(o["label"], sent | {"values": [o["value"]]}) for o in part["options"]]
        return found

    @property
    def labels(self):
        return [label for label, _ in self.controls]

    def as_json(self):
        return {
            "id": self.id,
            "channel_id": self.channel.id,
            "author": user(APPLICATION, "bot"),
            "content": self.content,
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "tts": False,
            "attachments": [],
            "embeds": [],
            "pinned": False,
            "type": 0,
            "flags": PRIVATE if self.reader else 0,
        }

    def __repr__(self):
        drawn = [
            f"[{part['label']}]"
            if part["type"] == BUTTON
            else f"\n<{part['placeholder']}> {' | '.join(o['label'] for o in part['options'])}\n"
            for part in parts_of(self.rows)
        ]
        return f"\n--- {'private' if self.reader else 'public'}\n{self.content}\n{' '.join(drawn)}"


@dataclass(eq=False)
class Interaction:
    kind: int
    person: object
    data: dict
    message: Message | None = None
    """The message that was pressed or, for a command, the reply."""
    id: str = field(default_factory=new_id)
    token: str = field(default_factory=secrets.token_urlsafe)
    sent: float = field(default_factory=time.monotonic)
    is_late: bool = False
    """Whether the time to respond has run out. A test sets this, and no clock does."""
    response: dict | None = None
    replies: int = 0
    """How many requests have used the interaction's token since the response."""
    refusals: list = field(default_factory=list)

    def as_json(self):
        person = self.person
        member = {
            "user": user(person.id, person.name),
            "roles": [],
            "joined_at": LONG_AGO,
            "permissions": str(person.permissions),
        }
        pressed = {"message": self.message.as_json()} if self.kind in (PRESS, SUBMIT) else {}
        return pressed | {
            "id": self.id,
            "application_id": APPLICATION,
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "guild_id": GUILD,
            "locale": "en-GB",
            "channel": {"id": person.channel.id, "type": person.channel.kind, "permissions": "0"},
            "member": member,
            "app_permissions": str(person.channel.permissions),
            "authorizing_integration_owners": {"0": GUILD},
            "context": 0,
            "attachment_size_limit": 10 << 20,
            "data": self.data,
        }
