"""Moves that wait: for real dice, or for the player whom the GM has called on."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from aethertable.dice.sources import DiceNeeded, Thrower
from aethertable.engine.display import Preview
from aethertable.engine.entries import Outcome
from aethertable.engine.game import Game
from aethertable.engine.moves import CallableRoll, Move
from aethertable.engine.questions import Answer, Call, DiceQuestion, Question
from aethertable.engine.state import Seat, State, removal
from aethertable.engine.turn import Turn
from aethertable.refusal import Refusal


def play_out(
    game: Game,
    state: State,
    move: Move,
    seat: Seat,
    chance: Random | None,
    recorded: Sequence[int] = (),
) -> Turn:
    """Decide a move, or the one that it resumes. If typed faces run out, it waits for more."""
    typed, overriding = move.dice, move.override
    by_chance = False
    earlier: tuple[int, ...] = ()
    waiting = move.asked(state) if isinstance(move, Answer) else None
    choice = move.choice if isinstance(move, Answer) else ""
    if isinstance(waiting, DiceQuestion) and choice != "cancel":
        by_chance, earlier = choice == "roll", waiting.faces
        released = state.after([removal(waiting)], game.kinds)
        move, seat = game.recalled(waiting.move, released), state.get(Seat, waiting.seat)
    elif isinstance(waiting, Call) and choice != "decline":
        move = game.recalled(waiting.move, state)
    else:
        waiting = None

    def begin(dice: Thrower) -> Turn:
        turn = Turn(state, seat, dice, game.gm_title)
        turn.overriding = overriding or move.override
        if waiting:
            turn.remove(waiting)
            turn.audience = waiting.audience
        return turn

    subject = move.subject(state)
    roller = (subject and state.owner(subject)) or seat
    by_hand = (typed is not None or roller.real_dice) and not by_chance
    if recorded:
        turn = begin(Thrower(recorded))
    else:
        turn = begin(Thrower(typed or (), None if by_hand else chance, earlier))
    try:
        if isinstance(move, CallableRoll) and move.call:
            _call_for(game, turn, move)
        else:
            move.decide(turn)
            turn.dice.check_all_used()
        turn.tell()
    except DiceNeeded as needed:
        tried, turn = turn, begin(Thrower())
        _ask_for_dice(turn, move, tried, needed)
    for question in turn.state.all(DiceQuestion):
        # Dice for the answer to a question that has since gone can lead nowhere.
        if question.move.get("question", question.id) not in turn.state.records:
            turn.remove(question)
    return turn


def _call_for(game: Game, turn: Turn, move: CallableRoll) -> None:
    roll = replace(move, call=False, dice=None)
    # Try it without dice first, so that the player is never handed a roll that is refused.
    play_out(game, turn.whole, roll, turn.seat, None)
    what = f"The {turn.gm_title} calls for a roll: {move.announcement(turn.state)}"
    turn.say(what)
    turn.ask(Call(character=move.subject(turn.state).id, move=roll.as_data(), what=what))


def _ask_for_dice(turn: Turn, move: Move, tried: Turn, needed: DiceNeeded) -> None:
    subject = move.subject(turn.state)
    question = DiceQuestion(
        character=subject.id if subject else None,
        audience=tried.audience,
        move=replace(move, dice=None).as_data(),
        seat=turn.seat.id,
        faces=tried.dice.typed,
        count=needed.count,
        sides=needed.sides,
        first=needed.first,
        why=needed.why,
        outcomes=tuple(beat.text for beat in tried.story if isinstance(beat, Outcome)),
    )
    turn.audience = tried.audience
    turn.say(question.prompt(turn.state), "hint")
    turn.ask(question)


def preview_of_question(game: Game, state: State, question: Question) -> Preview:
    if not isinstance(question, Call):
        return question.preview(state)
    try:
        return game.recalled(question.move, state).preview(state)
    except Refusal as refusal:
        return Preview(warnings=(refusal.message,))
