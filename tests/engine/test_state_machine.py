import pytest

from aethertable.engine.log import Log
from aethertable.games import GAMES
from aethertable.tools.reference import all_rules
from tests.support.state_machine import MOVES_AT_A_TABLE, Machine


@pytest.mark.parametrize("game", GAMES)
def test_the_engines_promises_hold_after_every_move(game):
    tally = Machine(game, 1).run(MOVES_AT_A_TABLE)
    assert tally["undo"] and tally["answer"] and tally["secrets looked for"]


@pytest.mark.parametrize(("method", "broken"), [("audience_of", None), ("is_taken_back", False)])
def test_it_finds_a_secret_that_gets_out(monkeypatch, method, broken):
    monkeypatch.setattr(Log, method, lambda *_: broken)
    with pytest.raises(AssertionError, match=r"got ..zq"):
        for seed in range(10):
            Machine("open", seed).run(MOVES_AT_A_TABLE)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_two_kinds_of_record_share_a_stored_name(game):
    assert {*game.records, *map(type, game.fixtures)} <= set(game.kinds.values())
    assert set(game.own_moves) <= set(game.moves.values())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_move_has_a_form_whose_rule_is_in_the_reference(game):
    assert {game.form(name).rule for name in game.moves} <= {"", *all_rules(game)}
