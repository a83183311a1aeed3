"""A table and its log as one seat sees them, for programs and for pages."""

from collections.abc import Iterator
from typing import Any

import msgspec

from aethertable.engine.display import Panel, Preview
from aethertable.engine.entries import Change, Entry
from aethertable.engine.game import Game
from aethertable.engine.moves import NewCharacter
from aethertable.engine.options import options_of
from aethertable.engine.questions import Choice, DiceQuestion, Question, open_questions
from aethertable.engine.seen import SeenEntry, SeenTable
from aethertable.engine.state import Character, Heading, Seat, State, fields
from aethertable.engine.waiting import preview_of_question
from aethertable.tools import clocks
from aethertable.value import Value, plain, tag_of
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
    rule: str
    preview: Preview
    dice: tuple[int, int, int] | None
    """The count, sides and lowest face that a `dice` question still needs."""


def _open_question(game: Game, state: State, question: Question) -> OpenQuestion:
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
        question.rule,
        preview_of_question(game, state, question),
        (waiting.count, waiting.sides, waiting.first) if waiting else None,
    )


def questions(game: Game, state: State) -> list[OpenQuestion]:
    return [_open_question(game, state, question) for question in open_questions(state)]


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


def table_view(table: SeenTable) -> dict[str, Any]:
    game, state, seat = table.game, table.state, table.seat
    heading = state.the(Heading)
    settings = fields(state.the(game.settings))
    return {
        "game": game.key,
        "name": heading.name,
        "seq": state.seq,
        "you": seat.name if seat else None,
        "scene": heading.scene,
        "paused": heading.held,
        "settings": {name.replace("_", "-"): value for name, value in settings.items()},
        "seats": [fields(each) | {"gm": each.gm} for each in state.seats],
        "characters": [
            fields(each)
            | {"player": state.get(Seat, each.owner).name}
            | game.character_view(state, each)
            for each in state.all(Character)
        ],
        "questions": [_question_view(each) for each in questions(game, state)],
        "clocks": [
            fields(clock) | {"segments": clock.segments, "secret": bool(clock.keeper)}
            for clock in state.all(clocks.Clock)
        ],
        "moves": open_moves(table),
    } | game.table_view(state)


def _question_view(question: OpenQuestion) -> dict[str, Any]:
    view = {
        "id": question.id,
        "kind": question.kind,
        "choices": list(dict.fromkeys(choice.key for choice in question.choices)),
        "prompt": question.prompt,
        "character": question.character,
        "for": [seat.name for seat in question.askees],
    }
    return view | dict(zip(("count", "sides"), question.dice or (), strict=False))


def changed(game: Game, entry: Entry) -> list[str]:
    """What an entry did to the sheets, in words: "Vex: Stress 3 → 4"."""
    merged: dict[str, Change] = {}
    for change in entry.changes:
        if change.was is not None and change.now is not None:
            first = merged.get(change.id, change)
            was, now = change.was | (first.was or {}), (first.now or {}) | change.now
            merged[change.id] = msgspec.structs.replace(first, was=was, now=now)
    described = ((change, ", ".join(_differences(game, change))) for change in merged.values())
    return [f"{change.name}: {words}" for change, words in described if words]


def _differences(game: Game, change: Change) -> Iterator[str]:
    kind = game.kinds[change.kind]
    options = {} if kind in (Seat, Heading) else options_of(kind)
    for name, now in (change.now or {}).items():
        was = (change.was or {}).get(name)
        if name in options and was != now:
            option = options[name]
            before = "" if was == "" or option.kind == "prose" else f" {option.show(was)}"
            yield f"{option.label}{before} → {option.show(now)}"


def entry_view(game: Game, entry: Entry) -> dict[str, Any]:
    """An entry for programs. It depends on nothing later, so a repeated reply is the same."""
    return {
        "seq": entry.seq,
        "at": entry.at,
        "move": entry.name,
        "player": entry.by or None,
        "for": entry.acting_for or None,
        "secret": entry.keeper is not None,
        "story": [
            {"type": tag_of(type(beat))} | plain(msgspec.structs.asdict(beat))
            for beat in entry.story
        ],
        "changes": changed(game, entry),
        "asked": [
            {"id": change.id, "kind": change.kind}
            for change in entry.changes
            if change.was is None and issubclass(game.kinds[change.kind], Question)
        ],
        "undoes": list(entry.undoes),
        "reveals": entry.reveals,
    }


def preview_view(preview: Preview) -> dict[str, Any]:
    return {
        "headline": preview.headline,
        "steps": [list(step) for step in preview.steps],
        "warnings": list(preview.warnings),
        "odds": {c.title: {bar.label: bar.chance for bar in c.bars} for c in preview.charts},
    }


def preview_json(preview: Preview) -> dict[str, Any]:
    view = preview_view(preview)
    odds = {title: {k: str(v) for k, v in bars.items()} for title, bars in view["odds"].items()}
    return view | {"odds": odds}


def visible(table: SeenTable, after: int = 0, last: int | None = None) -> list[SeenEntry]:
    """The entries of which something is left for this seat to read."""
    entries = table.entries(after, last)
    return [each for each in entries if each.entry.story or changed(table.game, each.entry)]


def log_view(table: SeenTable, after: int = 0, last: int | None = None) -> list[dict[str, Any]]:
    return [
        entry_view(table.game, each.entry) | {"undone": each.undone}
        for each in visible(table, after, last)
    ]
