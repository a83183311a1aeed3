import re

import pytest

from tests.support.clock import days_ago
from tests.support.playing import crew, told


@pytest.fixture
def campaign():
    """Ben misses the third evening, and Ana prepares in the week after it."""
    with days_ago(21):
        table = crew(mode="campaign")
        table.play("scene", name="The gate")
        table.play("correct", character="Vex", stress=1)
    with days_ago(14):
        table.play("scene", name="The vault")
        table.play("correct", seat="Ben", character="Bram", stress=2)
        table.play("add-clock", name="Alarm", segments=4)
        table.play("add-clock", name="Done", segments=2)
        table.play("tick", clock="Done", by=2)
    with days_ago(7):
        table.play("scene", seat="Ana", name="The roof")
        table.play("note", seat="Ana", text="[[Bram]] is missing")
        table.play("chat", seat="Ana", text="Pizza?")
        table.play("chat", seat="Ana", speaker="Vex", text="Jump!")
        table.play("roll", seat="Ana", character="Vex", action="sneak", push=True, dice=[1, 2, 3])
        table.play("add-counter", seat="Ana", on="Vex", name="Coin", value=5)
    with days_ago(3):
        table.play("write-card", seat="Ana", name="Mirel")
        table.play("add-clock", seat="Ana", name="Xyzzy", secret=True)
    return table


def changes(recap):
    return {sheet["name"]: sheet["changes"] for sheet in recap["sheets"]}


def test_a_recap_tells_the_last_evening(campaign):
    recap = campaign.recap("Ana")
    assert (recap["scene"], recap["new_cards"]) == ("The roof", ["Mirel"])
    assert recap["moments"][:2] == ["Ana: [[Bram]] is missing", "Vex: Jump!"]
    assert "Failure" in recap["moments"][2]
    assert changes(recap) == {"Vex": ["Stress 1 → 2", "New: Coin 5"]}
    assert recap["clocks"] == ["Alarm 0 of 4", "Xyzzy 0 of 6"]
    (owed,) = recap["owed"]
    assert owed.endswith(campaign.view()["questions"][0]["prompt"])


def test_a_recap_goes_back_to_the_last_evening_that_its_reader_played(campaign):
    campaign.play("note", seat="Ben", text="Sorry I missed it")
    recap = campaign.recap("Ben")
    assert changes(recap)["Bram"] == ["Stress 0 → 2"] and "Xyzzy" not in str(recap)


def test_unspent_downtime_is_owed():
    table = crew(mode="campaign")
    table.play("end-heist", outcome="success")
    table.play("lay-low", character="Vex")
    assert table.recap()["owed"][2:] == ["Bram has 2 Downtime Actions left."]


def test_the_story_can_be_read_in_part(campaign):
    def read(**wanted):
        return [told(entry)[:9] for entry in campaign.log(**wanted)]

    assert read(only="story") == ["The gate", "The vault", "The roof", "[[Bram]] ", "Jump!"]
    assert [entry["move"] for entry in campaign.log(only="rolls")] == ["roll"]
    assert [entry["move"] for entry in campaign.log(character="bram")] == [
        *("create-character", "correct", "note")
    ]
    assert read(only="story", character="Vex") == ["Jump!"]


def test_the_journal_is_divided_by_evening_and_can_leave_the_mechanics_out(campaign):
    story = campaign.journal("Ben", mechanics=False)
    assert len(re.findall(r"(?m)^\*\w+day \d+ \w+ \d{4}\*$", story)) == 3
    assert "### The roof\n\nAna notes:" in story and "Vex:\n\n> Jump!" in story
    assert not any(word in story for word in ("Stress", "Failure", "Alarm", "Pizza"))
    assert "Failure" in campaign.journal("Ben")


def test_a_recap_keeps_a_rolls_words_apart_from_its_outcome(table):
    table.play("free-roll", seat="Ana", expression="2d6 for luck", dice=[4, 5])
    assert table.recap("Ana")["moments"] == ["Ana rolls: for luck. Total 9"]
