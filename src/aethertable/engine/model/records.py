"""`Record`, the base of all that a table keeps, and the records that every game has."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeVar, get_type_hints

from msgspec.structs import replace

from aethertable.engine.model.entries import Audience
from aethertable.engine.model.options import (
    Name,
    OptionSpec,
    StoredCount,
    StoredId,
    StoredName,
    options_of,
)
from aethertable.refusal import Refusal
from aethertable.text.names import find, unused_name
from aethertable.text.phrases import listed, titled
from aethertable.value import Value, as_json_data, tag_of

if TYPE_CHECKING:
    from aethertable.engine.model.state import State


class Record(Value, kw_only=True, tag_field="record", omit_defaults=True):
    """Anything that a table keeps. Its tag, fields and defaults are part of the stored format."""

    id: str = ""
    audience: Audience = None

    limit: ClassVar[int] = 500
    affects_rules: ClassVar[bool] = True
    """Whether a change to it can alter a move that waits."""
    extra_written_fields: ClassVar[tuple[str, ...]] = ()
    """Fields that hold people's words or pictures, though no form asks for them."""
    hideable: ClassVar[bool] = False
    """Whether it can be secret. A record that needs a secret one must be as secret."""

    @classmethod
    def noun(cls) -> str:
        return tag_of(cls).replace("-", " ")

    @property
    def title(self) -> str:
        return titled(self.noun())

    @property
    def ref(self) -> str:
        """How a move names it, whatever it comes to be called."""
        return f"#{self.id}"

    @property
    def secret(self) -> bool:
        return self.audience is not None

    @property
    def has_secret_numbers(self) -> bool:
        """Whether a roll against it may be judged by numbers that its roller cannot see."""
        return False

    @property
    def sheet_id(self) -> str:
        """That of the sheet that it is on, if any."""
        return getattr(self, "character", None) or ""

    def with_audience(self, audience: Audience) -> Self:
        return replace(self, audience=audience)

    def shown_with(self, state: "State") -> "Sequence[Record]":
        """The records that are shown to whoever it is shown to."""
        return ()

    def reveal_text(self) -> str:
        """What the table is told when it is revealed."""
        return self.title

    def extra_references(self) -> "list[tuple[str, type[Record]]]":
        """The records that it needs and that `Refers` cannot point to, as ids and kinds."""
        return []

    def require_room(self, state: "State", count: int) -> None:
        """Refuse so many more like this one, if the table has no room for them."""
        if len(state.all(type(self))) + count > self.limit:
            raise Refusal("limit", f"A table holds at most {self.limit:,} {self.noun()}s.")

    def check(self, state: "State") -> None:
        """Refuse values that were typed by hand and cannot stand together."""


@dataclass(frozen=True)
class Refers:
    """Annotates a field that, unless it is empty, holds the id of a record that is there."""

    kind: type[Record]


class Named(Record, kw_only=True):
    """A record that people pick by name, so no two in one `scope` may share it."""

    name: Name

    @property
    def title(self) -> str:
        return self.name

    @property
    def scope(self) -> object:
        return self.audience

    def others_in_scope(self, state: "State") -> "list[Named]":
        """The others whose names it may not share."""
        others = state.all(type(self))
        return [each for each in others if each.id != self.id and each.scope == self.scope]

    def free_name(self, state: "State") -> str:
        """Its name, with a number if a rival has taken it."""
        return unused_name(self.name, [each.name for each in self.others_in_scope(state)])


class Seat(Named, tag="seat"):
    gm: bool = False
    real_dice: Annotated[bool, OptionSpec("Type in the faces of your own dice")] = False
    away: Annotated[bool, OptionSpec("Nobody waits for a player who is away")] = False
    removed: bool = False

    limit = 200

    @property
    def scope(self) -> object:
        return self.id if self.removed else None


SeatId = Annotated[str, Refers(Seat)]


