"""The end of a life of crime, after which a character makes no more moves."""

from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CharacterMove
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.games.wands.characters import Criminal
from aethertable.games.wands.stress_and_heat import StressAndHeat
from aethertable.refusal import Refusal


class Ending(Question, tag="ending"):
    text_label = "Their last scene"
    rule = "heat"
    banner = "The last job"

    def prompt(self, state: State) -> str:
        return f"How does the story of {self.who(state)} end?"

    def why_lapsed(self, state: State) -> str:
        return "" if self.about(state, Criminal).in_play else "The sheet already says how."

    def choices(self, state: State) -> list[Choice]:
        labels = {"retire": "Retire", "skip-town": "Skip town", "justice": "Face justice"}
        endings = StressAndHeat.of(self.about(state, Criminal)).endings()
        # A correction can bring the sheet back under its limit while this question is open.
        return [Choice(key, labels[key]) for key in endings] or [Choice("play-on", "Play on")]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        deed = {
            "retire": "retires, too weary for the life",
            "skip-town": "skips town",
            "justice": "is brought to justice",
            "play-on": "plays on",
        }[choice]
        turn.say(f"{self.who(turn.state)} {deed}.")
        turn.say(text, "prose")
        if choice != "play-on":
            turn.change(self.about(turn.state, Criminal), ending=choice)


def at_an_end(state: State, criminal: Criminal) -> bool:
    """Whether a criminal's story is over, or only waits for their player to pick an ending."""
    return not criminal.in_play or bool(state.of(criminal, Ending))


def require_playing(state: State, criminal: Criminal) -> Criminal:
    if at_an_end(state, criminal):
        raise Refusal("ended", f"The story of {criminal.name} has reached its end.")
    return criminal


class CriminalMove(CharacterMove, kw_only=True):
    def criminal(self, state: State) -> Criminal:
        return state.by_ref(Criminal, self.character)

    def actor(self, turn: Turn) -> Criminal:
        """Return the criminal. Refuses if their story has ended, unless this roll began earlier."""
        criminal = self.criminal(turn.state)
        return criminal if turn.is_resumed else require_playing(turn.state, criminal)
