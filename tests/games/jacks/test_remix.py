"""An edited copy of the game's file changes the real rules."""

import re
from contextlib import suppress
from fractions import Fraction

import pytest

from aethertable import Refusal, Table, check, game_file, odds
from aethertable.engine.model.options import options_of
from aethertable.engine.rules.questions import Question
from aethertable.engine.table.seen import SeenTable
from aethertable.games import game_in_file
from aethertable.games.jacks import CORE
from aethertable.rulesets.editing.renames import rename
from aethertable.rulesets.shipped import shipped_text
from tests.support.exports import export, read_export
from tests.support.tables import (
    answer,
    cards,
    fields,
    numbers,
    outcomes,
    question,
    question_kinds,
    refused,
    sheet,
    story_text,
    view_of,
)

SHIPPED = shipped_text("jacks")
SUCCESS = '  { when = "@Roll > 1 and @Roll >= @Target + @Margin'
TRIUMPH = (
    '  { when = "@Roll >= @Target + 8", text = "Triumph", then = [{ add = -2, to = "Chaos" }] },\n'
)
STEADY = """
[moves.Steady]
options.Way = { kind = "choice", choices = ["Breathe", "Strain"] }
then = [{ when = "@Way = 'Strain'", ask = "Strain" }]

[questions.Strain]
choices = [{ text = "Hurt", then = [{ add = "Pained", to = "Conditions" }] }, "Shrug"]
"""


def with_numbers(**values):
    text = SHIPPED
    for name, value in values.items():
        text, count = re.subn(rf'(?m)^("{name.replace("_", " ")}" = ).*', rf"\g<1>{value}", text)
        assert count == 1
    return text


@pytest.fixture(params=["new table", "mid-play"])
def remixed(request):
    """Give a table with Wren, whose Lucidity is +1, that plays by a text."""

    def make(text):
        is_new = request.param == "new table"
        table = Table(game_file=text if is_new else SHIPPED, player="GM", seed=1)
        table.play("create-character", name="Wren", lucidity=1, empathy=-1)
        if not is_new:
            table.play("change-rules", file=text)
        return table

    return make


@pytest.mark.parametrize(
    ("old", "condition", "needs"),
    [("Lucidity", "Pained", 9), ("Mentality", "Hazed", 12), ("Empathy", "Shaken", 15)],
)
def test_a_renamed_aether_is_still_rolled_and_lowered(remixed, old, condition, needs):
    table = remixed(rename(SHIPPED, ("character", "Æthers", old), "Clarity"))
    assert "(Clarity −1)" in story_text(table.play("add-condition", condition=condition))
    rolled = table.play("roll", aether="Clarity", dice=[19])
    assert story_text(rolled) == f"Wren rolls Clarity (normal, needs {needs}+)."
    assert numbers(table, "lucidity", "mentality", "empathy") == (1, 0, -1)
    table.play("add-foe", name="Usher")
    assert "Clarity" in fields(table, "Usher")


def test_a_rename_reaches_the_occupants_the_setbacks_and_the_marks_changes(dream):
    dream.play("add-foe", name="Usher", lucidity=2)
    dream.play("change-rules", file=rename(SHIPPED, ("character", "Æthers", "Lucidity"), "Clarity"))
    assert fields(dream, "Usher")["Clarity"] == 2
    assert "The Mark's Clarity 0 → 1" in str(dream.play("dream", lucidity=1)["changes"])
    dream.play("roll", seat="Ana", dice=[2])
    state = dream._table.state
    hints = {each.key: each.hint for each in state.all(Question)[0].choices(state)}
    assert (hints["pained"], hints["glazed"]) == ("Clarity −1", "Mentality −1, permanent")
    dream.play("change-rules", file=SHIPPED)
    assert fields(dream, "Usher")["Lucidity"] == 2


def test_a_fourth_aether_is_rolled_lowered_and_raised(remixed):
    text = SHIPPED.replace('"Shaken"]', '"Shaken", "Drained"]').replace(
        "[character.Conditions]",
        '"Iron will" = { kind = "rating", least = -3, most = 3 }\n[character.Conditions]',
    )
    table = remixed(text)
    table.play("correct", iron_will=1, experience=6)
    table.play("level-up", aether="Iron will")
    assert "(Iron will −1)" in story_text(table.play("add-condition", condition="Drained"))
    rolled = table.play("roll", aether="iron-will", dice=[19])
    assert story_text(rolled) == "Wren rolls Iron will (normal, needs 6+)."
    table.play("weave", call=True)
    assert "needs 6+" in story_text(answer(table, "roll", aether="iron-will", dice=[19]))
    with refused(table, "forbidden", "in the open"):
        table.play("edit-field", on="Wren", field="Iron will", secret=True)
    table.play("weave", aether="iron-will", call=True)
    table.play("change-rules", file=SHIPPED)
    assert (fields(table)["Iron will"], question_kinds(table)) == (2, [])


