"""A question shows what is true now, or is withdrawn with a line that says why."""

import pytest

from aethertable import Table
from aethertable.engine.table.seen import SeenTable
from aethertable.present.forms.preview import preview_form
from tests.support.tables import (
    answer,
    crew,
    dice_wanted,
    outcomes,
    parts,
    question,
    question_kinds,
    refused,
    sheet,
)


def told(entry):
    return " ".join(part["text"] for part in parts(entry, "line"))


@pytest.fixture
def dream():
    table = Table("jacks", player="GM", seed=1)
    table.join("Ana")
    table.play("create-character", seat="Ana", name="Wren")
    return table


@pytest.fixture
def mage():
    """Ilo's Spark costs 6, is dangerous, and is an attack."""
    table = Table("seacat", player="Cat", seed=1)
    table.join("Ana")
    table.play("create-character", seat="Ana", name="Ilo", level=2, life=30, aura=2, agility=3)
    table.play("add-skill", name="Sparkcraft")
    spell = {"power": 3, "skill": "Sparkcraft", "study": "understood", "tags": ["attack"]}
    table.play("add-spell", name="Spark", **spell)
    return table


def test_help_changes_a_waiting_pool_and_says_why(table):
    table.play("roll", seat="Ben", action="sneak", dice=[])
    assert dice_wanted(table) == (2, 6)
    assert "roll 1d6" in told(table.play("help", seat="Ana", to="Bram"))
    prompt = question(table, "dice")
    assert prompt["count"] == 1
    assert "help from Vex" in prompt["prompt"] and "Vex marks Stress" in prompt["warnings"][0]
    assert outcomes(table.play("answer", seat="Ben", dice=[6])) == ["success-advantage"]


def test_a_face_stays_in_a_pool_that_grows(table):
    table.play("roll", seat="Ana", action="sneak", dice=[1])
    table.play("help", seat="Ben", to="Vex")
    assert dice_wanted(table) == (2, 6)
    assert parts(table.play("answer", dice=[2, 3]), "roll")[0]["faces"] == [1, 2, 3]


def test_a_face_for_the_lower_of_two_is_not_taken_as_the_whole_roll(table):
    table.play("roll", seat="Ben", action="sneak", dice=[6])
    table.play("help", seat="Ana", to="Bram")
    assert "roll afresh" in question(table, "dice")["warnings"][0]
    assert parts(table.play("answer", dice=[2]), "roll")[0]["faces"] == [2]


def test_a_face_given_for_one_test_never_goes_to_another(mage):
    mage.play("cast", spell="Spark", dice=[20])
    assert "Attack" in question(mage, "dice")["prompt"]
    mage.play("correct", level=3)  # Now it is safe, and the attack is its only test.
    assert outcomes(mage.play("answer", dice=[2])) == ["miss"]


def test_a_finished_test_is_not_judged_again_on_other_terms(mage):
    mage.play("cast", spell="Spark", dice=[5])  # 5 + Aura 2 beats the price of 6.
    mage.play("correct", aura=0)
    assert "1d20: Corruption" in question(mage, "dice")["prompt"]


def test_a_roll_that_needs_no_more_dice_can_be_finished(mage):
    mage.play("cast", spell="Spark", dice=[20])
    mage.play("edit-spell", spell="Spark", tags=[])
    assert "no more dice" in question(mage, "dice")["prompt"]
    assert outcomes(mage.play("answer", choice="roll")) == ["unharmed"]


def test_a_call_has_one_target(dream):
    dream.play("weave", seat="GM", difficulty="grim", call=True)
    assert "15+" in question(dream, "call")["prompt"]
    assert "9+" in told(dream.play("chaos", seat="GM", by=4))
    call = str(question(dream, "call"))
    assert "9+" in call and "15+" not in call


def test_a_dice_prompt_shows_its_new_target_first(dream):
    dream.play("weave", seat="Ana", dice=[])
    assert "needs 9+" in question(dream, "dice")["prompt"]
    dream.play("chaos", seat="GM", by=-4)
    assert "needs 15+" in question(dream, "dice")["prompt"]


