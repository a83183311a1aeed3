"""An edited copy of the game's file changes the real rules, and so do its filled-in blanks."""

from fractions import Fraction

import pytest

from aethertable import Refusal, Table, odds
from aethertable.engine.ui.panels import Panel
from aethertable.rulesets.shipped import shipped_text
from tests.support.tables import (
    answer,
    dice_wanted,
    fields,
    numbers,
    outcomes,
    question,
    question_kinds,
    refused,
    sheet,
    story_text,
)

WEEK = 7 * 24 * 60
EDITS = {
    "Aura": "Soul",
    '"Base defence" = 7': '"Base defence" = 9',
    '"Life per level" = 4': '"Life per level" = 6',
    '"Base stones" = 7': '"Base stones" = 1',
    '"Veda bonus" = 3': '"Veda bonus" = 2',
    "Moderate = 12": "Moderate = 10",
    '"Imbue multiplier" = 2': '"Imbue multiplier" = 3',
    '"Days of study" = 7': '"Days of study" = 2',
    '"Hacking dice" = 2': '"Hacking dice" = 1',
    '"Oracle dice" = 2': '"Oracle dice" = 1',
    "@Roll > @Morale": "@Roll >= @Morale",
    '{ when = "@Passed", text = "Success",': """
{ when = "@Total >= @Needs + 10", text = "Triumph", then = [{ add = 1, to = "Experience" }] },
{ when = "@Passed", text = "Success",""",
    '{ when = "@Total >= 12",': """
{ when = "@Total = 15", text = "It bites", key = "4-7", then = [{ add = -2, to = "Life" }] },
{ when = "@Total >= 12",""",
    "# Ready-made heroes": """
[character.Nerve]
Guard = { kind = "formula", is = "@Defence + @Max life" }

[moves.Commune]
then = [{ ask = "Offering" }]

[questions.Offering]
choices = [
  { text = "Blood", then = [{ add = -99, to = "Life" }] },
  { text = "Self", then = [{ set = "@Easy", to = "Corruption test" }] },
]
""",
}


def edited(edits):
    text = shipped_text("seacat")
    for old, new in edits.items():
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture(params=["at a new table", "in mid-play"])
def table(request):
    """Ilo is of level 3 with Aura 2, and carries Spark, whose skill she lacks."""
    is_new = request.param == "at a new table"
    table = Table(game_file=edited(EDITS)) if is_new else Table("seacat")
    table.play("create-character", name="Ilo", level=3, aura=2)
    table.play("add-skill", name="Cooking")
    table.play("add-spell", name="Spark", skill="Fire", study="understood", effect="1d4+@Aura")
    if not is_new:
        table.play("change-rules", file=edited(EDITS))
    return table


def test_a_renamed_stat_pays_wards_and_is_still_rolled_by_its_usual_name(table):
    assert "d20 + Soul 2" in str(table.preview("test", stat="Soul"))
    entry = table.play("cast", spell="Spark", from_aura=1, dice=[19, 4, 4])
    assert "paying 3 life and 1 Soul" in story_text(entry)
    assert "Soul 1" in str(entry["story"]) and entry["story"][-1]["total"] == 5
    table.play("recover", pool="soul")
    assert (fields(table)["Soul"], sheet(table)["aura"]) == (2, 2)
    table.play("add-weapon", name="Glare", damage="1d4+@Soul")
    assert table.play("attack", dice=[19, 1])["story"][-1]["total"] == 3


def test_the_sheet_follows_the_files_numbers(table):
    assert numbers(table, "life", "max_life", "defence") == (22, 22, 9)
    assert "with room for 1" in story_text(table.play("add-item", name="Rope"))
    table.play("create-character", name="Pike", veda="Knotwork")
    assert sheet(table, "Pike")["skills"] == [{"name": "Knotwork", "bonus": 2}]


def test_a_formula_follows_the_games_own_numbers(table):
    table.play("tick", on="Ilo", clock="Armour")
    assert fields(table)["Guard"] == 10 + 22
    table.play("correct", character="Ilo", level=4)
    assert fields(table)["Guard"] == 10 + 28


def test_a_test_has_the_new_difficulty_and_the_new_band(table):
    chances = table.preview("test", stat="aura")["odds"]["Outcome"]
    # With +2, an 8 reaches 10 and an 18 reaches 20.
    assert [20 * chances[each] for each in ("Failure", "Success", "Triumph")] == [7, 10, 3]
    assert outcomes(table.play("test", stat="aura", dice=[18])) == ["triumph"]
    assert fields(table)["Experience"] == 1


