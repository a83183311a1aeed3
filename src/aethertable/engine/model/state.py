"""A table at one moment: a frozen set of records."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, cast, get_type_hints

import msgspec
from msgspec.structs import replace

from aethertable.engine.model.entries import Audience, Change, creation_order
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
T = TypeVar("T")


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


_Hidden = frozenset[Audience]
_FEW = 300
"""Past this many records, bringing something up to date is no quicker than making it afresh."""


class State:
    __slots__ = ("_audiences", "_behind", "_cache", "_kinds", "_owned", "_seen", "records", "seq")

    def __init__(self, records: Mapping[str, Record], seq: int = 0) -> None:
        self.records = records
        self.seq = seq
        self._kinds: dict[type, tuple[Any, ...]] = {}
        self._owned: dict[type, dict[str, tuple[Any, ...]]] = {}
        self._cache: dict[Hashable, Any] = {}
        self._audiences: Counter[Audience] | None = None
        self._seen: dict[_Hidden, State] = {}
        self._behind: dict[_Hidden, tuple[State, tuple[str, ...]]] = {}
        """What was last seen of an earlier state, and the ids that have changed since."""

    def all(self, kind: type[R]) -> tuple[R, ...]:
        """Every record of a kind, oldest first."""
        if kind not in self._kinds:
            self._kinds[kind] = tuple([r for r in self.records.values() if isinstance(r, kind)])
        return self._kinds[kind]

    def cached(self, find: Callable[..., T], *values: Hashable) -> T:
        """`find(self, *values)`, worked out once.

        A sheet that asks this way depends on the answer alone, and not on the records behind it.
        """
        key = find, values
        if key not in self._cache:
            self._cache[key] = find(self, *values)
        return cast(T, self._cache[key])

    def the(self, kind: type[R]) -> R:
        """The record of which every table has exactly one."""
        return cast(R, self.records[tag_of(kind)])

    def get(self, kind: type[R], record: str) -> R:
        found = self.records[record]
        if not isinstance(found, kind):
            raise KeyError(record)
        return found

    def find(self, record: str) -> Record | None:
        return self.records.get(record)

    def has(self, kind: type[Record], record: str) -> bool:
        """A sheet that asks this way is not drawn again when that record changes."""
        return isinstance(self.records.get(record), kind)

    def of(self, sheet: Sheet | None, kind: type[R]) -> list[R]:
        """The records of a kind that are on a sheet, or else on none."""
        return list(self.on_sheet(sheet.id if sheet else "", kind))

    def on_sheet(self, sheet: str, kind: type[R]) -> tuple[R, ...]:
        if kind not in self._owned:
            owned: dict[str, list[R]] = {}
            for record in self.all(kind):
                owned.setdefault(record.sheet_id, []).append(record)
            self._owned[kind] = {id: tuple(records) for id, records in owned.items()}
        return self._owned[kind].get(sheet, ())

    def by_ref(self, kind: type[R], ref: str) -> R:
        """The record that an option of a pinned move names."""
        return self.get(kind, ref.removeprefix("#"))

    def referring_to(self, target: Record) -> list[Record]:
        """The records that cannot do without this one."""
        return [each for each in self.records.values() if target.id in dict(references(each))]

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.all(Seat) if not seat.removed]

    @property
    def gm(self) -> Seat | None:
        return next((seat for seat in self.all(Seat) if seat.gm), None)

    def seat(self, player: str) -> Seat:
        return find(player, self.seats, lambda seat: seat.name, "player")

    def owner(self, character: Character) -> Seat | None:
        """None once the owner's seat is removed: then anyone may play the sheet."""
        seat = self.get(Seat, character.owner)
        return None if seat.removed else seat

    def player_of(self, character: Character) -> str:
        """A name, or nothing once the owner's seat is removed."""
        owner = self.owner(character)
        return owner.name if owner else ""

    @property
    def audiences(self) -> Counter[Audience]:
        """How many secret records there are for each."""
        if self._audiences is None:
            self._audiences = Counter(
                each.audience for each in self.records.values() if each.secret
            )
        return self._audiences

    def seen_by(self, seat: Seat | None) -> "State":
        """Seats that see the same records get the same object, so that they can share work."""
        hidden = frozenset([each for each in self.audiences if not sees(seat, each)])
        if not hidden:
            return self
        if hidden not in self._seen:
            self._seen[hidden] = self._without(hidden)
        return self._seen[hidden]

    def _without(self, hidden: _Hidden) -> "State":
        """Made from an earlier one if it can be, since a GM may have thousands of secret cards."""
        if (behind := self._behind.pop(hidden, None)) is None:
            shown = {id: each for id, each in self.records.items() if each.audience not in hidden}
            return State(shown, self.seq)
        earlier, changed = behind
        now = ((id, self.records.get(id)) for id in changed)
        news = {id: each if each and each.audience not in hidden else None for id, each in now}
        return earlier.with_records(news, self.seq)

    def after(self, changes: Iterable[Change], kinds: Kinds, seq: int | None = None) -> "State":
        """The state that these changes lead to."""
        changes = list(changes)
        ids = dict.fromkeys([change.id for change in changes])
        touched = {id: self.records[id] for id in ids if id in self.records}
        for change in changes:
            apply_change(touched, change, kinds)
        return self.with_records(
            {id: touched.get(id) for id in ids}, self.seq if seq is None else seq
        )

    def with_records(self, news: Mapping[str, Record | None], seq: int) -> "State":
        """With these records in place of its own. None removes one."""
        records, in_order = dict(self.records), True
        for id, record in news.items():
            if record is None:
                records.pop(id, None)
                continue
            if id not in records:
                newest = next(reversed(records))
                in_order = in_order and creation_order(newest) <= creation_order(id)
            records[id] = record
        if not in_order:
            # A record that comes back takes its old place.
            records = {id: records[id] for id in sorted(records, key=creation_order)}
        state = State(records, seq)
        state._inherit_kinds(self, news, in_order)
        state._inherit_secrets(self, news)
        return state

    def _inherit_kinds(self, before: "State", changed: Iterable[str], in_order: bool) -> None:
        touched: dict[type, list[str]] = {}
        for id in changed:
            for kind in type(self.records.get(id) or before.records.get(id)).__mro__:
                touched.setdefault(kind, []).append(id)
        # What is known of the other kinds still holds. Other threads may be adding to it.
        self._kinds, self._owned = before._kinds.copy(), before._owned.copy()
        for kind, own_ids in touched.items():
            self._owned.pop(kind, None)
            known = self._kinds.pop(kind, None)
            if known is not None and in_order and len(known) <= _FEW:
                ids = dict.fromkeys([each.id for each in known] + own_ids)
                self._kinds[kind] = tuple([self.records[id] for id in ids if id in self.records])

    def _inherit_secrets(self, before: "State", changed: Collection[str]) -> None:
        was = [each.audience for id in changed if (each := before.records.get(id)) and each.secret]
        now = [each.audience for id in changed if (each := self.records.get(id)) and each.secret]
        self._audiences = before.audiences
        if was != now:
            self._audiences = self._audiences + Counter(now) - Counter(was)
        if self._audiences:
            fresh = {hidden: (seen, ()) for hidden, seen in before._seen.copy().items()}
            for hidden, (seen, ids) in (before._behind | fresh).items():
                if len(ids) + len(changed) <= _FEW:
                    self._behind[hidden] = seen, (*ids, *changed)


