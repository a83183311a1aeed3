"""Helpers for the games' format upgrades, which edit an old log as plain JSON.

An upgrade never uses today's classes, since those may change again.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from aethertable.refusal import Refusal
from aethertable.text.names import find, unused_name

Stored = dict[str, Any]

Upgrade = Callable[[Stored, Mapping[str, Stored]], None]
"""Edits one change in place. It is also given every record as it was before that change.

The records are keyed by id, and each has its kind under `record`.
"""
Upgrades = dict[int, Callable[..., None]]
"""A game's upgrades, by the format that each reads.

The one from format 1 is an `Upgrade`, and later ones are given the whole log.
"""


def id_named(records: Mapping[str, Stored], kind: str, name: object, **fields: object) -> str:
    """The id of the oldest record with this name and these fields, or ""."""
    wanted = {"record": kind, "name": name} | fields
    return next((id for id, record in records.items() if wanted.items() <= record.items()), "")


def resolve_name(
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


_FIRST_NEW = 1_001
"""Where the ids of added records start within an entry, past any that it made itself."""


def _field_changes(sheet: str, fields: Sequence[Stored], first: int) -> list[Stored]:
    """Each of `fields` is a record's values, with its kind as `record`."""
    seq = int(sheet.partition(".")[0])
    changes = []
    for place, field in enumerate(fields):
        now = {key: value for key, value in field.items() if key not in ("record", "audience")}
        now |= {"sheet": sheet, "place": 1_000 * seq + place}
        about = {"id": f"{seq}.{first + place}", "kind": field["record"], "name": field["name"]}
        changes.append(about | {"now": now, "audience": field.get("audience")})
    return changes


def give_fields(log: list[Stored], fields: Sequence[Stored]) -> None:
    """Give every character these fields, from its creation to its removal.

    They need no other changes in the log, because no old move could alter them.
    """
    for entry in log:
        for step in (entry, *entry.get("amends", ())):
            for change in list(step.get("changes", ())):
                if change["kind"] != "character" or (change.get("was") and change.get("now")):
                    continue
                for each in _field_changes(change["id"], fields, _FIRST_NEW):
                    gone = each | {"was": each["now"], "now": None}
                    step["changes"].append(each if change.get("now") else gone)


def last_value(log: list[Stored], id: str, name: str) -> Any:
    """The last value that the log gives to one field of a starting record, or None."""
    changes = (change for entry in log for change in entry.get("changes", ()))
    values = [each["now"][name] for each in changes if each["id"] == id and name in each["now"]]
    return values[-1] if values else None


def give_card(log: list[Stored], card: Stored, fields: Sequence[Stored] = ()) -> None:
    """Add a card to the log's first entry, which is never undone."""
    changes = log[0]["changes"]
    id = f"1.{_FIRST_NEW + len(changes)}"
    names = [change["name"] for change in changes if change["kind"] == "card"]
    name = unused_name(card["name"], names)
    changes.append({"id": id, "kind": "card", "name": name, "now": card | {"name": name}})
    changes += _field_changes(id, fields, _FIRST_NEW + len(changes))
