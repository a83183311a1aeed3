"""What must hold of the sheets at a table that plays by a game file."""

from aethertable.engine.model.records import STRANGER, Character
from aethertable.features.cards.records import Card
from aethertable.features.fields.records import Clock, Field
from aethertable.rulesets.language.formulas import value_of
from aethertable.rulesets.reading.rules import rules_of
from aethertable.rulesets.sheets.scope import Scope, declared_fields, layout_of

# These keep a value that is past a rule's bounds, since no value may be lost.
CARRYING = ("change-rules", "fill-in", "undo", "redo")
CARRYING += ("import-character", "import-cards", "copy-card")


def check_ruled_sheets(table, before, entry, own_secrets):
    """`own_secrets` collects the ids of fields that were hidden while no rule made them secret."""
    state, game = table.state, table.game
    rules = rules_of(game.base or game, game.ruleset)
    revealed = _revealed_ids(table)
    for sheet in (None, *state.all(Character), *state.all(Card)):
        fields = declared_fields(state, sheet)
        layout = layout_of(rules, sheet, fields)
        # A player's export lacks the fields that were hidden from that player.
        lacking = layout.keys() - fields.keys() if table.has_gaps else set()
        assert fields.keys() == layout.keys() - lacking, (sheet, entry.move)
        hidden = (each for each in state.of(sheet, Field) if each.has_own_audience)
        own_secrets |= {each.id for each in hidden if not (each.key and layout[each.key].secret)}
        for key, field in fields.items():
            rule, scope = layout[key], Scope(rules, state, sheet)
            assert isinstance(field, Clock) == rule.is_number, field
            if rule.kind == "formula":
                assert field.value == value_of(rule.formula, scope), (field, entry.move)
                assert _readers(state, field) <= _seats_in(state, scope.known_to), field
            elif rule.is_number:
                _check_bounds(rule, field, before.find(field.id), state, entry)
            if rule.secret and field.id not in revealed | own_secrets:
                _check_secret(state, sheet, field)


def _check_bounds(rule, field, was, state, entry):
    top, bottom = None if rule.overflows else field.top(state), field.bottom(state)
    assert (bottom is None or field.value >= bottom) and (top is None or field.value <= top), field
    if was and was.key == field.key and entry.name not in CARRYING:
        if rule.most is not None and not rule.overflows:
            assert field.value <= max(rule.most, was.value), (field, entry.move)
        if rule.least is not None:
            assert field.value >= min(rule.least, was.value), (field, entry.move)


def _check_secret(state, sheet, field):
    """Beside the GM, only a character's player sees it or, with no GM, whoever made its card."""
    players = {seat.id for seat in state.seats if not seat.gm} & _readers(state, field)
    assert field.id not in state.seen_by(STRANGER).records, field
    if isinstance(sheet, Character):
        assert players <= {sheet.owner}, field
    else:
        assert len(players) <= (0 if state.gm else 1), field


def _revealed_ids(table):
    """The records that someone has chosen to show."""
    entries = (each for each in table.entries if each.reveals or each.move.get("secret") is False)
    changes = (change for entry in entries for change in table.as_it_stands(entry).changes)
    return {change.id for change in changes if change.was is None}


def _readers(state, record):
    return {seat.id for seat in state.seats if record.id in state.seen_by(seat).records}


def _seats_in(state, audience):
    return {seat.id for seat in state.seats if seat.gm or audience is None or seat.id in audience}
