"""Running a move's rule on a turn. The move waits if it needs real dice, or is a GM's call."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from aethertable.dice.sources import DiceNeeded, Thrower
from aethertable.engine.game import Game
from aethertable.engine.model.audiences import sees
from aethertable.engine.model.changes import removal
from aethertable.engine.model.entries import Outcome
from aethertable.engine.model.options import options_of
from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.answers import Answer
from aethertable.engine.rules.moves import CallableMove, Move
from aethertable.engine.rules.turn import Turn
from aethertable.engine.rules.waiting_moves import Call, DiceQuestion
from aethertable.refusal import Refusal
from aethertable.text.phrases import listed


def run_move(
    game: Game,
    state: State,
    move: Move,
    seat: Seat,
    chance: Random | None,
    recorded: Sequence[int] = (),
) -> Turn:
    """Run a move, or the waiting move that it answers. If the faces run out, ask for more."""
    typed, overriding = move.dice, move.override
    waiting = _prompt_resumed(state, move)
    by_hand = typed is not None or seat.real_dice
    if waiting:
        by_hand = not (isinstance(move, Answer) and move.choice == "roll")
        move, seat = resume(game, state, waiting)
    elif (subject := move.subject(state)) and (owner := state.owner(subject)):
        by_hand = by_hand or (owner.real_dice and not owner.away)

    dice = Thrower(typed or (), None if by_hand else chance, waiting.faces if waiting else ())
    turn = begin_turn(game, state, seat, Thrower(recorded) if recorded else dice, waiting)
    turn.overriding = overriding
    try:
        carry_out(game, turn, move)
    except DiceNeeded as needed:
        tried, turn = turn, begin_turn(game, state, seat, Thrower(), waiting)
        question = dice_question(game, turn.whole, move, tried, needed)
        turn.audience = question.audience
        turn.say(question.prompt(turn.state), "hint")
        turn.ask(question)
    return turn


def begin_turn(
    game: Game, state: State, seat: Seat, dice: Thrower, waiting: DiceQuestion | None
) -> Turn:
    """Start a turn for a new move, or for the move that was `waiting`."""
    turn = game.turn(state, seat, dice)
    if waiting:
        turn.remove(waiting)
        turn.audience, turn.is_resumed = waiting.audience, True
    return turn


def _prompt_resumed(state: State, move: Move) -> DiceQuestion | None:
    if isinstance(move, Answer) and move.choice != "cancel":
        question = move.asked(state)
        return question if isinstance(question, DiceQuestion) else None
    return None


def resume(game: Game, state: State, waiting: DiceQuestion) -> tuple[Move, Seat]:
    """The move that waits for dice, and the seat that made it."""
    seat = state.get(Seat, waiting.seat)
    # While the prompt is open, it holds any question that the move answers.
    released = state.after([removal(waiting)], game.kinds) if waiting.held_question else state
    return game.load_move(waiting.move, released.seen_by(seat)), seat


def move_to_roll(game: Game, state: State, move: Move) -> Move:
    """If a move accepts a call, return that roll with any additions. Else return the move."""
    if not isinstance(move, Answer) or move.choice != "roll":
        return move
    call = move.asked(state)
    if not isinstance(call, Call):
        return move
    for name in move.additions():
        if name not in addable_options(game, call):
            label = options_of(type(move))[name].label
            raise Refusal("invalid", f"{label} is not yours to add to that roll.")
    return game.load_move(call.move | move.additions(), state)


def addable_options(game: Game, call: Call) -> list[str]:
    """The options that a player may add to a called roll, less any that the GM has given."""
    options = options_of(game.move(call.move.get("move"))).values()
    return [each.name for each in options if each.spec.player_adds and each.name not in call.move]


def carry_out(game: Game, turn: Turn, move: Move) -> None:
    roll = move_to_roll(game, turn.state, move)
    turn.overriding = turn.overriding or move.override or roll.override
    turn.subject = roll.subject(turn.state)
    if roll is not move and isinstance(move, Answer):
        turn.remove(move.asked(turn.state))
    if isinstance(roll, CallableMove) and roll.is_call:
        call = call_for(game, turn.whole, replace(roll, call=False, dice=None), turn.seat)
        turn.keep_within(call.audience)
        turn.say(call.what)
        turn.ask(call)
        return
    named = roll.named_records(turn.state)
    turn.dice.forgiving = not turn.seat.gm and any(each.has_secret_numbers for each in named)
    before = turn.whole
    roll.decide(turn)
    # A trigger may roll, so it fires while the move can still wait for real dice.
    game.features.triggers(turn, before, roll)
    if spare := turn.dice.spare():
        turn.say(f"Not needed, and passed over: {listed(list(map(str, spare)))}.", "hint")
    turn.tell()


def call_for(game: Game, state: State, roll: CallableMove, caller: Seat) -> Call:
    character = roll.subject(state)
    if character is None:
        raise Refusal("invalid", "Only a character's roll can be called for.")
    player = state.owner(character) or caller
    if not all(sees(player, record.audience) for record in roll.named_records(state)):
        raise Refusal("invalid", f"That roll is a secret from {player.name}.")
    seen = state.seen_by(player)
    possible = roll.with_needed_additions(seen)
    # Try it without dice first, so that the player is never handed a roll that is refused.
    trial = game.turn(state, player, Thrower())
    with suppress(DiceNeeded):
        carry_out(game, trial, possible)
    move = roll.as_data()
    what = f"The {game.gm_title} calls for a roll: {roll.announcement(seen)}"
    if why := move.get("why"):
        what += f" “{why}”"
    terms = possible.terms(seen)
    return Call(character=character.id, audience=trial.audience, move=move, what=what, stated=terms)


def dice_question(
    game: Game, state: State, move: Move, tried: Turn, needed: DiceNeeded
) -> DiceQuestion:
    """Make the prompt for a move that was `tried` on `state`, and stopped for the dice `needed`."""
    subject, seen = move.subject(state), state.seen_by(tried.seat)
    return DiceQuestion(
        character=subject.id if subject else None,
        audience=tried.audience,
        move=replace(move, dice=None).as_data(),
        stated=move_to_roll(game, seen, move).terms(seen),
        seat=tried.seat.id,
        faces=tried.dice.typed,
        count=needed.count,
        sides=needed.sides,
        first=needed.first,
        why=needed.why,
        outcomes=tuple(item.text for item in tried.story if isinstance(item, Outcome)),
        handfuls=tuple(tried.dice.handfuls),
    )
