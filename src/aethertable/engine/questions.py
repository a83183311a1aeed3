"""Choices that the rules give to someone. They are records, so they survive a restart."""

from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import replace

from aethertable.dice.sources import die_name
from aethertable.engine.display import Chart, Preview
from aethertable.engine.moves import C, Move
from aethertable.engine.options import About
from aethertable.engine.state import Character, Record, Refers, Seat, SeatId, State
from aethertable.engine.turn import Turn
from aethertable.refusal import Refusal
from aethertable.value import Value, tag_of
from aethertable.words import listed, plain_spelling, quoted

OPEN_QUESTIONS = 200


class Choice(Value):
    """One button. Several can share a `key` and differ in the `text` that they answer with."""

    key: str
    label: str
    hint: str = ""
    text: str = ""
    needs_text: bool = False
    chart: Chart | None = None


class Question(Record, kw_only=True):
    """OpenQuestion of its character's player, or of the GM when `for_gm`."""

    character: Annotated[str | None, Refers(Character)] = None

    for_gm: ClassVar[bool] = False
    text_label: ClassVar[str] = ""
    """What the answer's optional text is for, if it takes any."""
    rule: ClassVar[str] = ""

    @property
    def title(self) -> str:
        return ""

    @classmethod
    def require_room(cls, state: State) -> None:
        if len(state.all(Question)) >= OPEN_QUESTIONS:
            raise Refusal(
                "limit", f"{OPEN_QUESTIONS} questions are open, the most allowed; answer some."
            )

    def prompt(self, state: State) -> str:
        raise NotImplementedError

    def choices(self, state: State) -> list[Choice]:
        raise NotImplementedError

    def pinned_text(self, state: State, choice: str, text: str) -> str:
        """An answer's text, or the ref of the record that it names."""
        return text

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        """Carry on with the rules. The question is already closed."""
        raise NotImplementedError

    def preview(self, state: State) -> Preview:
        return Preview()

    def subject(self, state: State) -> Character | None:
        return state.get(Character, self.character) if self.character else None

    def about(self, state: State, kind: type[C]) -> C:
        """Its character, for a question that always has one."""
        return state.get(kind, self.character or "")

    def who(self, state: State) -> str:
        return self.about(state, Character).name

    def askees(self, state: State) -> list[Seat]:
        if self.for_gm and state.gm:
            return [state.gm]
        subject = self.subject(state)
        owner = subject and state.owner(subject)
        return [owner] if owner else state.seats


def open_questions(state: State) -> list[Question]:
    """Every question but those whose answer is only waiting for dice."""
    held = {waiting.move.get("question") for waiting in state.all(DiceQuestion)}
    return [question for question in state.all(Question) if question.id not in held]


class QuestionClosed(Refusal):
    def __init__(self, question: str) -> None:
        super().__init__("not-open", f"There is no open question {quoted(question)}.")
        self.question = question


class Answer(Move, tag="answer"):
    """Answer an open question."""

    question: Annotated[str, About("Its id or kind; not needed when only one is open")] = ""
    choice: Annotated[str, About("One of the question's choices")] = ""
    text: Annotated[str, About("A name or a few words to go with the choice", most=2_000)] = ""

    category = "answer"

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(state.all(Question))

    def pinned(self, state: State, seat: Seat | None) -> Self:
        question = self._meant(state, seat)
        choices = question.choices(state)
        keys = list(dict.fromkeys(choice.key for choice in choices))
        if not self.choice and isinstance(question, DiceQuestion) and self.dice:
            return replace(self, question=question.id)
        typed = self.choice or ("roll" if self.dice is not None else "")
        spellings = {plain_spelling(each.label): each.key for each in choices if not each.text}
        key = (spellings | {plain_spelling(key): key for key in keys}).get(plain_spelling(typed))
        if key is None and not self.choice and len(keys) == 1:
            key = keys[0]
        if key is None:
            instead = f", not {quoted(self.choice)}" if self.choice else ""
            raise Refusal("invalid", f"The choices are {listed(keys, 'or')}{instead}.")
        if not self.text and all(each.needs_text for each in choices if each.key == key):
            raise Refusal("invalid", f"That choice needs text: {question.text_label.lower()}.")
        text = question.pinned_text(state, key, self.text)
        return replace(self, question=question.id, choice=key, text=text)

    def _meant(self, state: State, seat: Seat | None) -> Question:
        questions = open_questions(state)
        if self.question:
            typed = self.question.lstrip("#")
            questions = [
                each
                for each in questions
                if typed == each.id or plain_spelling(typed) == plain_spelling(tag_of(type(each)))
            ]
            if not questions:
                raise QuestionClosed(typed)
        questions = [each for each in questions if seat in each.askees(state)] or questions
        questions = [each for each in questions if self._fits(each, state)] or questions
        if not questions:
            raise Refusal("not-open", "No question is open.")
        if len(questions) > 1:
            ids = listed([f"{each.id} ({tag_of(type(each))})" for each in questions], "or")
            raise Refusal("ambiguous", f"Say which question: {ids}.")
        return questions[0]

    def _fits(self, question: Question, state: State) -> bool:
        if not self.choice:
            return isinstance(question, DiceQuestion) and self.dice is not None
        return plain_spelling(self.choice) in (
            plain_spelling(each.key) for each in question.choices(state)
        )

    def asked(self, state: State) -> Question:
        question = state.records.get(self.question)
        if not isinstance(question, Question):
            raise QuestionClosed(self.question)
        return question

    def subject(self, state: State) -> Character | None:
        return self.asked(state).subject(state)

    def entitled(self, state: State) -> list[Seat]:
        return self.asked(state).askees(state)

    def decide(self, turn: Turn) -> None:
        question = self.asked(turn.state)
        turn.remove(question)
        question.settle(turn, self.choice, self.text)


class DiceQuestion(Question, tag="dice"):
    """A move that ran out of typed faces. Nothing of it is applied until the rest arrive."""

    move: dict[str, Any]
    seat: SeatId
    faces: tuple[int, ...]
    count: int
    sides: int
    first: int
    why: str
    outcomes: tuple[str, ...]
    """What the faces so far have come to."""

    rule = "real-dice"

    def preview(self, state: State) -> Preview:
        if not self.faces:
            return Preview()
        faces = ", ".join(map(str, self.faces[-20:]))
        return Preview(steps=(("So far", " · ".join((faces, *self.outcomes))),))

    def prompt(self, state: State) -> str:
        subject = self.subject(state)
        who = f"{subject.name}, roll" if subject else "Roll"
        return f"{who} {self.count}{die_name(self.sides, self.first)}: {self.why}"

    def choices(self, state: State) -> list[Choice]:
        return [Choice("roll", "Roll for me"), Choice("cancel", "Cancel")]

    def askees(self, state: State) -> list[Seat]:
        mover = [seat for seat in state.seats if seat.id == self.seat]
        owner = super().askees(state) if self.character and not self.secret else []
        return list(dict.fromkeys(owner + mover)) or state.seats

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        turn.audience = self.audience
        after = f", after rolling {listed(list(map(str, self.faces)))}" if self.faces else ""
        turn.say(f"{turn.seat.name} calls off the roll{after}.")


class Call(Question, tag="call"):
    """A roll that the GM has set up and the player has yet to make."""

    move: dict[str, Any]
    what: str

    rule = "gm"

    def prompt(self, state: State) -> str:
        return self.what

    def choices(self, state: State) -> list[Choice]:
        return [Choice("roll", "Roll"), Choice("decline", "Decline")]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        turn.say(f"{turn.seat.name} declines the roll.")
