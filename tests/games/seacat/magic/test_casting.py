from fractions import Fraction

import pytest

from aethertable.games.seacat.library.starter import STARTER
from tests.support.tables import (
    answer,
    numbers,
    outcomes,
    parts,
    question,
    question_kinds,
    refused,
    sheet,
    story_text,
)


def cast(table, *dice, **options):
    return outcomes(table.play("cast", spell="Spark", dice=list(dice), **options))


def study(table):
    return next(each["study"] for each in sheet(table)["spells"] if each["name"] == "Spark")


@pytest.mark.parametrize(
    ("skilled", "magic_cost", "imbue", "price"),
    [(True, 2, False, 6), (False, 2, False, 12), (False, 2, True, 24), (True, 1, False, 3)],
)
def test_the_price(hero, skilled, magic_cost, imbue, price):
    table = hero(skilled, spell={"tags": ["focus"]}, magic_cost=magic_cost)
    table.play("cast", spell="Spark", imbue=imbue)
    assert sheet(table)["life"] == 30 - price


def test_a_safe_cast_rolls_nothing(hero):
    table = hero()
    assert parts(table.play("cast", spell="Spark"), "roll") == []


@pytest.mark.parametrize(
    ("given", "dice", "outcome"),
    [
        ({"spell": {"tags": ["dangerous"]}}, [7], "unharmed"),
        ({"spell": {"tags": ["dangerous"]}}, [6], "corrupted"),
        ({"spell": {"tags": ["dangerous"]}, "settings": {"ties": "succeed"}}, [6], "unharmed"),
        ({"spell": {"tags": ["dangerous"]}, "aura": 2}, [5], "unharmed"),
        ({"spell": {"tags": ["dangerous"]}, "level": 4}, [2, 7], "unharmed"),
        ({"spell": {"study": "unstudied"}}, [6], "corrupted"),
        ({"level": 2}, [7], "unharmed"),
        ({"skilled": False, "spell": {"power": 1}}, [4], "corrupted"),
        ({"skilled": False, "spell": {"power": 1}}, [5], "unharmed"),
        ({"skilled": False}, [20, 3], "corrupted"),
        ({"level": 2, "aura": 5, "magic_cost": 1}, [1], "corrupted"),
        (
            {"level": 2, "aura": 5, "magic_cost": 1, "settings": {"naturals": "off"}},
            [1],
            "unharmed",
        ),
        ({"level": 2, "magic_cost": 9}, [20], "unharmed"),
    ],
)
def test_a_dangerous_cast_makes_one_corruption_test(hero, given, dice, outcome):
    table = hero(**given)
    assert cast(table, *dice) == [outcome]
    assert question_kinds(table) == (["corruption"] if outcome == "corrupted" else [])


@pytest.mark.parametrize("choice", ["mutation", "burden"])
def test_the_top_cat_records_the_corruption(hero, choice):
    table = hero(level=1)
    cast(table, 2)
    assert question(table, "corruption")["for"] == ["Cat"]
    answer(table, choice, text="Glass teeth")
    assert sheet(table)[choice + "s"] == ["Glass teeth"]


def test_the_preview_gives_each_reason_for_danger(hero):
    table = hero(skilled=False, level=1, spell={"tags": ["dangerous"], "study": "unstudied"})
    shown = str(table.preview("cast", spell="Spark")).lower()
    assert all(reason in shown for reason in ("skill", "level", "tagged", "studied", "12"))


def test_points_paid_from_aura_are_gone_before_the_test(hero):
    table = hero(level=2, aura=3, strength=1)
    assert cast(table, 5, from_aura=2, from_strength=1) == ["corrupted"]
    assert numbers(table, "life", "aura", "strength") == (27, 1, 0)


def test_life_goes_down_to_zero_and_never_below(hero):
    table = hero(life=6)
    with refused(table, "cannot-pay"):
        table.play("cast", spell="Spark", power=4)
    assert table.preview("cast", spell="Spark")["warnings"]
    cast(table)
    assert sheet(table)["life"] == 0


