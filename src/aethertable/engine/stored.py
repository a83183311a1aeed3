"""What an upgrade works on: an older format's plain JSON, and never today's classes."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from aethertable.refusal import Refusal
from aethertable.words import find

Stored = dict[str, Any]

Upgrade = Callable[[Stored, Mapping[str, Stored]], None]
"""Edits one change in place, given each record's fields by id, as they were before it.

Among the fields, `record` is its kind.
"""


def id_named(records: Mapping[str, Stored], kind: str, name: object, **fields: object) -> str:
    """The id of the oldest record with this name and these fields, or nothing."""
    wanted = {"record": kind, "name": name} | fields
    return next((id for id, record in records.items() if wanted.items() <= record.items()), "")


def pin_name(
    move: Stored, option: str, kind: str, records: Mapping[str, Stored], **fields: object
) -> None:
    """Put a ref in place of the name that a waiting move holds, however it was typed."""
    wanted = {"record": kind} | fields
    names = {id: each["name"] for id, each in records.items() if wanted.items() <= each.items()}
    with suppress(KeyError, Refusal):
        move[option] = "#" + find(move[option], names, names.__getitem__, kind)


def waiting_move(change: Stored) -> Stored:
    """The move of a call or a dice prompt that this change opens, or an empty one."""
    opens = change["kind"] in ("call", "dice") and change.get("was") is None
    return change["now"]["move"] if opens else {}
