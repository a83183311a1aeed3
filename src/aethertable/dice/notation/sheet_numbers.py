"""The numbers on a character sheet that `@Name` can stand for."""

from collections.abc import Sequence
from typing import NamedTuple


class SheetNumber(NamedTuple):
    """What `@Name` stands for. One that can be renamed has a `ref`, and is also `@{#12}`."""

    name: str
    value: int
    ref: str = ""
    most: int | None = None
    """What `@Name max` stands for."""
    least: int | None = None


Numbers = Sequence[SheetNumber]
"""Of two with one name, the first is meant."""