class Sheet(Named, kw_only=True):
    """A character or a card: anything that can hold fields."""

    picture: StoredId = ""
    """Its digest."""

    extra_written_fields = ("picture",)

    @property
    def belongs_to_gm(self) -> bool:
        """Whether only the GM, if there is one, may change it."""
        return False

    def require_editable_by(self, seat: Seat, gm_title: str | None) -> None:
        if self.belongs_to_gm and gm_title and not seat.gm:
            raise Refusal("forbidden", f"Only the {gm_title} can do that with {self.name}.")

    def numbers(self, state: "State") -> dict[str, int]:
        """Its built-in numbers, which `@Name` can stand for in a roll."""
        values = {each.label: getattr(self, name) for name, each in options_of(type(self)).items()}
        return {label: value for label, value in values.items() if type(value) is int}

    def sources_of(self, state: "State", number: str) -> Sequence[Record]:
        """The other records that one of those numbers is worked out from."""
        return ()

    def others_in_scope(self, state: "State") -> list[Named]:
        return [
            each for each in state.all(Sheet) if each.id != self.id and each.scope == self.scope
        ]


class Character(Sheet, kw_only=True, tag="character"):
    owner: SeatId

    limit = 60

    @property
    def in_play(self) -> bool:
        """False once their story is over. The sheet is kept."""
        return True


CharacterId = Annotated[str, Refers(Character)]


class Settings(Record, tag="settings"):
    """A game subclasses this with its own settings."""


class TableInfo(Record, tag="table"):
    """What the table is called, and where its story has got to."""

    name: Name = ""
    scene: StoredName = ""
    held: Literal["pause", "x-card"] | None = None
    held_at: StoredCount = 0
    """The entry that last asked for a halt."""

    affects_rules = False


R = TypeVar("R", bound=Record)
N = TypeVar("N", bound=Named)


@cache
def _referring_fields(kind: type[Record]) -> dict[str, type[Record]]:
    hints = get_type_hints(kind, include_extras=True)
    notes = ((name, note) for name in hints for note in getattr(hints[name], "__metadata__", ()))
    return {name: note.kind for name, note in notes if isinstance(note, Refers)}


def references(record: Record) -> list[tuple[str, type[Record]]]:
    """The id and the kind of each record that this one needs."""
    held = ((getattr(record, name), kind) for name, kind in _referring_fields(type(record)).items())
    return [(id, kind) for id, kind in held if id] + record.extra_references()


def match_record(typed: str, among: Sequence[N], noun: str) -> N:
    """The record that a ref or a name means. Of several with one name, it is the first.

    Sheets and seats are not guessed at, since a wrong guess could give a secret away.
    """
    for record in among:
        if typed == record.ref:
            return record
    first = {record.name: record for record in reversed(among)}
    if is_ref(typed) and typed not in first:
        raise Refusal("not-found", f"That {noun} is no longer here.")
    name = find(typed, reversed(first), str, noun)
    namesakes = [each for each in among if each.name == name and isinstance(each, Sheet | Seat)]
    if namesakes[1:] and any(each.secret or isinstance(each, Seat) for each in namesakes):
        refs = [f"{each.ref}{_told_apart(each)}" for each in namesakes[:6]]
        raise Refusal("ambiguous", f"More than one is called {name}; give {listed(refs, 'or')}.")
    return first[name]


def _told_apart(record: Record) -> str:
    return "" if isinstance(record, Seat) else " (secret)" if record.secret else " (open)"


def is_ref(text: str) -> bool:
    return re.fullmatch(r"#[0-9]+(\.[0-9]+)?", text) is not None


Kinds = Mapping[str, type[Record]]
"""Each kind of record, by its stored name."""


STRANGER = Seat(name="")
"""Someone with no secrets of their own: the reader of a journal, say."""


def option_values(record: Record) -> dict[str, Any]:
    """A record's typed fields, as JSON holds them."""
    return {name: as_json_data(getattr(record, name)) for name in options_of(type(record))}
