import pytest

from tests.support.tables import numbers, refused


def test_a_one_shot_holds_at_most_four_stress(one_shot):
    one_shot.play("correct", character="Vex", stress=4)
    with refused(one_shot, "one-shot", "at most 4"):
        one_shot.play("correct", character="Vex", stress=12)
    with refused(one_shot, "one-shot", "at most 4"):
        one_shot.play("create-character", name="Moth", veteran=True, stress=5)


def test_stress_left_from_a_campaign_does_not_block_other_corrections(campaign):
    campaign.play("correct", character="Vex", stress=12)
    campaign.play("settings", mode="one-shot")
    campaign.play("correct", character="Vex", stress=12, name="Vesper")
    assert numbers(campaign, "stress", name="Vesper") == (12,)


@pytest.mark.parametrize("left", [1, 2])
def test_downtime_actions_can_be_given_back(downtime, left):
    downtime.play("lay-low", character="Vex")
    downtime.play("correct", character="Vex", downtime_actions=left)
    for _ in range(left):
        downtime.play("acquire", character="Vex")
    with refused(downtime, "no-actions"):
        downtime.play("acquire", character="Vex")


def test_there_are_none_to_set_during_a_heist(campaign):
    with refused(campaign, "heist-on"):
        campaign.play("correct", character="Vex", downtime_actions=1)


def test_a_projects_progress_can_be_set_and_dropped(downtime):
    downtime.play("correct", character="Vex", project="Vessel", progress=1)
    downtime.play("correct", character="Bram", project="Vessel", progress=1)
    downtime.play("project", character="Vex", project="Vessel")
    assert numbers(downtime, "vessels", "projects", name="Vex") == (1, [])
    with refused(downtime, "invalid", "would be finished"):
        downtime.play("correct", character="Bram", project="Vessel", progress=2)
    downtime.play("correct", character="Bram", project="Vessel", progress=0)
    assert numbers(downtime, "projects", name="Bram") == ([],)
