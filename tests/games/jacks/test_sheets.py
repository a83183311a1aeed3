import json
from fractions import Fraction

import pytest

from aethertable.engine.model.records import Character
from aethertable.present.table import views
from tests.support.tables import (
    all_received,
    cards,
    fields,
    numbers,
    parts,
    question,
    question_kinds,
    refused,
    sheet,
    story_text,
)

TABLE = ["Pained", "Pained", "Hazed", "Nothing"]


@pytest.fixture
def armed(dream):
    dream.play("add-weapon", seat="Ana", name="Pin", size="small", conditions=TABLE)
    dream.play("add-foe", seat="GM", name="Usher", lucidity=-2, traits=["Polite"])
    return dream


@pytest.mark.parametrize(
    ("move", "left"),
    [
        ({"move": "next-round"}, [2, 1, 1]),
        ({"move": "scene", "name": "The hall"}, [2, 2, 1]),
        ({"move": "new-dream"}, [2, 2, 2]),
    ],
)
def test_uses_come_back_by_round_scene_or_dream(dream, move, left):
    dream.play("next-round")
    for per in ("round", "scene", "dream"):
        dream.play("add-ability", name=f"By {per}", uses=2, per=per)
        dream.play("use-ability", ability=f"By {per}")
    options = dict(move)
    dream.play(options.pop("move"), **options)
    assert [value for name, value in fields(dream).items() if name.startswith("By")] == left


def test_an_ability_that_is_used_up_takes_an_override(dream):
    dream.play("add-ability", name="Slip")
    dream.play("use-ability", ability="Slip")
    with refused(dream, "used-up", "next scene"):
        dream.play("use-ability", ability="Slip")


def test_levels_cost_six_and_then_three_more_each(dream):
    dream.play("add-ability", name="Slip", uses=1)
    dream.play("tick", on="Wren", clock="Experience", to=16)
    dream.play("level-up", aether="empathy", augment="Keen edge")
    dream.play("level-up", aether="empathy")
    held = fields(dream)
    assert [held[key] for key in ("Level", "Experience", "Slip", "Augments")] == [
        3,
        1,
        3,
        ["Keen edge"],
    ]
    assert numbers(dream, "empathy") == (2,)
    with refused(dream, "cannot-pay", "Level 4 costs 12"):
        dream.play("level-up", aether="empathy")


@pytest.mark.parametrize(
    ("size", "ranged", "faces", "sides"),
    [
        ("small", False, 4, 4),
        ("medium", False, 6, 6),
        ("large", False, 8, 8),
        ("small", True, 4, 6),
        ("large", True, 8, 10),
    ],
)
def test_a_weapons_die_goes_by_its_size_and_a_ranged_one_can_miss(
    dream, size, ranged, faces, sides
):
    dream.play("add-weapon", name="It", size=size, ranged=ranged, conditions=["Pained"] * faces)
    odds = dream.preview("attack", weapon="It")["odds"]["Outcome"]
    assert (odds["Pained"], odds.get("Miss", 0)) == (
        Fraction(faces, sides),
        Fraction(sides - faces, sides),
    )
    with refused(dream, "invalid", f"Name {faces} conditions"):
        dream.play("add-weapon", name="Short", size=size, conditions=["Pained"])


@pytest.mark.parametrize(("face", "conditions"), [(1, ["Pained"]), (3, ["Hazed"]), (4, [])])
def test_an_attack_gives_its_condition_and_adds_hostility_even_in_secret(armed, face, conditions):
    armed.play("hostility", value=10, secret=True)
    armed.play("attack", seat="Ana", weapon="Pin", at="Usher", dice=[face])
    assert fields(armed, "Usher", "Ana") == {"Conditions": conditions, "Traits": ["Polite"]}
    assert (armed.view()["hostility"], armed.view("Ana")["hostility"]) == (11, None)


def test_an_occupant_at_minus_four_trades_basic_conditions_for_a_permanent_one(armed):
    for face in (1, 3, 2):
        armed.play("attack", seat="Ana", weapon="Pin", at="Usher", dice=[face])
    assert fields(armed, "Usher")["Conditions"] == ["Hazed", "Wounded"]
    armed.play("copy-card", card="Usher")
    assert fields(armed, "Usher 2")["Conditions"] == []


def test_so_does_a_jack_and_only_permanent_ones_call_a_wake_check(dream):
    dream.play("correct", empathy=-2, conditions="Pained and Shaken")
    dream.play("add-condition", condition="Shaken")
    assert (sheet(dream)["conditions"], question_kinds(dream)) == (["Pained", "Panicked"], [])
    dream.play("add-condition", condition="Shaken")
    assert (sheet(dream)["conditions"], question_kinds(dream)) == (
        ["Pained", "Panicked", "Panicked"],
        ["wake-check"],
    )


def test_an_occupant_attacks_with_a_weapon_that_stays_secret(armed):
    armed.play("add-weapon", on="Usher", name="Torch", size="small", conditions=TABLE)
    armed.play("edit-field", on="Usher", field="Torch", name="plugh", secret=True)
    with refused(armed, "not-found"):
        armed.play("attack", seat="Ana", on="Usher", weapon="plugh", at="Wren")
    entry = armed.play("attack", seat="GM", on="Usher", weapon="plugh", at="Wren", dice=[3])
    assert parts(entry, "outcome")[0]["text"] == "Hazed" and sheet(armed)["conditions"] == ["Hazed"]
    assert "plugh" not in all_received(armed, "Ana")


