"""Giving a sheet the fields that the rules declare, without losing anything that it holds."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from aethertable.engine.model.audiences import narrowest, sees
from aethertable.engine.model.entries import Audience, made_by
from aethertable.engine.model.records import STRANGER, Character, Sheet
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.records import Card
from aethertable.features.fields.records import (
    Checklist,
    Clock,
    ClockStyle,
    Field,
    Text,
    add_fields,
)
from aethertable.rulesets.language.formulas import Ref, is_bare_name
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.limits import Work
from aethertable.rulesets.model import FieldRule, KindOfCard, Layout, Rules, Start, Template
from aethertable.rulesets.sheets.scope import declared_fields, kind_of, layout_of
from aethertable.text.names import unused_name

_Renamable = Mapping[str, FieldRule | Template | KindOfCard]
_STYLES: dict[str, ClockStyle] = {"rating": "rating", "flag": "flag", "formula": "formula"}


def lay_out(
    turn: Turn,
    rules: Rules,
    sheet: Sheet | None,
    earlier: Rules | None = None,
    work: Work | None = None,
) -> None:
    """Fit a sheet, or the table, to the rules. `earlier` has the rules that they replace."""
    held = declared_fields(turn.whole, sheet)
    renamed = rules.character.get(rules.template_field)
    if renamed and earlier and earlier.template_field in held:
        held = {renamed.key: held[earlier.template_field]} | held
    was = layout_of(earlier or rules, sheet, held)
    if isinstance(sheet, Character) and isinstance(choice := held.get(rules.template_field), Text):
        held[rules.template_field] = _follow_template(turn, choice, rules, earlier or rules)
    if isinstance(sheet, Card) and earlier:
        sheet = _follow_kind(turn, sheet, rules, earlier)
    layout = layout_of(rules, sheet, held)
    if not (layout or held):
        return
    if work:
        work.spend(len(layout) + len(turn.whole.records) // 50)
    taken = _taken_over(turn, sheet, layout, was)
    ids = {field.id for field in taken.values()}
    for field in turn.whole.of(sheet, Field):
        if field.id not in ids:
            _set_aside(turn, sheet, field, layout)
    # A field that is renamed may take the name of one that is renamed after it.
    for key, field in taken.items():
        if field.key and field.key != key:
            turn.change(field, name=f"{field.name[:150]} ({field.id})")
    for key, field in taken.items():
        _fit(turn, sheet, field, layout[key], was.get(field.key))
    new = [rule for rule in layout.values() if rule.key not in taken]
    mosts = _mosts_set_by_hand(turn, taken, layout)
    new = [rule._replace(start=mosts.get(rule.key, rule.start)) for rule in new]
    add_fields(turn, sheet, [_new_field(turn, sheet, rule) for rule in new])


def _mosts_set_by_hand(turn: Turn, taken: Mapping[str, Field], layout: Layout) -> dict[str, int]:
    """With most = "@Max HP", a new Max HP starts at the most that someone had given HP."""
    mosts = {}
    for key, field in taken.items():
        named = layout[key].formula
        if not isinstance(field, Clock) or field.key or field.has_own_audience:
            continue
        holder = layout.get(named.key) if isinstance(named, Ref) and is_bare_name(named) else None
        if holder and holder.kind == "counter" and (top := field.top(turn.whole)):
            mosts[holder.key] = top
    return mosts


def _follow_template(turn: Turn, choice: Text, rules: Rules, earlier: Rules) -> Text:
    """Give the field that names a character's template that template's new name, if it has one."""
    held = key_of(choice.text[:200])
    old_keys = _old_keys(rules.templates, earlier.templates, {held, *earlier.templates})
    new = next((key for key, old in old_keys.items() if old == held), None)
    return turn.change(choice, text=rules.templates[new].name) if new else choice


def _follow_kind(turn: Turn, card: Card, rules: Rules, earlier: Rules) -> Card:
    """Give a card the new name of its kind, if that has one."""
    old_keys = _old_keys(rules.cards, earlier.cards, earlier.cards)
    new = next((key for key, old in old_keys.items() if old == kind_of(card)), None)
    return turn.change(card, template=new) if new else card


def _old_keys(now: _Renamable, earlier: _Renamable, held: Collection[str]) -> dict[str, str]:
    """The key under which each renamed thing is still held, by its new key.

    A `was` can stay in a file for many versions, and must not rename anything twice.
    """
    old = {
        key: each.was
        for key, each in now.items()
        if each.was
        and each.was in held
        and (
            key not in held
            or each.was not in earlier
            or key not in earlier
            or earlier[key].was != each.was
        )
    }
    # A name that the new rules still have stays where it is, unless that was renamed too.
    return {key: was for key, was in old.items() if was not in now or was in old}


def _taken_over(
    turn: Turn, sheet: Sheet | None, layout: Layout, earlier: Layout
) -> dict[str, Field]:
    """Match each rule with a field that can hold it: by its key, its old name, or its name."""
    fields = turn.whole.of(sheet, Field)
    by_key = {each.key: each for each in fields if each.key}
    by_name = {key_of(each.name): each for each in reversed(fields) if not each.key}
    by_role = {each.role: each for each in reversed(fields) if each.role}
    taken = {
        key: by_role[rule.role]
        for key, rule in layout.items()
        if rule.role in by_role and _can_hold(by_role[rule.role], rule)
    }
    for key, old in _old_keys(layout, earlier, by_key).items():
        if _can_hold(by_key[old], layout[key]) and by_key[old] not in taken.values():
            taken.setdefault(key, by_key[old])
    for key, rule in layout.items():
        by_hand = by_name.get(key) or by_name.get(rule.was or key)
        # Somebody's own secret never comes under the rules, which could then judge by it.
        if (
            by_hand
            and by_hand.has_own_audience
            and not _has_its_readers(turn, sheet, by_hand, rule)
        ):
            by_hand = None
        for field in filter(None, (by_key.get(key), by_hand)):
            if _can_hold(field, rule) and field not in taken.values():
                taken.setdefault(key, field)
    return taken


def _can_hold(field: Field, rule: FieldRule) -> bool:
    """A formula takes over only a formula, since it would write over any other number."""
    if rule.kind == "formula":
        return isinstance(field, Clock) and field.style == "formula"
    return type(field) is record_for(rule)


def record_for(rule: FieldRule) -> type[Field]:
    return Clock if rule.is_number else Checklist if rule.kind == "list" else Text


def _set_aside(turn: Turn, sheet: Sheet | None, field: Field, layout: Layout) -> None:
    """Make a field an ordinary one, under a name that the rules do not need."""
    values = field.without_rules()
    if field.role and any(each.role == field.role for each in layout.values()):
        values["role"] = ""
    if key_of(field.name) in layout:
        others = [each.name for each in turn.whole.of(sheet, Field) if each.scope == field.scope]
        rule = layout[key_of(field.name)]
        # A formula can come to have any audience, as what it reads is hidden.
        if rule.kind == "formula" or field.audience == _audience(turn, sheet, rule):
            values["name"] = unused_name(
                field.name, [*others, *(each.name for each in layout.values())]
            )
    turn.change(field, **values)


def _audience(turn: Turn, sheet: Sheet | None, rule: FieldRule) -> Audience:
    """Who sees a field that the rules add."""
    around = sheet.audience if sheet else None
    if not rule.secret:
        return around
    # This names a GM's seat too, so that they keep their own character's secrets after a hand-over.
    if isinstance(sheet, Character):
        return (sheet.owner,)
    return narrowest(around, () if turn.gm_title or not sheet else (turn.seat.id,))


def _has_its_readers(turn: Turn, sheet: Sheet | None, field: Field, rule: FieldRule) -> bool:
    """Whether a field is seen by just the seats that its rule would show it to."""
    wanted, seats = _audience(turn, sheet, rule), (STRANGER, *turn.whole.seats)
    return all(sees(seat, field.audience) == sees(seat, wanted) for seat in seats)


def _new_field(turn: Turn, sheet: Sheet | None, rule: FieldRule) -> Field:
    field = record_for(rule)(name=rule.name, key=rule.key, section=rule.section, role=rule.role)
    field = replace(field, **{field.value_option: rule.start})
    field = replace(field, **shape_of(field, rule))
    return (
        replace(field, audience=_audience(turn, sheet, rule), own_secret=True)
        if rule.secret
        else field
    )


def _fit(
    turn: Turn, sheet: Sheet | None, field: Field, rule: FieldRule, was: FieldRule | None
) -> None:
    """Bring a field under its rule. New rules can hide a field, but they never reveal one."""
    is_named_by_hand = field.key == rule.key and was is not None and was.name == rule.name
    name = field.name if is_named_by_hand else rule.name
    placed = {"key": rule.key, "section": rule.section, "role": rule.role or field.role}
    field = turn.change(field, name=name, **placed, **shape_of(field, rule))
    is_imported = made_by(field.id, turn.whole.seq + 1)
    if not rule.secret or (was and was.secret and not is_imported):
        return
    # An import makes every secret the importer's. If that is the GM, it may be for no player.
    is_movers = is_imported and bool(field.audience) and rule.kind != "formula"
    if not field.has_own_audience or is_movers or _has_its_readers(turn, sheet, field, rule):
        _keep_within(turn, field, _audience(turn, sheet, rule))


def _keep_within(turn: Turn, field: Field, audience: Audience) -> None:
    if field.audience != audience:
        field = turn.show_to(field, audience)
    turn.change(field, own_secret=True)


def pass_on_secrets(turn: Turn, rules: Rules, character: Character, former: str) -> None:
    """Show a character's new player the fields that the rules keep for its player."""
    fields = declared_fields(turn.whole, character)
    layout = layout_of(rules, character, fields)
    secrets = (each for key, each in fields.items() if key in layout and layout[key].secret)
    passing = [each for each in secrets if each.audience == (former,)]
    for field in passing:
        _keep_within(turn, field, (character.owner,))
    if passing:
        turn.say(f"The secret fields of {character.name} go with the sheet.", "hint")


