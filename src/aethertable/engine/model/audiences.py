"""Who may see what. An audience is everyone, or some seats and the GM."""

from aethertable.engine.model.entries import Audience
from aethertable.engine.model.records import Seat


def sees(seat: Seat | None, audience: Audience) -> bool:
    """The one filter, for records, changes and entries. No seat means the host, who sees all."""
    return audience is None or seat is None or seat.gm or seat.id in audience


def private_audience(seat: Seat) -> tuple[str, ...]:
    """For a seat's secret record. What a GM keeps belongs to the role, and passes with it."""
    return () if seat.gm else (seat.id,)


def narrowest(*audiences: Audience) -> Audience:
    """Those who are in all of them."""
    limited = [each for each in audiences if each is not None]
    if not limited:
        return None
    return tuple(seat for seat in limited[0] if all(seat in each for each in limited))


def is_within(audience: Audience, wider: Audience) -> bool:
    return narrowest(audience, wider) == audience