def test_chaos_starts_where_the_file_says(remixed, tmp_path):
    table = remixed(text := with_numbers(Chaos_of_a_new_dream=4))
    assert table.view()["chaos"] == 4
    assert view_of(read_export(export(SeenTable(table._table, None))))["chaos"] == 4
    table.play("new-dream", chaos=10)
    table.play("change-rules", file=with_numbers(Chaos_of_a_new_dream=6))
    assert table.view()["chaos"] == 10
    table.play("new-dream")
    assert table.view()["chaos"] == 6
    (game := tmp_path / "remix.toml").write_text(text, "utf-8")
    assert odds(game, "drift", rolls=1)["chaos"][4] == Fraction(9, 10)


def test_a_changed_limit_calls_the_wake_check_sooner(remixed):
    table = remixed(with_numbers(Usual_chaos_limit=12, Calmest_chaos=2))
    table.play("chaos", by=1)
    assert question_kinds(table) == []
    table.play("chaos", by=1)
    assert "more than 7 " in question(table, "wake-check")["prompt"]


def test_an_added_band_is_rolled_and_counted(remixed):
    table = remixed(SHIPPED.replace(SUCCESS, TRIUMPH + SUCCESS))
    assert table.preview("roll")["odds"]["Outcome"]["Triumph"] == Fraction(3, 20)
    assert outcomes(table.play("roll", dice=[16])) == ["success"]
    assert (outcomes(table.play("roll", dice=[17])), table.view()["chaos"]) == (["triumph"], 8)


def test_an_added_move_gives_a_condition_by_the_games_rules(remixed):
    table = remixed(SHIPPED + STEADY)
    table.play("correct", lucidity=-3)
    table.play("steady", way="strain")
    answer(table, "hurt")
    assert (sheet(table)["conditions"], question_kinds(table)) == (["Wounded"], ["wake-check"])


def test_renamed_conditions_lower_their_aether(remixed):
    table = remixed(SHIPPED.replace('"Pained"', '"Bruised"'))
    table.play("add-condition", condition="bruised, Pained")
    assert (sheet(table)["lucidity"], sheet(table)["current"]["lucidity"]) == (1, 0)


def test_an_aether_rises_as_far_as_the_file_allows(remixed):
    table = remixed(with_numbers(Cost_of_the_second_level=1).replace("most = 3,", "most = 4,"))
    table.play("correct", lucidity=3, experience=5)
    table.play("level-up", aether="lucidity")
    assert numbers(table, "lucidity", "experience") == (4, 4)
    with refused(table, "invalid", "Lucidity is at its highest"):
        table.play("level-up", aether="lucidity")


def test_the_lab_and_the_table_of_rolls_follow_the_file(tmp_path):
    text = with_numbers(Normal_target=5).replace(SUCCESS, TRIUMPH + SUCCESS)
    (game := tmp_path / "remix.toml").write_text(text, "utf-8")
    assert odds(game, "roll")["outcome"]["triumph"] == Fraction(7, 20)
    assert odds(game, "drift", rolls=1)["chaos"][8] == Fraction(7, 20)
    entry = next(
        each for each in game_in_file(text).screens.reference if each.key == "table-of-rolls"
    )
    assert ("Normal", "5", "1", "2-4", "5-7", "8-12", "13-19", "20") in entry.table


def test_formulas_and_triggers_read_an_aether_as_conditions_lower_it(remixed):
    table = remixed(
        SHIPPED
        + '[character.More]\nWits = { kind = "formula", is = "10 + @Lucidity" }\n'
        + '[triggers.Dull]\nwhen = "@Lucidity < 0"\nthen = [{ say = "The fog closes in." }]\n'
        + '[moves.Rally]\nthen = [{ add = 1, to = "Lucidity" }]\n'
        + '[moves.Reset]\nthen = [{ set = 1, to = "Lucidity" }]\n'
    )
    assert "The fog" in story_text(table.play("add-condition", condition="Pained, Pained"))
    assert (fields(table)["Wits"], sheet(table)["lucidity"]) == (9, 1)
    table.play("rally")
    assert (fields(table)["Wits"], sheet(table)["lucidity"]) == (10, 2)
    table.play("reset")
    assert (fields(table)["Wits"], sheet(table)["lucidity"]) == (11, 3)


@pytest.mark.parametrize("name", ["Sides_of_the_die", "Small_die", "Chaos_of_a_new_dream"])
def test_a_number_that_the_rules_cannot_work_with_is_a_mistake(name):
    with pytest.raises(Refusal, match="to be from"):
        game_in_file(with_numbers(**{name: -1}))