def shape_of(field: Field, rule: FieldRule) -> Mapping[str, object]:
    """The bounds or choices that a rule gives a field. Bounds stretch to hold its present value."""
    if isinstance(field, Text):
        return {"choices": tuple(rule.choices)}
    if not isinstance(field, Clock):
        return {}
    shape: dict[str, object] = {
        "style": _STYLES.get(rule.kind, ""),
        "segments": 0,
        "most": 0,
        "least": None,
        "overflows": rule.overflows,
    }
    if rule.kind == "formula":
        return shape
    most = field.most if rule.formula is not None else rule.most
    if rule.most and not rule.overflows:
        most = max(rule.most, field.value)
    least = None if rule.least is None else min(rule.least, field.value)
    if rule.kind == "clock" and not least and most == rule.most:
        return shape | {"segments": most}
    # A most implies a least of 0, but a formula's most is not there until it is worked out.
    is_implied = most and least == 0 and rule.formula is None
    return shape | {"most": most or 0, "least": None if is_implied else least}


def fill_in(turn: Turn, sheet: Sheet, values: Mapping[str, Start]) -> None:
    """Set some of the fields that the rules gave a sheet, by key."""
    fields = declared_fields(turn.whole, sheet)
    for key, value in values.items():
        if field := fields.get(key):
            turn.keep_options_within(field.audience)
            turn.change(field, **field.to_stored(turn.whole, {field.value_option: value}))
