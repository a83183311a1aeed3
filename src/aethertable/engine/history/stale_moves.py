"""Moves made from an out-of-date view. They are merged, or refused if their terms have changed."""

from aethertable.engine.game import Game
from aethertable.engine.history.log import Log
from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.play.run_move import move_to_roll
from aethertable.engine.rules.answers import Answer
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.waiting_moves import DiceQuestion
from aethertable.refusal import Refusal

FURTHEST_BEHIND = 2_000
"""How many moves behind a view may be, since rebuilding an older state would stall the table.

Edits that merge are exempt: without their base, they could only overwrite other people's words.
"""


def reconcile(log: Log, move: Move, seat: Seat, seen: int) -> Move:
    """Return the move to make now, for a player who last saw the entry numbered `seen`."""
    if seen >= log.state.seq:
        return move
    state = log.state.seen_by(seat)
    now = _terms(log.game, state, move)
    if not (now or move.merges):
        return move
    if log.state.seq - seen > FURTHEST_BEHIND and not move.merges:
        raise Refusal("changed", "The table has moved on since you looked; look again.")
    earlier = log.state_at(seen).seen_by(seat)
    try:
        then = _terms(log.game, earlier, move.resolved(earlier, seat))
    except Refusal:
        then = ()
    if new := [term for term in now if term not in then]:
        message = move.why_stale(earlier, state)
        message = message or f"That has changed since you looked: {'; '.join(new)}."
        raise Refusal("changed", message, "overwrite" if move.merges else None)
    return move.merged_onto(earlier, state, seat, keep_both=True)


def _terms(game: Game, state: State, move: Move) -> tuple[str, ...]:
    if isinstance(move, Answer) and isinstance(prompt := move.asked(state), DiceQuestion):
        given = ", ".join(map(str, prompt.faces)) or "none"
        terms = (f"roll {prompt.wanted}", *prompt.stated, f"faces so far, {given}")
        return () if move.choice == "cancel" else terms
    return move_to_roll(game, state, move).terms(state)
