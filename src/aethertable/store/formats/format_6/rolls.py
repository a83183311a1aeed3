"""Bringing old rolls into line with the file's moves, so that each can be decided again.

An undo compares a move's outcomes, and a prompt keeps its faces only for dice of the same name.
"""

from aethertable.engine.model.upgrades import Stored
from aethertable.store.formats.format_6.conversions import Conversion
from aethertable.store.formats.format_6.survey import stored_values


def rename_dice(log: list[Stored], conversion: Conversion) -> None:
    moves: dict[str, str] = {}
    for change, values in stored_values(log):
        if change["kind"] not in ("call", "dice"):
            continue
        if move := values.get("move"):
            # An answer to a call makes the move that was called for.
            moves[change["id"]] = moves.get(move.get("question", ""), move["move"])
        names = conversion.dice.get(moves[change["id"]], ())
        for handful, name in zip(values.get("handfuls", ()), names, strict=False):
            handful[0] = name


def add_outcomes(log: list[Stored], conversion: Conversion) -> None:
    for entry in log:
        for step in (entry, *entry.get("amends", ())):
            story = step.get("story") or []
            for at, item in reversed(list(enumerate(story))):
                outcome_of = (
                    conversion.outcomes.get(item["why"]) if item["type"] == "roll" else None
                )
                if outcome_of and (outcome := outcome_of(item["faces"], story[at + 1 :])):
                    story.insert(at + 1, {"type": "outcome"} | outcome)
