"""The base of each game's move that makes a character."""

from typing import Any

from aethertable.engine.model.options import shared_options
from aethertable.engine.model.records import Character
from aethertable.engine.rules.moves import C, NewCharacter
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.copies import copy_fields
from aethertable.features.fields.records import CharacterTemplate, fields_on


class MakeCharacter(NewCharacter, kw_only=True):
    def add(self, turn: Turn, kind: type[C], **values: Any) -> C:
        """Add a character, with the values of this move's options of the same names."""
        character = turn.add(kind(owner=turn.seat.id, **shared_options(self, kind) | values))
        add_template_fields(turn, character)
        return character


def add_template_fields(turn: Turn, character: Character) -> None:
    """Copy the template's fields to a character, including any that the GM keeps secret."""
    copy_fields(turn, fields_on(turn.whole, turn.state.the(CharacterTemplate)), character)
