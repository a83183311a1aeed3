"""Questions about the odds, which the lab asks of a game."""

from collections.abc import Mapping
from typing import Any, ClassVar

from aethertable.dice.expressions.sums import Budget
from aethertable.dice.odds import Odds
from aethertable.engine.model.options import Option, options_of
from aethertable.engine.model.previews import OutcomeLabels
from aethertable.value import Value


class Query(Value, tag_field="query"):
    """A question about the odds that needs no table. Its docstring is its help."""

    readings: ClassVar[Mapping[str, OutcomeLabels]] = {}
    """The outcomes' labels, for each figure that is not a number."""
    examples: ClassVar[Mapping[str, str]] = {}
    """Examples for the lab: each one's title, and the query string of its address."""
    usual_settings: ClassVar[Mapping[str, str]] = {}
    """Settings that the query assumes by default, where they differ from a new table's."""
    usual_ranges: ClassVar[Mapping[str, range]] = {}
    """What `all` sweeps, for each number that takes more values than it can have in play."""
    other_options: ClassVar[Mapping[str, str]] = {}
    """The label of each option that only `asked_with` adds, by the option's name."""

    @classmethod
    def asked_with(cls, given: Mapping[str, object]) -> "type[Query]":
        """The class that takes these options, if the question can be put in more ways than one."""
        return cls

    @classmethod
    def in_full(cls) -> "type[Query]":
        """The class that takes each of a sheet's numbers, if this one takes only their sum."""
        return cls

    @classmethod
    def rating(cls) -> Option | None:
        """The number that says how able a character is, if the odds depend on one."""
        return next((each for each in options_of(cls).values() if each.kind == "number"), None)

    @classmethod
    def is_same_as(cls, other: "type[Query]") -> bool:
        """Whether the two are sure to give the same figures, so that neither need be counted."""
        return False

    def figures(self, settings: Any) -> dict[str, Odds[Any]]:
        raise NotImplementedError

    def figures_within(self, settings: Any, budget: Budget) -> dict[str, Odds[Any]]:
        """The figures, for a share of one budget. A query that is always quick spends none."""
        return self.figures(settings)

    def assumptions(self, settings: Any) -> list[str]:
        return []
