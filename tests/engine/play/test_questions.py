import pytest

from tests.support.tables import (
    dice_wanted,
    outcomes,
    parts,
    question,
    question_kinds,
    refused,
    sheet,
)


def test_the_first_answer_wins_and_the_second_is_told(table):
    (asking,) = table.play("roll", seat="Ana", action="flee", dice=[1])["asked"]
    table.play("answer", seat="Ben", question=asking["id"], choice="loss")
    with refused(table, "already-answered", "Ben .*Loss"):
        table.play("answer", seat="Cy", question=asking["id"], choice="stress")


def test_too_few_faces_ask_for_the_rest_and_apply_nothing_yet(table):
    table.play("roll", seat="Ana", action="sneak", push=True, dice=[2])
    assert dice_wanted(table) == (2, 6)
    assert sheet(table, "Vex")["stress"] == 0
    entry = table.play("answer", seat="Ana", dice=[3, 6])
    (roll,) = parts(entry, "roll")
    assert (roll["faces"], roll["typed"]) == ([2, 3, 6], True)
    assert sheet(table, "Vex")["stress"] == 1


@pytest.mark.parametrize("dice", [[1, 2, 3], [7, 1], [0, 1]])
def test_too_many_faces_or_a_wrong_one_are_refused(table, dice):
    with refused(table, "bad-dice"):
        table.play("roll", seat="Ana", action="sneak", dice=dice)


def test_a_seat_with_real_dice_is_asked_for_follow_up_rolls_too(with_gm):
    with_gm.play("seat", seat="Ana", real_dice=True)
    with_gm.play("cast", seat="Ana", spell="brass")
    assert dice_wanted(with_gm) == (1, 6)
    assert outcomes(with_gm.play("answer", seat="Ana", dice=[6])) == ["success"]
    with_gm.play("answer", seat="Ana", choice="resist")
    assert dice_wanted(with_gm) == (2, 6)


def test_cancelling_the_dice_reopens_the_choice(with_gm):
    with_gm.play("cast", seat="Ana", spell="brass", dice=[6])
    with_gm.play("answer", seat="Ana", choice="resist", dice=[])
    with_gm.play("answer", seat="Ana", question="dice", choice="cancel")
    assert question_kinds(with_gm) == ["payment"]


def test_someone_else_can_answer_for_a_player_visibly(table):
    table.play("correct", character="Vex", stress=4)
    table.play("mark-stress", seat="Ana")
    with refused(table, "not-yours"):
        table.play("answer", seat="Ben", choice="bail")
    entry = table.play("answer", seat="Ben", choice="bail", stand_in=True)
    assert (entry["player"], entry["for"]) == ("Ben", "Ana")


def test_nobody_waits_for_players_who_are_away(table):
    table.play("seat", seat="Ben", away=True)
    table.play("seat", seat="Cy", away=True)
    table.play("roll", seat="Ana", action="flee", dice=[1])
    assert "Ana" in question(table, "consequence")["for"]


def test_open_questions_are_limited(table):
    for _ in range(200):
        table.play("roll", seat="Ana", action="flee", dice=[1])
    with refused(table, "limit", "200"):
        table.play("roll", seat="Ana", action="flee", dice=[1])


def test_an_answer_finds_the_one_question_that_it_fits(table):
    table.play("correct", character="Vex", stress=4)
    table.play("mark-stress", seat="Ana")
    table.play("roll", seat="Ana", action="sneak", dice=[1])
    table.play("answer", dice=[3])
    assert question_kinds(table) == ["repercussion", "consequence"]
    table.play("answer", choice="loss")
    assert question_kinds(table) == ["repercussion"]


def test_a_refusal_counts_only_the_faces_just_typed(table):
    table.play("roll", seat="Ana", action="sneak", dice=[1])
    with refused(table, "bad-dice", "takes 1 die, not 3"):
        table.play("answer", dice=[1, 2, 3])
