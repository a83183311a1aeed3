"""One typed line as a move: `/roll 2d6`, `/w Ana Run`, `/as Vex Hello`, or plain chat."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from aethertable.engine.model.options import (
    NOT_IN_FORMS,
    PROSE_LENGTH,
    OptionSpec,
    decode,
    options_of,
)
from aethertable.engine.model.records import Named, Seat, match_record
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.features.rolls.free_rolls import FreeRoll
from aethertable.features.sheets.moves import SHEETS, sheets_in
from aethertable.features.talk.moves import Chat, Note, Whisper
from aethertable.features.talk.recipients import MOST_WORDS_IN_A_NAME, hearers_and_words
from aethertable.refusal import Refusal
from aethertable.text.names import plain_spelling
from aethertable.text.phrases import quoted

# A phone puts a space after a sign, and the two slashes are easily mixed up.
_COMMAND = re.compile(r"(?is)(?:/|[/\\] *(?=w(?:hisper)?\s))([^\W\d_]+)\s*(.*)")


def is_a_command(line: str) -> bool:
    """Whether `say` would read the line as a command, so that it must not be posted as chat."""
    return _COMMAND.fullmatch(line.strip()) is not None


def _name_and_rest(typed: str, among: Sequence[Named], noun: str) -> tuple[str, str]:
    """Split off the longest whole name, or else the first word, and return its ref and the rest."""
    ends = [word.end() for word in re.finditer(r"\S+", typed)][:MOST_WORDS_IN_A_NAME]
    if not ends:
        raise Refusal("invalid", f"Give the name of a {noun}, and then what to say.")
    named = {plain_spelling(each.name): each for each in reversed(among)}
    starts = [(typed[:end].strip('@:,"“”'), end) for end in ends]
    for start, end in reversed(starts):
        spelling = plain_spelling(start)
        if spelling and spelling in named:
            return named[spelling].ref, typed[end:]
    return match_record(starts[0][0], among, noun).ref, typed[ends[0] :]


class Say(Move):
    """Chat, or give a command: /roll 2d6, /secret 2d6, /w NAME words, /as NAME words, /note."""

    text: Annotated[str, OptionSpec(most=PROSE_LENGTH)]
    secret: Annotated[bool, OptionSpec("Keep a roll or a note secret"), NOT_IN_FORMS] = False

    category = "note"
    whisper: ClassVar[type[Whisper]]
    """The game's own whisper move, which knows what its GM is called."""

    def resolved(self, state: State, seat: Seat | None) -> Any:
        """Return the move that the line spells. The log stores that move, and not this one."""
        kind, options = self._parse(state)
        if self.secret and kind is Chat:
            raise Refusal("invalid", "That would be said aloud; whisper it, or make it a note.")
        shared = {name: getattr(self, name) for name in options_of(Move)}
        return decode(kind, shared | options, "that command").resolved(state, seat)

    def _parse(self, state: State) -> tuple[type[Move], dict[str, object]]:
        found = _COMMAND.fullmatch(self.text)
        if not found:
            return Chat, {"text": self.text}
        command, rest = found[1].lower(), found[2]
        if command in ("roll", "r"):
            return FreeRoll, {"expression": rest, "secret": self.secret}
        if command in ("secret", "gmroll", "gr"):
            return FreeRoll, {"expression": rest, "secret": True}
        if command in ("w", "whisper"):
            (first, *others), text = hearers_and_words(rest, state, self.whisper.gm_title)
            return self.whisper, {"to": first, "also": others, "text": text}
        if command == "as":
            speaker, text = _name_and_rest(rest, sheets_in(state), SHEETS.noun)
            return Chat, {"speaker": speaker, "text": text}
        if command == "note":
            return Note, {"text": rest, "secret": self.secret}
        # A mistyped whisper must not be said aloud.
        known = "/roll, /secret, /w, /as or /note"
        raise Refusal("invalid", f"There is no command {quoted('/' + command)}; use {known}.")
