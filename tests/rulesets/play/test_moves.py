"""Options, effects, questions and triggers, played on the file that uses every key."""

import pytest

from aethertable import Refusal
from tests.rulesets.conftest import Played
from tests.support.samples.game_files import EVERY_KEY


@pytest.fixture
def table():
    table = Played(EVERY_KEY, characters=False)
    table("create-character", name="Tam")
    table("create-character", "Bo", name="Orlo", round="Drains")
    return table


def slip(table, *dice, **options):
    return table("slip-past", knack="Legs", dice=list(dice), **options)


def test_a_template_gives_its_own_starts_and_fields(table):
    tam, orlo = table.values("Tam"), table.values("Orlo")
    assert (tam["Round"], tam["Legs"], tam["Leaps"], tam["Satchel"]) == (
        "Roofs",
        1,
        2,
        ["Rope", "Pie"],
    )
    assert (orlo["Round"], orlo["Legs"], orlo["Hush"], orlo["Satchel"]) == (
        "Drains",
        0,
        1,
        ["Candle"],
    )
    assert "Leaps" not in orlo


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hush": 1}, "shares 1 point among Knacks: 1 too many"),
        ({"legs": 3}, "at most 2 in Legs"),
        ({"lame": True}, "needs some Pace"),
        ({"round": "Drains", "leaps": 1}, "Drains has no Leaps"),
    ],
)
def test_a_new_character_keeps_to_the_rules_of_creation(table, options, message):
    with pytest.raises(Refusal, match=message):
        table("create-character", name="Third", **options)


def test_a_veteran_may_have_any_numbers(table):
    table("create-character", name="Old", legs=3, hush=3, veteran=True)
    assert table.values("Old")["Pace"] == 6


def test_a_closed_move_says_what_it_needs_and_the_gm_can_override(table):
    table("tick", on="Tam", clock="Lame")
    with pytest.raises(Refusal, match="Slip past needs two good legs"):
        slip(table, 6, 6)
    slip(table, 6, 6, seat="Gil", character="Tam", override=True)
    assert "Clean away" in table.story()


def test_an_option_is_refused_when_it_cannot_be_paid(table):
    table("tick", on="Tam", clock="Oil", to=0)
    with pytest.raises(Refusal, match="Push needs Oil > 0"):
        slip(table, 6, 6, push=True)


def test_an_ally_pays_from_their_own_sheet_and_is_asked_about(table):
    slip(table, 4, 4, ally="Orlo")
    assert (table.values("Orlo")["Luck"], table.values("Tam")["Luck"]) == (1, 2)
    assert [(each["character"], each["for"]) for each in table.questions()] == [("Orlo", ["Ana"])]
    with pytest.raises(Refusal, match="someone other than Tam"):
        slip(table, 4, 4, ally="Tam")


def test_a_bonus_waits_for_the_next_roll_and_is_then_spent(table):
    slip(table, 5, 4)
    assert table.values()["Forward"] == 1
    slip(table, 3, 2)
    assert (table.story()[-1], table.values()["Forward"]) == ("Through by 0", 0)


def test_a_roll_is_changed_after_the_dice_and_only_its_last_outcome_takes_effect(table):
    slip(table, 1, 2)
    (question,) = table.questions()
    assert (question["kind"], question["choices"]) == (
        "after-roll",
        ["keep", "spend-luck", "try-again"],
    )
    table("answer", choice="spend-luck")
    assert table.questions()[0]["choices"] == ["keep", "spend-luck"]
    table("answer", choice="spend-luck")
    assert table.story()[-1] == "Through by 1"
    assert (table.values()["Luck"], table.clocks()["Dawn"]) == (0, 0)
    table("undo")
    assert (table.values()["Luck"], table.questions()) == (2, [])


def test_a_roll_is_made_again_with_real_dice(table):
    slip(table, 1, 2)
    table("answer", choice="try-again", dice=[])
    table("answer", dice=[6, 6])
    assert (table.story()[-1], table.values()["Luck"]) == ("Clean away", 0)


def test_a_kept_roll_runs_its_effects_with_their_dice_and_tables(table):
    slip(table, 1, 2)
    table("answer", choice="keep", dice=[2, 6, 6, 2])
    assert table.story()[-2:] == ["Storm", "A bell"]
    assert table.clocks() == {"Dawn": 2, "Left": 4}


def test_another_player_picks_two_different_choices_and_one_adds_a_line(table):
    slip(table, 3, 3)
    assert table.questions()[0]["for"] == ["Bo"]
    with pytest.raises(Refusal, match="needs text"):
        table("answer", "Bo", choice="pick-something-up")
    table("answer", "Bo", choice="pick-something-up", text="A key")
    assert table.questions()[0]["choices"] == ["burn-oil", "lose-time"]
    table("answer", "Bo", choice="lose-time")
    assert (table.values()["Satchel"], table.questions()) == (["Rope", "Pie", "A key"], [])


