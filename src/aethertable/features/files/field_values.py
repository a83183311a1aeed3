"""Packing a sheet's fields as plain values for a file, and unpacking them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from aethertable.dice.bands import read_bands
from aethertable.engine.model.entries import Audience
from aethertable.engine.model.options import options_of
from aethertable.engine.model.records import Kinds, R, Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields import numbers
from aethertable.features.fields.records import Clock, Field, add_fields, fields_on
from aethertable.features.fields.saved_rolls import SavedRoll
from aethertable.refusal import Refusal
from aethertable.text.names import same_name, unused_name
from aethertable.text.phrases import quoted
from aethertable.value import tag_of

Packed = dict[str, Any]
_LOCAL_KEYS = ("id", "audience", "sheet", "place", "own_secret", "picture")


def pack_fields(state: State, sheet: Sheet) -> list[Packed]:
    return pack(state, fields_on(state, sheet))


def pack(state: State, fields: Iterable[Field]) -> list[Packed]:
    return [_pack_field(state, field) for field in fields]


def _pack_field(state: State, field: Field) -> Packed:
    values = {name: value for name, value in asdict(field).items() if name not in _LOCAL_KEYS}
    if not field.key:
        values = {
            name: value for name, value in values.items() if name not in field.without_rules()
        }
    secret = field.own_secret and field.secret
    return {"kind": tag_of(type(field)), **values, **field.typed_values(state), "secret": secret}


def unpack_record(kind: type[R], values: Packed, **own: object) -> R:
    """Build a record from a file's values. The keywords are values that a file may not set."""
    if strays := values.keys() & {*_LOCAL_KEYS, *own}:
        raise msgspec.ValidationError(f"Object contains unknown field `{min(strays)}`")
    if isinstance(values.get("name"), str):
        values = values | {"name": options_of(kind)["name"].check(values["name"])}
    return msgspec.convert(values | own, kind)


def add_packed_fields(
    turn: Turn,
    kinds: Kinds,
    sheet: Sheet,
    packed: Sequence[Packed],
    audiences: Mapping[int, Audience] = {},
    plain: Iterable[Field] = (),
) -> None:
    """Add a file's fields to a sheet. Raises msgspec.ValidationError if one is malformed.

    A secret field belongs to the mover, unless `audiences` has an entry for its position. The
    fields for the file's `plain` values go first.
    """
    fields: list[Field] = []
    for place, field in enumerate(_unpack_field(kinds, each) for each in packed):
        if field.own_secret and place in audiences:
            field = replace(field, audience=audiences[place])
        # Two seats may each have kept a secret of one name.
        taken = [each.name for each in fields if each.own_secret and field.own_secret]
        fields.append(replace(field, name=unused_name(field.name, taken)))
    for field in add_fields(turn, sheet, _after(plain, fields)):
        if isinstance(field, SavedRoll):
            _resolve_numbers(turn, sheet, field)
        elif isinstance(field, Clock):
            # This refuses a value that play would refuse.
            field.to_stored(turn.state, {"value": field.value})


def _after(plain: Iterable[Field], packed: list[Field]) -> list[Field]:
    """If a file gives a role both ways, its plain value goes into its packed field."""
    first, rest = [], list(packed)
    for field in plain:
        kind, name = type(field), field.value_option
        twins = (at for at, e in enumerate(rest) if e.role == field.role and type(e) is kind)
        if (at := next(twins, None)) is None:
            # The rules give the field its name back, once its namesake is out of the way.
            is_taken = any(same_name(each.name, field.name) for each in packed)
            first.append(replace(field, name=f"{field.name} ({field.role})") if is_taken else field)
        elif name not in field.set_by_rules:
            rest[at] = replace(rest[at], **{name: getattr(field, name)})
    return first + rest


def _unpack_field(kinds: Kinds, packed: Packed) -> Field:
    values = dict(packed)
    tag, secret = values.pop("kind", None), values.pop("secret", False)
    kind = kinds.get(str(tag))
    if kind is None or not issubclass(kind, Field):
        raise Refusal("invalid", f"there is no kind of field called {quoted(tag)}")
    field = unpack_record(kind, values, own_secret=secret)
    return field if field.key else replace(field, **field.without_rules())


def _resolve_numbers(turn: Turn, sheet: Sheet, roll: SavedRoll) -> None:
    """A roll that names a missing number is kept as typed, for its player to mend."""
    read_bands(roll.bands)
    with numbers.ignore_missing_numbers():
        turn.change(roll, expression=numbers.with_refs(turn.state, sheet, roll.expression))
