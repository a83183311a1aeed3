"""The log: what happened, in a form that loads without running any rule."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from aethertable.dice.sources import Roll
from aethertable.value import Value

FORMAT = 5
"""The version of everything that is stored. A change of shape needs a new one, and an upgrade."""

Audience = tuple[str, ...] | None
"""Who may see something: everyone if None, and otherwise these seats and whoever is the GM."""

Tone = Literal["great", "good", "mixed", "poor", "bad", "plain"]
Style = Literal["plain", "hint", "warning", "prose", "chapter", "scene", "bookkeeping"]


class Line(Value, tag="line", omit_defaults=True):
    """A sentence of the story. `prose` is someone's own, and no journal has `bookkeeping`."""

    text: str
    style: Style = "plain"


class Outcome(Value, tag="outcome", omit_defaults=True):
    """What a roll came to, the arithmetic behind it, and the rule that explains it."""

    key: str
    text: str
    tone: Tone = "plain"
    working: str = ""
    rule: str = ""
    total: int | None = None


StoryItem = Line | Roll | Outcome


class Change(Value, omit_defaults=True):
    """The only kind of event: a record was added (no `was`), removed (no `now`) or changed.

    Swapping `was` and `now` gives its exact inverse.
    """

    id: str
    kind: str
    name: str = ""
    was: dict[str, Any] | None = None
    now: dict[str, Any] | None = None
    audience: Audience = None

    def inverse(self) -> "Change":
        return Change(self.id, self.kind, self.name, self.now, self.was, self.audience)


class Amendment(Value, omit_defaults=True):
    """What an earlier entry comes to, now that another has been undone or redone around it."""

    seq: int
    changes: tuple[Change, ...]
    story: tuple[StoryItem, ...] | None = None
    """None if it is told as it first was."""
    speaker: str = ""


class Entry(Value, tag_field="format", tag=FORMAT, omit_defaults=True):
    """One move and all that came of it."""

    seq: int
    at: str
    move: dict[str, Any]
    seat: str | None = None
    """None for a move whose maker is deliberately not recorded."""
    by: str = ""
    acting_for: str = ""
    as_gm: bool = False
    """Whether only the GM could have made it, so that only the GM may undo it."""
    story: tuple[StoryItem, ...] = ()
    changes: tuple[Change, ...] = ()
    answers: str | None = None
    belongs_to: int | None = None
    undoes: tuple[int, ...] = ()
    redoes: tuple[int, ...] = ()
    amends: tuple[Amendment, ...] = ()
    reveals: int | None = None
    audience: Audience = None
    options_audience: Audience = None
    """Others get only the name of its move."""
    speaker: str = ""
    """The character or card in whose voice it is said."""
    shows: str = ""
    """The id of a card that it puts on its readers' screens."""
    pictures: dict[str, bytes] = {}
    """Those that it brings to the table, by digest. They go to the album, and not to the log."""
    lets_go: tuple[str, ...] = ()
    """The digests of pictures on no sheet that make room for it. The log does not hold these."""

    def without_pictures(self) -> "Entry":
        """As the log holds it."""
        return replace(self, pictures={}, lets_go=()) if self.pictures or self.lets_go else self

    @property
    def name(self) -> str:
        return str(self.move.get("move"))

    @property
    def rolls(self) -> list[Roll]:
        return [beat for beat in self.story if isinstance(beat, Roll)]

    @property
    def asks_for_dice(self) -> bool:
        """Whether it only asks for real dice. The answer tells the whole move."""
        return not self.undoes and any(
            change.kind == "dice" and change.was is None for change in self.changes
        )

    @property
    def character(self) -> str:
        """The id of whoever it is about, by its move or by the question that it answers."""
        asked = next((each.was for each in self.changes if each.id == self.answers), None)
        return str((asked or self.move).get("character") or "").removeprefix("#")

    @property
    def parent(self) -> int | None:
        """The entry that it follows from, and that it goes with if that is undone."""
        return maker_of(self.answers) if self.answers else self.belongs_to

    @property
    def headline(self) -> str:
        return headline_of(self.story)


def is_narrative(beat: StoryItem) -> bool:
    """Whether it is a heading, or someone's own words."""
    return isinstance(beat, Line) and beat.style in ("prose", "chapter", "scene")


def pictures_in(entry: Entry) -> set[str]:
    """The digests that its changes name."""
    changes = (*entry.changes, *(change for each in entry.amends for change in each.changes))
    values = (each for change in changes for each in (change.was, change.now) if each)
    return {each["picture"] for each in values if each.get("picture")}


def headline_of(story: Iterable[StoryItem]) -> str:
    return next((beat.text for beat in story if not isinstance(beat, Roll)), "")


def record_id(seq: int, count: int) -> str:
    """Ids come from the entry that made them, so undoing another entry never shifts them."""
    return f"{seq}.{count + 1}" if count else str(seq)


def made_by(record: str, seq: int) -> bool:
    return record.partition(".")[0] == str(seq)


def maker_of(record: str) -> int:
    """The number of the entry that made a record."""
    return int(record.partition(".")[0])


def creation_order(record: str) -> tuple[int, int]:
    """The records that a table starts with have words for ids, and come first."""
    seq, _, count = record.partition(".")
    return (int(seq), int(count or 0)) if seq.isdecimal() else (0, 0)


def size_of(entry: Entry) -> int:
    return len(msgspec.json.encode(entry)) + 1
