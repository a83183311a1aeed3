"""What to ask a person for a move. A web dialog and a terminal menu both draw this."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from aethertable.engine.model.entries import Entry
from aethertable.engine.model.options import Option, OptionSpec, options_of
from aethertable.engine.model.records import Character, Seat, Sheet, is_ref, match_record
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Addendum, CharacterMove, look_up
from aethertable.engine.table.seen import SeenTable
from aethertable.engine.ui.forms import Adjustments, Form
from aethertable.features.sheets.moves import SHEETS, SheetMove, SheetOrTableMove, sheets_in
from aethertable.refusal import Refusal
from aethertable.value import Value

SHEET_OPTIONS = ("character", "on")


class FormField(Value):
    """`picks` are the only values that it takes, each with its label."""

    option: Option
    value: Any
    picks: tuple[tuple[str, str], ...] = ()
    suggestions: tuple[str, ...] = ()

    def show(self, value: Any) -> str:
        if self.picks:
            return dict(self.picks).get(value, self.option.display.blank.lower())
        return self.option.show(value)


def form_fields(
    state: State,
    seat: Seat,
    form: Form,
    settled: Mapping[str, Any],
    entered: Mapping[str, Any] = {},
    suggested: Mapping[str, tuple[str, ...]] = {},
) -> list[FormField]:
    """A field for each option that applies and is not `settled`, holding what was `entered`."""
    options = options_of(form.move)
    sheet = _sheet(state, seat, form, {**entered, **settled})
    settled = with_refs(state, seat, form, settled, entered)
    unasked = {*settled, *form.unasked(state, settled, seat)}
    unasked.update(*(way.options for way in form.buttons))
    asked = [
        option
        for option in ({name: options[name] for name in form.first} | options).values()
        if option.name not in unasked
        and (seat.gm or not option.spec.gm)
        and option.display.place != "nowhere"
        and (option.display.when is None or option.display.when(state, sheet))
    ]
    picks: dict[str, dict[str, str]] = {}
    suggestions = dict(suggested)
    picked: dict[str, Any] = {}
    for option in asked:
        name, spec = option.name, option.spec
        if spec.among and spec.only_suggests:
            suggestions[name] = tuple(spec.among(state, sheet))
        elif spec.among or spec.lookup:
            picks[name] = _picks(spec, state, sheet, seat)
            start = sheet.ref if name in SHEET_OPTIONS and sheet else entered.get(name)
            # Another sheet may have what this one lacks.
            if picks[name] or "on" not in picks:
                picked[name] = _picked(option, list(picks[name]), start, form.is_final)
    prefilled = form.prefill(state, {**settled, **picked}, seat)
    # Where a form knows whom to start on, picking nobody would only be refused.
    leaning = [name for name in picked if prefilled.get(name) in [*picks[name]]]
    picked |= {name: prefilled[name] for name in leaning if entered.get(name) not in [*picks[name]]}
    given = {**settled, **picked}
    values = prefilled | ({} if form.edits else dict(entered)) | picked
    suggestions |= form.suggestions(given)
    deciding = {
        name: values[name] for name in values if name in options and options[name].display.reshapes
    }
    shape = form.adjust(state, deciding | given)
    return [
        FormField(
            _shaped(option, shape, needed=option.name in leaning and not form.edits),
            values.get(option.name, option.default),
            tuple(picks.get(option.name, {}).items()),
            suggestions.get(option.name, ()),
        )
        for option in asked
        if picks.get(option.name, True) and option.name not in shape.hidden
    ]


def with_refs(
    state: State, seat: Seat, form: Form, settled: Mapping[str, Any], entered: Mapping[str, Any]
) -> dict[str, Any]:
    """The settled options, with refs for names. A blank sheet is the likeliest, as in the move."""
    options, sheet = options_of(form.move), _sheet(state, seat, form, {**entered, **settled})
    found = {
        name: _pinned(options[name], settled[name], state, sheet)
        for name in settled
        if name in options
    }
    if sheet and issubclass(form.move, CharacterMove | SheetMove):
        found |= {name: sheet.ref for name in SHEET_OPTIONS if found.get(name) == ""}
    return found


def _shaped(option: Option, shape: Adjustments, needed: bool) -> Option:
    name, spec = option.name, option.spec
    spec = dataclasses.replace(
        spec, most=shape.most.get(name, spec.most), label=shape.labels.get(name, spec.label)
    )
    display = dataclasses.replace(
        option.display,
        place="main" if name in shape.promoted else option.display.place,
        blank="" if needed else option.display.blank,
    )
    return replace(option, spec=spec, display=display)


def entry_of(table: SeenTable, settled: Mapping[str, Any]) -> Entry | None:
    """The earlier entry that a form is about."""
    seq = settled.get("entry")
    return table.entry(seq).entry if isinstance(seq, int) and 0 < seq <= table.seq else None


def from_entry(table: SeenTable, form: Form, settled: Mapping[str, Any]) -> dict[str, Any]:
    """What a form about an earlier entry starts with."""
    entry = entry_of(table, settled)
    return form.from_entry(entry) if form.from_entry and entry else {}


def prompts_for(
    table: SeenTable, form: Form, settled: Mapping[str, Any]
) -> dict[str, tuple[str, ...]]:
    entry = entry_of(table, settled)
    if entry and issubclass(form.move, Addendum):
        return {"text": form.move.prompts(table.state, entry)}
    return {}


def subjects(state: State, form: Form, settled: Mapping[str, Any]) -> list[str]:
    """Whom and what a form is spec, which it no longer asks."""
    names = []
    for name, option in options_of(form.move).items():
        if value := settled.get(name):
            record = state.find(value[1:]) if isinstance(value, str) and is_ref(value) else None
            if record:
                names.append(record.title)
            elif option.kind == "choice" or option.spec.among or option.spec.lookup:
                names.append(option.show(value))
    return [name for name in dict.fromkeys(names) if name]


def typed_words(form: Form, values: Mapping[str, Any]) -> str:
    """Those of a form's values that someone wrote, and did not pick or count."""
    options, lines = options_of(form.move), list[str]()
    for name, value in values.items():
        if value and name in options and options[name].kind in ("text", "prose"):
            spec = options[name].spec
            if not (spec.lookup or spec.from_file or (spec.among and not spec.only_suggests)):
                lines += [value] if isinstance(value, str) else value
    return "\n".join(lines)


