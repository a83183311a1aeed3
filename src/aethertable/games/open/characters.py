"""A character with nothing built in."""

from typing import Annotated

from aethertable.engine.display import Item, Panel, Section
from aethertable.engine.options import About
from aethertable.engine.state import Character, State
from aethertable.engine.turn import Turn
from aethertable.tools.characters import MakeCharacter

Description = Annotated[str, About(label="Who they are", most=2_000)]


class Anyone(Character, tag="character"):
    about: Description = ""


class CreateCharacter(MakeCharacter, tag="create-character"):
    """Make a character. Add their numbers, lists and rolls on their sheet afterwards."""

    about: Description = ""

    def decide(self, turn: Turn) -> None:
        turn.say(f"{self.add(turn, Anyone).name} joins the story.")


def sheet(state: State, character: Anyone) -> Panel:
    about = (Item("", character.about),) if character.about else ()
    return Panel(character.id, character.name, (Section(parts=about),))
