"""What a token opens: a seat at a table."""

from typing import NamedTuple

from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.table.seen import SeenTable
from aethertable.features.seats.moves import opener
from aethertable.features.seats.seat_requests import SeatRequest
from aethertable.refusal import Refusal
from aethertable.store.tables.heads import TableHead


class SeatSession(NamedTuple):
    """An up-to-date table as one seat sees it, with that seat."""

    head: TableHead
    table: SeenTable
    seat: Seat


def no_seat() -> Refusal:
    remedy = "open its invite and ask for yours, or ask for a new link"
    return Refusal("unauthorised", f"That opens no seat at this table; {remedy}.")


def not_let_in(state: State, request: SeatRequest) -> Refusal:
    waiting = f"Waiting for {opener(state).name} to let you in; your number is {request.id}."
    if request.seat == opener(state).id:
        waiting += (
            " With no device left to answer on, whoever runs the server can make you a new link."
        )
    return Refusal("not-let-in", waiting)
