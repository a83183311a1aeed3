from fractions import Fraction
from itertools import product

import pytest

from tests.support.tables import (
    all_received,
    answer,
    cards,
    fields,
    numbers,
    outcomes,
    question,
    question_kinds,
    refused,
    sheet,
)


@pytest.fixture
def fight(hero):
    """Ilo has +3 with an axe and +2 with Spark, and a defence of 11."""
    table = hero(spell={"effect": "2d6"}, strength=3, agility=2, armour=2, hero_dice=1)
    table.play("add-weapon", name="Axe", damage="1d8+@Strength")
    table.play("add-foe", name="Eel", life=9, defence=13, bonus=4, damage="1d6+2", morale=7)
    return table


def test_defence_is_seven_and_agility_and_skill_and_armour_whatever_they_are_called(fight):
    fight.play("edit-field", on="Ilo", field="Armour", name="Mail")
    fight.play("tick", on="Ilo", clock="Defence bonus", by=3)
    assert numbers(fight, "defence") == (7 + 2 + 3 + 2,)


@pytest.mark.parametrize(("faces", "life"), [([10], 9), ([11, 2], 4), ([20, 8], 0)])
def test_an_attack_must_be_over_defence_and_deals_its_dice(fight, faces, life):
    fight.play("attack", seat="Ana", at="Eel", dice=faces)
    assert fields(fight, "Eel")["Life"] == life
    assert cards(fight, "Ana")["Eel"]["status"] == ("" if life else "Out")
    fight.play("undo", seat="Ana")
    assert (fields(fight, "Eel")["Life"], cards(fight)["Eel"]["status"]) == (9, "")


def test_a_cast_tests_the_foes_defence_and_offers_its_effect_as_damage(fight):
    assert outcomes(fight.play("cast", seat="Ana", spell="Spark", at="Eel", dice=[11])) == ["miss"]
    for choice, life in (("none", 9), ("damage", 2)):
        fight.play("cast", seat="Ana", spell="Spark", at="Eel", dice=[12, 3, 4])
        effect = question(fight, "effect")
        assert (effect["choices"], effect["for"]) == (["damage", "none"], ["Cat"])
        answer(fight, choice)
        assert fields(fight, "Eel")["Life"] == life


def test_what_waits_on_a_foe_goes_with_it(fight):
    fight.play("cast", spell="Spark", at="Eel", dice=[19, 3, 4])
    fight.play("attack", at="Eel", dice=[])
    fight.play("remove-card", card="Eel")
    assert question_kinds(fight) == []


def test_secret_numbers_are_tested_and_never_told(fight):
    fight.play(
        "add-foe", name="Whale", life=8765, defence=876, bonus=43, damage="1d2+5432", morale=87
    )
    for move in ({"move": "cast", "spell": "Spark"}, {"move": "attack"}):
        name = move.pop("move")
        preview = fight.preview(name, seat="Ana", at="Whale", **move)
        assert "877" not in str(preview) and not {"Attack", "Target"} & preview["odds"].keys()
        assert "defence of Whale" in str(preview)
        fight.play(name, seat="Ana", at="Whale", dice=[19], **move)
        fight.play(name, seat="Ana", at="Whale", dice=[], **move)
        fight.play(name, seat="Cat", at="Whale", call=True, **move)
    fight.play("morale", foe="Whale", dice=[])
    fight.play("foe-attack", foe="Whale", at="Ilo", dice=[1])
    fight.play("foe-attack", foe="Whale", at="Ilo", dice=[])
    fight.play("damage-foe", foe="Whale", amount=1)
    received = all_received(fight, "Ana")
    for secret in ("8765", "8764", "877+", ":876", "5432", "bonus 43", ":43,", "over 87"):
        assert secret not in received, secret


