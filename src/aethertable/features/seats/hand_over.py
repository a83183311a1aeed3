"""Passing the GM's seat on. Every secret at the table goes with it."""

import dataclasses
from typing import Annotated

from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Seat, SeatId
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import PLAYERS, Move
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.seats.moves import has_company, opener
from aethertable.refusal import Refusal


def _make_gm(turn: Turn, heir: Seat) -> None:
    if gm := turn.state.gm:
        turn.change(gm, gm=False)
    turn.change(heir, gm=True)


class HandOverRequest(Question, tag="hand-over-request"):
    gm: SeatId
    heir: SeatId

    limit = 1
    outside_play = True
    affects_rules = False

    def prompt(self, state: State) -> str:
        gm, heir = state.get(Seat, self.gm), state.get(Seat, self.heir)
        asker = opener(state)
        who = "to run the game" if heir.id == asker.id else f"that {heir.name} run the game"
        return f"{asker.name} asks {who} in place of {gm.name}, and so see every secret."

    def choices(self, state: State) -> list[Choice]:
        return [Choice("keep", "Keep my seat"), Choice("hand-over", "Hand it over")]

    def asked_seats(self, state: State) -> list[Seat]:
        return [state.get(Seat, self.gm)]

    def why_lapsed(self, state: State) -> str:
        gm = state.get(Seat, self.gm)
        if not gm.gm:
            return "That seat has changed hands."
        if gm.away:
            return f"{gm.name} has stepped away, so the seat can now be taken without asking."
        return "That player was removed." if state.get(Seat, self.heir).removed else ""

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        heir = turn.state.get(Seat, self.heir)
        if choice == "keep":
            turn.say(f"{turn.seat.name} stays the {turn.gm_title}.")
        else:
            turn.say(f"{turn.seat.name} makes {heir.name} the {turn.gm_title}.")
            _make_gm(turn, heir)


_NOT_THE_GM = dataclasses.replace(PLAYERS, offered=lambda seat, _: not seat.gm)


class HandOver(Move, tag="hand-over"):
    """Give the GM's seat to another player. If the opener does it, a GM who is here is asked."""

    player: Annotated[str, OptionSpec(lookup=_NOT_THE_GM)]

    category = "table"

    @classmethod
    def available(cls, state: State) -> bool:
        return has_company(state)

    def preview(self, state: State) -> Preview:
        heir = state.by_ref(Seat, self.player)
        warning = f"{heir.name} will see every secret at the table, and everyone is told."
        return Preview(warnings=(warning,))

    def decide(self, turn: Turn) -> None:
        gm, heir = turn.state.gm, turn.state.by_ref(Seat, self.player)
        mover, title = turn.seat.name, turn.gm_title
        if not turn.seat.gm and turn.seat.id != opener(turn.state).id:
            raise Refusal("forbidden", f"Only the {title} can hand over that seat.")
        if heir.gm:
            raise Refusal("no-change", f"{heir.name} is already the {title}.")
        if gm is None or turn.seat.gm:
            turn.say(f"{mover} makes {heir.name} the {title}.")
            _make_gm(turn, heir)
        elif gm.away:
            to = "" if heir.id == turn.seat.id else f", and gives it to {heir.name}"
            turn.say(f"{mover} takes the {title}'s seat from {gm.name}{to}.", "warning")
            _make_gm(turn, heir)
        else:
            turn.remove(*turn.state.all(HandOverRequest))
            turn.say(f"{mover} asks {gm.name} to make {heir.name} the {title}.")
            turn.ask(HandOverRequest(gm=gm.id, heir=heir.id))
