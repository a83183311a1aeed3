import pytest

from tests.support.tables import answer, numbers, question, question_kinds, refused


def vex(table):
    return numbers(table, "stress", "heat", name="Vex")


def test_a_fifth_stress_from_helping_clears_and_grants_the_die(one_shot):
    one_shot.play("correct", character="Vex", stress=4)
    one_shot.play("help", character="Vex", to="Bram")
    assert vex(one_shot) == (0, 0)
    owed = question(one_shot, "repercussion")
    assert owed["choices"] == ["lose-control", "blurt", "lash-out", "bail"]
    assert owed["for"] == ["Ana"]
    one_shot.play("roll", character="Bram", action="fight", dice=[1, 1, 6])
    assert question_kinds(one_shot) == ["repercussion"]


@pytest.mark.parametrize(
    ("start", "move", "after", "fires"),
    [
        (4, "mark-stress", 5, 1),
        (5, "mark-stress", 6, 0),
        (6, "heal", 5, 0),
        (9, "mark-stress", 10, 1),
    ],
)
def test_a_campaign_fires_on_rising_to_a_multiple_of_five(campaign, start, move, after, fires):
    campaign.play("correct", character="Vex", stress=start)
    campaign.play(move, character="Vex")
    assert vex(campaign) == (after, fires)
    assert question_kinds(campaign) == ["repercussion"] * fires


@pytest.mark.parametrize(("setting", "heat"), [("every-fifth", 2), ("first-time", 1)])
def test_the_setting_decides_whether_five_fires_twice(campaign, setting, heat):
    if setting != "every-fifth":
        campaign.play("settings", repercussions=setting)
    campaign.play("correct", character="Vex", stress=4)
    for move in ("mark-stress", "heal", "mark-stress"):
        campaign.play(move, character="Vex")
    assert vex(campaign) == (5, heat)


def test_a_mark_that_will_fire_is_warned_of(campaign):
    assert not campaign.preview("mark-stress", character="Vex")["warnings"]
    campaign.play("correct", character="Vex", stress=4)
    assert "repercussion" in campaign.preview("mark-stress", character="Vex")["warnings"][0]


def test_fifty_stress_and_ten_heat_together_are_one_ending(campaign):
    campaign.play("correct", character="Vex", stress=49, heat=9)
    campaign.play("mark-stress", character="Vex")
    assert question_kinds(campaign) == ["repercussion", "ending"]
    assert question(campaign, "ending")["choices"] == ["retire", "skip-town", "justice"]
    answer(campaign, "bail", "retire")
    assert numbers(campaign, "ending", "stress", name="Vex") == ("retire", 50)
    with refused(campaign, "ended"):
        campaign.play("roll", character="Vex", action="sneak")


def test_healing_stops_at_zero(one_shot):
    with refused(one_shot, "no-stress", "no Stress"):
        one_shot.play("heal", character="Vex", way="comfort")
    assert vex(one_shot) == (0, 0)


def test_a_flashback_costs_one_stress(one_shot):
    one_shot.play("flashback", character="Vex", text="I bribed the cook")
    assert vex(one_shot) == (1, 0)


def test_one_undo_takes_back_a_fifth_stress_and_leaves_a_later_move(campaign):
    campaign.play("correct", character="Vex", stress=4)
    mistake = campaign.play("mark-stress", seat="Ana")
    campaign.play("mark-stress", seat="Ben")
    campaign.play("undo", seat="Ana", entry=mistake["seq"])
    assert vex(campaign) == (4, 0)
    assert question_kinds(campaign) == []
    assert numbers(campaign, "stress", name="Bram") == (1,)


def test_a_correction_is_logged_and_fires_nothing(campaign):
    entry = campaign.play("correct", character="Vex", stress=5)
    assert entry["changes"] == ["Vex: Stress 0 → 5"]
    assert question_kinds(campaign) == []


def test_a_warning_keeps_a_name_that_starts_like_its_first_word(cli):
    cli("new", "wands", "Job", "--example", "--set", "mode=campaign")
    cli("do", "Job", "correct", "--character", "Vex", "--name", "Thistle", "--stress", 49)
    assert "The next Stress ends the story of Thistle." in " ".join(
        cli("show", "Job").replace("│", " ").split()
    )
