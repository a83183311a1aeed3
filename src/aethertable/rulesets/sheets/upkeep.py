"""After every move, the sheets that it made or changed are brought into line with the rules."""

from aethertable.engine.game import Game
from aethertable.engine.model.records import Character, Ruleset, Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.records import Card
from aethertable.features.fields.records import CharacterTemplate, Clock, Field
from aethertable.refusal import Refusal
from aethertable.rulesets.limits import MOST_STEPS, Work
from aethertable.rulesets.model import Rules
from aethertable.rulesets.reading.rules import rules_of
from aethertable.rulesets.sheets.formulas import update_formulas, work_out
from aethertable.rulesets.sheets.layouts import lay_out, pass_on_secrets, shape_of
from aethertable.rulesets.sheets.saved_moves import retire_saved_rolls
from aethertable.rulesets.sheets.scope import declared_fields, layout_of
from aethertable.rulesets.sheets.shared_numbers import start_sharing

_KIND_KEYS = {"kind", "template"}


def keep_sheets(base: Game, turn: Turn, before: State) -> None:
    ruleset, earlier = turn.whole.the(Ruleset), before.the(Ruleset)
    rules, work = rules_of(base, ruleset), Work(5 * MOST_STEPS)
    if ruleset is earlier or ruleset == earlier:
        _follow_changes(base, turn, rules, before, work)
    elif not before.seq:
        # A table's first rules come with no move. A move that changes them fits the sheets itself.
        refit_all(turn, rules, rules_of(base, earlier))
    first = len(turn.changes)
    base.upkeep(turn)
    update_formulas(turn, rules, turn.changes[first:], work)


def _follow_changes(base: Game, turn: Turn, rules: Rules, before: State, work: Work) -> None:
    for sheet in _reshaped(turn, rules, before):
        _refit(turn, rules, sheet, None, work)
        work_out(turn, rules, sheet, work, keeps_values=True)
    if rules.has_core or turn.whole.the(Ruleset).text:
        _require_open((*base.needs.roles, *rules.family), turn)
        _follow_owners(turn, rules)
        update_formulas(turn, rules, turn.changes[:], work)
        _tighten_bounds(turn, rules, before, work)


def refit_all(turn: Turn, rules: Rules, earlier: Rules) -> None:
    """Fit the table and every sheet to the rules that replace `earlier`."""
    work = Work(5 * MOST_STEPS)
    sheets = (None, *turn.whole.all(Character), *turn.whole.all(Card))
    for sheet in sheets:
        _refit(turn, rules, sheet, earlier, work)
    retire_saved_rolls(turn, rules, turn.whole.the(CharacterTemplate))
    start_sharing(turn, rules, work)
    for sheet in sheets:
        work_out(turn, rules, sheet and turn.latest(sheet), work, keeps_values=True)


def _refit(
    turn: Turn, rules: Rules, sheet: Sheet | None, earlier: Rules | None, work: Work
) -> None:
    had_template = rules.template_field in declared_fields(turn.whole, sheet)
    lay_out(turn, rules, sheet, earlier, work)
    if rules.templates and isinstance(sheet, Character) and not had_template:
        # The field that names the template has only just come under the rules.
        lay_out(turn, rules, sheet, work=work)
    if sheet:
        retire_saved_rolls(turn, rules, sheet)


def _require_open(roles: tuple[str, ...], turn: Turn) -> None:
    """A core reads and tells its fields with no regard for secrets."""
    for change in turn.changes:
        field = turn.whole.find(change.id) if change.audience is not None else None
        if isinstance(field, Field) and field.key and field.role in roles:
            fault = f"The rules use {field.name} in the open, so it cannot be secret."
            raise Refusal("forbidden", fault)


def _follow_owners(turn: Turn, rules: Rules) -> None:
    for change in turn.changes[:]:
        character, former = turn.whole.find(change.id), (change.was or {}).get("owner")
        if former and isinstance(character, Character):
            pass_on_secrets(turn, rules, character, former)


def _reshaped(turn: Turn, rules: Rules, before: State) -> list[Sheet]:
    """The sheets that are new, or have become another kind of card or taken another template."""
    ids = []
    for change in turn.changes:
        record = turn.whole.find(change.id)
        if isinstance(record, Field) and record.key:
            if record.key == rules.template_field or not before.has(Field, record.id):
                ids.append(record.sheet)
        elif isinstance(record, Sheet) and (change.was is None or change.was.keys() & _KIND_KEYS):
            # With no rules, a sheet matters only if it has brought fields from another table's.
            ids += [record.id] if rules.character or rules.cards else []
    sheets = (turn.whole.find(id) for id in dict.fromkeys(ids))
    return [each for each in sheets if isinstance(each, Character | Card)]


def _tighten_bounds(turn: Turn, rules: Rules, before: State, work: Work) -> None:
    """A bound that was stretched to hold an old value follows that value back to the rule's."""
    for id in dict.fromkeys(change.id for change in turn.changes if change.was and change.now):
        field, was = turn.whole.find(id), before.find(id)
        if not (isinstance(field, Clock) and field.key and isinstance(was, Clock)):
            continue
        has_left_a_bound = was.value in (was.most, was.least) and field.value != was.value
        if not has_left_a_bound or field.style == "formula":
            continue
        sheet = turn.whole.get(Sheet, field.sheet) if field.sheet else None
        rule = layout_of(rules, sheet, declared_fields(turn.whole, sheet)).get(field.key)
        # A counter that leaves the least which its rule gives was not stretched.
        # But a most of 1 may stand for one that works out to 0.
        if rule and (was.most in (was.value, 1) or was.least != rule.least):
            turn.change(field, **shape_of(field, rule))
            if rule.formula is not None:
                work_out(turn, rules, sheet, work, keeps_values=field.value < was.value)