def test_a_first_cast_after_a_week_of_study(hero):
    table = hero(spell={"study": "unstudied"}, thought=1)
    cast(table, 19)
    assert study(table) == "unstudied"
    table.play("study", spell="Spark")
    answer(table, "pass")
    assert table.view()["minutes"] == 7 * 24 * 60
    assert cast(table, 9) == ["understood"]
    assert cast(table) == []


@pytest.mark.parametrize(("tags", "dice"), [([], [7]), (["dangerous"], [7, 19])])
def test_a_failed_first_cast_is_misunderstood_until_cleared(hero, tags, dice):
    table = hero(spell={"study": "studied", "tags": tags})
    assert cast(table, 9, *dice) == ["misunderstood", "unharmed"]
    assert cast(table, 7) == ["unharmed"]
    table.play("set-study", seat="Cat", character="Ilo", spell="Spark", study="understood")
    assert study(table) == "understood"


@pytest.mark.parametrize(("face", "outcome"), [(9, "miss"), (10, "hit")])
def test_an_attack_adds_the_skill_and_a_stat_and_a_miss_is_not_refunded(hero, face, outcome):
    table = hero(spell={"tags": ["attack"]}, agility=1)
    assert cast(table, face, defence=12, stat="agility") == [outcome]
    assert sheet(table)["life"] == 24


@pytest.mark.parametrize("target", ["willing", "bound"])
def test_a_willing_or_bound_target_leaves_only_the_corruption_test(hero, target):
    table = hero(spell={"tags": ["attack", "dangerous"]})
    assert cast(table, 10, target=target) == ["unharmed"]


def test_unskilled_effect_dice_are_rolled_twice_for_the_worse(hero):
    table = hero(skilled=False, spell={"effect": "2d8"})
    entry = table.play("cast", spell="Spark", dice=[19, 19, 8, 8, 1, 2])
    assert parts(entry, "outcome")[-1]["total"] == 3


def test_a_stored_spell_cannot_be_cast(hero):
    table = hero()
    assert sheet(table)["stones"] == 1
    table.play("store-spell", spell="Spark")
    assert sheet(table)["stones"] == 0
    with refused(table, "stored"):
        cast(table)


def test_a_tome_holds_several_spells_in_one_slot(hero):
    table = hero()
    table.play("add-spell", name="Ember")
    table.play("add-item", name="Red tome", tome=True)
    for spell in ("Spark", "Ember"):
        table.play("carry-spell", spell=spell, tome="red tome")
    assert sheet(table)["stones"] == 1


def test_a_skill_brings_one_of_its_core_spells(hero):
    table = hero()
    for name in ("Drizzle", "Deluge"):
        table.play("write-spell", name=name, skill="Rain", core=True)
    table.play("add-skill", name="Rain")
    assert question(table, "core-spell")["choices"] == ["Drizzle", "Deluge", "none"]
    answer(table, "Deluge")
    known = {each["name"]: each["study"] for each in sheet(table)["spells"]}
    assert known == {"Spark": "understood", "Deluge": "understood"}


def test_the_starter_album_covers_every_tag(hero):
    table = hero()
    for spell in STARTER:
        table.play("add-spell", name=spell.name)
    tags = {tag for spell in table.view()["spells"] for tag in spell["tags"]}
    assert tags >= {"anchor", "attack", "dangerous", "focus", "imbue", "item"}


@pytest.mark.parametrize(
    ("difficulty", "needed"),
    [("trivial", 4), ("easy", 8), ("moderate", 12), ("hard", 16), ("very-hard", 20)],
)
@pytest.mark.parametrize("ties", ["fail", "succeed"])
def test_a_named_difficulty_needs_the_same_under_both_settings(hero, difficulty, needed, ties):
    table = hero(settings={"ties": ties}, agility=1)
    for face, outcome in ((needed - 2, "failure"), (needed - 1, "success")):
        assert outcomes(table.play("test", stat="agility", difficulty=difficulty, dice=[face])) == [
            outcome
        ]