@pytest.mark.parametrize("value", [0, -7, 999_999])
def test_no_other_number_stops_play(value, tmp_path):
    text = with_numbers(**dict.fromkeys(CORE.needs.numbers, value))
    table = Table("jacks", seed=1)
    table.play("create-character", name="Wren")
    table.play("change-rules", file=text)
    table.play("add-foe", name="Usher")
    table.play("afflict", occupant="Usher", condition="Pained")
    for move in ("new-dream", "weave", "roll", "level-up", "wake-check", "chaos"):
        with suppress(Refusal):
            table.play(move)
    with suppress(Refusal):
        table.play("add-weapon", name="Pin", ranged=True, conditions=["Cold", "Cold"])
    table.play("add-condition", condition="Wounded")
    assert sheet(table)["current"]["lucidity"] == -1
    (game := tmp_path / "remix.toml").write_text(text, "utf-8")
    assert sum(odds(game, "drift", rolls=2)["chaos"].values()) == 1


@pytest.mark.parametrize(
    ("blank", "fatal"),
    [("Conditions_to_destroy", "Cold"), ("Permanent_conditions_to_destroy", "Glazed")],
)
def test_an_occupant_is_destroyed_once_the_count_is_filled_in(dream, blank, fatal):
    dream.play("add-foe", name="Usher")
    dream.play("add-foe", name="Clerk")
    dream.play("afflict", occupant="Clerk", condition="Wounded, Glazed, Panicked")
    assert cards(dream)["Clerk"]["pinned"]
    dream.play("change-rules", file=with_numbers(**{blank: 2}))
    assert "destroyed" not in story_text(
        dream.play("afflict", occupant="Usher", condition="Wounded")
    )
    assert "destroyed" in story_text(dream.play("afflict", occupant="Usher", condition=fatal))
    assert not cards(dream)["Usher"]["pinned"]


def test_a_mark_has_the_usual_limit_unless_its_card_has_one(dream):
    dream.play("new-dream", mark="Mo")
    assert "may wake" not in story_text(dream.play("chaos"))
    dream.play("change-rules", file=with_numbers(Usual_limit_of_a_Mark=12))
    assert "may wake" in story_text(dream.play("chaos"))
    dream.play("tick", on="Mo", clock="Chaos limit", to=15)
    assert "may wake" not in story_text(dream.play("chaos"))


def test_a_weapon_with_no_conditions_takes_the_table_of_its_name_or_size(dream):
    with refused(dream, "invalid", "Name 4 conditions"):
        dream.play("add-weapon", name="Pin", size="small")
    tables = """format = 1
    extends = "jacks"
    random."Small weapon".rows = ["Pained", "Hazed", "Cold", "Nothing"]
    random.Needle = { dice = "1d4", rows = { "1-3" = "Shaken", "4" = "Wounded" } }
    """
    dream.play("change-rules", file=tables)
    for name, face, condition in (("Pin", 2, "Hazed"), ("Needle", 3, "Shaken")):
        dream.play("add-weapon", name=name, size="small")
        dream.play("attack", weapon=name, at="Wren", dice=[face])
        assert sheet(dream)["conditions"][-1] == condition


def test_the_form_of_a_weapon_and_the_mark_follow_the_file(remixed):
    table = remixed(rename(with_numbers(Small_die=3), ("character", "Æthers", "Empathy"), "Heart"))
    moves = table._table.game.moves
    assert options_of(moves["add-weapon"])["size"].display.hints["small"] == "d3"
    assert options_of(moves["new-dream"])["empathy"].label == "The Mark's Heart"
    table.play("add-weapon", name="Pin", size="small", ranged=True, conditions=["Cold"] * 3)
    assert table.preview("attack", weapon="Pin")["odds"]["Outcome"]["Miss"] == Fraction(2, 5)


def test_the_gm_fills_in_the_blanks(dream):
    dream.play("fill-in", conditions_to_destroy=1)
    dream.play("fill-in", small_weapon="Pained\nHazed\nCold\nNothing")
    dream.play("add-foe", name="Usher")
    dream.play("add-weapon", on="Wren", name="Pin", size="small")
    attack = dream.play("attack", seat="Ana", weapon="Pin", at="Usher", dice=[3])
    assert "Usher is Cold. Usher is destroyed." in story_text(attack)


def test_a_weapon_table_cannot_be_renamed_out_of_use():
    text = game_file("jacks").replace('[random."Small weapon"]', "[random.Knives]")
    (mistake,) = check(game_file=text)
    assert "need a random table called Small weapon" in mistake.message
