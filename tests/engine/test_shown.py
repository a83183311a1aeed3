"""Work follows the change. That nothing kept goes stale is checked by the state machine."""

from aethertable.games import GAMES
from aethertable.present.shown import Shown
from tests.support.wandering import example_table


def play(table, **move):
    table.append(table.decide(table.game.decode(move), None))


def test_only_what_read_a_touched_record_is_worked_out_again():
    table, shown = example_table("seacat"), Shown(GAMES["seacat"])

    def rebuilt_by(**move):
        shown.follow(table.state)
        before = [*(sheet for _, sheet in shown.sheets), *shown.board]
        play(table, **move)
        shown.follow(table.state)
        now = [*(sheet for _, sheet in shown.sheets), *shown.board]
        return [new.title for old, new in zip(before, now, strict=True) if old is not new]

    assert rebuilt_by(move="chat", text="Hello") == []
    assert rebuilt_by(move="damage", character="Ilo", amount=1) == ["Ilo"]
    assert rebuilt_by(move="add-item", character="Pike", name="Rope") == ["Pike"]
    assert rebuilt_by(move="add-clock", name="Alarm") == ["Clocks"]
