import pytest

from tests.support.tables import answer, numbers, question_kinds, refused, sheet


def factor(table, name):
    return table.view()["factors"][name]


def test_four_factors_are_rolled_and_dealt_to_the_players(one_shot):
    one_shot.play("roll-factors", dice=[1, 2, 3, 4])
    factors = one_shot.view()["factors"]
    assert list(factors) == ["client", "target", "loot", "twist"]
    assert all(each["text"] for each in factors.values())
    assert sorted(each["holder"] for each in factors.values()) == ["Ana", "Ana", "Ben", "Ben"]


def test_mark_is_another_word_for_target(one_shot):
    one_shot.play("factor", factor="mark", text="The mint")
    assert factor(one_shot, "target")["text"] == "The mint"


@pytest.mark.parametrize("name", ["client", "target", "loot", "twist"])
def test_each_table_has_six_entries(one_shot, name):
    texts = set()
    for face in range(1, 7):
        one_shot.play("factor", factor=name, dice=[face])
        texts.add(factor(one_shot, name)["text"])
    assert len(texts) == 6


def test_a_factor_is_passed_and_brought_into_a_scene(one_shot):
    one_shot.play("factor", seat="Ana", factor="twist", text="It is a trap")
    one_shot.play("hold-factor", seat="Ana", factor="twist", player="Ben")
    one_shot.play("bring-factor", seat="Ben", factor="twist")
    assert factor(one_shot, "twist") == {"text": "It is a trap", "holder": "Ben", "in_play": True}


def test_any_seat_writes_the_crew(one_shot):
    one_shot.play("crew", seat="Ben", name="The Moths", rival="The Lamps")
    one_shot.play("crew", seat="Ana", hideout="A belfry")
    crew = one_shot.view()["crew"]
    assert (crew["name"], crew["rival"], crew["hideout"]) == ("The Moths", "The Lamps", "A belfry")


def test_each_character_has_a_fate_and_the_undead_play_on(one_shot):
    one_shot.play("end-heist", outcome="success")
    assert question_kinds(one_shot) == ["fate", "fate"]
    answer(one_shot, "death", "capture")
    assert [sheet(one_shot, name)["body"] for name in ("Vex", "Bram")] == ["undead", "living"]
    one_shot.play("start-heist", name="Revenge")
    one_shot.play("roll", character="Vex", action="flee", dice=[6])
    assert one_shot.view()["heist"] == {"number": 2, "name": "Revenge", "outcome": None}


def test_a_one_shot_can_go_on_as_a_campaign(one_shot):
    one_shot.play("end-heist", outcome="failure")
    with refused(one_shot, "one-shot"):
        one_shot.play("acquire", character="Vex")
    one_shot.play("settings", mode="campaign")
    one_shot.play("acquire", character="Vex")
    assert numbers(one_shot, "gear", name="Vex") == (1,)
