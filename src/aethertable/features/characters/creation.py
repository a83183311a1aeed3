"""Making a character, with the game's fields and then the table's."""

from collections.abc import Sequence
from typing import Any

from aethertable.engine.model.options import shared_options
from aethertable.engine.model.records import Character
from aethertable.engine.rules.moves import C, NewCharacter
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.copies import copy_fields
from aethertable.features.fields.records import CharacterTemplate, Field, add_fields, fields_on


class MakeCharacter(NewCharacter, kw_only=True):
    def fields(self) -> Sequence[Field]:
        """The parts of the game's sheet that are ordinary fields."""
        return ()

    def add(self, turn: Turn, kind: type[C], **values: Any) -> C:
        """Add a sheet that takes every option of this move that it has a value for."""
        character = turn.add(kind(owner=turn.seat.id, **shared_options(self, kind) | values))
        add_fields(turn, character, self.fields())
        add_template_fields(turn, character)
        return character


def add_template_fields(turn: Turn, character: Character) -> None:
    """With any that the GM keeps secret, whoever makes the character."""
    copy_fields(turn, fields_on(turn.whole, turn.state.the(CharacterTemplate)), character)
