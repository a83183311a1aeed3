"""The rules reference: a game's rules in our own words, each with its origin."""

from typing import Literal

from aethertable.engine.model.previews import Offer
from aethertable.value import Value

Origin = Literal["printed", "borrowed", "ruling"]
"""In the rulebook; from the author's other pages or a parent game; or our own decision."""
Rows = tuple[tuple[str, ...], ...]


class Rule(Value):
    """One entry of the reference."""

    key: str
    title: str
    statements: tuple[tuple[Origin, str], ...]
    table: Rows = ()
    offers: tuple[Offer, ...] = ()
    """Buttons that go with it at a table."""


def rule(key: str, title: str, *statements: tuple[Origin, str], table: Rows = ()) -> Rule:
    return Rule(key, title, statements, table)
