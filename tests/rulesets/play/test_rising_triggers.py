"""Triggers that are tried after each point by which a counter rises."""

import pytest

from aethertable import Refusal

SHEET = """
[table.Night]
Alarm = { kind = "counter" }
[character.N]
Oil = { kind = "counter" }
Weight = { kind = "formula", is = "2 * @Oil" }
Flame = { kind = "counter", most = "@Oil" }
Notes = { kind = "text" }
[moves.Fill]
then = [{ add = 5, to = "Oil" }, { set = 5, to = "Flame" }, { add = 2, to = "Alarm" }]
[triggers.T]
"""


def test_a_formula_follows_each_point_and_the_preview_warns_of_a_point_on_the_way(played):
    table = played(SHEET + 'rises = "Oil"\nwhen = "@Weight = 4"\nthen = [{ say = "At {@Oil}." }]')
    assert table.preview("fill")["warnings"] == ["This sets off T for Tam."]
    table("fill")
    assert table.story()[-1] == "At 2."
    assert table.values() == {"Oil": 5, "Weight": 10, "Flame": 5, "Notes": ""}


def test_a_counter_of_the_table_fires_for_every_character(played):
    table = played(SHEET + 'rises = "Alarm"\nthen = [{ add = 1, to = "Oil" }]')
    table("fill")
    assert (table.values("Tam")["Oil"], table.values("Orlo")["Oil"]) == (7, 2)


@pytest.mark.parametrize("name", ["Weight", "Notes", "Me"])
def test_only_what_is_counted_can_rise(played, name):
    with pytest.raises(Refusal, match=f"a clock or a rating, and not {name}"):
        played(SHEET + f'rises = "{name}"\nthen = [{{ say = "Up." }}]')
