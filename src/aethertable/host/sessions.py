"""What a token opens: a seat at a table."""

from typing import NamedTuple

from aethertable.engine.model.records import Record, Seat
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


def no_seat(state: State, held: Record | None) -> Refusal:
    if not isinstance(held, SeatRequest):
        remedy = "open its invite and ask for yours, or ask for a new link"
        return Refusal("unauthorised", f"That opens no seat at this table; {remedy}.")
    waiting = f"Waiting for {opener(state).name} to let you in; your number is {held.id}."
    if held.seat == opener(state).id:
        waiting += (
            " With no device left to answer on, whoever runs the server can make you a new link."
        )
    return Refusal("not-let-in", waiting)
