"""Work follows the change. That nothing kept goes stale is checked by the state machine."""

import pytest

from aethertable.games import GAMES
from aethertable.present.table.live_panels import LivePanels
from tests.support.random_play.moves import example_table


def play(table, **move):
    table.append(table.decide(table.game.decode(move), None))


def test_only_what_read_a_touched_record_is_worked_out_again():
    table, shown = example_table("seacat"), LivePanels(GAMES["seacat"])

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


@pytest.mark.parametrize(
    ("game", "move"),
    [
        ("wands", {"move": "mark-stress"}),
        ("hoist", {"move": "adjust", "counter": "stress"}),
        ("seacat", {"move": "damage", "amount": 1}),
    ],
)
def test_a_change_to_one_character_leaves_its_fields_and_the_other_sheets_alone(game, move):
    table, shown = example_table(game), LivePanels(GAMES[game])
    name = GAMES[game].ready_made[0][1].name
    play(table, move="add-counter", on=name, name="Luck")
    shown.follow(table.state)
    first, *others = [sheet for _, sheet in shown.sheets]
    play(table, character=name, **move)
    shown.follow(table.state)
    changed, *rest = [sheet for _, sheet in shown.sheets]
    assert changed != first
    assert changed.sections[-1] is first.sections[-1]
    assert all(now is was for now, was in zip(rest, others, strict=True))
