from fractions import Fraction

import pytest

from tests.support.tables import cards, fields, numbers, outcomes, refused


def test_the_rest_of_the_sheet_is_entered_with_the_character(aboard):
    table = aboard(culture="Reef-born", gear=["Cutlass"], load="light", xp=4)
    held = fields(table)
    assert [held[key] for key in ("Culture", "Gear", "Load", "XP", "Motivation")] == [
        *("Reef-born", ["Cutlass"], "Light", 4, "")
    ]


def test_the_form_suggests_wits_from_its_five_actions(aboard):
    table = aboard()
    steps = table.preview("create-character", name="Bo", channel=2, craft=1, wreck=3)["steps"]
    assert "Wits would be 2" in steps[0][1]
    assert "Wits would be 2" in table.preview("correct", trade=1)["steps"][0][1]


@pytest.mark.parametrize(
    ("grit", "faces", "outcome"),
    [
        (2, [3, 1], "failure"),
        (2, [5, 1], "partial"),
        (2, [6, 6], "critical"),
        (0, [6, 4], "partial"),
    ],
)
def test_an_attribute_is_rolled_and_marks_no_stress(aboard, grit, faces, outcome):
    table = aboard(grit=grit)
    assert outcomes(table.play("roll-attribute", attribute="grit", dice=faces)) == [outcome]
    assert numbers(table, "stress") == (0,)


def test_the_gm_calls_for_an_attribute(aboard):
    table = aboard(willpower=2)
    odds = table.preview("roll-attribute", attribute="willpower")["odds"]["Outcome"]
    assert odds["Resisted, with a critical"] == Fraction(1, 36)
    table.play("roll-attribute", seat="GM", attribute="willpower", call=True)
    assert outcomes(table.play("answer", seat="Ana", choice="roll", dice=[6, 1])) == ["success"]


def test_the_ship_is_shared_and_a_foe_has_a_clock(aboard):
    table = aboard()
    table.play("add-ship", seat="GM", name="The Gull")
    table.play("add-counter", seat="Ana", on="The Gull", name="Hull", value=4)
    table.play("add-foe", seat="GM", name="Frigate", segments=8)
    assert fields(table, "The Gull")["Hull"] == 4
    assert cards(table, "Ana")["Frigate"]["fields"][0]["details"] == {"segments": 8}
    with refused(table, "no-change", "The Gull"):
        table.play("add-ship", name="Another")
