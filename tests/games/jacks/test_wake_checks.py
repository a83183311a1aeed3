import pytest

from aethertable import Table
from tests.support.tables import answer, cards, outcomes, question_kinds, sheet, story_text


def check(table, face):
    table.play("wake-check", seat="GM", character="Wren")
    return outcomes(answer(table, "roll", dice=[face]))


@pytest.mark.parametrize(("face", "outcome"), [(11, "wakes"), (12, "stays")])
def test_the_worked_wake_check_needs_more_than_eleven(dream, face, outcome):
    five = ["Wounded", "Glazed", "Glazed", "Panicked", "Panicked"]
    dream.play("correct", lucidity=-1, memento_modifier=-2, conditions=five)
    dream.play("dream", chaos=12)
    assert check(dream, face) == [outcome]


def test_a_wake_check_leaves_the_scale_alone(dream):
    check(dream, 1)
    assert dream.view()["chaos"] == 10


@pytest.mark.parametrize(("affinity", "limit"), [("none", 17), ("chaotic", 18), ("orderly", 16)])
def test_reaching_the_limit_calls_for_a_check(dream, affinity, limit):
    dream.play("correct", affinity=affinity, specialisation="Doors")
    dream.play("chaos", by=limit - 11)
    assert question_kinds(dream) == []
    dream.play("chaos", by=1)
    assert question_kinds(dream) == ["wake-check"]
    assert outcomes(answer(dream, "roll", dice=[20])) == ["stays"]


@pytest.mark.parametrize(
    ("lucidity", "condition", "questions"), [(-3, "Wounded", ["wake-check"]), (-2, "Wounded", [])]
)
def test_permanent_conditions_at_minus_four_call_for_a_check(dream, lucidity, condition, questions):
    dream.play("correct", lucidity=lucidity)
    dream.play("add-condition", condition=condition)
    assert question_kinds(dream) == questions


@pytest.mark.parametrize("move", ["new-dream", "bring-back"])
def test_a_jack_who_woke_is_out_until_brought_back(dream, move):
    check(dream, 1)
    assert sheet(dream)["awake"]
    dream.play(move, seat="GM")
    assert not sheet(dream)["awake"]


def test_hostility_can_be_hidden_and_revealed(dream):
    dream.play("hostility", seat="GM", value=13, secret=True)
    assert dream.view("GM")["hostility"] == 13
    assert dream.view("Ana")["hostility"] is None
    assert "Hostility" not in str(dream.log("Ana"))
    dream.play("hostility", seat="GM", secret=False)
    assert dream.view("Ana")["hostility"] == 13


def test_a_new_dream_drops_a_check_that_waits_for_real_dice(dream):
    dream.play("wake-check")
    answer(dream, "roll", dice=[])
    dream.play("new-dream")
    assert question_kinds(dream) == []


@pytest.mark.parametrize("move", ["dream", "new-dream"])
@pytest.mark.parametrize(("chaos", "checks"), [(16, 0), (17, 1), (20, 1)])
def test_chaos_that_is_set_at_the_limit_or_above_calls_a_check(dream, move, chaos, checks):
    dream.play(move, chaos=chaos)
    assert question_kinds(dream) == ["wake-check"] * checks


def test_above_the_limit_each_rise_calls_a_check_unless_one_is_owed(dream):
    dream.play("chaos", by=7)
    dream.play("chaos", by=1)
    assert question_kinds(dream) == ["wake-check"]
    answer(dream, "roll", dice=[20])
    dream.play("chaos", by=-1)
    dream.play("dream", name="The ballroom")
    assert question_kinds(dream) == []
    dream.play("roll", dice=[1])
    assert question_kinds(dream) == ["wake-check", "failure"]


def test_a_failure_for_a_jack_who_owes_a_check_says_so(dream):
    dream.play("wake-check")
    dream.play("roll", dice=[2])
    entry = dream.play("answer", question="failure", choice="wake-check")
    assert story_text(entry) == "Wren already owes a wake check."
    assert question_kinds(dream) == ["wake-check"]


@pytest.mark.parametrize(
    ("typed", "conditions"),
    [
        ("Pained, Shaken", ["Pained", "Shaken"]),
        ("pained and SHAKEN", ["Pained", "Shaken"]),
        ("Pained, Hazed, and Shaken", ["Pained", "Hazed", "Shaken"]),
        ("Cold and wet; Pained", ["Cold and wet", "Pained"]),
    ],
)
def test_several_conditions_typed_together_are_each_added(dream, typed, conditions):
    dream.play("add-condition", condition=typed)
    dream.play("roll", dice=[2])
    answer(dream, "condition", text=typed)
    assert sheet(dream)["conditions"] == conditions * 2


def test_chaos_calls_for_several_wake_checks_in_one_sentence():
    table = Table("jacks")
    for name, affinity in (("Wren", "orderly"), ("Juno", "chaotic")):
        table.play("create-character", name=name, affinity=affinity)
    said = story_text(table.play("chaos", by=8))
    assert "Wren and Juno must make a wake check: chaos is 18, and their limit 16 or 18." in said
    assert question_kinds(table) == ["wake-check", "wake-check"]


@pytest.mark.parametrize("chaos", [19, 20])
def test_a_chaotic_failure_calls_a_wake_check_at_the_top_of_the_scale_too(dream, chaos):
    dream.play("dream", chaos=chaos)
    answer(dream, "roll", dice=[20])
    dream.play("roll", dice=[1])
    assert (question_kinds(dream), dream.view()["chaos"]) == (["wake-check", "failure"], 20)


def test_a_new_dream_leaves_the_old_occupants_scene_and_setbacks_behind(dream):
    dream.play("scene", name="The hall")
    dream.play("add-foe", name="Usher")
    dream.play("add-foe", name="Lurker", secret=True)
    dream.play("roll", dice=[2])
    dream.play("roll", dice=[9])
    assert question_kinds(dream) == ["failure", "complication"]
    dream.play("new-dream")
    pinned = {name: card["pinned"] for name, card in cards(dream, "GM").items()}
    assert (pinned, question_kinds(dream), dream.view()["scene"]) == (
        {"Usher": False, "Lurker": True},
        [],
        "",
    )
