"""The form of a move that edits a record."""

from typing import Any

from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import Form, Given
from aethertable.features.common.edits import Edit


def edit_form(
    move: type[Edit], title: str = "", *, rule: str = "", first: tuple[str, ...] = ()
) -> Form:
    """Make a form that opens with the record's values, and sends only the changed ones."""

    def values_now(state: State, given: Given, seat: Seat) -> dict[str, Any]:
        return move(**given).current_values(state)

    return Form(move, title, verb="Save", rule=rule, first=first, edits=True, prefill=values_now)
