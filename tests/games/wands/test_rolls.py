from itertools import product

import pytest

from aethertable import Refusal, Table
from tests.support.tables import (
    answer,
    dice_wanted,
    outcomes,
    question,
    question_kinds,
    refused,
    sheet,
    story_text,
)

ACTIONS = ("fight", "flee", "flirt", "sneak", "steal", "summon")


@pytest.mark.parametrize(
    ("face", "outcome", "questions"),
    [
        (1, "fail-cost", ["consequence"]),
        (2, "fail-advantage", ["consequence"]),
        (3, "fail-advantage", ["consequence"]),
        (4, "success-cost", []),
        (5, "success-cost", []),
        (6, "success-advantage", []),
    ],
)
def test_the_highest_die_is_read(one_shot, face, outcome, questions):
    entry = one_shot.play("roll", seat="Ana", action="sneak", dice=[1, face])
    assert outcomes(entry) == [outcome]
    assert question_kinds(one_shot) == questions


def test_two_sixes_are_no_critical(one_shot):
    entry = one_shot.play("roll", seat="Ana", action="sneak", dice=[6, 6])
    assert outcomes(entry) == ["success-advantage"]


def test_no_dice_reads_the_lower_of_two(one_shot):
    entry = one_shot.play("roll", seat="Ana", action="fight", dice=[6, 1])
    assert outcomes(entry) == ["fail-cost"]
    assert question_kinds(one_shot) == ["consequence"]


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"action": "fight", "push": True}, 1),
        ({"action": "trouble"}, 2),
        ({"action": "toil"}, 1),
        ({"action": "sneak", "push": True, "modifier": 3}, 6),
        ({"action": "fight", "modifier": -1, "push": True}, 2),
        ({"action": "flee", "modifier": -2, "push": True}, 2),
    ],
)
def test_the_pool_is_summed_before_the_zero_dice_rule(one_shot, options, count):
    one_shot.play("roll", seat="Ana", dice=[], **options)
    assert dice_wanted(one_shot) == (count, 6)


def test_a_push_costs_one_stress(one_shot):
    one_shot.play("roll", seat="Ana", action="fight", push=True, dice=[6])
    assert sheet(one_shot, "Vex")["stress"] == 1


def test_help_is_paid_at_once_and_lasts_one_roll(one_shot):
    one_shot.play("help", seat="Ben", to="Vex")
    assert sheet(one_shot, "Bram")["stress"] == 1
    helped = one_shot.play("roll", seat="Ana", action="sneak", dice=[1, 1, 6])
    assert outcomes(helped) == ["success-advantage"]
    with refused(one_shot, "bad-dice"):
        one_shot.play("roll", seat="Ana", action="sneak", dice=[1, 1, 6])


def test_nobody_helps_themselves(one_shot):
    with refused(one_shot, "self-help"):
        one_shot.play("help", seat="Ana", to="Vex")


@pytest.mark.parametrize(("choice", "stress"), [("stress", 1), ("entanglement", 0), ("loss", 0)])
def test_another_player_chooses_the_consequence(one_shot, choice, stress):
    one_shot.play("roll", seat="Ana", action="flee", dice=[2])
    assert question(one_shot, "consequence")["choices"] == ["stress", "entanglement", "loss"]
    with refused(one_shot, "not-yours"):
        one_shot.play("answer", seat="Ana", choice=choice)
    one_shot.play("answer", seat="Ben", choice=choice)
    assert sheet(one_shot, "Vex")["stress"] == stress


def test_alone_the_roller_chooses_or_rolls_for_the_consequence():
    table = Table("wands")
    table.play("create-character", name="Vex", sneak=2, steal=2, flee=1)
    table.play("roll", action="flee", dice=[2])
    assert question(table, "consequence")["for"] == ["Player"]
    answer(table, "roll", dice=[1])
    assert sheet(table)["stress"] == 1


def test_an_attribute_counts_proficient_actions(one_shot):
    assert (sheet(one_shot, "Vex")["toil"], sheet(one_shot, "Vex")["trouble"]) == (1, 2)


def test_there_are_126_legal_builds():
    def legal(ratings):
        try:
            Table("wands").play(
                "create-character", name="A", **dict(zip(ACTIONS, ratings, strict=True))
            )
        except Refusal:
            return False
        return True

    near = (each for each in product(range(4), repeat=6) if 4 <= sum(each) <= 6)
    assert sum(map(legal, near)) == 126


def test_a_veteran_from_paper_keeps_any_rating_up_to_four(one_shot):
    one_shot.play("create-character", name="Old", veteran=True, fight=4, steal=3, stress=3)
    assert (sheet(one_shot, "Old")["fight"], sheet(one_shot, "Old")["stress"]) == (4, 3)
    with refused(one_shot, "invalid", "4"):
        one_shot.play("create-character", name="Older", veteran=True, fight=5)


def test_what_the_group_agreed_goes_in_the_log(one_shot):
    entry = one_shot.play("agree", seat="Ben", kind="cost", text="The dog wakes")
    assert "The dog wakes" in str(entry["story"])


@pytest.mark.parametrize(
    ("face", "kind"), [(1, "cost"), (3, "advantage"), (5, "cost"), (6, "advantage")]
)
def test_what_is_agreed_is_what_its_own_roll_brought(one_shot, face, kind):
    roll = one_shot.play("roll", character="Vex", action="flee", dice=[face])
    one_shot.play("roll", character="Bram", action="summon", dice=[7 - face])
    entry = one_shot.play("agree", entry=roll["seq"], text="The lamp goes out")
    assert entry["belongs_to"] == roll["seq"]
    assert f"agrees on the {kind}" in story_text(entry)


def test_the_prompt_for_real_dice_says_what_makes_the_pool(one_shot):
    entry = one_shot.play("roll", seat="Ana", action="sneak", push=True, dice=[])
    assert story_text(entry) == "Vex, roll 3d6: Sneak 2 + Push 1"


def test_the_story_says_what_made_the_pool(one_shot):
    one_shot.play("help", seat="Ben", to="Vex")
    entry = one_shot.play("roll", seat="Ana", action="flee", dice=[2, 6])
    (outcome,) = (each for each in entry["story"] if each["type"] == "outcome")
    assert outcome["working"] == "Flee 1 + help from Bram 1: 2 dice, the highest counts"
