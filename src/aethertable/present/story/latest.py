"""The result that the table is looking at, and the words that it invites."""

from itertools import islice

from aethertable.engine.model.entries import maker_of
from aethertable.engine.model.previews import Offer
from aethertable.engine.table.seen import SeenEntry, SeenTable

LOOKED_THROUGH = 40


def latest_result(table: SeenTable) -> list[SeenEntry]:
    """The last thing that was played, after the roll that led to it."""
    for seq in range(table.seq, max(table.seq - LOOKED_THROUGH, 0), -1):
        last = table.entry(seq)
        told = last.category in ("play", "answer") or last.entry.undoes or last.entry.reveals
        if told and not (last.entry.asks_for_dice or last.undone or last.hidden):
            cause = last
            while cause.entry.answers and not cause.entry.rolls:
                cause = table.entry(maker_of(cause.entry.answers))
            return [cause, last] if cause is not last and cause.entry.rolls else [last]
    return []


def latest_roll(table: SeenTable) -> list[SeenEntry]:
    """The same, led by the last dice of this scene if it has none of its own."""
    result = latest_result(table)
    if any(each.entry.rolls for each in result):
        return result
    for seen in islice(table.backwards(), LOOKED_THROUGH):
        if table.has_new_scene(seen.entry.seq - 1):
            break
        if not seen.undone and seen.entry.rolls:
            return [seen, *result]
    return result


def with_additions(table: SeenTable, seen: SeenEntry) -> list[SeenEntry]:
    """An entry, and the last words that were added to it."""
    return [seen, *table.additions_to(seen.entry.seq)[-1:]] if seen.added_to else [seen]


def invitations(table: SeenTable) -> list[Offer]:
    """Those of the latest result that nobody has taken up."""
    waiting = (each.entry for each in latest_result(table) if not each.added_to)
    return [offer for entry in waiting for offer in table.game.invitations(entry)]
