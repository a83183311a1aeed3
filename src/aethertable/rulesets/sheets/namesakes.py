"""Telling apart the fields that a move changes, when every sheet has one of the same name."""

from collections import defaultdict

from msgspec.structs import replace

from aethertable.engine.model.entries import Audience
from aethertable.engine.model.records import Sheet
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.records import Field


def name_sheets_in_changes(turn: Turn) -> None:
    """Call a change "Stress (Odile)" if the turn has changed another sheet's Stress too."""
    # Only changes with the same readers count, or a name would give away a secret change.
    namesakes = defaultdict[tuple[str, Audience], dict[int, Field]](dict)
    for at, change in enumerate(turn.changes):
        field = turn.whole.find(change.id) if change.was and change.now else None
        if isinstance(field, Field) and field.key and not change.whose:
            namesakes[field.name, change.audience][at] = field
    for fields in namesakes.values():
        if len({each.sheet for each in fields.values()}) > 1:
            for at, field in fields.items():
                if isinstance(sheet := turn.whole.find(field.sheet), Sheet):
                    name = f"{field.name} ({sheet.name})"
                    turn.changes[at] = replace(turn.changes[at], name=name)
