import msgspec
import pytest

from aethertable.engine.entries import Entry
from aethertable.engine.seen import SeenTable
from aethertable.engine.state import STRANGER
from aethertable.engine.table import WholeTable
from aethertable.engine.waiting import DiceQuestion
from aethertable.games import GAMES
from aethertable.present import views
from aethertable.reports.journal import as_markdown
from aethertable.store.exports import export, read_export
from aethertable.tools.reference import all_rules
from tests.support.playing import view_of
from tests.support.wandering import example_table, wander


def in_order(state):
    """The records, and the order in which sheets list those that play has made."""
    return state.records, [key for key in state.records if key[0].isdigit()]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_reloading_gives_the_same_state_and_undo_restores_the_one_before(game, seed):
    table = example_table(game, seed)
    for before, entry in wander(table, seed, 150):
        views.sheets(table.game, table.state)
        views.board(table.game, table.state)
        # Undoing real dice goes further back, to the move that asked for them.
        gives_dice = isinstance(before.records.get(entry.answers), DiceQuestion)
        if table.category_of(entry) != "table" and entry.seq % 3 == 0 and not gives_dice:
            undo = table.game.decode({"move": "undo", "entry": entry.seq})
            table.append(table.decide(undo, table.state.records[entry.seat]))
            assert in_order(table.state) == in_order(before)
    stored = msgspec.json.decode(msgspec.json.encode(table.entries), type=list[Entry])
    assert in_order(WholeTable(table.game, stored).state) == in_order(table.state)
    imported = read_export(export(SeenTable(table, None)))
    assert in_order(imported.state) == in_order(table.state)
    assert as_markdown(SeenTable(imported, STRANGER)) == as_markdown(SeenTable(table, STRANGER))
    for seat in table.state.seats:
        assert (
            view_of(read_export(export(SeenTable(table, seat))), seat)["characters"]
            == view_of(table, seat)["characters"]
        )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_two_kinds_of_record_share_a_stored_name(game):
    assert {*game.records, *map(type, game.fixtures)} <= set(game.kinds.values())
    assert set(game.own_moves) <= set(game.moves.values())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_move_has_a_form_whose_rule_is_in_the_reference(game):
    assert {game.form(name).rule for name in game.moves} <= {"", *all_rules(game)}