def test_a_wake_check_that_waits_follows_the_chaos(dream):
    dream.play("wake-check", seat="GM")
    dream.play("answer", seat="Ana", dice=[])
    dream.play("chaos", seat="GM", by=2)
    assert "more than 5" in question(dream, "dice")["prompt"]


def test_a_move_that_changes_no_terms_says_nothing_of_them(dream):
    dream.play("roll", seat="Ana", dice=[])
    assert "changed" not in told(dream.play("chaos", seat="GM", by=4))
    assert question(dream, "dice")["warnings"] == []


def test_an_indulge_is_withdrawn_when_the_next_heist_starts():
    table = crew(mode="campaign")
    table.play("end-heist", outcome="success")
    table.play("indulge", seat="Ana", dice=[])
    started = told(table.play("start-heist"))
    assert "Withdrawn: Vex, roll 1d6" in started and "a heist is on" in started
    assert question_kinds(table) == []


@pytest.mark.parametrize("rolling", [False, True])
def test_a_call_is_withdrawn_at_a_new_dream(dream, rolling):
    dream.play("roll", seat="GM", call=True)
    dream.play("free-roll", seat="Ana", expression="1d8", dice=[])
    if rolling:
        answer(dream, "roll", dice=[])
    assert "That dream is over" in told(dream.play("new-dream", seat="GM"))
    assert [each["sides"] for each in dream.view()["questions"]] == [8]


@pytest.mark.parametrize(
    ("move", "options", "why"),
    [
        ("damage", {"amount": 30}, "That takes 6 life"),
        ("store-spell", {"spell": "Spark"}, "is stored"),
        ("drop-spell", {"spell": "Spark"}, "no longer here"),
        ("remove-character", {}, "Ilo has left"),
    ],
)
@pytest.mark.parametrize("waiting", [{"call": True}, {"dice": []}])
def test_a_cast_that_can_no_longer_be_made_is_withdrawn(mage, waiting, move, options, why):
    mage.play("cast", spell="Spark", **waiting)
    assert why in told(mage.play(move, **options))
    assert question_kinds(mage) == []


def test_a_wake_check_is_withdrawn_from_a_jack_who_is_awake(dream):
    dream.play("wake-check", seat="GM")
    assert "Wren is awake" in told(dream.play("correct", awake=True))
    assert question_kinds(dream) == []


def test_the_roll_in_hand_finishes_when_a_story_ends():
    table = crew(mode="campaign")
    table.play("correct", character="Vex", stress=49)
    table.play("roll", seat="Ana", action="sneak", dice=[])
    table.play("mark-stress", seat="Ana")
    table.play("answer", question="ending", choice="retire")
    assert outcomes(table.play("answer", question="dice", dice=[6, 1])) == ["success-advantage"]
    with refused(table, "ended"):
        table.play("roll", seat="Ana", action="sneak")


def test_cancelling_real_dice_goes_back_to_the_call(dream):
    dream.play("roll", seat="GM", call=True)
    answer(dream, "roll", dice=[])
    answer(dream, "cancel")
    assert question(dream, "call")["choices"] == ["roll", "decline"]


def test_a_called_cast_gives_its_reason_first_and_takes_a_twist(with_gm):
    with_gm.play("correct", character="Isa", twists=1)
    with_gm.play("cast", seat="GM", spell="brass", why="To light the fuse", call=True)
    call = question(with_gm, "call")
    assert "To light the fuse" in call["prompt"] and call["may_add"] == ["patient", "twist"]
    with refused(with_gm, "invalid", "not yours to add"):
        with_gm.play("answer", seat="Ana", choice="roll", why="Something else")
    with_gm.play("answer", seat="Ana", choice="roll", twist=True, dice=[])
    assert "great effect" in told(with_gm.play("answer", seat="Ana", dice=[6]))
    assert sheet(with_gm)["twists"] == 0
    with refused(with_gm, "invalid", "called for"):
        with_gm.play("answer", seat="Ana", choice="accept", twist=True)


def test_a_player_chooses_how_to_pay_for_a_called_cast(mage):
    mage.play("cast", seat="Cat", spell="Spark", call=True)
    adding = {"seat": "Ana", "choice": "roll", "from_agility": 2}
    assert mage.preview("answer", **adding)["headline"] == "Pay 4 life and 2 Agility"
    mage.play("answer", **adding)
    assert (sheet(mage)["life"], sheet(mage)["agility"]) == (26, 1)


