import pytest

from tests.support.tables import answer, numbers, question_kinds, refused, sheet, story_text


@pytest.mark.parametrize(
    ("spell", "wits", "dice", "stress", "harm", "questions"),
    [
        ("gold", 2, [3, 4, 3, 4], 2, 0, []),
        ("brass", 0, [5, 1], 1, 0, []),
        ("teleport", 1, [6, 6, 1], 1, 1, ["scar"]),
        ("teleport", 1, [6, 5, 1], 6, 1, ["scar"]),
    ],
)
def test_resisting(aboard, spell, wits, dice, stress, harm, questions):
    table = aboard(wits=wits)
    table.play("cast", spell=spell, dice=[6])
    answer(table, "resist", dice=dice)
    assert numbers(table, "stress", "harm") == (stress, harm)
    assert question_kinds(table) == questions


@pytest.mark.parametrize(
    ("reading", "dice", "stress"),
    [("pool", [1, 1, 3], 3), ("bonus", [1, 3], 2), ("attribute", [3], 3)],
)
def test_three_readings_of_the_resistance_dice(aboard, reading, dice, stress):
    table = aboard(settings={"resist-dice": reading}, wits=1)
    table.play("cast", spell="gold", dice=[6])
    answer(table, "resist", dice=dice)
    assert sheet(table)["stress"] == stress


def test_a_surgeons_ten_is_not_over_ten(aboard):
    table = aboard("surgeon")
    table.play("cast", spell="resurrection", dice=[6])
    answer(table, "accept")
    assert numbers(table, "stress", "harm") == (10, 1)
    assert question_kinds(table) == ["raising"]
    answer(table, "dark-mark")
    assert sheet(table)["dark_mark"] == 1


def test_overload_takes_a_surgeon_over_ten_despite_resisting(aboard):
    table = aboard("surgeon", wits=1)
    table.play("cast", spell="resurrection", dice=[4])
    answer(table, "overload", "stress", "resist", dice=[4, 6, 2])
    assert numbers(table, "stress", "harm") == (7, 1)
    table.play("answer", question="scar", choice="scar", text="A white streak")
    assert sheet(table)["scars"] == ["A white streak"]


def test_overload_can_be_taken_as_harm(aboard):
    table = aboard()
    table.play("cast", spell="brass", dice=[4])
    answer(table, "overload", "harm", "accept")
    assert numbers(table, "stress", "harm") == (2, 1)


@pytest.mark.parametrize(("face", "caster", "goat"), [(6, 0, 6), (5, 3, 3), (3, 6, 0)])
def test_gold_passed_to_a_goat(aboard, face, caster, goat):
    table = aboard()
    table.play("create-character", name="Goat")
    table.play("cast", character="Isa", spell="gold", dice=[6])
    answer(table, "pass-living", text="goat", dice=[face, 1])
    assert question_kinds(table) == ([] if face == 6 else ["complication"])
    if face < 6:
        answer(table, "none")
    assert numbers(table, "stress", "dark_mark", name="Isa") == (caster, 1)
    assert sheet(table, "Goat")["stress"] == goat


@pytest.mark.parametrize(
    ("choice", "drain_mark", "marks"),
    [
        ("pass-object", "always", 0),
        ("pass-living", "always", 1),
        ("pass-living", "on-complication", 0),
    ],
)
def test_a_clean_pass_and_the_dark_mark(aboard, choice, drain_mark, marks):
    table = aboard(settings={"drain-mark": drain_mark})
    table.play("cast", spell="teleport", dice=[6])
    answer(table, choice, text="Whatever is near", dice=[6, 1])
    assert numbers(table, "stress", "harm", "dark_mark") == (0, 1, marks)
    assert question_kinds(table) == []


def test_two_overloads_stack_on_the_casters_half(aboard):
    table = aboard()
    table.play("cast", spell="gold", dice=[2])
    answer(table, "overload", "stress", "pass-object", dice=[4, 1])
    answer(table, "overload", "stress")
    assert sheet(table)["stress"] == 3 + 3 + 3


def test_the_caster_takes_the_odd_point(aboard):
    table = aboard()
    table.play("cast", seat="GM", character="Isa", spell="gold", adjust_cost=1, dice=[6])
    answer(table, "pass-object", dice=[5, 1])
    answer(table, "none")
    assert sheet(table)["stress"] == 4


def test_over_ten_is_by_the_cast_and_not_the_running_total(aboard):
    table = aboard(stress=9)
    table.play("cast", spell="gold", dice=[6])
    answer(table, "accept")
    assert (sheet(table)["stress"], question_kinds(table)) == (15, [])


def test_undo_in_the_middle_takes_back_the_cast_and_its_answers(aboard):
    table = aboard()
    before = sheet(table)
    table.play("cast", spell="teleport", dice=[4])
    answer(table, "overload", "harm", "accept")
    table.play("undo")
    assert (sheet(table), question_kinds(table)) == (before, [])


@pytest.mark.parametrize(
    ("typed", "stress"), [("a nanny goat", 0), ("goat", 2), ("billy", 2), ("Billy the Goat", 2)]
)
def test_a_crewmate_is_the_victim_only_when_named(aboard, typed, stress):
    table = aboard()
    table.play("create-character", name="Billy the Goat")
    table.play("cast", character="Isa", spell="brass", dice=[6])
    answer(table, "pass-living", text=typed, dice=[6, 1])
    assert sheet(table, "Billy the Goat")["stress"] == stress


def test_brass_heals_three_harm_at_most(aboard):
    table = aboard(harm=3)
    table.play("cast", patient="Isa", dice=[4])
    answer(table, "overload", "harm", "accept")
    assert table.view()["questions"][0]["choices"] == ["3", "2", "1", "0"]


@pytest.mark.parametrize("name", ["Doc Marrow", "marrow"])
def test_a_crewmate_is_not_a_thing(aboard, name):
    table = aboard()
    table.play("create-character", name="Doc Marrow")
    table.play("cast", character="Isa", spell="gold", dice=[6])
    with refused(table, "invalid", "choose “Pass it to Doc Marrow”"):
        answer(table, "pass-object", text=name, dice=[6, 1])
    answer(table, "pass-object", text="Doc Marrow's hat", dice=[6, 1])
    assert numbers(table, "stress", name="Doc Marrow") == (0,)


def test_clearing_more_than_there_is_tells_what_was_cleared(aboard):
    entry = aboard(stress=2).play("adjust", counter="stress", by=-5)
    assert story_text(entry) == "Isa takes off 2 Stress, and it stops at 0."


def test_words_that_a_choice_has_no_use_for_are_still_told(aboard):
    table = aboard("surgeon")
    table.play("cast", spell="resurrection", dice=[6])
    assert "Gritted teeth" in story_text(answer(table, "accept", text="Gritted teeth"))
    table = aboard()
    table.play("cast", spell="teleport", dice=[6])
    answer(table, "resist", dice=[1, 1])
    assert "Black veins" in story_text(answer(table, "dark-mark", text="Black veins"))
