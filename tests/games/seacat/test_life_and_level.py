"""Full Life is 4 + 4 × level, unless it was set by hand."""

import json

import pytest

from aethertable import Refusal, Table
from tests.support.tables import fields, numbers, refused, story_text


def life(table, name=None):
    return numbers(table, "life", "max_life", name=name)


@pytest.fixture
def table(hero):
    return hero(life=None, spell={"tags": ["imbue"]})


@pytest.mark.parametrize(
    ("move", "options"), [("correct", {"level": 4}), ("tick", {"on": "Ilo", "clock": "Level"})]
)
def test_an_unhurt_hero_who_gains_a_level_is_still_unhurt(table, move, options):
    assert life(table) == (16, 16)
    assert "Full Life of Ilo is 20" in story_text(table.play(move, **options))
    assert life(table) == (20, 20)
    table.play("undo")
    assert life(table) == (16, 16)


def test_a_hurt_hero_is_not_healed_by_a_level_and_life_comes_down_with_one(table):
    table.play("damage", amount=1)
    table.play("correct", level=4)
    assert life(table) == (15, 20)
    table.play("correct", level=1)
    assert life(table) == (8, 8)


def test_reserved_points_stay_reserved(table):
    table.play("cast", spell="Spark")
    table.play("correct", level=4)
    assert life(table) == (14, 14)
    table.play("correct", level=0)
    assert life(table) == (0, 0)
    table.play("end-spell", spell="Spark")
    assert life(table) == (0, 4)


def test_life_can_be_corrected_along_with_level_but_not_past_its_maximum(table):
    with refused(table, "over-maximum", "Life 21 would be above its maximum of 20"):
        table.play("correct", level=4, life=21)
    table.play("correct", level=4, life=18)
    assert life(table) == (18, 20)


@pytest.mark.parametrize("given", [16, 20, 30])
def test_life_that_was_given_at_creation_stays_even_where_the_formula_meets_it(hero, given):
    table = hero(life=given)
    table.play("correct", level=4)
    assert "set by hand" in story_text(table.play("correct", level=5))
    assert life(table) == (given, given)


@pytest.mark.parametrize(
    ("move", "options", "full"),
    [
        ("correct", {"max_life": 18}, 18),
        ("correct", {"max_life": 16, "level": 4}, 16),
        ("tick", {"on": "Ilo", "clock": "Full Life", "by": 2}, 18),
    ],
)
def test_a_maximum_that_is_set_by_hand_stays_until_the_box_is_ticked(table, move, options, full):
    table.play(move, **options)
    table.play("correct", level=5)
    assert life(table) == (16, full)
    table.play("tick", on="Ilo", clock="Life follows level")
    table.play("correct", level=6)
    assert life(table)[1] == 28


def test_correct_is_a_way_back_too(hero):
    table = hero(life=10)
    table.play("correct", life_follows_level=True)
    assert life(table) == (16, 16)


@pytest.mark.parametrize(("stored", "later"), [(16, 20), (30, 30)])
def test_an_older_file_follows_level_only_if_its_maximum_fits(stored, later):
    sheet = {"name": "Old", "level": 3, "life": 9, "max_life": stored, "capacity": None}
    dice = {"kind": "hero-dice", "name": "Hero dice", "role": "hero-dice", "value": 2}
    file = {"format": "aethertable-character", "version": 1, "game": "seacat", "more": {}}
    table = Table("seacat")
    table.play("import-character", file=json.dumps(file | {"sheet": sheet, "fields": [dice]}))
    assert (life(table), fields(table)["Hero dice"]) == ((9, stored), 2)
    table.play("correct", level=4)
    assert life(table) == (9, later)


@pytest.mark.parametrize(("given", "later"), [(None, 20), (16, 16)])
def test_a_heros_file_says_whether_their_life_was_set_by_hand(hero, given, later):
    away = Table("seacat")
    away.play("import-character", file=hero(life=given).export_character("Ilo"))
    away.play("correct", level=4)
    assert life(away) == (later, later)


def test_a_hero_of_level_0_stores_no_hero_die(hero):
    with pytest.raises(Refusal, match="Hero dice stops at 0"):
        hero(level=0, hero_dice=1)
    table = hero(level=0)
    table.play("tick", on="Ilo", clock="Hero dice")
    assert fields(table)["Hero dice"] == 0


HOUSE = 'format = 1\nextends = "seacat"\n'


def test_a_move_that_gives_a_level_and_then_heals_reaches_the_new_maximum(table):
    rest = 'moves.Train.then = [{ add = 1, to = "Level" }, { add = 99, to = "Life" }]'
    table.play("change-rules", seat="Cat", file=HOUSE + rest)
    table.play("damage", amount=5)
    table.play("train")
    assert life(table) == (20, 20)


@pytest.mark.parametrize(("given", "expected"), [(None, 22), (16, 16)])
def test_an_imported_hero_follows_the_formula_of_the_new_table(hero, given, expected):
    away = Table(game_file=HOUSE + 'numbers.Heroes."Life per level" = 6')
    away.play("import-character", file=hero(life=given).export_character("Ilo"))
    assert life(away) == (expected, expected)


@pytest.mark.parametrize("lower", [{"max_life": 8}, {"level": 1}])
def test_typed_life_is_refused_rather_than_lowered_with_its_maximum(table, lower):
    with refused(table, "over-maximum", "Life 10 would be above its maximum of 8"):
        table.play("correct", life=10, **lower)


def test_a_new_hero_can_be_given_0_life(hero):
    assert life(hero(life=0)) == (0, 0)
    assert life(hero(life=0, max_life=20)) == (0, 20)