def _pinned(option: Option, value: Any, state: State, sheet: Sheet | None) -> Any:
    lookup = option.spec.lookup
    return look_up(lookup, value, state, sheet).ref if lookup and value else value


def _picks(spec: OptionSpec, state: State, sheet: Sheet | None, seat: Seat) -> dict[str, str]:
    """Records are picked by ref, so that an open form outlasts a rename."""
    if spec.lookup is None:
        return {word: word for word in spec.among(state, sheet)} if spec.among else {}
    records = spec.lookup.among(state, sheet)
    return {
        each.ref: f"{each.name} (secret)" if each.secret else each.name
        for each in records
        if spec.lookup.offered(each, sheet) and (spec.lookup.offers_self or each.id != seat.id)
    }


def _picked(option: Option, values: list[str], entered: object, final: bool) -> object:
    if entered in values:
        return entered
    if option.required and not values:
        raise Refusal("not-found", f"There is no {option.label.lower()} to choose.")
    if final and option.required:
        return ""
    return values[0] if values and (option.required or not option.display.blank) else ""


def _sheet(state: State, seat: Seat, form: Form, given: Mapping[str, Any]) -> Sheet | None:
    if issubclass(form.move, SheetOrTableMove) and given.get("on"):
        return match_record(str(given["on"]), sheets_in(state), SHEETS.noun)
    if not issubclass(form.move, CharacterMove | SheetMove):
        return form.sheet(state, given)
    everyone = state.all(Character)
    if given.get("character"):
        return match_record(str(given["character"]), everyone, "character")
    if not everyone:
        raise Refusal("no-character", "Nobody has made a character yet.")
    return min(everyone, key=lambda each: (each.owner != seat.id, not each.in_play))
