"""The guide of any game that has a GM."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aethertable.engine.model.state import State
from aethertable.engine.ui.guide import GuideReader, Step
from aethertable.features import guide_steps


@dataclass(frozen=True, eq=False)
class GuideWithGM:
    """Puts a game's own steps among the steps that every such game has."""

    noun: str
    """The game's word for a character."""
    gm_steps: Callable[[State], list[Step]]
    character_steps: Callable[[State, Any], list[Step]]
    call_text: str
    """Tells the GM when to call for a roll."""
    call_rule: str

    def __call__(self, state: State, reader: GuideReader) -> list[Step]:
        if reader.seat.gm:
            return [
                *guide_steps.invite(state),
                *self.gm_steps(state),
                *guide_steps.share_spotlight(state, reader),
                *guide_steps.call_for_rolls(state, self.call_text, self.call_rule),
            ]
        if own := reader.characters(state):
            return self.character_steps(state, own[0])
        return guide_steps.choose_character(state, reader, self.noun)
