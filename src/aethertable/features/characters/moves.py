"""Correcting a character's sheet by hand, and removing a character."""

from aethertable.engine.model.records import Character, Record
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CharacterMove
from aethertable.engine.rules.questions import remove_with_dependents
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.edits import Edit


class Correct(CharacterMove, Edit):
    """Set any value on a sheet by hand. It is logged, and triggers nothing."""

    def target(self, state: State) -> Character:
        return self.subject(state)

    def finish(self, turn: Turn) -> None:
        """Apply a core's own checks, once the file's fields have been set too."""

    def sentence(self, turn: Turn, record: Record) -> str:
        return f"{turn.seat.name} corrects the sheet of {record.title}."


class RemoveCharacter(CharacterMove, tag="remove-character"):
    """Take a sheet off the table, with all that belongs to it."""

    frees_room = True

    def decide(self, turn: Turn) -> None:
        character = self.subject(turn.state)
        turn.say(f"{character.name} leaves the table.")
        remove_with_dependents(turn, character, f"{character.name} has left.")
