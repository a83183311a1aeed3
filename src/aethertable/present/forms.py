"""What to ask a person for a move. A web dialog and a terminal menu both draw this."""

from collections.abc import Mapping
from typing import Any

from aethertable.engine.forms import Form
from aethertable.engine.moves import Move
from aethertable.engine.options import Option, options_of
from aethertable.engine.state import Character, Seat, State
from aethertable.refusal import Refusal
from aethertable.value import Value


class Field(Value):
    """`picks` are the only names that it takes, and `suggestions` some that it might."""

    option: Option
    value: Any
    picks: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()


def form_fields(
    state: State,
    seat: Seat,
    form: Form,
    settled: Mapping[str, Any],
    entered: Mapping[str, Any] = {},
) -> list[Field]:
    """A field for each option that applies and is not `settled`, holding what was `entered`."""
    kind = form.move
    character = _character(state, seat, kind, {**entered, **settled})
    unasked = {*settled, *form.left_out(state, settled)}
    asked = [
        option
        for option in options_of(kind).values()
        if option.name not in unasked
        and (seat.gm or not option.about.gm)
        and option.about.place != "nowhere"
        and (option.about.when is None or option.about.when(state, character))
    ]
    names = {o.name: tuple(o.about.among(state, character)) for o in asked if o.about.among}
    picks = {o.name: names[o.name] for o in asked if o.about.among and not o.about.free}
    picked: dict[str, Any] = {}
    for option in asked:
        if option.name not in picks:
            continue
        if option.name == "character" and character:
            picked["character"] = character.name
        elif entered.get(option.name) in picks[option.name]:
            picked[option.name] = entered[option.name]
        elif option.required and not picks[option.name]:
            raise Refusal("not-found", f"There is no {option.label.lower()} to choose.")
        else:
            picked[option.name] = picks[option.name][0] if option.required else ""
    given = {**settled, **picked}
    values = form.prefill(state, given, seat) | ({} if form.edits else dict(entered)) | picked
    suggestions = names | form.suggestions(given)
    return [
        Field(
            option,
            values.get(option.name, option.default),
            picks.get(option.name, ()),
            () if option.name in picks else suggestions.get(option.name, ()),
        )
        for option in asked
        if picks.get(option.name, True)
    ]


def _character(
    state: State, seat: Seat, kind: type[Move], given: Mapping[str, Any]
) -> Character | None:
    if "character" not in options_of(kind):
        return None
    if given.get("character"):
        return state.find(Character, str(given["character"]))
    everyone = state.all(Character)
    if not everyone:
        raise Refusal("no-character", "Nobody has made a character yet.")
    return next((each for each in everyone if each.owner == seat.id), everyone[0])