STRANGER = Seat(name="")
"""Someone with no secrets of their own: the reader of a journal, say."""


def sees(seat: Seat | None, audience: Audience) -> bool:
    """The one filter, for records, changes and entries. No seat means the host, who sees all."""
    return audience is None or seat is None or seat.gm or seat.id in audience


def private_audience(seat: Seat) -> tuple[str, ...]:
    """For a seat's secret record. What a GM keeps belongs to the role, and passes with it."""
    return () if seat.gm else (seat.id,)


def narrowest(*audiences: Audience) -> Audience:
    """Those who are in all of them."""
    limited = [each for each in audiences if each is not None]
    if not limited:
        return None
    return tuple(seat for seat in limited[0] if all(seat in each for each in limited))


def is_within(audience: Audience, wider: Audience) -> bool:
    return narrowest(audience, wider) == audience


def option_values(record: Record) -> dict[str, Any]:
    """A record's typed fields, as JSON holds them."""
    return {name: as_json_data(getattr(record, name)) for name in options_of(type(record))}


def apply_change(records: dict[str, Record], change: Change, kinds: Kinds) -> None:
    """Fold one change into `records`. It holds no rules, so old logs load under new ones."""
    if change.now is None:
        del records[change.id]
        return
    before = {} if change.was is None else msgspec.structs.asdict(records[change.id])
    values = before | change.now | {"id": change.id, "audience": change.audience}
    records[change.id] = msgspec.convert(values, kinds[change.kind])
