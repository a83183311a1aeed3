"""The rules that run once a group fills in the blanks. Every number here is made up."""

import pytest

from aethertable import Table, game_file
from aethertable.engine.ui.panels import Panel
from aethertable.games.hoist.characters import Sailor
from tests.support.tables import (
    answer,
    cards,
    fields,
    numbers,
    question,
    question_kinds,
    refused,
    story_text,
)

BY_HAND = "Mark the Stress that your book gives for it"
RESISTANCE = {
    "stress_on_a_failure": 4,
    "stress_on_a_partial_success": 3,
    "stress_on_a_success": 0,
    "stress_on_a_critical": -2,
}


def drawn(table, label):
    game, state = table._table.game, table._table.state
    isa = state.all(Sailor)[0]
    panel = game.screens.sheet(state, isa, Panel(isa.id, isa.name, ()))
    parts = (part for section in panel.sections for part in section.parts)
    return next((each for each in parts if each.label == label), None)


@pytest.mark.parametrize(("faces", "stress"), [([3, 1], 5), ([5, 1], 4), ([6, 1], 1), ([6, 6], 0)])
def test_a_resistance_marks_its_stress_once_that_is_filled_in(aboard, faces, stress):
    table = aboard(grit=2, stress=1)
    assert BY_HAND in story_text(table.play("roll-attribute", attribute="grit", dice=faces))
    table.play("fill-in", seat="GM", **RESISTANCE)
    assert BY_HAND not in story_text(table.play("roll-attribute", attribute="grit", dice=faces))
    assert numbers(table, "stress") == (stress,)


def test_the_form_of_a_resistance_says_what_each_known_result_costs(aboard):
    table = aboard(grit=1)
    table.play("fill-in", seat="GM", stress_on_a_failure=4, stress_on_a_critical=-2)
    assert table.preview("roll-attribute", attribute="grit")["steps"][1:] == [
        ["Resisted, with a critical", "Stress −2"],
        ["Resisted, at the most Stress", "Stress +4"],
    ]


def test_a_load_that_nobody_has_picked_is_no_cause_for_a_warning(aboard):
    assert aboard().preview("fill-in", seat="GM", **RESISTANCE)["warnings"] == []


def test_a_result_that_is_still_blank_is_marked_by_hand(aboard):
    table = aboard(grit=1)
    table.play("fill-in", seat="GM", stress_on_a_failure=4)
    assert BY_HAND in story_text(table.play("roll-attribute", attribute="grit", dice=[5]))
    assert numbers(table, "stress") == (0,)


@pytest.mark.parametrize(
    ("choice", "stress", "scars"),
    [("leave", 11, []), ("clear", 0, []), ("carry", 4, []), ("scar", 0, ["Shaky hands"])],
)
def test_a_cast_past_the_limit_costs_in_full_and_the_gm_is_asked(aboard, choice, stress, scars):
    table = aboard(stress=5)
    table.play("fill-in", seat="GM", stress_limit=7)
    assert drawn(table, "Stress").count == "5/7"
    table.play("cast", spell="gold", dice=[6])
    assert "Isa reaches the limit of Stress, with 11 of 7." in story_text(answer(table, "accept"))
    assert (drawn(table, "Stress").count, drawn(table, "Stress").note) == (
        "11/7",
        "Over the limit.",
    )
    asked = question(table, "limit")
    assert asked["for"] == ["GM"] and "limit of Stress" in asked["prompt"]
    answer(table, choice, text="Shaky hands")
    assert numbers(table, "stress", "scars") == (stress, scars)


def test_each_track_has_its_own_limit_and_question(aboard):
    table = aboard()
    table.play("fill-in", seat="GM", stress_limit=20, harm_limit=1, dark_mark_limit=1)
    table.play("cast", spell="teleport", dice=[6])
    answer(table, "pass-living", dice=[6, 1])
    assert question_kinds(table) == ["limit", "limit"]
    answer(table, "clear", "leave")
    assert numbers(table, "harm", "dark_mark") == (0, 1)


def test_adjusting_reaches_a_limit_too_and_is_undone_with_its_question(aboard):
    table = aboard(harm=1)
    table.play("fill-in", seat="GM", harm_limit=2)
    table.play("adjust", counter="harm", by=3)
    assert (numbers(table, "harm"), question_kinds(table)) == ((4,), ["limit"])
    table.play("undo")
    assert (numbers(table, "harm"), question_kinds(table)) == ((1,), [])


def test_a_track_that_is_past_a_limit_asks_when_the_limit_is_filled_in(aboard):
    table = aboard(stress=9, harm=1)
    assert "with 9 of 7" in story_text(table.play("fill-in", seat="GM", stress_limit=7))
    table.play("undo", seat="GM")
    assert question_kinds(table) == []
    table.play("fill-in", seat="GM", stress_limit=7, harm_limit=3)
    answer(table, "leave")
    table.play("fill-in", seat="GM", stress_limit=8)
    assert question_kinds(table) == []
    table.play("fill-in", seat="GM", harm_limit=1)
    assert "limit of Harm" in question(table, "limit")["prompt"]


