import re

import pytest

from aethertable import Refusal, Table
from tests.support.tables import (
    all_received,
    crew,
    parts,
    question,
    question_kinds,
    refused,
    sheet,
    story_text,
)


@pytest.fixture
def table():
    """No GM: Ana plays Vex, Ben plays Bram, and Cy watches."""
    return crew("Cy")


def test_a_sheet_can_be_taken_visibly(table):
    entry = table.play("take-sheet", seat="Cy", character="Vex")
    assert sheet(table, "Vex")["player"] == "Cy"
    assert "Cy" in entry["story"][0]["text"]


def test_handing_over_moves_the_gms_questions(with_gm):
    with_gm.play("cast", seat="Ana", spell="brass", dice=[2])
    with refused(with_gm, "forbidden"):
        with_gm.play("hand-over", seat="Ana", player="Ana")
    with_gm.play("hand-over", seat="GM", player="Ben")
    assert question(with_gm, "complication")["for"] == ["Ben"]


def test_wands_has_no_gm(table):
    assert not any(seat["gm"] for seat in table.view()["seats"])
    assert "hand-over" not in table.moves("Ana")


@pytest.mark.parametrize("typed", ["zoë", "ZOE", " Zoe\u0308 "])
def test_names_match_as_people_type_them(table, typed):
    table.play("correct", character="Vex", name="Zoë")
    table.play("mark-stress", character=typed)
    assert sheet(table, "Zoë")["stress"] == 1


def test_a_near_miss_is_suggested(table):
    with refused(table, "not-found", "did you mean Bram"):
        table.play("mark-stress", character="Barm")
    with refused(table, "invalid", "did you mean roll"):
        table.play("rol")


def test_a_name_is_taken_once(table):
    with refused(table, "name-taken"):
        table.join("ANA")


@pytest.mark.parametrize(
    ("move", "option", "most"),
    [("scene", "name", 200), ("note", "text", 20_000), ("chat", "text", 2_000)],
)
def test_text_has_a_stated_length(table, move, option, most):
    table.play(move, **{option: "x" * most})
    with refused(table, "invalid", f"{most:,}"):
        table.play(move, **{option: "x" * (most + 1)})


@pytest.mark.parametrize("name", ["\x1b[2J", "a\x00b", "\ud800", "   "])
def test_a_name_must_be_text(table, name):
    with refused(table, "invalid"):
        table.join(name)


def test_seats_and_characters_are_limited():
    table = Table("jacks")
    for number in range(39):
        table.join(f"P{number}")
    for number in range(60):
        table.play("create-character", name=f"J{number}")
    with refused(table, "limit", "40"):
        table.join("One more")
    with refused(table, "limit", "60"):
        table.play("create-character", name="One more")


def gm_of(table):
    return next(seat["name"] for seat in table.view()["seats"] if seat["gm"])


def test_the_opener_takes_the_gms_seat_unasked_only_from_a_gm_who_is_away(with_gm):
    with_gm.play("hand-over", seat="GM", player="Ben")
    with_gm.play("seat", seat="Ben", away=True)
    assert "every secret" in with_gm.preview("hand-over", seat="GM", player="GM")["warnings"][0]
    taken = with_gm.play("hand-over", seat="GM", player="GM")
    assert taken["story"][0]["text"] == "GM takes the GM's seat from Ben."


@pytest.mark.parametrize(("choice", "gm"), [("keep", "Ben"), ("hand-over", "GM")])
def test_the_opener_must_ask_a_gm_who_is_here(with_gm, choice, gm):
    with_gm.play("hand-over", seat="GM", player="Ben")
    with_gm.play("whisper", seat="Ana", to="Ben", text="Xyzzy")
    for _ in range(2):
        with_gm.play("hand-over", seat="GM", player="GM")
    assert question(with_gm, "hand-over-request")["for"] == ["Ben"]
    assert "Xyzzy" not in all_received(with_gm, "GM")
    with refused(with_gm, "forbidden"):
        with_gm.play("answer", seat="GM", choice="hand-over", stand_in=True)
    answer = with_gm.play("answer", seat="Ben", choice=choice)
    assert (gm_of(with_gm), question_kinds(with_gm)) == (gm, [])
    with refused(with_gm, "cannot-undo"):
        with_gm.play("undo", entry=answer["seq"])


def test_a_request_for_the_gms_seat_lapses_when_that_changes_hands(with_gm):
    with_gm.play("hand-over", seat="GM", player="Ben")
    with_gm.play("hand-over", seat="GM", player="GM")
    with_gm.play("hand-over", seat="Ben", player="Ana")
    assert (gm_of(with_gm), question_kinds(with_gm)) == ("Ana", [])


def test_a_removal_says_what_it_ends_and_the_seat_can_be_given_back(table):
    table.play("roll-factors")
    table.play("note", seat="Ben", text="Xyzzy", secret=True)
    assert "Anyone may take Bram." in table.preview("remove-seat", player="Ben")["warnings"]
    removal = story_text(table.play("remove-seat", seat="Ana", player="Ben"))
    assert "Nobody plays Bram now. Ben no longer holds the " in removal
    with refused(table, "forbidden", "Only Ana"):
        table.play("restore-seat", seat="Cy", player="Ben")
    table.join("Ben")
    assert "Xyzzy" not in all_received(table, "Ben")
    with refused(table, "name-taken", "Another seat is now called Ben"):
        table.play("restore-seat", seat="Ana", player="Ben")
    table.play("remove-seat", seat="Ana", player="Ben")
    with pytest.raises(Refusal) as ambiguous:
        table.play("restore-seat", seat="Ana", player="ben")
    first, second = re.findall(r"#\d+", ambiguous.value.message)
    assert "this is number 2" in table.preview("restore-seat", player=second)["warnings"][0]
    assert "and Bram" in table.preview("restore-seat", player=first)["headline"]
    table.play("restore-seat", seat="Ana", player=first)
    assert "Xyzzy" in all_received(table, "Ben") and sheet(table, "Bram")["player"] == "Ben"


def test_a_question_passes_over_whoever_is_away(table):
    table.play("correct", character="Vex", stress=4)
    table.play("mark-stress", seat="Ana")
    table.play("seat", seat="Ana", away=True)
    assert question(table, "repercussion")["for"] == ["Ben", "Cy"]
    assert table.play("answer", seat="Cy", choice="bail")["for"] == "Ana"


def test_an_absent_players_roll_goes_to_the_gm_and_needs_none_of_their_real_dice(with_gm):
    with_gm.play("seat", seat="Ana", away=True, real_dice=True)
    with_gm.play("roll", seat="GM", character="Isa", action="sway", call=True)
    assert question(with_gm, "call")["for"] == ["GM"]
    assert parts(with_gm.play("answer", seat="GM", choice="roll"), "outcome")


def test_a_request_for_the_gms_seat_does_not_wait_for_a_gm_who_steps_away(with_gm):
    with_gm.play("hand-over", seat="GM", player="Ben")
    with_gm.play("hand-over", seat="GM", player="GM")
    assert "can now be taken" in story_text(with_gm.play("seat", seat="Ben", away=True))
    assert question_kinds(with_gm) == []
