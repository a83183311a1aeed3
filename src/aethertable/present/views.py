"""A table as one seat sees it, for programs and for pages."""

from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from aethertable.engine.display import Panel, Preview
from aethertable.engine.following import as_it_is_now
from aethertable.engine.game import Game
from aethertable.engine.moves import NewCharacter
from aethertable.engine.options import options_of
from aethertable.engine.playing import may_add
from aethertable.engine.questions import Choice, Question
from aethertable.engine.seen import SeenTable
from aethertable.engine.state import Character, Heading, Seat, State, fields
from aethertable.engine.waiting import Call, DiceQuestion, Waiting, open_questions
from aethertable.present.replies import (
    ClockView,
    PreviewView,
    QuestionView,
    SeatView,
    sheet_type,
    view_type,
)
from aethertable.tools import clocks
from aethertable.value import Value, tag_of
from aethertable.words import fold


class OpenQuestion(Value):
    """An open question, ready to show."""

    id: str
    kind: str
    prompt: str
    askees: tuple[Seat, ...]
    choices: tuple[Choice, ...]
    character: str | None
    text_label: str
    longest_text: int
    description_label: str
    rule: str
    preview: Preview
    dice: tuple[int, int, int] | None
    """The count, sides and lowest face that a `dice` question still needs."""
    terms: str
    """For a move that waits, all that its dice would be judged on."""
    may_add: tuple[str, ...]
    """The options that the player may add to a called roll."""
    stand_ins: Literal["anyone", "gm", "nobody"]


def open_question(game: Game, state: State, question: Question) -> OpenQuestion:
    question, preview = as_it_is_now(game, state, question)
    subject = question.subject(state)
    waiting = question if isinstance(question, DiceQuestion) else None
    return OpenQuestion(
        question.id,
        tag_of(type(question)),
        question.prompt(state),
        tuple(question.askees(state)),
        tuple(question.choices(state)),
        subject.name if subject else None,
        question.text_label,
        question.longest_text,
        question.description_label,
        question.rule,
        preview,
        (waiting.count, waiting.sides, waiting.first) if waiting and waiting.count else None,
        " ".join((question.wanted, *question.stated)) if isinstance(question, Waiting) else "",
        tuple(may_add(game, question)) if isinstance(question, Call) else (),
        "nobody" if question.outside_play else question.stand_ins,
    )


def questions(game: Game, state: State) -> list[OpenQuestion]:
    return [open_question(game, state, question) for question in open_questions(state)]


def sheets(game: Game, state: State) -> list[Panel]:
    return [game.sheet(state, character) for character in state.all(Character)]


def board(game: Game, state: State) -> list[Panel]:
    return [*game.board(state), clocks.panel(state)]


def open_moves(table: SeenTable) -> list[str]:
    """The names of the moves that a seat could make now. No seat means any seat."""
    game, state, seat = table.game, table.state, table.seat
    allowed = seat is None or seat.gm or not game.gm_title
    return [
        name
        for name, move in game.moves.items()
        if move.available(state) and (allowed or not move.gm_only)
    ]


def ready_made(game: Game, state: State) -> list[tuple[str, NewCharacter]]:
    """The ready-made characters that nobody has taken."""
    taken = {fold(character.name) for character in state.all(Character)}
    return [(about, move) for about, move in game.ready_made if fold(move.name) not in taken]


def table_view(table: SeenTable, id: str | UnsetType = UNSET) -> msgspec.Struct:
    game, state = table.game, table.state
    heading = state.the(Heading)
    settings = fields(state.the(game.settings))
    return view_type(game)(
        table=id,
        game=game.key,
        name=heading.name,
        seq=state.seq,
        you=table.seat.name if table.seat else None,
        scene=heading.scene,
        paused=heading.held,
        settings={option.key: settings[name] for name, option in options_of(game.settings).items()},
        seats=[SeatView(**fields(each), gm=each.gm) for each in state.seats],
        characters=[_sheet_view(game, state, each) for each in state.all(Character)],
        questions=[_question_view(each) for each in questions(game, state)],
        clocks=[
            ClockView(**fields(clock), segments=clock.segments, secret=clock.secret)
            for clock in state.all(clocks.Clock)
        ],
        moves=open_moves(table),
        **asdict(game.table_view(state)),
    )


def _sheet_view(game: Game, state: State, character: Character) -> msgspec.Struct:
    values = fields(character) | asdict(game.character_view(state, character))
    return sheet_type(game)(**values, player=state.get(Seat, character.owner).name)


def _question_view(question: OpenQuestion) -> QuestionView:
    count, sides = question.dice[:2] if question.dice else (UNSET, UNSET)
    return QuestionView(
        id=question.id,
        kind=question.kind,
        choices=list(dict.fromkeys(choice.key for choice in question.choices)),
        prompt=question.prompt,
        character=question.character,
        askees=[seat.name for seat in question.askees],
        warnings=list(question.preview.warnings),
        may_add=list(question.may_add),
        count=count,
        sides=sides,
    )


def preview_view(preview: Preview) -> PreviewView:
    return PreviewView(
        headline=preview.headline,
        steps=[list(step) for step in preview.steps],
        warnings=list(preview.warnings),
        undoes=list(preview.undoes),
        redoes=list(preview.redoes),
        odds={
            chart.title: {bar.label: str(bar.chance) for bar in chart.bars}
            for chart in preview.charts
        },
    )
