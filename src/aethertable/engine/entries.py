"""The log: what happened, in a form that loads without running any rule."""

from typing import Any, Literal

from aethertable.dice import Roll
from aethertable.value import Value

Tone = Literal["great", "good", "mixed", "poor", "bad", "plain"]
Style = Literal["plain", "hint", "warning", "prose", "chapter", "scene"]


class Line(Value, tag="line", omit_defaults=True):
    """A sentence of the story. `prose` is someone's own writing."""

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


Beat = Line | Roll | Outcome


class Change(Value, omit_defaults=True):
    """The only kind of event: a record was added (no `was`), removed (no `now`) or changed.

    Swapping `was` and `now` gives its exact inverse, which is all that undo needs.
    """

    id: str
    kind: str
    name: str = ""
    was: dict[str, Any] | None = None
    now: dict[str, Any] | None = None
    keeper: str | None = None

    def inverse(self) -> "Change":
        return Change(self.id, self.kind, self.name, self.now, self.was, self.keeper)


class Entry(Value, omit_defaults=True):
    """One move and all that came of it."""

    seq: int
    at: str
    move: dict[str, Any]
    seat: str | None = None
    """None for a move whose maker is deliberately not recorded."""
    by: str = ""
    acting_for: str = ""
    story: tuple[Beat, ...] = ()
    changes: tuple[Change, ...] = ()
    answers: str | None = None
    undoes: tuple[int, ...] = ()
    reveals: int | None = None
    keeper: str | None = None
    """The seat whose secret this is."""

    @property
    def name(self) -> str:
        return str(self.move.get("move"))

    @property
    def rolls(self) -> list[Roll]:
        return [beat for beat in self.story if isinstance(beat, Roll)]

    @property
    def asks_for_dice(self) -> bool:
        """Whether it only asks for real dice. The answer tells the whole move."""
        return any(change.kind == "dice" and change.was is None for change in self.changes)

    @property
    def headline(self) -> str:
        lines = (beat.text for beat in self.story if not isinstance(beat, Roll))
        return next(lines, "")


def record_id(seq: int, count: int) -> str:
    """Ids come from the entry that made them, so undoing another entry never shifts them."""
    return f"{seq}.{count + 1}" if count else str(seq)


def made_by(record: str, seq: int) -> bool:
    return record.partition(".")[0] == str(seq)


def maker_of(record: str) -> int:
    """The number of the entry that made a record."""
    return int(record.partition(".")[0])


def creation_order(record: str) -> list[str]:
    return [part.zfill(12) for part in record.split(".")]
