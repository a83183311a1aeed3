"""Keeping formulas up to date. A formula's value is stored, so everything reads it as a number."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from graphlib import CycleError

from aethertable.engine.model.audiences import is_within, narrowest
from aethertable.engine.model.entries import Change
from aethertable.engine.model.records import Character, Seat, Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.questions import Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.records import Card
from aethertable.features.fields.records import Clock, Field
from aethertable.rulesets import usage
from aethertable.rulesets.language.formulas import Ref, refs_in, value_of
from aethertable.rulesets.limits import CHANGE, MOST_NUMBER, Work
from aethertable.rulesets.model import FieldRule, Rules
from aethertable.rulesets.sheets.scope import Scope, declared_fields, kind_of, layout_of
from aethertable.rulesets.sheets.shared_numbers import share_numbers

Changed = dict[str, set[str]]
"""The keys of the numbers that may have changed, by the id of their sheet. The table's is ""."""


def changed_keys(rules: Rules, state: State, changes: Iterable[Change]) -> Changed:
    changed: Changed = {}
    for change in changes:
        record = state.find(change.id)
        if isinstance(record, Field) and record.key:
            changed.setdefault(record.sheet, set()).add(record.key)
            if record.role and isinstance(owner := state.find(record.sheet), Character):
                # The game's modifiers may be worked out from this field.
                modified = owner.modifiers(state).keys() & rules.roles.keys()
                changed[record.sheet].update(rules.roles[role].key for role in modified)
        if rules.numbers and record and not isinstance(record, Question | Seat):
            sheet = record.id if isinstance(record, Sheet) else record.sheet_id
            if keys := [k for k, each in rules.numbers.items() if isinstance(record, each.kept_in)]:
                changed.setdefault(sheet, set()).update(keys)
    return changed


def ruled_sheets(rules: Rules, state: State) -> list[Sheet]:
    """The characters, and the cards of the kinds that the rules describe."""
    cards = (
        [each for each in state.all(Card) if kind_of(each) in rules.cards] if rules.cards else []
    )
    return [*state.all(Character), *cards]


def update_formulas(turn: Turn, rules: Rules, changes: Sequence[Change], work: Work) -> None:
    """Work out the formulas that these changes can affect, once shared numbers have followed."""
    if rules.shared_keys:
        first = len(turn.changes)
        share_numbers(turn, rules, changes, work)
        changes = [*changes, *turn.changes[first:]]
    if not (changes and rules.formula_inputs):
        return
    changed = changed_keys(rules, turn.whole, changes)
    ids = [id for id, keys in changed.items() if not keys.isdisjoint(rules.formula_inputs)]
    sheets = [sheet for id in ids if isinstance(sheet := turn.whole.find(id), Sheet)]
    if "" in ids:
        work_out(turn, rules, None, work)
        if _sheets_read_the_table(rules):
            sheets = ruled_sheets(rules, turn.whole)
    for sheet in sheets:
        work_out(turn, rules, sheet, work)


@lru_cache(maxsize=256)
def _sheets_read_the_table(rules: Rules) -> bool:
    layouts = (each for each in rules.layouts() if each is not rules.table)
    keys = {ref.key for each in layouts for rule in each.values() for ref in refs_in(rule.formula)}
    shared = {key for key, number in rules.numbers.items() if number.of_table} | rules.table.keys()
    return not keys.isdisjoint(shared)


@lru_cache(maxsize=256)
def _working_orders(rules: Rules) -> dict[int, list[FieldRule]]:
    """The fields with formulas in each of the rules' layouts, by the layout's identity."""
    orders = {}
    for layout in rules.layouts():
        with suppress(CycleError):
            orders[id(layout)] = usage.in_working_order(layout)
    return orders


def work_out(
    turn: Turn, rules: Rules, sheet: Sheet | None, work: Work, keeps_values: bool = False
) -> None:
    """Work out every formula of one sheet, or of the table.

    A counter comes down with its most, unless `keeps_values`, as when the rules themselves change.
    """
    layout = layout_of(rules, sheet, declared_fields(turn.whole, sheet))
    scope = Scope(rules, turn, sheet, work=work)
    for rule in _working_orders(rules).get(id(layout), ()):
        place = scope.place_of(Ref(rule.key, rule.name))
        if not (place and isinstance(place.field, Clock) and rule.formula is not None):
            continue
        scope.known_to, scope.has_read_secret, field = None, False, place.field
        number = max(min(value_of(rule.formula, scope), MOST_NUMBER), -MOST_NUMBER)
        if rule.kind == "formula":
            around = sheet.audience if sheet else None
            audience = narrowest(field.audience if rule.secret else around, scope.known_to)
            # On a hidden card, the audience alone does not say what must stay hidden once it shows.
            is_own = scope.has_read_secret or (rule.secret and field.has_own_audience)
            _set_formula(turn, field, number, audience, is_own or audience != around, work)
        elif rules.awaited(refs_in(rule.formula)):
            turn.change(field, most=0)
        elif rule.overflows and scope.known_to is None:
            turn.change(field, most=max(number, 1))
        elif is_within(field.audience, scope.known_to) and (
            field.has_own_audience or not scope.has_read_secret
        ):
            # A most of 0 is stored as 1, so a value can rise past it without having been kept.
            was = turn.before.find(field.id)
            has_risen = isinstance(was, Clock) and field.value > was.value
            is_stretched = number < field.value <= field.most and not has_risen
            stays = keeps_values or (is_stretched and not _has_fallen(scope, turn, rule, number))
            number = max(number, field.value if stays else field.bottom(turn.whole) or 0)
            if (field.most, field.value) != (max(number, 1), min(field.value, number)):
                work.spend(CHANGE)
                # A most of 0 would mean that there is no limit.
                turn.change(field, most=max(number, 1), value=min(field.value, number))


def _has_fallen(scope: Scope, turn: Turn, rule: FieldRule, most: int) -> bool:
    """Whether this turn has lowered a most. If not, a value above it was kept from other rules."""
    if rule.formula is None or (scope.sheet and not turn.before.has(Sheet, scope.sheet.id)):
        return False
    then = Scope(scope.rules, turn.before, scope.sheet, work=scope.work)
    return most < value_of(rule.formula, then)


def _set_formula(
    turn: Turn,
    field: Clock,
    value: int,
    audience: tuple[str, ...] | None,
    is_own_secret: bool,
    work: Work,
) -> None:
    """A formula is as secret as what it reads. It is hidden before it changes, and shown after."""
    if (field.value, field.audience, field.own_secret) == (value, audience, is_own_secret):
        return
    work.spend(CHANGE)
    if (both := narrowest(field.audience, audience)) != field.audience:
        field = turn.change(turn.show_to(field, both), own_secret=True)
    field = turn.change(field, value=value, own_secret=is_own_secret)
    if field.audience != audience:
        turn.show_to(field, audience)
