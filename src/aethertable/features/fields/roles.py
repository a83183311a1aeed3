"""Reading and changing a sheet's fields by role, as a built-in game's rules do.

A role stays the same when a field is renamed. A field that is not there reads as empty.
"""

from collections.abc import Sequence
from typing import TypeVar

from aethertable.engine.game import Game
from aethertable.engine.model.records import Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.clocks import move_toward
from aethertable.features.fields.records import Checklist, Clock, Field, Text

F = TypeVar("F", bound=Field)


def field_of(state: State, sheet: Sheet, kind: type[F], role: str) -> F | None:
    return next((each for each in state.on_sheet(sheet.id, kind) if each.role == role), None)


def number_of(state: State, sheet: Sheet, role: str) -> int:
    clock = field_of(state, sheet, Clock, role)
    return clock.value if clock else 0


def text_of(state: State, sheet: Sheet, role: str) -> str:
    field = field_of(state, sheet, Text, role)
    return field.text if field else ""


def lines_of(state: State, sheet: Sheet, role: str) -> list[str]:
    field = field_of(state, sheet, Checklist, role)
    return field.texts if field else []


def values_by_role(game: Game, state: State, sheet: Sheet) -> dict[str, object]:
    """The value for each of the game's `sheet_keys`. It is None if the field is gone or hidden."""
    fields = {each.role.replace("-", "_"): each for each in state.on_sheet(sheet.id, Field)}
    return {key: _as_json(fields.get(key), kind) for key, kind in game.sheet_keys.items()}


def _as_json(field: Field | None, kind: object) -> object:
    match field:
        case Clock() if kind is int:
            return field.value
        case Clock() if kind is bool:
            return bool(field.value)
        case Text() if kind is str:
            return field.text
        case Checklist() if kind == list[str]:
            return field.texts
    return None


def set_number(turn: Turn, sheet: Sheet, role: str, value: int) -> None:
    """Set a number as near to `value` as its bounds allow."""
    if clock := field_of(turn.whole, sheet, Clock, role):
        move_toward(turn, clock, value)


def add_number(turn: Turn, sheet: Sheet, role: str, amount: int) -> None:
    set_number(turn, sheet, role, number_of(turn.whole, sheet, role) + amount)


def set_lines(turn: Turn, sheet: Sheet, role: str, lines: Sequence[str]) -> None:
    if field := field_of(turn.whole, sheet, Checklist, role):
        turn.change(field, lines=tuple(lines))


def add_line(turn: Turn, sheet: Sheet, role: str, line: str) -> None:
    if field := field_of(turn.whole, sheet, Checklist, role):
        turn.change(field, **field.to_stored(turn.whole, {"lines": (*field.lines, line)}))
