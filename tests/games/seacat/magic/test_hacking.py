import pytest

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

WEEK = 7 * 24 * 60


@pytest.fixture
def hacker(hero):
    table = hero(skilled=False, thought=1, spell={"tags": ["focus"]})
    table.play("add-skill", name="Cooking", bonus=3)
    return table


def hack(table, *dice, **options):
    """Hack for five weeks, and give the outcomes that follow."""
    table.play("hack", spell="Spark", skill="Cooking", dice=[2, 3], **options)
    table.play("answer", question="time", choice="pass")
    return outcomes(table.play("answer", question="hack", choice="roll", dice=list(dice)))


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ([1], ["1"]),
        ([2, 11], ["2-3", "corrupted"]),
        ([2, 12], ["2-3", "unharmed"]),
        ([3, 7], ["4-7", "corrupted"]),
        ([6, 8], ["4-7", "unharmed"]),
        ([7, 3], ["8-11", "corrupted"]),
        ([10, 4], ["8-11", "unharmed"]),
        ([11], ["12-15"]),
        ([15], ["16+"]),
    ],
)
def test_the_six_rows(hacker, dice, expected):
    assert hack(hacker, *dice) == expected
    assert hacker.view()["minutes"] == 5 * WEEK


@pytest.mark.parametrize("dice", [[1], [2, 19]])
def test_the_two_lowest_rows_bar_another_try(hacker, dice):
    hack(hacker, *dice)
    with refused(hacker, "barred"):
        hacker.play("hack", spell="Spark", skill="Cooking")


def test_row_one_brings_a_mutation(hacker):
    hack(hacker, 1)
    answer(hacker, "mutation", text="Gills")
    assert sheet(hacker)["mutations"] == ["Gills"]


def test_a_near_miss_helps_the_next_try_once(hacker):
    hack(hacker, 11)
    assert hack(hacker, 1, 10, 19) == ["8-11", "unharmed"]
    hack(hacker)
    assert dice_wanted(hacker) == (1, 20)


def test_a_success_is_named_and_given_a_quirk_by_the_others(hacker):
    hacker.join("Ben")
    hacker.join("Cy")
    hack(hacker, 15)
    hacker.play("answer", seat="Ana", question="variant", choice="name", text="Ilo's Sizzle")
    hacker.play(
        "answer", seat="Ben", question="suggestion", choice="suggest", text="Smells of onions"
    )
    hacker.play(
        "answer", seat="Ana", question="quirk", choice=question(hacker, "quirk")["choices"][0]
    )
    assert question_kinds(hacker) == []
    variant = next(each for each in hacker.view()["spells"] if each["name"] == "Ilo's Sizzle")
    assert [variant[key] for key in ("skill", "power", "tags", "quirk")] == [
        "Cooking",
        3,
        ["focus"],
        "Smells of onions",
    ]
    assert outcomes(hacker.play("cast", spell="Ilo's Sizzle")) == []
    assert sheet(hacker)["life"] == 24


@pytest.fixture
def hack_works(hero):
    table = hero(skilled=False)
    table.play("add-skill", name="Cooking")
    table.play("hack", spell="Spark", dice=[1, 1])
    answer(table, "pass", "roll", dice=[20])
    return table


def test_a_variant_gets_a_name_and_a_description(hack_works):
    answer(hack_works, "name", text="Flambé", description="Brandy, and a match.")
    variant = sheet(hack_works)["spells"][-1]
    assert (variant["name"], variant["description"]) == ("Flambé", "Brandy, and a match.")
    with refused(hack_works, "invalid", "no description"):
        answer(hack_works, "none", description="Lost words")


def test_a_mutation_is_as_long_as_its_box(hero):
    table = hero(spell={"tags": "dangerous"})
    table.play("cast", spell="Spark", dice=[1])
    answer(table, "mutation", text="x" * 2_000)
    assert sheet(table)["mutations"] == ["x" * 2_000]


def test_words_that_a_choice_has_no_use_for_are_still_told(hacker):
    hacker.join("Ben")
    hack(hacker, 15)
    answer(hacker, "name")
    passed = hacker.play("answer", seat="Ben", question="suggestion", choice="pass", text="No idea")
    assert "No idea" in story_text(passed)
    assert "Plain as bread" in story_text(answer(hacker, "none", text="Plain as bread"))
    hacker.play("damage", amount=31)
    assert "A near thing" in story_text(answer(hacker, "none", text="A near thing"))
