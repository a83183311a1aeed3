"""What a move would do, as plain values: its arithmetic, its odds, and offers of other moves."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal

from aethertable.dice.odds import Odds
from aethertable.engine.model.entries import Tone
from aethertable.value import Value


class Offer(Value):
    """A button for a move, with some options filled in. An `instant` one opens no form."""

    label: str
    move: str
    options: tuple[tuple[str, Any], ...] = ()
    instant: bool = False
    gm_only: bool = False

    def as_data(self) -> dict[str, Any]:
        return {"move": self.move, **dict(self.options)}


class Bar(Value):
    label: str
    chance: Fraction
    tone: Tone = "plain"


class Chart(Value):
    """`columns` suits numbers; `rows` suits named outcomes."""

    title: str
    bars: tuple[Bar, ...]
    shape: Literal["rows", "columns"] = "rows"


OutcomeLabels = Mapping[Any, tuple[str, Tone]]
"""A roll's possible outcomes, worst first, each with its label and its tone."""


def outcome_chart(title: str, odds: Odds[Any], labels: OutcomeLabels) -> Chart:
    bars = (Bar(text, odds.chance(key), tone) for key, (text, tone) in labels.items())
    return Chart(title, tuple(bars)[::-1])


def number_chart(title: str, odds: Odds[int]) -> Chart:
    return Chart(title, tuple(Bar(str(n), odds[n]) for n in sorted(odds)), "columns")


class Preview(Value):
    """What a move would do. `steps` shows the arithmetic, and `faces` colours each face."""

    headline: str = ""
    steps: tuple[tuple[str, str], ...] = ()
    warnings: tuple[str, ...] = ()
    charts: tuple[Chart, ...] = ()
    faces: tuple[tuple[str, Tone], ...] = ()
    undoes: tuple[int, ...] = ()
    redoes: tuple[int, ...] = ()
    offers: tuple[Offer, ...] = ()
    """Other moves that the player may have meant."""
    names_charts: bool = False
    """Whether to show the charts' titles, because the charts look alike."""
