"""Whose player is at the table, so that no rule and no guide waits for anyone else."""

from aethertable.engine.model.records import Character, Seat
from aethertable.engine.model.state import State


def seats_here(state: State) -> list[Seat]:
    """Those who are neither removed nor away."""
    return [seat for seat in state.seats if not seat.away]


def is_here(state: State, character: Character) -> bool:
    """Whether its player is neither removed nor away."""
    return any(seat.id == character.owner for seat in seats_here(state))


def why_unplayed(state: State, character: Character) -> str:
    """Why a question that only its player could answer has lapsed, or nothing."""
    return "" if state.owner(character) else f"Nobody plays {character.name} now."
