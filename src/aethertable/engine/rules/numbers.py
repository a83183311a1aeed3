"""The numbers that a built-in game's Python keeps, as its file sees them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from aethertable.engine.model.records import Record
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn


class GameNumber(NamedTuple):
    """Each function is also given the character, or None if the number is the table's."""

    name: str
    read: Callable[[State, Any], int]
    add: Callable[[Turn, Any, int], None] | None = None
    """Adds an amount, which may be negative, by the game's rules. None if it is worked out."""
    sources: Callable[[State, Any], Sequence[Record]] = lambda *_: ()
    """The records that the number comes from, if any of them can be secret."""
    of_table: bool = False
    least: int | None = None
    most: int | None = None
    needs_sources: int = 0
    """How many sources the number has. It is unknown to a reader who sees fewer."""
    kept_in: tuple[type[Record], ...] = (Record,)
    """The kinds of record whose changes can alter the number."""
    label: Callable[[State, Any], str] = lambda *_: ""
    """What a sum calls the number just now, if that is more than its name."""
    for_rating: Callable[[State, Any, str], int] | None = None
    """Reads the part that belongs to one rating, given its role, as in `@Action.Demons`."""
