"""One move's odds under one version of the rules, at each value of its rating."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from aethertable.dice.expressions.sums import Budget
from aethertable.dice.odds import Odds
from aethertable.engine.game import Game
from aethertable.engine.model.options import Option, options_of
from aethertable.engine.model.previews import OutcomeLabels
from aethertable.engine.rules.queries import Query
from aethertable.refusal import Refusal
from aethertable.value import tag_of

MOST_VALUES = 101
"""A percentile skill has this many."""
_UNBOUNDED_VALUES = 6

Value = int | None
"""A value of the rating. A move with no rating has the one value None."""


class Sweep(NamedTuple):
    rating: Option | None
    odds: dict[Value, Odds[Any]]
    outcomes: OutcomeLabels
    """It is empty if the move gives a plain total."""
    constants: dict[str, tuple[Option, object]]
    """Each other option, with the value that it is held at."""
    assumptions: list[str]

    def at(self, value: Value) -> Odds[Any] | None:
        return self.odds.get(value if self.rating else None)


def move_queries(game: Game) -> dict[str, type[Query]]:
    """The lab's question about each move that rolls, by the move's key."""
    return {tag_of(each): each.in_full() for each in game.queries if tag_of(each) in game.moves}


def sweep(game: Game, kind: type[Query], budget: Budget) -> Sweep:
    """Raises a refusal if the budget runs out, or if the rules allow the move at no value."""
    rating, settings = kind.rating(), game.settings_for(kind, {})
    figure = next(iter(kind.readings), None)
    odds, refusals = {}, []
    for value in _values(kind, rating):
        query = kind(**{rating.name: value}) if rating else kind()
        try:
            figures = query.figures_within(settings, budget)
        except Refusal as refusal:
            if refusal.code == "too-much-work":
                raise
            refusals.append(refusal)
        else:
            figure = figure if figure in figures else next(iter(figures))
            odds[value] = figures[figure]
    if not odds:
        raise refusals[0]
    others = (each for each in options_of(kind).values() if each is not rating)
    constants = {each.name: (each, each.default) for each in others if each.default is not None}
    outcomes = kind.readings.get(figure or "", {})
    return Sweep(rating, odds, outcomes, constants, kind().assumptions(settings))


def _values(kind: type[Query], rating: Option | None) -> Iterable[Value]:
    if rating is None:
        return [None]
    start = rating.default
    unbounded = range(start, min(start + _UNBOUNDED_VALUES, rating.spec.most + 1))
    values = kind.usual_ranges.get(rating.name) or unbounded
    return values[:: (len(values) - 1) // MOST_VALUES + 1]
