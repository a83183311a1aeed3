"""A player who has lost their seat asks for it, and the table's opener lets them in."""

from aethertable.engine.model.records import Seat, SeatId
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.seats.moves import Player, opener
from aethertable.refusal import Refusal

LET_IN, LET_IN_TOO, TURN_AWAY = "let-in", "let-in-too", "turn-away"


class SeatRequest(Question, tag="seat-request"):
    seat: SeatId

    limit = 10
    outside_play = True
    affects_rules = False

    def require_room(self, state: State, count: int) -> None:
        super().require_room(state, count)
        if len(state.all(SeatRequest)) + count > self.limit:
            waited_for = opener(state).name
            raise Refusal("limit", f"{self.limit} others are waiting for {waited_for} to answer.")

    def player(self, state: State) -> str:
        return state.get(Seat, self.seat).name

    def prompt(self, state: State) -> str:
        player = self.player(state)
        return (
            f"Someone asks for the seat of {player}, with its secrets."
            f" If it is {player}, their screen shows the number {self.id}."
        )

    def choices(self, state: State) -> list[Choice]:
        player = self.player(state)
        return [
            Choice(LET_IN, "Let them in", f"The other devices of {player} are signed out"),
            Choice(LET_IN_TOO, "Add this device", f"{player} still has the others, and keeps them"),
            Choice(TURN_AWAY, "Turn them away"),
        ]

    def asked_seats(self, state: State) -> list[Seat]:
        return [opener(state)]

    def why_lapsed(self, state: State) -> str:
        return "That seat was removed." if state.get(Seat, self.seat).removed else ""

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        player = self.player(turn.state)
        if choice == LET_IN:
            turn.say(f"{turn.seat.name} lets {player} back in, and signs their other devices out.")
        elif choice == LET_IN_TOO:
            turn.say(f"{turn.seat.name} lets {player} back in, on another device.")
        else:
            turn.say(f"{turn.seat.name} turns away whoever asked for the seat of {player}.")


class AskForSeat(Move, tag="ask-for-seat"):
    """Only the host makes this move, for someone who has the invite and no seat."""

    player: Player

    category = "table"
    anonymous = True

    def decide(self, turn: Turn) -> None:
        seat = turn.state.by_ref(Seat, self.player)
        turn.say(f"Someone with the invite asks for the seat of {seat.name}.", "bookkeeping")
        turn.ask(SeatRequest(seat=seat.id))
