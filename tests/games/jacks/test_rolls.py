import pytest

from tests.support.tables import (
    answer,
    outcomes,
    question,
    question_kinds,
    refused,
    sheet,
    story_text,
)


def target(table, move, **options):
    """The lowest face that does not fail, found by rolling each in turn."""
    for face in range(2, 21):
        entry = table.play(move, dice=[face], **options)
        table.play("undo")
        if outcomes(entry) != ["failure"]:
            return face
    raise AssertionError("A 20 failed.")


@pytest.mark.parametrize(
    ("face", "outcome", "chaos"),
    [
        (1, "chaotic-failure", 11),
        (2, "failure", 10),
        (3, "complication", 10),
        (5, "complication", 10),
        (6, "success", 10),
        (20, "orderly-success", 9),
    ],
)
def test_five_outcomes_of_a_simple_roll(dream, face, outcome, chaos):
    assert outcomes(dream.play("roll", difficulty="simple", dice=[face])) == [outcome]
    assert dream.view()["chaos"] == chaos


@pytest.mark.parametrize(("chaos", "needed"), [(7, 12), (8, 12), (9, 9), (11, 9), (12, 6), (14, 3)])
def test_chaos_moves_a_weave_by_whole_pairs(dream, chaos, needed):
    dream.play("dream", chaos=chaos)
    assert target(dream, "weave", difficulty="normal") == needed
    assert target(dream, "roll", difficulty="normal") == 9


def test_only_a_twenty_imitates_a_level_three_ability(dream):
    assert "20" in dream.preview("weave", ability_level=3)["warnings"][0]
    assert outcomes(dream.play("weave", ability_level=3, dice=[19])) == ["failure"]
    assert outcomes(dream.play("weave", ability_level=3, dice=[20])) == ["orderly-success"]
    assert dream.view()["chaos"] == 9


@pytest.mark.parametrize("spelling", ["aether", "Æther"])
def test_the_aether_the_mark_and_conditions_each_move_the_target(dream, spelling):
    roll = {"difficulty": "hard", spelling: "lucidity"}
    dream.play("correct", lucidity=2)
    assert target(dream, "roll", **roll) == 6
    dream.play("dream", lucidity=1)
    assert target(dream, "roll", **roll) == 9
    dream.play("add-condition", condition="Pained")
    assert target(dream, "roll", **roll) == 12
    assert target(dream, "weave", specialised=True, **roll) == 9
    dream.play("settings", adjustments="point")
    assert target(dream, "weave", specialised=True, **roll) == 11


def test_the_target_is_floored_once(dream):
    dream.play("correct", empathy=3)
    assert target(dream, "roll", difficulty="simple", aether="empathy", steps=3) == 3


@pytest.mark.parametrize(("chaos", "face"), [(20, 1), (0, 20)])
def test_the_scale_stays_within_its_ends(dream, chaos, face):
    dream.play("dream", chaos=chaos)
    dream.play("roll", dice=[face])
    assert dream.view()["chaos"] == chaos


def test_the_gm_answers_a_complication_with_a_condition(dream):
    dream.play("roll", seat="Ana", difficulty="simple", dice=[3])
    assert question(dream, "complication")["for"] == ["GM"]
    assert "wake-check" not in question(dream, "complication")["choices"]
    answer(dream, "condition", text="Cold")
    assert sheet(dream)["conditions"] == ["Cold"]
    dream.play("clear-condition", condition="cold")
    assert sheet(dream)["conditions"] == []


def test_a_failure_may_call_for_a_wake_check(dream):
    dream.play("roll", dice=[2])
    answer(dream, "wake-check")
    assert question_kinds(dream) == ["wake-check"]


def test_only_the_gm_adds_steps(dream):
    with refused(dream, "forbidden"):
        dream.play("roll", seat="Ana", steps=-1)
    dream.play("roll", seat="GM", character="Wren", steps=-1, call=True)
    assert outcomes(dream.play("answer", seat="Ana", dice=[6])) == ["complication"]


def test_only_the_gm_moves_the_scale_by_hand(dream):
    with refused(dream, "forbidden"):
        dream.play("chaos", seat="Ana", by=1)
    dream.play("chaos", seat="GM", by=2)
    assert dream.view()["chaos"] == 12


@pytest.mark.parametrize(
    ("choice", "text", "told"),
    [("hazed", "", "Wren is Hazed (Mentality −1)."), ("condition", "Cold", "Wren is Cold.")],
)
def test_a_condition_that_follows_a_failure_is_told_once(dream, choice, text, told):
    dream.play("roll", dice=[2])
    assert story_text(answer(dream, choice, text=text)) == told
