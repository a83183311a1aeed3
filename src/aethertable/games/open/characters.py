"""A character with nothing built in."""

from typing import Annotated

from aethertable.kit import About, Character, Item, NewCharacter, Panel, Section, State, Turn

Description = Annotated[str, About(label="Who they are", most=2_000)]


class Anyone(Character, tag="character"):
    about: Description = ""


class CreateCharacter(NewCharacter, tag="create-character"):
    """Make a character. Add their numbers, lists and rolls on their sheet afterwards."""

    about: Description = ""

    def decide(self, turn: Turn) -> None:
        turn.say(f"{self.add(turn, Anyone).name} joins the story.")


def sheet(state: State, character: Anyone) -> Panel:
    about = (Item("", character.about),) if character.about else ()
    return Panel(character.id, character.name, (Section(parts=about),))
