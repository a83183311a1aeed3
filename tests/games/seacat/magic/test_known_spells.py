"""What a hero has made of a spell stays with them, whatever becomes of the library."""

import pytest

from tests.support.tables import answer, refused, sheet


def write_afresh(table, removed):
    table.play("drop-spell", spell="Spark")
    if removed:
        table.play("remove-spell", spell="Spark")
    table.play("add-spell", name="spark", power=3, skill="Sparkcraft", study="understood")


@pytest.mark.parametrize("removed", [False, True])
def test_a_misunderstanding_stays_until_the_top_cat_clears_it(hero, removed):
    table = hero(spell={"study": "studied"})
    table.play("cast", spell="Spark", dice=[2, 20])
    write_afresh(table, removed)
    assert sheet(table)["spells"][0]["study"] == "misunderstood"
    table.play("set-study", seat="Cat", spell="Spark")
    write_afresh(table, removed)
    assert sheet(table)["spells"][0]["study"] == "understood"


def test_taking_its_veda_again_does_not_clear_a_misunderstood_core_spell(hero):
    table = hero()
    table.play("add-spell", name="Pocket Dawn")
    table.play("set-study", seat="Cat", spell="Pocket Dawn", study="misunderstood")
    table.play("add-skill", name="Lanternlore")
    assert sheet(table)["spells"][1]["study"] == "misunderstood"


@pytest.mark.parametrize("removed", [False, True])
def test_a_bar_on_hacking_stays_until_the_top_cat_lifts_it(hero, removed):
    table = hero(skilled=False)
    table.play("add-skill", name="Cooking")
    table.play("hack", spell="Spark")
    answer(table, "pass", "roll", dice=[1])
    write_afresh(table, removed)
    with refused(table, "barred"):
        table.play("hack", seat="Ana", spell="Spark")
    with refused(table, "forbidden"):
        table.play("lift-bar", seat="Ana", spell="Spark")
    table.play("lift-bar", seat="Cat", spell="Spark")
    assert table.play("hack", seat="Ana", spell="Spark")["asked"]


def test_a_waiting_cast_and_an_active_spell_follow_a_rename(hero):
    table = hero(spell={"tags": ["imbue", "dangerous"]})
    table.play("cast", spell="Spark", dice=[])
    table.play("edit-spell", spell="Spark", name="Ember")
    table.play("answer", dice=[20])
    table.play("edit-spell", spell="Ember", name="Cinder")
    assert [each["name"] for each in sheet(table)["active"]] == ["Cinder"]
    table.play("end-spell", spell="Cinder")
    assert sheet(table)["active"] == []
