import pytest

from aethertable.engine.history.log import Log
from aethertable.engine.history.seat_history import SeatHistory
from aethertable.engine.model.links import Links
from aethertable.features.reference import all_rules
from aethertable.games import GAMES
from tests.support.quick import IS_QUICK, rounds
from tests.support.random_play.state_machine import MOVES_AT_A_TABLE, Machine


@pytest.mark.parametrize("game", GAMES)
def test_the_engines_promises_hold_after_every_move(game):
    machine = Machine(game, 1)
    tally = machine.run(rounds(MOVES_AT_A_TABLE))
    if IS_QUICK:
        return
    for seed in range(2, 200):
        if machine.unplayed:
            Machine(game, seed, tally).run(MOVES_AT_A_TABLE // 4, only_new=True)
    assert machine.unplayed == []
    assert tally["secrets looked for"] and tally["tried on a twin"]


@pytest.mark.parametrize(
    ("owner", "method", "broken"),
    [
        (Log, "audience_of", lambda *_: None),
        (Log, "_taken_back_by", lambda *_: []),
        (SeatHistory, "_is_overwritten", lambda *_: False),
        (Links, "_draw_link", lambda _, link: link.untied),
    ],
    ids=["audiences", "undone moves", "drafts", "links"],
)
def test_it_finds_a_secret_that_gets_out(monkeypatch, owner, method, broken):
    monkeypatch.setattr(owner, method, broken)
    # Not every table's play makes the kind of secret that gets out.
    assert any(" got {" in failure_of(Machine("open", seed)) for seed in range(10))


def failure_of(machine):
    try:
        for _ in range(MOVES_AT_A_TABLE):
            machine.play_one()
            machine.check_secrets()
    except AssertionError as error:
        return str(error)
    return ""


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_two_kinds_of_record_share_a_stored_name(game):
    assert {*game.records, *map(type, game.starting_records)} <= set(game.kinds.values())
    assert set(game.own_moves) <= set(game.moves.values())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_move_has_a_form_whose_rule_is_in_the_reference(game):
    assert {game.form(name).rule for name in game.moves} <= {"", *all_rules(game)}
