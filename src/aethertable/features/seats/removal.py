"""Removing a player, and giving them their seat back."""

from typing import Annotated

from aethertable.engine.model.options import Lookup, OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Character, Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import OTHER_PLAYERS
from aethertable.engine.rules.questions import withdraw
from aethertable.engine.rules.turn import Turn
from aethertable.features.seats.moves import SeatMove, has_company, require_opener, require_room
from aethertable.features.seats.seat_requests import SeatRequest
from aethertable.refusal import Refusal
from aethertable.text.names import fold
from aethertable.text.phrases import filled, listed


def _character_names(state: State, seat: Seat) -> str:
    return listed([each.name for each in state.all(Character) if each.owner == seat.id])


class RemoveSeat(SeatMove, tag="remove-seat"):
    """Remove a player. Their links stop working, and anyone may take their sheets."""

    player: Annotated[str, OptionSpec(lookup=OTHER_PLAYERS)]
    replace_invite: Annotated[
        bool, OptionSpec("They have seen it, and could join again", label="Replace the invite too")
    ] = False

    frees_room = True

    @classmethod
    def available(cls, state: State) -> bool:
        return has_company(state)

    def preview(self, state: State) -> Preview:
        seat = state.by_ref(Seat, self.player)
        sheets = _character_names(state, seat)
        ends = filled(
            f"Every device of {seat.name} is signed out, with any screen that they set up.",
            sheets and f"Anyone may take {sheets}.",
            "You run the game again, and see every secret." if seat.gm else "",
            "The invite and every link for watching stop working." if self.replace_invite else "",
        )
        return Preview("You can give the seat back later, with its secrets", warnings=ends)

    def decide(self, turn: Turn) -> None:
        require_opener(turn.state, turn.seat, "remove a seat")
        seat = turn.state.by_ref(Seat, self.player)
        if seat.id == turn.seat.id:
            raise Refusal("forbidden", "The seat that opened the table cannot be removed.")
        turn.say(f"{turn.seat.name} removes the seat of {seat.name}.")
        turn.change(seat, removed=True, gm=False)
        if seat.gm:
            turn.change(turn.seat, gm=True)
            turn.say(f"{turn.seat.name} is the {turn.gm_title} again.", "warning")
        if sheets := _character_names(turn.state, seat):
            turn.say(f"Nobody plays {sheets} now.")
        if self.replace_invite:
            turn.say("The invite is replaced.", "hint")
            for request in turn.state.all(SeatRequest):
                withdraw(turn, request, "It was made with the old invite.")


def _removed_seats(state: State) -> list[Seat]:
    return [each for each in state.all(Seat) if each.removed]


class RestoreSeat(SeatMove, tag="restore-seat"):
    """Give a removed player their seat back, with its secrets and any sheet that nobody took."""

    player: Annotated[
        str, OptionSpec(lookup=Lookup("removed player", lambda state, _: _removed_seats(state)))
    ]

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(_removed_seats(state))

    def preview(self, state: State) -> Preview:
        seat = state.by_ref(Seat, self.player)
        namesakes = [each for each in _removed_seats(state) if fold(each.name) == fold(seat.name)]
        which = (
            f"{len(namesakes)} removed seats have that name. In the order in which they sat down,"
            f" this is number {namesakes.index(seat) + 1}."
        )
        sheets = _character_names(state, seat)
        headline = f"{seat.name} gets back their secrets{sheets and f', and {sheets}'}"
        step = ("Then", "Send them today's invite, and let them in when they ask for their seat")
        return Preview(headline, (step,), (which,) if namesakes[1:] else ())

    def decide(self, turn: Turn) -> None:
        require_opener(turn.state, turn.seat, "give a seat back")
        seat = turn.state.by_ref(Seat, self.player)
        require_room(turn.state)
        if any(fold(each.name) == fold(seat.name) for each in turn.state.seats):
            taken = f"Another seat is now called {seat.name}; rename or remove that one first."
            raise Refusal("name-taken", taken)
        turn.change(seat, removed=False)
        turn.say(f"{turn.seat.name} gives {seat.name} their seat back.")
        turn.say(f"Send {seat.name} today's invite, where they can ask for that seat.", "hint")
