"""What new rules would do to the sheets of one table."""

from collections.abc import Iterator

from aethertable.engine.model.records import Character, Sheet
from aethertable.engine.model.state import State
from aethertable.features.fields.records import Clock, Field, Text
from aethertable.features.fields.saved_rolls import SavedRoll
from aethertable.features.sheets.moves import sheet_prefix
from aethertable.rulesets.differences.files import Difference
from aethertable.rulesets.model import FieldRule, Rules
from aethertable.rulesets.sheets.scope import declared_fields, layout_of
from aethertable.text.phrases import first_few

_MOST_NAMED = 12


def on_sheets(was: Rules, now: Rules, before: State, after: State) -> Iterator[Difference]:
    """What becomes of the fields that the sheets hold, which the two files alone do not say."""
    kept = [(f, each) for each in after.all(Field) if isinstance(f := before.find(each.id), Field)]
    declared = {key for layout in was.layouts() for key in layout}
    made = (each for each in after.all(Field) if not before.has(Field, each.id))
    shared = (b for a, b in kept if b.key in now.shared_keys and a.key not in was.shared_keys)
    lists = {
        "Added to sheets": [each.name for each in made if not each.key or each.key in declared],
        "Taken over, with their values": [a.name for a, b in kept if b.key and not a.key],
        "Saved rolls that become moves": [
            each.name for each in before.all(SavedRoll) if not after.has(SavedRoll, each.id)
        ],
        "Kept as ordinary fields": [b.name for a, b in kept if a.key and not b.key],
        "Renamed to make room": [
            f"{a.name} to {b.name}" for a, b in kept if a.name != b.name and not b.key
        ],
        "Made secret": [b.name for a, b in kept if b.secret and not a.secret],
        "Shared, at the highest value": [b.name for b in shared if after.has(Character, b.sheet)],
        "Worked out again": [
            f"{b.name} ({a.value} → {b.value})"
            for a, b in kept
            if isinstance(a, Clock) and isinstance(b, Clock) and a.value != b.value
        ],
    }
    return (Difference(k, first_few(names, _MOST_NAMED)) for k, names in lists.items() if names)


def misfits(rules: Rules, state: State) -> Iterator[str]:
    """A sentence for each value that stays on its sheet, though the rules would not allow it."""
    for sheet in (None, *state.all(Sheet)):
        fields = declared_fields(state, sheet)
        layout = layout_of(rules, sheet, fields)
        faults = (_misfit(layout[key], field) for key, field in fields.items() if key in layout)
        yield from (sheet_prefix(sheet) + fault for fault in faults if fault)


def _misfit(rule: FieldRule, field: Field) -> str:
    if isinstance(field, Text) and rule.choices and field.text not in (*rule.choices, rule.start):
        return f"{field.name} stays {field.text or 'empty'}, which is not one of its new choices."
    if not isinstance(field, Clock) or rule.kind == "formula":
        return ""
    stays = f"{field.name} stays at {field.value}, past its new"
    if rule.most is not None and field.value > rule.most and not rule.overflows:
        return f"{stays} most of {rule.most}."
    return (
        f"{stays} least of {rule.least}."
        if rule.least is not None and field.value < rule.least
        else ""
    )