def test_rounds_keep_who_has_acted_and_end_basic_conditions(armed):
    armed.play("create-character", name="Juno", conditions="Hazed, Glazed, Cold")
    armed.play("next-round")
    armed.play("attack", seat="Ana", weapon="Pin", at="Usher", dice=[1])
    assert [each["acted"] for each in armed.view()["characters"]] == [True, False]
    armed.play("acted", character="Juno")
    assert "The Occupants react" in all_received(armed, "Ana")
    armed.play("next-round")
    assert (armed.view()["round"], sheet(armed)["acted"]) == (2, False)
    armed.play("end-rounds")
    assert (sheet(armed, "Juno")["conditions"], fields(armed, "Usher")["Conditions"]) == (
        ["Glazed", "Cold"],
        [],
    )
    armed.play("new-dream")
    assert sheet(armed, "Juno")["conditions"] == ["Cold"]


@pytest.mark.parametrize(("went", "hostility"), [("well", 9), ("badly", 11)])
def test_an_interaction_moves_hostility(dream, went, hostility):
    dream.play("hostility", value=10)
    dream.play("interaction", went=went)
    assert dream.view()["hostility"] == hostility


def test_the_mark_has_a_card_with_secrets_and_a_chaos_limit(dream):
    dream.play("new-dream", mark="The archivist")
    dream.play("tick", on="archivist", clock="Chaos limit", to=12)
    assert fields(dream, "The archivist", "Ana") == {"Natures": []}
    assert "may wake" not in story_text(dream.play("chaos"))
    assert "may wake" in story_text(dream.play("chaos"))
    dream.play("dream", mark="The librarian")
    dream.play("write-card", name="A diver", secret=True)
    dream.play("new-dream", mark="A diver")
    assert {name: card["pinned"] for name, card in cards(dream).items()} == {
        "The librarian": False,
        "A diver": True,
    }


def test_a_memento_can_halve_the_distance_of_chaos_rounding_up(dream):
    dream.play("correct", memento_halves=True)
    dream.play("dream", chaos=12)
    dream.play("wake-check")
    assert "more than 3 " in question(dream, "wake-check")["prompt"]


@pytest.mark.parametrize(
    ("move", "size"), [("add-clock", {"segments": 2}), ("add-counter", {"most": 2})]
)
def test_a_level_that_is_at_its_top_goes_no_further(dream, move, size):
    jack = sheet(dream)["name"]
    without_level = 'character.Level.Level = false\ntriggers."A seasoned Jack" = false'
    dream.play("change-rules", file=f'format = 1\nextends = "jacks"\n{without_level}')
    dream.play("remove-field", on=jack, field="Level")
    dream.play(move, on=jack, name="Level", **size)
    dream.play("tick", on=jack, clock="Level", to=2)
    dream.play("tick", on=jack, clock="Experience", to=50)
    with refused(dream, "invalid", "runs from 0 to 2"):
        dream.play("level-up", aether="empathy")


def test_a_level_is_told_though_the_experience_is_secret(dream):
    dream.join("Zoe")
    dream.play("edit-field", seat="Ana", field="Experience", secret=True, value=737)
    dream.play("level-up", seat="Ana", aether="empathy")
    assert "reaches level 2" in story_text(dream.log("Zoe")[-1])
    assert "731" not in json.dumps([entry["changes"] for entry in dream.log("Zoe")])


def test_the_mark_goes_by_the_name_on_its_card(dream):
    dream.play("dream", mark="Mo")
    dream.play("edit-card", card="Mo", name="Maureen")
    assert dream.view()["dream"]["mark"] == "Maureen"


def test_abilities_are_drawn_above_the_level(dream):
    dream.play("add-ability", name="Slip")
    whole = dream._table
    panel = views.sheet(whole.game, whole.state, whole.state.all(Character)[0])
    labels = [part.label for section in panel.sections for part in section.parts]
    assert labels.index("Slip") < labels.index("Level")
    assert panel.sections[-1].title == "Add a field"


@pytest.mark.parametrize(("aethers", "is_seasoned"), [((0, 1, -1), False), ((2, -1, -1), True)])
def test_a_new_jack_with_other_aethers_is_called_seasoned(dream, aethers, is_seasoned):
    values = dict(zip(("lucidity", "mentality", "empathy"), aethers, strict=True))
    made = dream.play("create-character", name="Juno", **values)
    assert ("seasoned" in story_text(made)) == is_seasoned


def test_a_character_file_with_its_aethers_on_the_sheet_is_imported(dream):
    old = {"name": "Juno", "lucidity": 2, "conditions": ["Pained"], "memento_halves": True}
    file = {"format": "aethertable-character", "version": 1, "game": "jacks", "more": {}}
    dream.play("import-character", file=json.dumps(file | {"sheet": old, "fields": []}))
    assert old.items() <= sheet(dream, "Juno").items()
    assert sheet(dream, "Juno")["current"]["lucidity"] == 1
