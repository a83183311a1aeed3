"""Foes, whose clocks have the size that the group has filled in from their book."""

from collections.abc import Sequence
from typing import Annotated

from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.state import State
from aethertable.features.cards import foes
from aethertable.features.fields.records import MOST_SEGMENTS, Field
from aethertable.rulesets.cores.registry import rules_in

SEGMENTS = "Segments for a foe"


def usual_segments(state: State) -> int:
    return rules_in(state).number(SEGMENTS) or foes.USUAL_SEGMENTS


class AddFoe(foes.NewFoe, tag="add-foe"):
    """Bring in a foe, as a card with a clock."""

    segments: Annotated[
        int | None, OptionSpec("Of the clock that overcomes it", least=2, most=MOST_SEGMENTS)
    ] = None
    secret_numbers: foes.SecretNumbers = False

    def fields(self, state: State) -> Sequence[Field]:
        return [foes.clock_to_overcome(self.segments or usual_segments(state), self.secret_numbers)]
