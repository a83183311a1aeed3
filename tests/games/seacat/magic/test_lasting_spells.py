from contextlib import suppress
from random import Random

import pytest

from aethertable import Refusal
from aethertable.games.seacat.records.durations import Duration
from tests.support.quick import rounds
from tests.support.tables import (
    answer,
    numbers,
    outcomes,
    question_kinds,
    refused,
    sheet,
    story_text,
)


def active(table):
    return len(sheet(table)["active"])


def test_ending_an_imbued_spell_returns_the_maximum_and_not_the_points(hero):
    table = hero(life=10, magic_cost=1, spell={"tags": ["imbue"]})
    table.play("cast", spell="Spark")
    assert numbers(table, "life", "max_life") == (7, 7)
    table.play("damage", amount=2)
    table.play("recover", amount=9)
    assert numbers(table, "life", "max_life") == (7, 7)
    table.play("end-spell", spell="Spark")
    assert numbers(table, "life", "max_life") == (7, 10)


def test_an_item_must_be_disenchanted(hero):
    table = hero(aura=2, spell={"tags": ["item"]})
    table.play("cast", spell="Spark", from_aura=2)
    assert numbers(table, "max_life", "max_aura") == (26, 0)
    with refused(table, "item"):
        table.play("end-spell", spell="Spark")
    table.play("disenchant", spell="Spark")
    assert numbers(table, "max_life", "max_aura", "aura") == (30, 2, 0)


def test_focus_is_asked_for_each_round(hero):
    table = hero(spell={"tags": ["focus"]})
    table.play("cast", spell="Spark")
    for choice, left in (("keep", 1), ("drop", 0)):
        table.play("next-round")
        answer(table, choice)
        assert active(table) == left


def test_imbuing_a_focus_spell_pays_the_difference_and_tests_for_corruption(hero):
    table = hero(spell={"tags": ["focus"]})
    table.play("cast", spell="Spark")
    table.play("next-round")
    assert outcomes(answer(table, "imbue", dice=[13])) == ["unharmed"]
    assert numbers(table, "life", "max_life") == (18, 18)
    table.play("next-round")
    assert question_kinds(table) == []


def test_the_top_cat_may_waive_the_danger_of_imbuing(hero):
    table = hero(spell={"tags": ["focus"]})
    with refused(table, "forbidden"):
        table.play("cast", seat="Ana", spell="Spark", imbue=True, waive=True)
    entry = table.play("cast", seat="Cat", character="Ilo", spell="Spark", imbue=True, waive=True)
    assert outcomes(entry) == []


def test_losing_an_anchor_ends_the_spell_or_worse(hero):
    table = hero(spell={"tags": ["anchor"]})
    table.play("cast", spell="Spark")
    assert sheet(table)["stones"] == 2
    table.play("lose-item", item="Anchor of Spark")
    assert (active(table), question_kinds(table)) == (0, ["anchor-lost"])


@pytest.mark.parametrize(
    ("duration", "move", "options"),
    [("2 rounds", "next-round", {}), ("2 hours", "pass-time", {"hours": 1})],
)
def test_a_spell_fades_when_its_time_is_up(hero, duration, move, options):
    table = hero(spell={"tags": ["imbue"], "duration": duration})
    table.play("next-round")
    table.play("cast", spell="Spark")
    for left in (1, 0):
        table.play(move, **options)
        assert active(table) == left
    assert sheet(table)["max_life"] == 30


def test_a_long_casting_warns_in_conflict(hero):
    table = hero(spell={"casting_time": "10 minutes"})
    assert not table.preview("cast", spell="Spark")["warnings"]
    table.play("next-round")
    assert table.preview("cast", spell="Spark")["warnings"]