def test_a_stand_in_with_real_dice_is_asked_for_faces(table):
    table.play("seat", seat="Cy", real_dice=True)
    table.play("roll", seat="Cy", character="Vex", action="sneak", stand_in=True)
    assert "Cy" in question(table, "dice")["for"]
    assert parts(table.play("answer", seat="Cy", dice=[3, 4]), "roll")[0]["typed"]


@pytest.mark.parametrize("how", ["roll", "call", "dice"])
def test_nobody_is_judged_on_terms_that_they_had_not_seen(dream, how):
    move = {"roll": "weave"}.get(how, "answer")
    options = {"choice": "roll"} if how == "call" else {}
    if how != "roll":
        dream.play("weave", **{"call": True} if how == "call" else {"dice": []})
    seen = dream.view()["seq"]
    dream.play("chaos", seat="GM", by=-4)
    with refused(dream, "changed", r"needs 15\+"):
        dream.play(move, seat="Ana", dice=[12], seen=seen, **options)
    dream.play("chat", text="Sorry")
    assert outcomes(dream.play(move, seat="Ana", dice=[12], seen=seen + 1, **options)) == [
        "failure"
    ]


def test_an_answer_to_a_withdrawn_question_is_told_so(dream):
    (call,) = dream.play("roll", seat="GM", call=True)["asked"]
    dream.play("new-dream")
    with refused(dream, "not-open", "withdrawn"):
        dream.play("answer", seat="Ana", question=call["id"], choice="roll")


def test_an_undo_does_not_pass_a_face_to_another_test(mage):
    mage.play("correct", level=3)
    mage.play("edit-spell", spell="Spark", effect="2d6")
    weakened = mage.play("correct", level=2)
    mage.play("cast", spell="Spark", dice=[20])
    with refused(mage, "depends", "waits for dice"):
        mage.play("undo", entry=weakened["seq"])


def test_rolling_for_a_consequence_is_withdrawn_when_someone_comes_back_to_choose_it():
    table = crew()
    table.play("seat", seat="Ben", away=True)
    roll = table.play("roll", seat="Ana", action="flee", dice=[1])
    answer(table, "roll", dice=[])
    assert "Withdrawn" in told(table.play("seat", seat="Ben", away=False))
    assert question(table, "consequence")["for"] == ["Ben"]
    table.play("undo", entry=roll["seq"])
    assert question_kinds(table) == []
    table.play("redo")
    assert question_kinds(table) == ["consequence"]


def test_the_journal_leaves_out_what_became_of_waiting_rolls(cli):
    cli("new", "jacks", "Dream", "--example")
    cli("do", "Dream", "weave", "--character", "Wren", "--call")
    told = cli("do", "Dream", "chaos", "--by", 4) + cli("do", "Dream", "new-dream")
    for words in ("has changed", "Withdrawn"):
        assert words in told and words not in cli("journal", "Dream")


@pytest.mark.parametrize("hurt_first", [True, False])
def test_a_call_stands_while_its_player_could_pay_from_stats(mage, hurt_first):
    moves = [("damage", {"amount": 27}), ("cast", {"seat": "Cat", "spell": "Spark", "call": True})]
    for move, options in moves if hurt_first else moves[::-1]:
        mage.play(move, **options)
    assert "Ilo has 3" in question(mage, "call")["warnings"][0]
    with refused(mage, "cannot-pay"):
        mage.play("answer", seat="Ana", choice="roll")
    mage.play("answer", seat="Ana", choice="roll", from_agility=1, from_aura=2)
    assert (sheet(mage)["life"], sheet(mage)["agility"], sheet(mage)["aura"]) == (0, 2, 0)


def test_the_gm_can_only_ask_for_a_cast_that_life_alone_cannot_pay(mage):
    mage.play("damage", amount=27)
    seen = SeenTable(mage._table, mage._table.state.gm)
    outlook = preview_form(seen, seen.seat, {"move": "cast", "spell": "Spark"})
    assert [button.label for button in outlook.buttons] == ["Ask Ana"]