def test_hacking_has_the_new_time_and_the_new_band(table):
    table.play("hack", spell="Spark", dice=[3])
    entry = answer(table, "pass", "roll", dice=[15])
    assert "It bites" in str(entry["story"])
    assert (table.view()["minutes"], sheet(table)["life"]) == (3 * WEEK, 20)


def test_imbuing_later_costs_as_much_in_all_as_imbuing_at_once(table):
    table.play("add-spell", name="Stew", skill="Cooking", study="understood", tags="focus")
    assert table.preview("cast", spell="Stew", imbue=True)["headline"] == "Pay 6 life"
    table.play("cast", spell="Stew")
    assert outcomes(table.play("imbue", spell="Stew", dice=[4, 4])) == ["corrupted"]
    assert sheet(table)["reserved"] == {"life": 6}


def test_study_morale_and_the_oracle_follow_the_file(table):
    table.play("add-spell", name="Ember")
    table.play("study", spell="Ember")
    answer(table, "pass")
    assert table.view()["minutes"] == 2 * 24 * 60
    table.play("add-foe", name="Eel", morale=7)
    assert outcomes(table.play("morale", foe="Eel", dice=[3, 4])) == ["breaks"]
    assert table.play("oracle", dice=[5])["story"][-1]["total"] == 5


@pytest.mark.parametrize(
    ("choice", "dice", "kind"), [("blood", {}, "burden"), ("self", {"dice": [5]}, "corruption")]
)
def test_a_new_moves_choice_goes_through_the_real_rules(table, choice, dice, kind):
    table.play("commune")
    answer(table, choice, **dice)
    assert question_kinds(table) == [kind]


def test_the_lab_follows_the_file(tmp_path):
    (file := tmp_path / "mine.toml").write_text(edited(EDITS), "utf-8")
    assert odds(str(file), "cast", imbue=True)["price"] == {6: 1}
    assert odds(str(file), "hack")["row"]["12-15"] == Fraction(3, 20)
    assert list(odds(str(file), "hacking", tries=1)["weeks"]) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ('"Morale dice" = 2', '"Morale dice" = 900', "Morale dice to be from 1 to 4"),
        ('"Hero die sides" = 6', '"Hero die sides" = 0', "Hero die sides to be from 2 to 20"),
        (', role = "level"', "", "need Level"),
    ],
)
def test_a_file_that_the_rules_cannot_play_by_is_refused(old, new, saying):
    with pytest.raises(Refusal, match=saying):
        Table(game_file=edited({old: new}))


ROWS = """
format = 1
extends = "seacat"
random.Corruption.rows = [
  "Glass teeth",
  "Burden: A whisper",
  { text = "Rot", then = [{ add = "Rot", to = "Burdens" }] },
]
random.Mutation.rows = ["Gills", "Fins"]
"""


@pytest.mark.parametrize(
    ("face", "marks"), [(1, (["Glass teeth"], [])), (2, ([], ["A whisper"])), (3, ([], ["Rot"]))]
)
def test_a_failed_test_rolls_on_the_groups_corruption_table(hero, face, marks):
    table = hero(level=1)
    table.play("change-rules", seat="Cat", file=ROWS)
    table.play("cast", spell="Spark", dice=[2, face])
    assert (numbers(table, "mutations", "burdens"), question_kinds(table)) == (marks, [])


@pytest.mark.parametrize(("dice", "mutation"), [([1, 2], "Fins"), ([5, 2, 1], "Glass teeth")])
def test_a_failed_hack_rolls_on_the_groups_tables(hero, dice, mutation):
    table = hero(skilled=False)
    table.play("change-rules", seat="Cat", file=ROWS)
    table.play("add-skill", name="Cooking")
    table.play("hack", spell="Spark", dice=[1, 1])
    answer(table, "pass", "roll", dice=dice)
    assert (sheet(table)["mutations"], question_kinds(table)) == ([mutation], [])


def test_the_top_cat_is_offered_the_table_after_a_cast_and_fills_it_in(hero):
    table = hero(level=1)
    table.play("cast", spell="Spark", dice=[19])
    assert "Corruption" in str(table.view("Cat")["guide"])
    table.play("fill-in", seat="Cat", corruption="1-4 Glass teeth\n5-6 burden: A whisper")
    table.play("cast", spell="Spark", dice=[2, 5])
    assert sheet(table)["burdens"] == ["A whisper"]


