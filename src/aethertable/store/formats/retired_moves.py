"""Reading a logged move that play has dropped as the move that does its job.

Only an entry's `move` is replaced, so that an undo can decide it again. Its story and its changes
stay as they were written. No record differs, so this needs no format of its own.
"""

from typing import Any

from msgspec.structs import replace

from aethertable.engine.model.entries import Entry
from aethertable.engine.model.records import is_ref

_CLOCK_MOVES: dict[str, dict[str, Any]] = {
    "edit-clock": {"move": "edit-field"},
    "reveal-clock": {"move": "edit-field", "secret": False},
    "remove-clock": {"move": "remove-field"},
}


def with_current_move(entry: Entry) -> Entry:
    replacement = _CLOCK_MOVES.get(entry.name)
    if replacement is None:
        return entry
    if "clock" not in entry.move:
        # A player's export withholds the options of some moves.
        return replace(entry, move=entry.move | {"move": replacement["move"]})
    move = entry.move | replacement
    move["field"] = move.pop("clock")
    if not is_ref(move["field"]):
        # Format 1 logged a clock's name, which a character's field could share.
        move.setdefault("on", "table")
    return replace(entry, move=move)
