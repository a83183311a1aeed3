"""The moves on seats, with their forms."""

from typing import Any

from aethertable.engine.game import Game
from aethertable.engine.model.records import Character, Seat, option_values
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import Form, Given
from aethertable.features.seats.hand_over import HandOver
from aethertable.features.seats.moves import ChangeSeat, TakeSheet
from aethertable.features.seats.removal import RemoveSeat, RestoreSeat
from aethertable.refusal import Refusal


def take_or_pass_label(move: Any, state: State, seat: Seat) -> str:
    """Label the button of a move that gives something to its `player`, or else to its maker."""
    taker = state.by_ref(Seat, move.player) if move.player else seat
    return "Take it" if taker.id == seat.id else f"Pass it to {taker.name}"


def prefill_recipient(state: State, seat: Seat, holder: str) -> dict[str, Any]:
    """Start on another player if the seat already holds the thing that the move passes on."""
    others = [each for each in state.seats if each.id != seat.id]
    if holder != seat.id:
        return {}
    if not others:
        raise Refusal("not-found", "There is nobody to pass it to; invite a player first.")
    return {"player": others[0].ref}


def _prefill_next_player(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    return prefill_recipient(state, seat, state.by_ref(Character, given["character"]).owner)


def _hand_over_label(move: HandOver, state: State, seat: Seat) -> str:
    gm = state.gm
    return f"Ask {gm.name}" if gm and not (seat.gm or gm.away) else "Hand over"


def seat_forms(game: Game) -> list[Form]:
    forms = [
        Form(
            ChangeSeat,
            "Your seat",
            verb="Save",
            rule="real-dice",
            edits=True,
            prefill=lambda _state, _given, seat: option_values(seat),
        ),
        Form(
            TakeSheet,
            "Take or give the sheet",
            verb="Go ahead",
            verb_for=take_or_pass_label,
            prefill=_prefill_next_player,
            rule="away",
        ),
        Form(
            RemoveSeat,
            "Remove a player",
            verb="Remove",
            verb_for=lambda removal, state, _: f"Remove {state.by_ref(Seat, removal.player).name}",
            prefill=lambda *_: {"replace_invite": True},
        ),
        Form(RestoreSeat, "Give a seat back", verb="Give it back", rule="away"),
    ]
    hand_over = Form(
        HandOver, "Hand over the GM's seat", verb="Hand over", verb_for=_hand_over_label, rule="gm"
    )
    return [*forms, hand_over] if game.gm_title else forms
