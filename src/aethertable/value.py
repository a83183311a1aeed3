"""The base of every piece of plain data."""

from typing import Any, dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True)
class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True, gc=False):
    """Frozen, comparable, and convertible to and from JSON.

    Frozen data forms no cycles, so the garbage collector is spared walking every log in memory.
    """


def tag_of(kind: type[Value]) -> str:
    """The stable name under which a move or a record is typed and stored."""
    return str(kind.__struct_config__.tag)


def as_json_data(value: object) -> Any:
    """A value as it will be after a trip through storage, so that the two compare equal."""
    return msgspec.json.decode(msgspec.json.encode(value))


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Reply(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """What a program is sent. Its schema is made from it, and later versions may add keys."""