@pytest.mark.parametrize("seed", range(rounds(25, usually=10)))
def test_no_order_of_moves_creates_or_loses_a_reserved_point(hero, seed):
    chance = Random(seed)
    whole = {"life": 40, "aura": 4, "thought": 3}
    table = hero(magic_cost=1, spell={"tags": ["imbue"]}, **whole)
    for tag in ("item", "focus", "anchor"):
        facts = {
            "skill": "Sparkcraft",
            "study": "understood",
            "duration": "3 rounds" * (tag != "item"),
        }
        table.play("add-spell", name=tag, tags=[tag, *["imbue"] * (tag == "anchor")], **facts)
    most = 0
    for _ in range(80):
        spell = chance.choice(["Spark", "item", "focus", "anchor"])
        split = {"from_aura": chance.randint(0, 1), "from_thought": chance.randint(0, 1)}
        points = {"amount": chance.randint(1, 5), "pool": chance.choice(list(whole))}
        move, options = chance.choice(
            [
                *[("cast", {"spell": spell} | split)] * 3,
                ("imbue", {"spell": "focus"}),
                ("end-spell", {"spell": spell}),
                ("disenchant", {"spell": spell}),
                ("lose-item", {"item": "Anchor of anchor"}),
                ("next-round", {}),
                ("damage", points),
                *[("recover", points)] * 2,
                ("undo", {}),
                ("undo", {"entry": chance.randint(9, max(9, table.view()["seq"]))}),
            ]
        )
        with suppress(Refusal):
            table.play(move, **options)
        now = sheet(table)
        for pool, full in whole.items():
            held = sum(each["reserved"].get(pool, 0) for each in now["active"])
            assert now[f"max_{pool}"] + held == full
            assert 0 <= now[pool] <= now[f"max_{pool}"]
            most = max(most, held)
    assert most > 0


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("two rounds", Duration(rounds=2)),
        ("Round", Duration(rounds=1)),
        ("10min.", Duration(minutes=10)),
        ("an hour", Duration(minutes=60)),
        ("1.5 hours", Duration(minutes=90)),
        ("1 hour and 30 minutes", Duration(minutes=90)),
        ("1 day, 2 hrs", Duration(minutes=26 * 60)),
        ("1d4 rounds", Duration(condition="1d4 rounds")),
        ("until the next day", Duration(condition="until the next day")),
        ("Instant", Duration()),
    ],
)
def test_durations_as_people_write_them(text, span):
    assert Duration.read(text) == span


@pytest.mark.parametrize(("tags", "most"), [(["focus"], 30), (["focus", "item"], 24)])
def test_focus_lapses_in_a_day_and_frees_no_item(hero, tags, most):
    table = hero(spell={"tags": tags})
    table.play("cast", spell="Spark")
    table.play("pass-time", days=1)
    assert not any(each["focus"] for each in sheet(table)["active"])
    assert sheet(table)["max_life"] == most


def test_imbuing_takes_a_typed_bonus(hero):
    table = hero(spell={"tags": ["focus"]})
    table.play("cast", spell="Spark")
    assert outcomes(table.play("imbue", spell="Spark", bonus=1, dice=[12])) == ["unharmed"]


def test_focus_lapses_a_day_after_the_cast_however_the_time_passes(hero):
    table = hero(spell={"tags": "focus"})
    table.play("pass-time", days=3)
    table.play("cast", spell="Spark")
    table.play("pass-time", hours=12)
    table.play("pass-time", hours=11, minutes=59)
    assert active(table) == 1
    table.play("pass-time", minutes=1)
    assert active(table) == 0


@pytest.mark.parametrize(
    ("move", "options"), [("next-round", {}), ("end-conflict", {}), ("pass-time", {"minutes": 1})]
)
@pytest.mark.parametrize("answers", [True, False])
def test_unanswered_focus_ends_with_the_round_after_a_warning(hero, move, options, answers):
    table = hero(spell={"tags": "focus"})
    table.play("cast", spell="Spark")
    table.play("next-round")
    if answers:
        answer(table, "keep")
    assert bool(table.preview(move, **options)["warnings"]) != answers
    words = story_text(table.play(move, **options))
    assert active(table) == int(answers)
    assert ("spent no action" in words) != answers
    assert ("The conflict is over" in words) == (move != "next-round")


def test_an_answer_that_waits_for_its_dice_is_an_answer(hero):
    table = hero(spell={"tags": "focus"})
    table.play("cast", spell="Spark")
    table.play("next-round")
    answer(table, "imbue", dice=[])
    table.play("next-round")
    assert (active(table), question_kinds(table)) == (1, ["dice"])


def test_an_item_that_fades_says_so_and_keeps_its_points(hero):
    table = hero(spell={"tags": "item", "duration": "1 day"})
    table.play("cast", spell="Spark")
    assert "Spark fades" in story_text(table.play("pass-time", days=1))
    assert "fades" not in story_text(table.play("pass-time", days=1))
    assert numbers(table, "reserved") == ({"life": 6},)


def test_study_and_hacking_overlap_with_a_warning(hero):
    table = hero(skilled=False, spell={"study": "unstudied"})
    table.play("add-skill", name="Cooking")
    table.play("study", spell="Spark")
    assert "also studying Spark" in table.preview("hack", spell="Spark")["warnings"][0]
    assert "overlap" in story_text(table.play("hack", spell="Spark", dice=[1, 1]))
    table.play("pass-time", weeks=2)
    assert (sheet(table)["spells"][0]["study"], question_kinds(table)) == ("studied", ["hack"])


def test_a_roll_takes_the_maximum_less_what_is_reserved(hero):
    table = hero(spell={"tags": "imbue"})
    table.play("cast", spell="Spark")
    table.play("damage", amount=4)
    entry = table.play("free-roll", expression="d6+@Life max", dice=[1])
    assert entry["story"][-1]["total"] == 1 + 30 - 6
