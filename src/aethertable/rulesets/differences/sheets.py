"""How one version of the rules differs from another, in words."""

from collections.abc import Iterable, Iterator, Mapping

from aethertable.engine.model.records import Character, Sheet
from aethertable.engine.model.state import State
from aethertable.features.fields.records import Clock, Field, Text
from aethertable.features.sheets.moves import sheet_prefix
from aethertable.rulesets.model import FieldRule, Rules
from aethertable.rulesets.sheets.scope import declared_fields, layout_of
from aethertable.rulesets.usage import Part
from aethertable.text.phrases import first_few

_MOST_NAMED = 12
Steps = Iterator[tuple[str, str]]
"""Each kind of change, with the names of what has changed in that way."""


def _listed(label: str, names: Iterable[str]) -> Steps:
    if words := first_few(list(names), _MOST_NAMED):
        yield label, words


def in_play(was: Rules, now: Rules) -> Steps:
    yield from _compared("moves", was.moves, now.moves)
    yield from _compared("questions", was.questions, now.questions)
    triggers = [{each.name: each for each in rules.triggers} for rules in (was, now)]
    yield from _compared("triggers", *triggers)


def _compared(noun: str, was: Mapping[str, Part], now: Mapping[str, Part]) -> Steps:
    changed = (now[key].name for key in now if key in was and was[key] != now[key])
    yield from _listed(f"New {noun}", (now[key].name for key in now if key not in was))
    yield from _listed(f"Changed {noun}", changed)
    yield from _listed(f"Removed {noun}", (was[key].name for key in was if key not in now))


def _field_rules(rules: Rules) -> dict[tuple[str, str], FieldRule]:
    """Every field, by the kind of its sheet and its key."""
    layouts = {" table": rules.table, " character": rules.any_character}
    layouts |= {key: kind.fields for key, kind in rules.cards.items()}
    return {(sheet, key): each[key] for sheet, each in layouts.items() for key in each}


def on_sheets(was: Rules, now: Rules, before: State, after: State) -> Steps:
    """Compare the rules, and also the sheets, since those may hold fields of their own."""
    old, new = _field_rules(was), _field_rules(now)
    kept = [(f, each) for each in after.all(Field) if isinstance(f := before.find(each.id), Field)]
    taken_over = [field.name for first, field in kept if field.key and not first.key]
    added = [r.name for (on, key), r in new.items() if not {(on, key), (on, r.was)} & old.keys()]
    added = [name for name in added if name not in taken_over]
    added += [each.name for each in after.all(Field) if not before.has(Field, each.id)]
    yield from _listed("New fields", added)
    yield from _listed("Taken over, with their values", taken_over)
    names = [(a.name, b.name) for a, b in kept]
    # New rules change a text only where it names a template that they rename.
    names += [(a.text, b.text) for a, b in kept if isinstance(a, Text) and isinstance(b, Text)]
    yield from _listed("Renamed", (f"{a} to {b}" for a, b in names if a != b))
    yield from _listed("Kept as ordinary fields", (b.name for a, b in kept if a.key and not b.key))
    yield from _listed("Made secret", (b.name for a, b in kept if b.secret and not a.secret))
    shared = (b for a, b in kept if b.key in now.shared_keys and a.key not in was.shared_keys)
    yield from _listed(
        "Shared, at the highest value", (b.name for b in shared if after.has(Character, b.sheet))
    )
    unshared = (b.name for a, b in _in_both(was, now) if a.shared and not b.shared)
    yield from _listed("No longer shared", unshared)
    yield from in_bounds(was, now)
    values = (
        f"{b.name} ({a.value} → {b.value})"
        for a, b in kept
        if isinstance(a, Clock) and isinstance(b, Clock) and a.value != b.value
    )
    yield from _listed("Worked out again", values)


def _in_both(was: Rules, now: Rules) -> Iterator[tuple[FieldRule, FieldRule]]:
    """The old and the new rule of each field that both versions have, under whatever name."""
    old = _field_rules(was)
    for (on, key), rule in _field_rules(now).items():
        first, renamed = old.get((on, key)), old.get((on, rule.was))
        if earlier := first if first and first.was == rule.was else renamed or first:
            yield earlier, rule


def in_bounds(was: Rules, now: Rules) -> Steps:
    changed = (b for a, b in _in_both(was, now) if _bounds(a) != _bounds(b) != "")
    yield from _listed("New bounds", (f"{rule.name} ({_bounds(rule)})" for rule in changed))


def _bounds(rule: FieldRule) -> str:
    if not rule.is_number or rule.formula is not None:
        return ""
    if rule.most is None:
        return "no limit" if rule.least is None else f"at least {rule.least}"
    return f"{rule.least} to {rule.most}"


def misfits(rules: Rules, state: State) -> Iterator[str]:
    """A sentence for each value that stays on its sheet, though the rules would not allow it."""
    for sheet in (None, *state.all(Sheet)):
        fields = declared_fields(state, sheet)
        layout = layout_of(rules, sheet, fields)
        faults = (_misfit(layout[key], field) for key, field in fields.items() if key in layout)
        yield from (sheet_prefix(sheet) + fault for fault in faults if fault)


def _misfit(rule: FieldRule, field: Field) -> str:
    if isinstance(field, Text) and rule.choices and field.text not in rule.choices:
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
