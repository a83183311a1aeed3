import pytest

from tests.support.tables import answer, dice_wanted, numbers, question_kinds, refused


def vex(table, *keys):
    return numbers(table, *keys, name="Vex")


def next_downtime(table):
    table.play("start-heist")
    table.play("end-heist", outcome="success")


def test_downtime_waits_for_the_heist_to_end(campaign):
    with refused(campaign, "heist-on"):
        campaign.play("acquire", character="Vex")


def test_two_actions_a_heist_and_unused_ones_lapse(downtime):
    downtime.play("acquire", character="Vex")
    next_downtime(downtime)
    downtime.play("acquire", character="Vex")
    downtime.play("acquire", character="Vex")
    with refused(downtime, "no-actions"):
        downtime.play("research", character="Vex", topic="The mint")
    assert vex(downtime, "gear") == (3,)


@pytest.mark.parametrize(("face", "stress", "heat"), [(1, 3, 0), (4, 0, 0), (5, 0, 1)])
def test_indulging_below_zero_marks_heat(downtime, face, stress, heat):
    downtime.play("correct", character="Vex", stress=4)
    downtime.play("indulge", character="Vex", dice=[face])
    assert vex(downtime, "stress", "heat") == (stress, heat)


def test_indulging_can_be_the_tenth_heat(downtime):
    downtime.play("correct", character="Vex", heat=9)
    downtime.play("indulge", character="Vex", dice=[1])
    assert "ending" in question_kinds(downtime)


@pytest.mark.parametrize("order", [("lay-low", "acquire"), ("acquire", "lay-low")])
def test_laying_low_excludes_other_actions_in_either_order(downtime, order):
    downtime.play("correct", character="Vex", heat=3)
    downtime.play(order[0], character="Vex")
    with refused(downtime, "lying-low"):
        downtime.play(order[1], character="Vex")
    assert vex(downtime, "heat") == (2 if order[0] == "lay-low" else 3,)


def test_intel_keeps_its_subject_and_changes_hands(downtime):
    downtime.play("research", character="Vex", topic="The mint")
    downtime.play("acquire", character="Vex")
    downtime.play("give-intel", character="Vex", to="Bram", topic="the mint")
    downtime.play("give-gear", character="Vex", to="Bram")
    assert numbers(downtime, "intel", "gear", name="Bram") == (["The mint"], 1)
    downtime.play("start-heist")
    downtime.play("spend-intel", character="Bram", text="The back door sticks")
    downtime.play("spend-gear", character="Bram", text="A crowbar")
    assert numbers(downtime, "intel", "gear", name="Bram") == ([], 0)
    with refused(downtime, "no-gear"):
        downtime.play("spend-gear", character="Vex")


def test_a_summoning_gives_a_die_in_one_action(downtime):
    downtime.play("correct", character="Vex", intel=["a", "b", "c"], gear=3)
    downtime.play("project", character="Vex", project="Summoning", action="sneak")
    assert vex(downtime, "intel", "gear", "downtime_actions") == (["c"], 1, 1)
    with refused(downtime, "no-companion"):
        downtime.play("roll", character="Vex", action="steal", companion=True)
    downtime.play("roll", character="Vex", action="sneak", companion=True, dice=[])
    assert dice_wanted(downtime) == (3, 6)


def test_a_vessel_spans_downtimes_and_is_used_once(downtime):
    downtime.play("correct", character="Vex", intel=["a", "b", "c"], gear=5)
    with refused(downtime, "cannot-pay"):
        downtime.play("project", character="Vex", project="Vessel")
    downtime.play("acquire", character="Vex")
    downtime.play("project", character="Vex", project="Vessel")
    assert vex(downtime, "intel", "gear", "vessels") == ([], 0, 0)
    next_downtime(downtime)
    downtime.play("project", character="Vex", project="Vessel")
    for body in ("vessel", "undead"):
        next_downtime(downtime)
        answer(downtime, "death")
        assert vex(downtime, "body", "vessels") == (body, 0)


def test_a_table_writes_its_own_project(downtime):
    downtime.play("add-project", name="Airship", gear=1)
    downtime.play("acquire", character="Vex")
    downtime.play("project", character="Vex", project="airship")
    assert vex(downtime, "works", "gear") == (["Airship"], 0)
