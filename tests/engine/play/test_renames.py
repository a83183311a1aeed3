"""Whatever is stored, waits or counts holds an id, so a rename changes none of it."""

import re

import pytest

from aethertable import Table
from tests.support.tables import answer, question, refused, sheet


@pytest.mark.parametrize("waiting", [{"call": True}, {"dice": []}])
@pytest.mark.parametrize("namesake", [None, "Old Wren", "Wren"])
def test_a_roll_that_waits_stays_with_a_renamed_character(waiting, namesake):
    table = Table("jacks", player="GM")
    table.join("Ana")
    table.play("create-character", seat="Ana", name="Wren")
    table.play("roll", seat="GM", character="Wren", **waiting)
    table.play("correct", seat="Ana", name="Robin")
    if namesake:
        table.play("create-character", seat="GM", name=namesake)
    assert "Robin" in table.view()["questions"][0]["prompt"] or "call" in waiting
    rolled = table.play("answer", seat="Ana", choice="roll", dice=[15])
    assert rolled["story"][0]["text"].startswith("Robin rolls")


def test_a_waiting_cast_keeps_its_patient(with_gm):
    with_gm.play("create-character", seat="Ben", name="Tom", harm=2)
    with_gm.play("cast", seat="Ana", patient="Tom", dice=[])
    with_gm.play("correct", seat="Ben", name="Rooke")
    with_gm.play("create-character", seat="Ben", name="Tom", harm=2)
    with_gm.play("answer", seat="Ana", dice=[6])
    answer(with_gm, "accept", "2")
    assert [sheet(with_gm, name)["harm"] for name in ("Rooke", "Tom")] == [0, 2]


def test_a_waiting_payment_keeps_its_victim(with_gm):
    with_gm.play("create-character", seat="Ben", name="Old Tom Rooke")
    with_gm.play("cast", seat="Ana", spell="brass", dice=[6])
    answer(with_gm, "pass-living", text="Tom", dice=[])
    with_gm.play("correct", seat="Ben", name="The Bosun")
    with_gm.play("answer", seat="Ana", dice=[6, 1])
    assert sheet(with_gm, "The Bosun")["stress"] == 2


def test_a_victim_with_no_sheet_is_said_to_be_a_stranger(with_gm):
    with_gm.play("cast", seat="Ana", spell="brass", dice=[6])
    assert "Tom is a stranger" in str(answer(with_gm, "pass-living", text="Tom", dice=[6, 1]))


def test_a_victim_who_could_be_either_of_two_must_be_named(with_gm):
    for name in ("Old Tom", "Young Tom"):
        with_gm.play("create-character", seat="Ben", name=name)
    with_gm.play("cast", seat="Ana", spell="brass", dice=[6])
    with refused(with_gm, "ambiguous", "Old Tom or Young Tom"):
        answer(with_gm, "pass-living", text="Tom")


def test_a_renamed_helper_helps_once(table):
    table.play("help", seat="Ben", to="Vex")
    table.play("correct", seat="Ben", name="Bramble")
    with refused(table, "already-helping"):
        table.play("help", seat="Ben", to="Vex")
    assert sheet(table, "Vex")["helpers"] == ["Bramble"]
    table.play("create-character", seat="Cy", name="Bram", fight=2, flirt=2, summon=1)
    table.play("help", seat="Cy", to="Vex")
    table.play("remove-character", seat="Ben")
    table.play("roll", seat="Ana", action="flirt", dice=[])
    assert question(table, "dice")["count"] == 2


def test_a_renamed_player_is_one_person_in_the_statistics(server):
    ana = server.open()
    ana.play("free-roll", expression="2d6")
    ana.play("seat", name="Anya")
    ana.play("free-roll", expression="3d6")
    assert re.findall(r"(\w+): (\d+) rolled", ana.page("/statistics").text) == [("Anya", "5")]


def test_the_terminal_reaches_a_secret_through_the_seat_that_keeps_it(table):
    table.play("add-counter", seat="Cy", name="Stash", secret=True)
    assert table.play("tick", clock="Stash")["player"] == "Cy"
