"""What a form opens with, and what its button says."""

import pytest

from aethertable.engine.table.seen import SeenTable
from aethertable.present.forms.fields import form_fields
from aethertable.present.forms.preview import preview_form
from tests.support.random_play.moves import example_table


@pytest.fixture
def table():
    whole = example_table("wands")
    move = whole.game.decode({"move": "factor", "factor": "loot", "text": "A glass eye"})
    whole.append(whole.decide(move, None))
    return SeenTable(whole, whole.state.seat("Ben"))


def test_changing_a_factor_opens_with_its_text(table):
    (text,) = form_fields(table.state, table.seat, table.game.form("factor"), {"factor": "loot"})
    assert text.value == "A glass eye"


@pytest.mark.parametrize(
    ("data", "button"),
    [
        ({"move": "factor", "factor": "loot", "text": ""}, "Roll one"),
        ({"move": "factor", "factor": "loot", "text": "A key"}, "Set it"),
        ({"move": "hold-factor", "factor": "loot", "player": ""}, "Take it"),
        ({"move": "hold-factor", "factor": "loot", "player": "Cy"}, "Pass it to Cy"),
        ({"move": "take-sheet", "character": "Vex"}, "Take it"),
    ],
)
def test_the_button_does_what_it_says(table, data, button):
    assert preview_form(table, table.seat, data).buttons[0].label == button
