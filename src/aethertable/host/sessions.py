"""What a token opens: a seat at a table."""

from typing import NamedTuple

from aethertable.engine.model.records import Seat
from aethertable.engine.table.seen import SeenTable
from aethertable.store.tables.heads import TableHead


class SeatSession(NamedTuple):
    """A table that is up to date, and the seat that a token opens there."""

    head: TableHead
    table: SeenTable
    seat: Seat
