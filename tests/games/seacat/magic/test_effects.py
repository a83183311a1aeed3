"""Effects that grow with the cast or the caster."""

import msgspec
import pytest

from aethertable.games.seacat.records.spells import Spell
from tests.support.tables import dice_wanted, numbers, parts, refused, story_text


@pytest.mark.parametrize(
    ("effect", "dice", "total"),
    [
        ("1d6 per power", 4, 8),
        ("d6/Power", 4, 8),
        ("2d6 per power level", 8, 16),
        ("1d6 fire for each point of power", 4, 8),
        ("Heals 1d6 life per spell power, and glows", 4, 8),
        ("3d6 per two power", 6, 12),
        ("2d6 per 3 power", 2, 4),
        ("1d6 per power + 1", 4, 9),
        ("(power)d6", 4, 8),
        ("(@Power)d6+@Power", 4, 12),
        ("Deals (@Power-1)d6 damage", 3, 6),
        ("1d6 + power", 1, 6),
        ("1d6 x power", 1, 8),
        ("1d6 per caster level", 5, 10),
        ("2d6 + Aura", 2, 7),
        ("1d6+@Sparkcraft", 1, 4),
        ("1d6+@Life", 1, 2 + 30 - 8),
        ("2 damage per power", 0, 8),
        ("@Power*3", 0, 12),
        ("1d6 per round", 1, 2),
        ("1d6 to each foe of level 3 or less", 1, 2),
        ("1d6 # per power", 1, 2),
    ],
)
def test_an_effect_grows_with_the_power_of_the_cast(hero, effect, dice, total):
    table = hero(spell={"effect": effect}, level=5, aura=3)
    entry = table.play("cast", spell="Spark", power=4, dice=[2] * dice)
    assert parts(entry, "outcome")[-1]["total"] == total


@pytest.mark.parametrize(
    "effect",
    [
        "1d6+1 per power",
        "2d6 + 1d6 per power",
        "1d6 per power above 1",
        "1d6 per extra power",
        "1d6 per power, up to 5d6",
        "1d6 per power (max 5)",
        "1d6 per level of the target",
        "1d6 per target level",
        "1d6 per spell level",
        "1d6 per life paid",
        "1d6 at power 1, 2d6 at power 2",
        "1d6, scaling with level",
        "For each power, 1d6",
        "1d6 every 2 levels",
    ],
)
def test_any_other_scale_is_refused(hero, effect):
    table = hero()
    with refused(table, "bad-expression", "scale .* is not clear"):
        table.play("write-spell", name="Blaze", effect=effect)


def test_an_effect_stays_as_typed_and_is_seen_before_the_dice_are_rolled(hero):
    table = hero(spell={"effect": "1d6 per power"})
    assert table.view()["spells"][0]["effect"] == "1d6 per power"
    assert ["Effect", "(3 [Power])d6"] in table.preview("cast", spell="Spark")["steps"]
    table.play("cast", spell="Spark", dice=[])
    assert dice_wanted(table) == (3, 6)


def test_a_number_that_the_caster_lacks_or_hides_is_refused_before_anything_is_paid(hero):
    table = hero()
    entry = table.play("edit-spell", spell="Spark", effect="1d6+@Luck")
    assert "Only a hero whose sheet has Luck" in story_text(entry)
    with refused(table, "not-found", "Luck"):
        table.play("cast", spell="Spark", defence=30, dice=[2])
    table.play("add-counter", on="Ilo", name="Luck", secret=True)
    with refused(table, "secret", "Luck is secret"):
        table.play("cast", spell="Spark")


def test_an_unclear_scale_from_an_earlier_release_rolls_nothing_and_says_so(hero):
    table = hero()
    (spell,) = table._table.state.all(Spell)
    msgspec.structs.force_setattr(spell, "effect", "1d6+1 per power")
    entry = table.play("cast", spell="Spark")
    assert "roll it by hand" in story_text(entry)
    assert (parts(entry, "roll"), numbers(table, "life")) == ([], (24,))
