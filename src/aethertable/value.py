"""The base classes for plain data, and helpers for storing it."""

from typing import Any, dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True)
class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True, gc=False):
    """A frozen, comparable struct that converts to and from JSON.

    `gc=False` is safe because frozen data forms no cycles. It saves the garbage collector from
    walking every log in memory.
    """


def tag_of(kind: type[Value]) -> str:
    """Return the stable name under which a kind of move or record is typed and stored."""
    return str(kind.__struct_config__.tag)


def as_json_data(value: object) -> Any:
    """Convert a value to dicts, lists and scalars, exactly as storage would give it back."""
    return msgspec.json.decode(msgspec.json.encode(value))


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Reply(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """The base of the API's replies. Each gives its own schema, and may gain keys later."""
