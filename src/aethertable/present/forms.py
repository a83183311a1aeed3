"""What to ask a person for a move. A web dialog and a terminal menu both draw this."""

from collections.abc import Mapping
from typing import Any

from aethertable.engine.forms import Form
from aethertable.engine.moves import CharacterMove, looked_up
from aethertable.engine.options import About, Option, options_of
from aethertable.engine.seen import SeenTable
from aethertable.engine.state import Character, Seat, Sheet, State, match
from aethertable.refusal import Refusal
from aethertable.tools.sheets import SHEETS, OnSheet, SheetMove, sheets_in
from aethertable.value import Value


class Field(Value):
    """`picks` are the only values that it takes, each with its label."""

    option: Option
    value: Any
    picks: tuple[tuple[str, str], ...] = ()
    suggestions: tuple[str, ...] = ()

    def show(self, value: Any) -> str:
        if self.picks:
            return dict(self.picks).get(value, self.option.about.blank.lower())
        return self.option.show(value)


def form_fields(
    state: State,
    seat: Seat,
    form: Form,
    settled: Mapping[str, Any],
    entered: Mapping[str, Any] = {},
) -> list[Field]:
    """A field for each option that applies and is not `settled`, holding what was `entered`."""
    options = options_of(form.move)
    sheet = _sheet(state, seat, form, {**entered, **settled})
    settled = {
        name: _pinned(options[name], settled[name], state, sheet)
        for name in settled
        if name in options
    }
    unasked = {*settled, *form.left_out(state, settled, seat)}
    asked = [
        option
        for option in ({name: options[name] for name in form.first} | options).values()
        if option.name not in unasked
        and (seat.gm or not option.about.gm)
        and option.about.place != "nowhere"
        and (option.about.when is None or option.about.when(state, sheet))
    ]
    picks: dict[str, dict[str, str]] = {}
    suggestions: dict[str, tuple[str, ...]] = {}
    picked: dict[str, Any] = {}
    for option in asked:
        name, about = option.name, option.about
        if about.among and about.free:
            suggestions[name] = tuple(about.among(state, sheet))
        elif about.among or about.lookup:
            picks[name] = _picks(about, state, sheet, seat)
            start = sheet.ref if name in ("character", "on") and sheet else entered.get(name)
            # Another sheet may have what this one lacks.
            if picks[name] or "on" not in picks:
                picked[name] = _picked(option, list(picks[name]), start)
    given = {**settled, **picked}
    values = form.prefill(state, given, seat) | ({} if form.edits else dict(entered)) | picked
    suggestions |= form.suggestions(given)
    return [
        Field(
            option,
            values.get(option.name, option.default),
            tuple(picks.get(option.name, {}).items()),
            suggestions.get(option.name, ()),
        )
        for option in asked
        if picks.get(option.name, True)
    ]


def from_entry(table: SeenTable, form: Form, settled: Mapping[str, Any]) -> dict[str, Any]:
    """What a form about an earlier entry starts with."""
    if form.from_entry and 0 < (settled.get("entry") or 0) <= table.seq:
        return form.from_entry(table.entry(settled["entry"]).entry)
    return {}


def _pinned(option: Option, value: Any, state: State, sheet: Sheet | None) -> Any:
    lookup = option.about.lookup
    return looked_up(lookup, value, state, sheet).ref if lookup and value else value


def _picks(about: About, state: State, sheet: Sheet | None, seat: Seat) -> dict[str, str]:
    """Records are picked by ref, so that an open form outlasts a rename."""
    if about.lookup is None:
        return {word: word for word in about.among(state, sheet)} if about.among else {}
    records = about.lookup.among(state, sheet)
    return {
        each.ref: f"{each.name} (secret)" if each.secret else each.name
        for each in records
        if about.lookup.offered(each, sheet) and (about.lookup.offers_self or each.id != seat.id)
    }


def _picked(option: Option, values: list[str], entered: object) -> object:
    if entered in values:
        return entered
    if option.required and not values:
        raise Refusal("not-found", f"There is no {option.label.lower()} to choose.")
    return values[0] if values and (option.required or not option.about.blank) else ""


def _sheet(state: State, seat: Seat, form: Form, given: Mapping[str, Any]) -> Sheet | None:
    if issubclass(form.move, OnSheet) and given.get("on"):
        return match(str(given["on"]), sheets_in(state), SHEETS.noun)
    if not issubclass(form.move, CharacterMove | SheetMove):
        return form.sheet(state, given)
    everyone = state.all(Character)
    if given.get("character"):
        return match(str(given["character"]), everyone, "character")
    if not everyone:
        raise Refusal("no-character", "Nobody has made a character yet.")
    return next((each for each in everyone if each.owner == seat.id), everyone[0])
