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
from aethertable.value import Value, tag_of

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
    """A short label, for one of many similar choices that are drawn as small buttons."""


class Question(Record, kw_only=True):
    """A choice that waits for a character's player, or for the GM if `for_gm`."""

    character: Annotated[str | None, Refers(Character)] = None

    for_gm: ClassVar[bool] = False
    outside_play: ClassVar[bool] = False
    """Whether the question is about the table itself, such as a request for a seat.

    Nobody can stand in for such a question, a pause does not block it, and it cannot be undone.
    """
    stand_ins: ClassVar[Literal["anyone", "gm"]] = "anyone"
    """Who may answer in place of the player who is asked."""
    text_label: ClassVar[str] = ""
    """The label of the answer's optional text, if it takes any."""
    longest_text: ClassVar[int] = ANSWER_LENGTH
    description_label: ClassVar[str] = ""
    """The label of the answer's description, if it takes one as well as its text."""
    rule: ClassVar[str] = ""
    banner: ClassVar[str] = ""
    """A headline for everyone, if the question is an event in itself."""

    @property
    def title(self) -> str:
        return ""

    @property
    def kind(self) -> str:
        """The word by which clients know this kind of question."""
        return tag_of(type(self))

    @property
    def headline(self) -> str:
        return self.banner

    @property
    def is_for_gm(self) -> bool:
        return self.for_gm

    def rule_key(self, state: State) -> str:
        """The key of the reference entry that explains the question."""
        return self.rule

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
        """The prompt split into one sentence and some small print, for a page."""
        return self.prompt(state), ()

    def choices(self, state: State) -> list[Choice]:
        raise NotImplementedError

    def resolved_text(self, state: State, choice: str, text: str) -> str:
        """The answer's text. If the text names a record, a subclass gives that record's ref."""
        return text

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        """Apply the rules for the chosen answer. The question has already been removed."""
        raise NotImplementedError

    def take_description(self, turn: Turn, description: str) -> None:
        """Use the answer's description. This is called after `settle`."""
        raise Refusal("invalid", "That question takes no description.")

    def preview(self, state: State) -> Preview:
        return Preview()

    def terms(self, state: State, choice: str, text: str) -> tuple[str, ...]:
        """The facts that an answer depends on. See `Move.terms`."""
        return ()

    def stakes(self) -> object:
        """The values, beside kind and character, that make this the same question after an undo."""
        return None

    def why_lapsed(self, state: State) -> str:
        """A sentence that says why the question should be withdrawn, or "" if it still stands."""
        return ""

    def subject(self, state: State) -> Character | None:
        return state.get(Character, self.character) if self.character else None

    def about(self, state: State, kind: type[C]) -> C:
        """The question's character, for a kind of question that always has one."""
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
        """The asked players who are not away. Failing those, the GM, or else everyone present."""
        asked = self.asked_seats(state)
        if present := [seat for seat in asked if not seat.away]:
            return present
        if self.outside_play:
            return asked
        others = [seat for seat in state.seats if not seat.away and sees(seat, self.audience)]
        gm = [seat for seat in others if seat.gm]
        return gm or (others if self.stand_ins == "anyone" else []) or asked


def withdraw(turn: Turn, question: Question, why: str) -> None:
    """Close a question that nobody has answered, and tell the table why."""
    line = Line(f"Withdrawn: {question.prompt(turn.whole)} ({why})", "bookkeeping")
    if question.audience in (None, turn.audience) and line not in turn.story:
        turn.tell(line)
    turn.remove(question)


def remove_with_dependents(turn: Turn, record: Record, why: str) -> None:
    """Remove a record and every record that refers to it. Its open questions are withdrawn."""
    dependents = turn.whole.referring_to(record)
    for question in dependents:
        if isinstance(question, Question):
            withdraw(turn, question, why)
    turn.remove(*(other for other in dependents if not isinstance(other, Question)), record)