def test_the_odds_are_shown_to_whoever_sees_the_defence(fight):
    assert fight.preview("attack", seat="Cat", at="Eel")["odds"]["Attack"]["Hit"] == Fraction(
        10, 20
    )
    fight.play("edit-field", on="Eel", field="Defence", secret=False)
    odds = fight.preview("cast", seat="Ana", spell="Spark", at="Eel")["odds"]["Target"]
    assert odds["Hit"] == Fraction(9, 20)


def test_a_hidden_foe_is_shown_before_it_is_fought(fight):
    fight.play("add-foe", name="Lurker", life=3, secret=True)
    with refused(fight, "secret", "show the card"):
        fight.play("attack", seat="Cat", at="Lurker")
    fight.play("show-card", card="Lurker")
    assert fields(fight, "Lurker", "Ana") == {}


@pytest.mark.parametrize(("faces", "life"), [([7], 30), ([8, 3], 25)])
def test_a_foe_attacks_over_the_heros_defence(fight, faces, life):
    fight.play("foe-attack", foe="Eel", at="Ilo", dice=faces)
    assert numbers(fight, "life") == (life,)


@pytest.mark.parametrize(("amounts", "burdened"), [([30], False), ([31], True), ([30, 1], True)])
def test_a_burden_comes_from_damage_past_zero_and_not_from_reaching_it(fight, amounts, burdened):
    for amount in amounts:
        fight.play("damage", amount=amount)
    assert question_kinds(fight) == ["burden"] * burdened
    if burdened:
        answer(fight, "burden", text="A limp")
        assert sheet(fight)["burdens"] == ["A limp"]


@pytest.mark.parametrize(("faces", "status"), [([3, 4], ""), ([4, 4], "Broken")])
def test_a_foe_breaks_on_two_dice_over_its_morale(fight, faces, status):
    assert fight.preview("morale", foe="Eel")["odds"]["Morale"]["Breaks"] == Fraction(15, 36)
    fight.play("morale", foe="Eel", dice=faces)
    assert cards(fight, "Ana")["Eel"]["status"] == status


@pytest.mark.parametrize(
    ("faces", "outcome", "left"),
    [([12], "success", 1), ([6, 6], "success", 0), ([6, 5], "failure", 0), ([5], "failure", 1)],
)
def test_a_hero_die_is_spent_only_where_it_could_save_a_test(fight, faces, outcome, left):
    assert outcomes(fight.play("test", hero_die=True, dice=faces)) == [outcome]
    assert fields(fight)["Hero dice"] == left


def test_its_odds_are_those_of_counting_faces(fight):
    ways = sum(d20 + d6 >= 12 for d20, d6 in product(range(2, 21), range(1, 7)))
    assert fight.preview("test", hero_die=True)["odds"]["Outcome"]["Success"] == Fraction(ways, 120)


def test_hero_dice_give_back_life_and_are_stored_up_to_the_level(fight):
    fight.play("damage", amount=4)
    fight.play("hero-die", dice=[6])
    assert numbers(fight, "life") == (30,)
    with refused(fight, "cannot-pay"):
        fight.play("hero-die", use="roll")
    fight.play("tick", on="Ilo", clock="Hero dice", by=9)
    assert fields(fight)["Hero dice"] == 3


@pytest.mark.parametrize(
    ("faces", "first"), [([3, 3, 4, 3], "heroes"), ([3, 3, 4, 4], "both"), ([3, 3, 4, 5], "foes")]
)
def test_initiative_is_by_side_and_for_one_round(fight, faces, first):
    with refused(fight, "no-conflict"):
        fight.play("initiative")
    fight.play("next-round")
    fight.play("initiative", dice=faces)
    assert fight.view()["initiative"] == first
    with refused(fight, "already-rolled"):
        fight.play("initiative")
    fight.play("next-round")
    assert fight.view()["initiative"] is None