def test_while_the_table_is_blank_the_top_cat_need_not_name_the_mutation(hero):
    table = hero(level=1)
    table.play("cast", spell="Spark", dice=[2])
    with refused(table, "invalid"):
        answer(table, "gills")
    answer(table, "mutation")
    assert sheet(table)["mutations"] == ["An unnamed mutation"]


def test_while_the_table_is_blank_the_worst_hack_asks_for_a_mutation_alone(hero):
    table = hero(skilled=False)
    table.play("add-skill", name="Cooking")
    table.play("hack", spell="Spark", dice=[1, 1])
    answer(table, "pass", "roll", dice=[1])
    assert question(table, "corruption")["choices"] == ["mutation"]
    assert story_text(answer(table, "mutation", text="Gills")).count("Gills") == 1


def test_a_pasted_row_may_say_that_it_is_a_mutation_and_be_rolled_with_real_dice(hero):
    table = hero(level=1)
    rows = "d6\tCorruption\n1–3\tBurden: A whisper\n4-6\tMutation: Gills"
    table.play("fill-in", seat="Cat", corruption=rows)
    table.play("cast", spell="Spark", dice=[])
    table.play("answer", dice=[2])
    assert dice_wanted(table) == (1, 6)
    table.play("answer", dice=[4])
    assert numbers(table, "life", "mutations", "burdens") == (24, ["Gills"], [])


ADDED = """
format = 1
extends = "seacat"
character.Stats.Luck = { kind = "rating", most = 20 }
numbers.Difficulties.Absurd = 24
moves.Train = { under = "Level", then = [{ add = 1, to = "Level" }] }
moves.Confess = { under = "Burdens", then = [{ set = "", to = "Burdens" }] }
moves.Save = { options.Stat = { from = "Stats" }, dice.Roll = "1d20 + @Stat" }
"""


@pytest.fixture
def lucky():
    table = Table(game_file=ADDED)
    table.play("create-character", name="Ilo", luck=5)
    return table


def test_an_added_stat_is_tested_against_an_added_difficulty(lucky):
    chances = lucky.preview("test", stat="Luck", difficulty="Absurd")["odds"]["Outcome"]
    assert chances["Success"] == Fraction(2, 20)
    entry = lucky.play("attack", stat="luck", damage="1d4+@Luck", dice=[7, 1])
    assert (outcomes(entry)[0], entry["story"][-1]["total"]) == ("hit", 6)


def test_an_added_stat_cannot_be_secret(lucky):
    with refused(lucky, "forbidden", "in the open"):
        lucky.play("edit-field", on="Ilo", field="Luck", secret=True)


def test_a_weapon_with_an_added_stat_can_go_to_a_table_that_lacks_it(lucky):
    lucky.play("add-weapon", name="Dart", damage="1d4")
    lucky.play("edit-item", item="Dart", stat="luck")
    assert "Luck 5" in str(lucky.preview("attack"))
    away = Table("seacat")
    away.play("import-character", file=lucky.export_character("Ilo"))
    assert outcomes(away.play("attack", dice=[19, 1]))[0] == "hit"


CRITICAL = """
{ when = "@Die >= 19", text = "Critical", key = "hit", then = [{ add = 1, to = "Experience" }] },
{ when = "@Passed", text = "Hit",
""".strip()


def test_an_added_band_of_an_attack_counts_as_its_key():
    table = Table(game_file=edited({'{ when = "@Passed", text = "Hit",': CRITICAL}))
    table.play("create-character", name="Ilo")
    chances = table.preview("attack", damage="1d4", defence=30)["odds"]["Attack"]
    assert chances["Critical"] == Fraction(2, 20)
    assert table.play("attack", damage="1d4", defence=30, dice=[19, 3])["story"][-1]["total"] == 3
    assert fields(table)["Experience"] == 1


def test_corruption_that_always_leads_to_more_is_refused():
    endless = 'text = "Unharmed", then = [{ set = 1, to = "Corruption test" }]'
    table = Table(game_file=edited({'text = "Unharmed"': endless}), settings={"naturals": "off"})
    table.play("create-character", name="Ilo", level=9, spells=["Pocket Dawn"], magic_cost=0)
    with refused(table, "invalid", "corruption tests"):
        table.play("cast", spell="Pocket Dawn")


def test_every_added_move_has_one_button_though_its_field_is_redrawn(lucky):
    game, state = lucky._table.game, lucky._table.state
    panel = game.screens.sheet(state, state.all(game.character)[0], Panel("", "", ()))
    labels = [offer.label for _, offer in panel.offers()]
    assert [labels.count(e) for e in ("Train", "Confess", "Save", "Damage", "Test Luck")] == [1] * 5