def test_the_last_scar_is_announced(aboard):
    table = aboard(scars=["A white streak"])
    table.play("fill-in", seat="GM", scar_limit=2)
    assert drawn(table, "Scars").count == "1/2"
    table.play("cast", spell="teleport", dice=[6])
    assert "reaches the limit of Scars" in story_text(answer(table, "accept", "scar"))
    assert question(table, "last-scar")["for"] == ["GM"]


def test_ticked_gear_is_counted_against_the_load(aboard):
    table = aboard(gear=["[x] Rope", "[x] Lamp", "Cutlass"], load="light")
    assert drawn(table, "Carried") is None
    table.play("fill-in", seat="GM", light_load=2, normal_load=4, heavy_load=8)
    assert drawn(table, "Carried").count == "2/2"
    entry = table.play("tick-line", on="Isa", field="Gear", line="Cutlass")
    assert "more than a Light load allows" in story_text(entry)
    assert drawn(table, "Carried").note == "Too much for a Light load."
    table.play("write-field", on="Isa", name="Load", text="Normal")
    assert drawn(table, "Carried").count == "3/4"


def test_a_renamed_load_still_counts_the_gear():
    table = Table(
        game_file=game_file("hoist")
        .replace('["Light", "N', '["Lean", "N')
        .replace("'Light'", "'Lean'")
    )
    table.play("create-character", name="Isa", gear=["[x] Rope"], load="lean")
    table.play("fill-in", light_load=2)
    assert drawn(table, "Carried").count == "1/2"


def test_a_full_track_offers_an_advance_which_can_wait(aboard):
    table = aboard(xp=4)
    with refused(table, "not-open"):
        table.play("advance", seat="Ana")
    table.play("fill-in", seat="GM", xp_for_an_advance=5)
    assert "filled the XP track" in story_text(table.play("tick", on="Isa", clock="XP", by=7))
    assert question(table, "advance")["for"] == ["Ana"]
    answer(table, "dot", "sway")
    assert numbers(table, "xp", "sway") == (6, 1)
    table.play("advance", seat="Ana")
    answer(table, "later")
    table.play("advance", seat="Ana")
    answer(table, "ability", text="Sea legs")
    assert numbers(table, "xp", "abilities") == (1, ["Sea legs"])


@pytest.mark.parametrize(
    ("position", "stress"), [("controlled", 1), ("risky", 2), ("desperate", 5)]
)
def test_position_changes_a_spells_cost_but_not_below_one(aboard, position, stress):
    table = aboard()
    table.play("fill-in", seat="GM", extra_cost_when_controlled=-4, extra_cost_when_desperate=3)
    table.play("cast", spell="brass", position=position, dice=[6])
    answer(table, "accept")
    assert numbers(table, "stress") == (stress,)


def test_grit_is_suggested_once_its_actions_are_known(aboard):
    table = aboard(wits=1)
    assert table.preview("correct", wreck=2)["steps"] == []
    table.play("fill-in", seat="GM", attribute_of_wreck=2, attribute_of_skirmish=2)
    ((_, words),) = table.preview("correct", wreck=2)["steps"]
    assert words == "Grit would be 1: one for each of Skirmish and Wreck that has a dot."


def test_the_ship_counts_her_damage_and_a_foe_has_the_usual_clock(aboard):
    table = aboard()
    table.play("add-ship", name="The Gull")
    table.play("fill-in", seat="GM", damage_limit=3)
    table.play("fill-in", seat="GM", segments_for_a_foe=10)
    entry = table.play("tick", on="The Gull", clock="Damage", by=4)
    assert "The Gull has taken all the damage" in story_text(entry)
    assert fields(table, "The Gull")["Damage"] == 4
    assert cards(table)["The Gull"]["kind"] == "thing"
    table.play("add-foe", seat="GM", name="Frigate")
    assert cards(table)["Frigate"]["fields"][0]["details"] == {"segments": 10}


def test_a_limit_that_new_rules_set_or_lower_asks_too(aboard):
    table, rules = (
        aboard(stress=6),
        'format = 1\nextends = "hoist"\nnumbers.Limits."Stress limit" = ',
    )
    weary = '\n[triggers.Weary]\nwhen = "@Stress limit > 0"\nthen = [{ add = 1, to = "Harm" }]'
    table.play("change-rules", seat="GM", file=f"{rules}7{weary}")
    assert (question_kinds(table), table.view()["characters"][0]["harm"]) == ([], 0)
    assert "with 6 of 5" in story_text(table.play("change-rules", seat="GM", file=f"{rules}5"))
    assert question_kinds(table) == ["limit"]
