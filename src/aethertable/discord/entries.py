"""The earlier entries that a move on the log can be about, to pick from."""

from collections.abc import Callable
from itertools import islice

from aethertable.engine.table.seen import SeenEntry, SeenTable

_LOOKED_THROUGH = 200
_FITS: dict[str, Callable[[SeenEntry], bool]] = {
    "undo": lambda seen: seen.undoable and not seen.entry.asks_for_dice,
    "redo": lambda seen: seen.redoable,
    "reveal": lambda seen: seen.revealable,
    "edit-note": lambda seen: seen.editable,
}


def entries_for(table: SeenTable, move: str) -> dict[str, str]:
    """Each one's number and label, the latest first."""
    recent = islice(table.backwards(), _LOOKED_THROUGH) if move in _FITS else ()
    return {
        str(seen.entry.seq): f"{seen.entry.seq}: {seen.entry.headline[:200]}"
        for seen in recent
        if _FITS[move](seen)
    }
