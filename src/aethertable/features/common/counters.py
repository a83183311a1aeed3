"""Counters, such as Stress or chaos, that stop at their bounds."""

from aethertable.engine.model.options import options_of
from aethertable.engine.model.records import R, Record
from aethertable.engine.rules.turn import Turn


def bounded(kind: type[Record], name: str, value: int) -> int:
    """Bring a value within the bounds that a kind of record declares for its field `name`."""
    spec = options_of(kind)[name].spec
    return min(max(value, spec.least), spec.most)


def add_to(turn: Turn, record: R, **amounts: int) -> R:
    """Add each amount, which may be negative, to the field of that name, stopping at its bounds."""
    record = turn.latest(record)
    sums = {name: getattr(record, name) + amount for name, amount in amounts.items()}
    return turn.change(record, **{name: bounded(type(record), name, sums[name]) for name in sums})