def test_what_is_left_after_cancelling_gives_one_extra_die(hero):
    entry = hero().play("test", plus=3, minus=1, dice=[2, 15])
    assert outcomes(entry) == ["success"]


@pytest.mark.parametrize(
    ("options", "dice", "caught"),
    [
        ({}, [3, 4], 7),
        ({"scale": "double"}, [3, 4], 13),
        ({"scale": "halve"}, [4, 4], 4),
        ({"minus": 1}, [8, 8, 1, 2], 3),
    ],
)
def test_the_oracle_is_capped_at_those_present(hero, options, dice, caught):
    entry = hero().play("oracle", expression="2d8", present=13, dice=dice, **options)
    assert parts(entry, "outcome")[-1]["total"] == caught


def test_a_spell_is_cast_at_its_own_power_or_more(hero):
    table = hero(level=4)
    with refused(table, "too-weak"):
        cast(table, power=2)
    cast(table, power=4)
    assert sheet(table)["life"] == 30 - 2 * 4


def test_an_attack_bonus_wards_off_no_corruption(hero):
    table = hero(spell={"tags": ["attack", "dangerous"]})
    assert cast(table, 6, 5, attack_bonus=5) == ["corrupted", "hit"]
    assert cast(table, 6, 9, bonus=1) == ["unharmed", "hit"]


def test_a_core_spell_that_is_already_carried_becomes_understood(hero):
    table = hero(skilled=False, spell={"study": "unstudied", "core": True})
    table.play("add-skill", name="Sparkcraft")
    assert study(table) == "understood"


def test_tags_are_the_same_in_any_order_or_spacing(hero):
    table = hero()
    table.play("edit-spell", spell="Spark", tags="Imbue dangerous")
    table.play("create-character", name="Pike")
    table.play("add-spell", character="Pike", name="Spark", tags="dangerous,imbue")
    assert sheet(table, "Pike")["spells"][0]["tags"] == ["imbue", "dangerous"]


def test_calling_off_a_cast_half_rolled_shows_the_dice_so_far(hero):
    table = hero(spell={"study": "studied"})
    cast(table, 2)
    assert "after rolling 2" in answer(table, "cancel")["story"][0]["text"]


def test_a_first_cast_shows_the_chance_of_misunderstanding(hero):
    table = hero(spell={"study": "studied"}, thought=1)
    # d20 + Thought 1 + skill 2 misses 12 on a 1 to 8.
    assert table.preview("cast", spell="Spark")["odds"]["First cast"]["Misunderstood"] == Fraction(
        8, 20
    )


@pytest.mark.parametrize(
    ("time", "warns"),
    [
        *((each, True) for each in ("1d4 hours", "half an hour", "all night", "1d6 rounds")),
        *((each, False) for each in ("", "1 action", "a reaction", "Bonus action", "n/a")),
    ],
)
def test_a_long_casting_time_warns_in_a_conflict_however_it_is_worded(hero, time, warns):
    table = hero(spell={"casting_time": time})
    assert table.preview("cast", spell="Spark")["warnings"] == []
    table.play("next-round")
    assert bool(table.preview("cast", spell="Spark")["warnings"]) == warns


@pytest.mark.parametrize("duration", ["n/a", "N/A", "\u2014", "--", "0", "Instantly", "nil"])
def test_no_duration_is_instant(hero, duration):
    table = hero(spell={"duration": duration})
    table.play("cast", spell="Spark")
    assert sheet(table)["active"] == []


def test_imbuing_after_recovering_says_all_that_is_lost(hero):
    table = hero(spell={"tags": "focus", "power": 2})
    table.play("cast", spell="Spark")
    table.play("recover", amount=4)
    assert table.preview("imbue", spell="Spark")["headline"] == "Pay 8 life"
    assert "8 life is lost" in story_text(table.play("imbue", spell="Spark", dice=[20, 20]))
    assert numbers(table, "life", "max_life") == (22, 22)