def test_a_move_makes_a_card_and_a_trigger_puts_it_away(table):
    with pytest.raises(Refusal, match="Only the Warden"):
        table("call-the-watch", newcomer="Bob")
    table("call-the-watch", "Gil", newcomer="Bob", cry="Stop, thief")
    assert table.values("Bob") == {"Grit": 3, "Rank": "Sergeant"}
    table("trip", foe="Bob", dice=[4, 8])
    (card,) = table.table.view("Ana")["cards"]
    assert (card["kind"], card["status"], card["pinned"]) == ("watchman", "Out", False)


def test_a_counters_most_follows_its_formula(table):
    table("tick", on="Tam", clock="Oil", to=9)
    assert table.values()["Oil"] == 3
    table("tick", on="Tam", clock="Lame")
    assert table.values()["Oil"] == 2


def test_a_scene_and_an_evening_refresh_every_character(table):
    for name in ("Tam", "Orlo"):
        table("correct", "Gil", character=name, oil=0, luck=0)
    table("scene", name="The roofs")
    assert [(table.values(n)["Oil"], table.values(n)["Luck"]) for n in ("Tam", "Orlo")] == [
        (3, 0)
    ] * 2
    table("new-evening", "Gil")
    assert [table.values(name)["Luck"] for name in ("Tam", "Orlo")] == [2, 2]


def test_a_tick_fires_a_trigger_through_a_formula_and_a_correction_does_not(table):
    table("tick", clock="Dawn", to=6)
    assert (table.story()[-1], table.clocks()["Dawn"]) == ("The sun is up.", 0)
    table("edit-field", field="Dawn", value=6)
    assert table.clocks() == {"Dawn": 6, "Left": 0}


def test_a_waiting_roll_follows_a_change_of_its_rating_and_outlasts_a_rename(table):
    slip(table)
    table("edit-field", on="Tam", field="Legs", name="Feet", value=3)
    assert "3 [Legs]" in table.questions()[0]["prompt"]
    table("answer", dice=[4, 3])
    assert table.story()[-1] == "Clean away"


def test_the_rules_keep_their_fields_and_bounds(table):
    with pytest.raises(Refusal, match="part of the rules"):
        table("remove-field", on="Tam", field="Luck")
    with pytest.raises(Refusal, match="The rules set the most of Luck"):
        table("edit-field", on="Tam", field="Luck", most=9)
    with pytest.raises(Refusal, match="no load called"):
        table("write-field", on="Tam", name="Load", text="Vast")


def test_an_option_can_have_a_name_that_every_move_uses(played):
    names = ["Help", "Dice", "Subject", "2nd wind", "Decide"]
    options = "".join(f'options."{name}" = {{ kind = "flag" }}\n' for name in names)
    table = played(
        f'[moves.Go]\n{options}dice.R = "1d6 + @Help + 2 * @Dice + 4 * @Subject + 8 * @2nd wind"'
    )
    entry = table("go", help=True, the_dice=True, subject=True, the_2nd_wind=True, dice=[1])
    assert entry["story"][-1]["total"] == 16


def test_a_list_of_the_table_takes_lines_and_ticks(table):
    table("add-line", on="table", field="Rumours", line="The duke is dead")
    table("tick-line", field="Rumours", line="duke")
    assert table.story() == ["Ana ticks The duke is dead, in Rumours."]


@pytest.mark.parametrize("same", ["@To = @Me", "@Me = @To", "@To = @me"])
def test_an_option_is_compared_with_the_mover_either_way_round(played, same):
    table = played(
        '[moves.Aid]\noptions.To = { kind = "character" }\n'
        f'refuse = [{{ when = "{same}", text = "Not yourself." }}]'
    )
    assert table("aid", to="Orlo")["move"] == "aid"
    with pytest.raises(Refusal, match="Not yourself"):
        table("aid", to="Tam")


def test_a_number_called_me_is_compared_as_a_number(played):
    table = played(
        '[moves.Go]\ndice = { Me = "2", You = "1d6" }\n'
        'then = [{ when = "@You = @Me", say = "A tie." }]'
    )
    for face in (1, 2):
        table("go", dice=[face])
        assert ("A tie." in table.story()) == (face == 2)


def test_a_move_that_needs_only_a_mover_is_in_the_menus(played):
    assert "go" in played('[moves.Go]\nwhen = "@Me"').table.moves("Ana")
