"""Which players have a seat, and which are present, so that nothing waits for an absent one."""

from aethertable.engine.model.records import Character, Seat
from aethertable.engine.model.state import State
from aethertable.text.names import same_name


def seats_here(state: State) -> list[Seat]:
    """The seats that are neither removed nor away."""
    return [seat for seat in state.seats if not seat.away]


def seat_called(state: State, name: str) -> Seat | None:
    """The seat of the player with this whole name, if there is one."""
    return next((seat for seat in state.seats if same_name(seat.name, name)), None)


def is_here(state: State, character: Character) -> bool:
    """Whether the character's player is neither removed nor away."""
    return any(seat.id == character.owner for seat in seats_here(state))


def why_unplayed(state: State, character: Character) -> str:
    """A reason to withdraw a question if the character has no player, or an empty string."""
    return "" if state.owner(character) else f"Nobody plays {character.name} now."
