"""Choices that the rules give to someone. They are records, so they survive a restart."""

from typing import Annotated, ClassVar, Literal

from aethertable.engine.model.audiences import sees
from aethertable.engine.model.entries import Line
from aethertable.engine.model.options import ANSWER_LENGTH
from aethertable.engine.model.previews import Chart, Preview
from aethertable.engine.model.records import Character, Record, Refers, Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import C
from aethertable.engine.rules.turn import Turn
from aethertable.refusal import Refusal
from aethertable.value import Value

OPEN_QUESTIONS = 200


class Choice(Value):
    """One button. Several can share a `key` and differ in the `text` that they answer with."""

    key: str
    label: str
    hint: str = ""
    text: str = ""
    needs_text: bool = False
    chart: Chart | None = None
    short: str = ""
    """For one of many that are alike: all that its small button need say."""


class Question(Record, kw_only=True):
    """Asked of its character's player, or of the GM when `for_gm`."""

    character: Annotated[str | None, Refers(Character)] = None

    for_gm: ClassVar[bool] = False
    outside_play: ClassVar[bool] = False
    """Whether only those asked may answer, whatever is paused, and past any undo."""
    stand_ins: ClassVar[Literal["anyone", "gm"]] = "anyone"
    """Who may answer for whoever is asked."""
    text_label: ClassVar[str] = ""
    """What the answer's optional text is for, if it takes any."""
    longest_text: ClassVar[int] = ANSWER_LENGTH
    description_label: ClassVar[str] = ""
    """What the answer's description is for, if it takes one beside its text."""
    rule: ClassVar[str] = ""
    banner: ClassVar[str] = ""
    """What the table is told, for a question that is an event in itself."""

    @property
    def title(self) -> str:
        return ""

    def extra_references(self) -> list[tuple[str, type[Record]]]:
        """A question outside play, such as a request for a seat, is about no character."""
        return [] if self.outside_play else [(self.character or "", Character)]

    def require_room(self, state: State, count: int) -> None:
        if len(state.all(Question)) + count > OPEN_QUESTIONS:
            raise Refusal(
                "limit", f"{OPEN_QUESTIONS} questions are open, the most allowed; answer some."
            )

    def prompt(self, state: State) -> str:
        raise NotImplementedError

    def short_prompt(self, state: State) -> tuple[str, tuple[str, ...]]:
        """Its prompt as a sentence and some small print, for a page."""
        return self.prompt(state), ()

    def choices(self, state: State) -> list[Choice]:
        raise NotImplementedError

    def resolved_text(self, state: State, choice: str, text: str) -> str:
        """An answer's text, or the ref of the record that it names."""
        return text

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        """Carry on with the rules. The question is already closed."""
        raise NotImplementedError

    def take_description(self, turn: Turn, description: str) -> None:
        """Called after `settle`."""
        raise Refusal("invalid", "That question takes no description.")

    def preview(self, state: State) -> Preview:
        return Preview()

    def terms(self, state: State, choice: str, text: str) -> tuple[str, ...]:
        """What the dice of this answer would be judged on."""
        return ()

    def stakes(self) -> object:
        """What an undo must leave alone, beside its kind and character, for it to stand."""
        return None

    def why_lapsed(self, state: State) -> str:
        """Why it can no longer be asked, as a sentence, or nothing."""
        return ""

    def subject(self, state: State) -> Character | None:
        return state.get(Character, self.character) if self.character else None

    def about(self, state: State, kind: type[C]) -> C:
        """Its character, for a question that always has one."""
        return state.get(kind, self.character or "")

    def who(self, state: State) -> str:
        return self.about(state, Character).name

    def asked_seats(self, state: State) -> list[Seat]:
        if self.for_gm and state.gm:
            return [state.gm]
        subject = self.subject(state)
        owner = subject and state.owner(subject)
        return [owner] if owner else state.seats

    def awaited_seats(self, state: State) -> list[Seat]:
        """Its askees who are here. If all are away, it passes to the GM, or else to anyone."""
        askees = self.asked_seats(state)
        here = [each for each in state.seats if not each.away and sees(each, self.audience)]
        asked, gm = [each for each in askees if not each.away], [s for s in here if s.gm]
        if asked or self.outside_play:
            return asked or askees
        return gm or (here if self.stand_ins == "anyone" else []) or askees


def withdraw(turn: Turn, question: Question, why: str) -> None:
    """Close a question that nobody has answered, and tell the table why."""
    line = Line(f"Withdrawn: {question.prompt(turn.whole)} ({why})", "bookkeeping")
    if question.audience in (None, turn.audience) and line not in turn.story:
        turn.tell(line)
    turn.remove(question)


def remove_with_dependents(turn: Turn, record: Record, why: str) -> None:
    """Remove a record, and those that cannot do without it."""
    dependents = turn.whole.referring_to(record)
    for question in dependents:
        if isinstance(question, Question):
            withdraw(turn, question, why)
    turn.remove(*(other for other in dependents if not isinstance(other, Question)), record)
