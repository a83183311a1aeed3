"""A copied field's starting value, written as a line such as "Oil = 4"."""

from collections.abc import Sequence

from msgspec.structs import replace

from aethertable.engine.model.options import options_of
from aethertable.engine.model.records import match_record
from aethertable.engine.model.state import State
from aethertable.features.fields.records import Checklist, Field
from aethertable.refusal import Refusal
from aethertable.text.phrases import quoted


def value_of(field: Field) -> str:
    """A field's value, as it is typed after the equals sign."""
    if isinstance(field, Checklist):
        return "; ".join(field.lines)
    return str(getattr(field, field.value_option)) if field.value_option else ""


def read_start(line: str, fields: Sequence[Field]) -> tuple[Field, str]:
    """Split a line into the field that it names and the value after its equals sign."""
    signs = (at for at, sign in enumerate(line) if sign == "=")
    names = {field.name for field in fields}
    # A name may hold an equals sign of its own.
    at = next((at for at in signs if line[:at].strip() in names), line.find("="))
    if at < 0:
        raise Refusal("invalid", f"Write a field's name, = and its value, not {quoted(line)}.")
    field = match_record(line[:at].strip(), fields, "field")
    if not field.value_option:
        raise Refusal("invalid", f"{field.name} is a {field.type_name}, and has no starting value.")
    return field, line[at + 1 :].strip()


def with_start(state: State, field: Field, typed: str) -> Field:
    name = field.value_option
    try:
        value = options_of(type(field))[name].check(typed.split(";") if name == "lines" else typed)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{field.name}: {refusal.message}") from None
    return replace(field, **field.to_stored(state, {name: value}))
