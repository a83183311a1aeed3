"""Words at the table: notes, chat, scenes, and calling a halt."""

from typing import Annotated

from aethertable.engine.moves import Move, Secret
from aethertable.engine.options import About, Name, Prose
from aethertable.engine.state import Heading, State
from aethertable.engine.turn import Turn
from aethertable.refusal import Refusal


class Note(Move, tag="note"):
    """Write something down for the journal."""

    text: Prose
    secret: Secret = False

    category = "note"
    only_words = True

    def decide(self, turn: Turn) -> None:
        turn.keep_to_self(self.secret)
        turn.say(self.text, "prose")


class Chat(Move, tag="chat"):
    """Say something to the table. It stays out of the journal."""

    text: Annotated[str, About(most=2_000)]

    category = "note"
    only_words = True

    def decide(self, turn: Turn) -> None:
        turn.say(self.text, "prose")


class Scene(Move, tag="scene"):
    """Begin a scene. Its title becomes a heading in the journal."""

    name: Annotated[Name, About(label="Title")]

    def decide(self, turn: Turn) -> None:
        turn.say(self.name, "scene")
        turn.change(turn.state.the(Heading), scene=self.name)


class Pause(Move, tag="pause"):
    """Pause the table. Who asked is not recorded."""

    category = "table"
    anonymous = True

    def decide(self, turn: Turn) -> None:
        heading = turn.state.the(Heading)
        turn.say("Someone pauses the table.", "warning")
        turn.change(heading, held=heading.held or "pause", held_at=turn.state.seq + 1)


class XCard(Move, tag="x-card"):
    """Ask the table to leave this part of the story out. Who asked is not recorded."""

    category = "table"
    anonymous = True

    def decide(self, turn: Turn) -> None:
        turn.say("Someone raises the X-card.", "warning")
        turn.change(turn.state.the(Heading), held="x-card", held_at=turn.state.seq + 1)


class Resume(Move, tag="resume"):
    """Carry on after a pause or an X-card. Who did is not recorded."""

    category = "table"
    anonymous = True

    @classmethod
    def available(cls, state: State) -> bool:
        return state.the(Heading).held is not None

    def terms(self, state: State) -> tuple[str, ...]:
        """Nobody lifts a halt that they have not seen."""
        return (f"someone asked for a halt at move {state.the(Heading).held_at}",)

    def decide(self, turn: Turn) -> None:
        if not self.available(turn.state):
            raise Refusal("no-change", "The table is not paused.")
        turn.say("Play resumes.")
        turn.change(turn.state.the(Heading), held=None)


MOVES = (Note, Chat, Scene, Pause, XCard, Resume)
