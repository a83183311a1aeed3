"""A table takes a new version of its rules in mid-campaign, and loses no value."""

import pytest

from aethertable import Refusal, Table
from tests.rulesets.conftest import Played
from tests.support.samples.game_files import LAMPLIGHTERS, game_file
from tests.support.tables import fields

OIL = 'Oil = { kind = "counter", start = 4, most = 4 }'
SATCHEL = 'Satchel = { kind = "list", lines = ["A rope", "A meat pie"] }'


@pytest.fixture
def table():
    table = Played(LAMPLIGHTERS)
    table("correct", legs=2, hush=1)
    return table


def change(table, *edits):
    """Apply an edited file, and return its preview."""
    text = LAMPLIGHTERS
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    preview = table.preview("change-rules", "Gil", file=text)
    table("change-rules", "Gil", file=text)
    return preview


def test_new_fields_arrive_and_dropped_ones_stay_with_their_values(table):
    before = table.values()
    preview = change(table, (SATCHEL, 'Luck = { kind = "counter", start = 2 }'))
    assert preview["steps"] == [
        ["New field", "Luck"],
        ["Removed field", "Satchel"],
        ["Kept as ordinary fields", "Satchel"],
    ]
    assert table.values() == before | {"Luck": 2}
    table("remove-field", on="Tam", field="Satchel")


def test_a_field_that_comes_back_has_its_value_again(table):
    table("add-line", field="Satchel", line="A key")
    change(table, (SATCHEL, ""))
    assert change(table)["steps"] == [
        ["New field", "Satchel"],
        ["Taken over, with their values", "Satchel"],
    ]
    assert table.values()["Satchel"] == ["A rope", "A meat pie", "A key"]


def test_a_renamed_field_keeps_its_value(table):
    change(
        table,
        ("Legs", "Feet"),
        ('Feet = { kind = "rating"', 'Feet = { was = "Legs", kind = "rating"'),
    )
    assert (table.values()["Feet"], table.values()["Pace"]) == (2, 3)
    assert "Legs" not in table.values()


def test_a_value_above_a_new_most_stays_until_it_comes_down(table):
    preview = change(table, (OIL, 'Oil = { kind = "counter", most = 2 }'))
    assert preview["warnings"][0] == "Tam: Oil stays at 4, past its new most of 2."
    assert ["Oil", "limit 4 → 2; starting value removed"] in preview["steps"]
    for by, value in ((-1, 3), (-2, 1), (5, 2)):
        table("tick", on="Tam", clock="Oil", by=by)
        assert table.values()["Oil"] == value


def test_so_does_a_value_above_a_most_that_is_a_formula(table):
    change(table, (OIL, 'Oil = { kind = "counter", most = "@Legs" }'))
    assert table.values()["Oil"] == 4
    for by, value in ((-1, 3), (-2, 1), (5, 2)):
        table("tick", on="Tam", clock="Oil", by=by)
        assert table.values()["Oil"] == value


def test_a_field_of_another_kind_makes_room_under_a_new_name(table):
    change(table, (SATCHEL, 'Satchel = { kind = "counter" }'))
    assert (table.values()["Satchel"], table.values()["Satchel 2"]) == (0, ["A rope", "A meat pie"])


def test_a_counter_that_becomes_a_formula_keeps_its_old_value_beside_it(table):
    table("tick", on="Tam", clock="Oil", to=1)
    change(
        table, (OIL, 'Oil = { kind = "formula", is = "@Legs + 5" }'), ('to = "Oil"', 'to = "Scars"')
    )
    assert (table.values()["Oil"], table.values()["Oil 2"]) == (7, 1)


def test_a_change_is_undone_and_redone(table):
    before = table.values(), table.table.moves()
    change(table, ("Trip", "Shove"), (SATCHEL, 'Luck = { kind = "flag" }'))
    after = table.values(), table.table.moves()
    assert "shove" in after[1]
    assert "trip" not in after[1]
    table("undo", "Gil")
    assert (table.values(), table.table.moves()) == before
    table("redo", "Gil")
    assert (table.values(), table.table.moves()) == after


def test_a_move_that_the_rules_have_dropped_can_still_be_undone(table):
    seq = table("slip-past", knack="Legs", push=True, dice=[6, 6])["seq"]
    change(table, ("Slip past", "Sneak by"))
    table("undo", entry=seq)
    assert table.values()["Strain"] == 0


def test_a_move_under_new_rules_depends_on_them(table):
    change(table, ("2d6 + @Knack", "3d6 + @Knack"))
    seq = table("slip-past", knack="Legs", dice=[6, 6, 6])["seq"]
    with pytest.raises(Refusal) as refused:
        table("undo", "Gil", entry=seq - 1)
    assert refused.value.remedy == "rewind"


def test_open_questions_and_waiting_rolls_follow_the_new_rules(table):
    table("slip-past", knack="Legs", dice=[3, 3])
    table("slip-past", "Bo", knack="Hush", dice=[])
    change(table, ("Price", "Toll"), ("2d6 + @Knack", "3d6 + @Knack"))
    assert [(each["kind"], each["count"]) for each in table.questions()] == [("dice", 3)]


def test_an_open_table_keeps_what_it_built_by_hand():
    table = Table("open")
    table.play("create-character", name="Tam")
    table.play("add-counter", on="Tam", name="legs", value=3)
    table.play("save-roll", on="Tam", name="Dash", expression="1d6+@legs")
    table.play("change-rules", file=LAMPLIGHTERS)
    assert table.play("roll-saved", name="Dash", dice=[1])["story"][-1]["total"] == 4
    assert table.play("slip-past", knack="Legs", dice=[4, 3])["story"][-1]["text"] == "Clean away"


@pytest.mark.parametrize(
    ("seat", "text", "message"),
    [
        ("Ana", LAMPLIGHTERS + "\n# Mine", "Only the Warden"),
        ("Gil", LAMPLIGHTERS, "already plays by those rules"),
        ("Gil", LAMPLIGHTERS.replace('gm = "Warden"', 'gm = ""'), "This table has a Warden"),
        ("Gil", 'format = 1\nextends = "wands"', "at this table, not “wands”"),
        ("Gil", LAMPLIGHTERS.replace("@Roll >= 7", "@Rol >= 7"), "did you mean Roll"),
    ],
    ids=["player", "same", "no-gm", "other-game", "mistake"],
)
def test_a_change_is_refused_with_its_cause(table, seat, text, message):
    with pytest.raises(Refusal, match=message):
        table("change-rules", seat, file=text)


def test_a_kept_value_comes_down_only_when_its_most_falls():
    rules = game_file(
        """[character.Body]
        Size = { kind = "rating", start = 2 }
        Luck = { kind = "counter" }
        Wind = { kind = "counter", start = 5, most = 9 }
        Nerve = { kind = "formula", is = "@Luck + @Wind" }"""
    )
    table = Table(game_file=rules)
    table.play("create-character", name="Wick")
    table.play("change-rules", file=rules.replace("most = 9", 'most = "@Size"'))
    winds = []
    for clock, by in (("Luck", 1), ("Wind", -1), ("Size", 1), ("Size", -1)):
        table.play("tick", on="Wick", clock=clock, by=by)
        winds.append(fields(table, "Wick")["Wind"])
    assert winds == [5, 4, 4, 2]
