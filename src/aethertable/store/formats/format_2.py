"""From format 2 to 3, in which sheets have fields and tables have cards."""

from collections.abc import Callable

from aethertable.engine.model.upgrades import Stored


def upgrade(log: list[Stored], own: Callable[[list[Stored]], None] | None) -> None:
    """Edit a log in place. Only the game's own part, `own`, has anything to do."""
    if own and log:
        own(log)