@pytest.mark.parametrize(
    ("move", "options"),
    [("roll-saved", {"name": "Dodge"}), ("free-roll", {"expression": "d20+@defence"})],
)
def test_a_roll_of_a_defence_with_secret_armour_is_secret(fight, move, options):
    fight.join("Ben")
    fight.play("save-roll", seat="Ana", name="Dodge", expression="d20+@Defence")
    fight.play("edit-field", seat="Ana", field="Armour", secret=True, value=7_310)
    fight.play(move, seat="Ana", dice=[1], **options)
    assert "7319" in all_received(fight, "Ana").replace(",", "")
    assert "7319" not in all_received(fight, "Ben").replace(",", "")


def test_only_the_top_cat_adds_to_the_foes_initiative(fight):
    fight.play("next-round")
    with refused(fight, "forbidden"):
        fight.play("initiative", seat="Ana", foes_add=-9)
    entry = fight.play("initiative", seat="Cat", foes_add=3, dice=[3, 3, 3, 3])
    assert outcomes(entry) == ["foes"]


def test_a_file_with_a_weapon_of_no_dice_is_refused(fight):
    file = fight.export_character("Ilo").replace("1d8+@Strength", "zz")
    with refused(fight, "bad-file", "damaged"):
        fight.play("import-character", file=file, name="Twin")


@pytest.mark.parametrize(("move", "options"), [("foe-attack", {"at": "Ilo"}), ("morale", {})])
def test_a_foe_that_is_out_neither_attacks_nor_breaks(fight, move, options):
    fight.play("damage-foe", foe="Eel", amount=9)
    with refused(fight, "out", "Eel is out"):
        fight.play(move, foe="Eel", **options)
    fight.play("edit-card", card="Eel", status="")
    assert outcomes(fight.play(move, foe="Eel", **options))


def test_a_weapon_says_why_it_cannot_add_a_counter(fight):
    fight.play("add-counter", on="Ilo", name="Rage")
    with refused(fight, "invalid", "not the counter Rage"):
        fight.play("add-weapon", name="Maul", damage="1d6+@Rage")


def test_a_skill_stays_while_a_roll_uses_it(fight):
    fight.play("save-roll", on="Ilo", name="Kindle", expression="d20+@Sparkcraft")
    with refused(fight, "in-use", "Kindle uses Sparkcraft"):
        fight.play("remove-skill", skill="Sparkcraft")


def test_a_skill_stays_though_a_weapon_has_the_name_of_the_roll_that_uses_it(fight):
    fight.play("save-roll", on="Ilo", name="Torch", expression="d20+@Sparkcraft")
    fight.play("add-weapon", name="Torch", damage="1d4")
    with refused(fight, "in-use", "Torch uses Sparkcraft"):
        fight.play("remove-skill", skill="Sparkcraft")


@pytest.mark.parametrize(
    ("move", "naming"),
    [("tick", lambda life: {"clock": "Life", "to": life}),
     ("edit-field", lambda life: {"field": "Life", "value": life})],
)  # fmt: skip
def test_out_follows_life_however_life_changed(fight, move, naming):
    fight.play(move, seat="Cat", on="Eel", **naming(0))
    assert cards(fight, "Ana")["Eel"]["status"] == "Out"
    with refused(fight, "out"):
        fight.play("foe-attack", foe="Eel", at="Ilo")
    fight.play(move, seat="Cat", on="Eel", **naming(2))
    assert cards(fight, "Ana")["Eel"]["status"] == ""
    fight.play("undo", seat="Cat")
    assert cards(fight, "Ana")["Eel"]["status"] == "Out"


def test_a_foe_that_the_top_cat_keeps_up_at_no_life_stays_up(fight):
    fight.play("damage-foe", foe="Eel", amount=9)
    fight.play("edit-card", card="Eel", status="Raging")
    fight.play("edit-field", on="Eel", field="Life", secret=False)
    fight.play("edit-field", on="Eel", field="Life", name="Vigour")
    assert cards(fight)["Eel"]["status"] == "Raging"
