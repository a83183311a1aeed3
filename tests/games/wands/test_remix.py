"""A designer's four changes to the printed file, in the real rules."""

from fractions import Fraction

import pytest

from aethertable import Refusal, Table, check, game_file, odds
from aethertable.games.wands import CreateCharacter, Roll
from aethertable.present.table import views
from tests.support.samples.remixes import REMIX, edited
from tests.support.tables import (
    answer,
    crew,
    numbers,
    outcomes,
    question_kinds,
    refused,
    story_text,
)


@pytest.fixture(params=["from the start", "in mid-play"])
def remixed(request):
    if request.param == "in mid-play":
        table = crew()
        table.play("change-rules", file=REMIX)
        return table
    table = Table(game_file=REMIX, player="Ana")
    table.join("Ben")
    table.play("create-character", seat="Ana", name="Vex", prowl=2, steal=2, flee=1)
    table.play("create-character", seat="Ben", name="Bram", fight=2, charm=2, summon=1)
    return table


def test_a_renamed_rating_keeps_its_value_and_still_counts_toward_its_attribute(remixed):
    entry = remixed.play("roll", character="Vex", action="Prowl", dice=[1, 5])
    assert "Vex rolls Prowl" in story_text(entry)
    assert outcomes(entry) == ["success-cost"]
    remixed.play("correct", character="Vex", prowl=0, charm=1)
    assert numbers(remixed, "toil", "trouble", "sneak", "flirt", name="Vex") == (2, 1, 0, 1)


def test_a_program_can_go_on_using_the_shipped_names(remixed):
    remixed.play(CreateCharacter(name="Moth", sneak=1, flirt=2, summon=2))
    entry = remixed.play(Roll(character="Moth", action="sneak", dice=(6,)))
    assert "Moth rolls Prowl" in story_text(entry)


def test_a_new_stress_limit_brings_the_repercussion(remixed):
    for _ in range(2):
        remixed.play("mark-stress", character="Vex")
    assert question_kinds(remixed) == []
    assert "repercussion" in remixed.preview("mark-stress", character="Vex")["warnings"][0]
    remixed.play("roll", character="Vex", action="flee", push=True, dice=[4, 4])
    assert (numbers(remixed, "stress", name="Vex"), question_kinds(remixed)) == (
        (0,),
        ["repercussion"],
    )


def test_a_campaign_counts_in_multiples_of_the_new_limit(remixed):
    remixed.play("settings", mode="campaign")
    for _ in range(7):
        remixed.play("mark-stress", character="Vex")
    assert numbers(remixed, "stress", "heat", name="Vex") == (7, 2)


def test_a_sheet_above_a_lowered_limit_keeps_its_stress_and_breaks_at_the_next(one_shot):
    one_shot.play("correct", character="Vex", stress=4)
    one_shot.play("change-rules", file=REMIX)
    assert (numbers(one_shot, "stress", name="Vex"), question_kinds(one_shot)) == ((4,), [])
    one_shot.play("mark-stress", character="Vex")
    assert (numbers(one_shot, "stress", name="Vex"), question_kinds(one_shot)) == (
        (0,),
        ["repercussion"],
    )


def test_a_new_band_is_rolled_and_has_its_odds(remixed, tmp_path):
    assert outcomes(remixed.play("roll", character="Vex", action="steal", dice=[6, 6])) == [
        "a-triumph"
    ]
    (file := tmp_path / "ours.toml").write_text(REMIX, "utf-8")
    chances = odds(file, "roll", pool=2)["outcome"]
    assert (chances["A triumph"], chances["success-advantage"]) == (
        Fraction(1, 36),
        Fraction(10, 36),
    )
    assert odds(file, "roll", action=1, push=True)["outcome"] == chances


def test_a_new_moves_choice_marks_real_stress(remixed):
    remixed.play("correct", character="Vex", stress=2)
    remixed.play("bribe", character="Vex", action="steal", dice=[1, 2])
    answer(remixed, "sweat-it-out")
    # The third Stress clears the track, and the fourth starts it again.
    assert (numbers(remixed, "stress", name="Vex"), question_kinds(remixed)) == (
        (1,),
        ["repercussion"],
    )


def test_undoing_the_change_brings_the_printed_rules_back(one_shot):
    before = one_shot.view()["characters"]
    one_shot.play("change-rules", file=REMIX)
    one_shot.play("undo")
    assert (one_shot.view()["characters"], one_shot.game_file()) == (before, game_file("wands"))


def test_the_odds_of_a_career_follow_the_file(tmp_path):
    (file := tmp_path / "ours.toml").write_text(edited(('retire" = 50', 'retire" = 8')), "utf-8")
    story = odds(file, "career", heists=2, habit="work", rolls=0, marks=4)["story"]
    assert story["stress"] == 1


def test_a_factor_is_rolled_on_the_files_table():
    table = Table(game_file=edited(('"An enchanted ring",', '"A ring", "A goose",')))
    table.play("factor", factor="loot", dice=[4])
    assert table.view()["factors"]["loot"]["text"] == "A goose"


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ((', role = "gear"', ""), 'need Gear, a counter with role = "gear"'),
        (('Wand = { kind = "text"', 'Wand = { kind = "list"'), "a text; change it back, or remove"),
        (('role = "heat"', 'role = "heat", secret = true'), "cannot be secret"),
        (('role = "flee"', 'role = "fight"'), "Fight has the role fight already"),
        (("[random.Twist]", "[random.Snag]"), "need a random table called Twist"),
        (('"Stress limit" = 5', '"Stress limit" = "?"'), "a number, and not a blank"),
        (('core = "wands"', 'core = "wands"\nextends = "wands"'), "takes no extends"),
    ],
)
def test_a_file_that_the_built_in_rules_cannot_use_says_why(change, fault):
    assert any(fault in each.message for each in check(game_file=edited(change)))
    with pytest.raises(Refusal):
        Table(game_file=edited(change))


def test_a_field_that_the_built_in_rules_tell_cannot_be_hidden(one_shot):
    with refused(one_shot, "forbidden", "cannot be secret"):
        one_shot.play("edit-field", seat="Ana", on="Vex", field="Stress", secret=True)


def test_downtime_and_projects_go_by_the_files_numbers(downtime):
    changes = ('each" = 2', 'each" = 3'), ('"Vessel Gear" = 6', '"Vessel Gear" = 1')
    downtime.play("change-rules", file=edited(*changes))
    downtime.play("correct", character="Vex", intel=["a", "b", "c"])
    downtime.play("acquire", character="Vex")
    for _ in range(2):
        downtime.play("project", character="Vex", project="Vessel")
    assert numbers(downtime, "vessels", "gear", "downtime_actions", name="Vex") == (1, 0, 0)


def test_the_odds_of_a_career_count_a_consequence_under_any_name(tmp_path):
    (file := tmp_path / "ours.toml").write_text(edited(("Consequence", "Setback")), "utf-8")
    career = {"heists": 1, "rolls": 1, "pool": 1, "marks": 0, "stress": 49}
    assert odds(file, "career", **career)["story"]["stress"] == Fraction(1, 2)


def test_a_roll_invites_its_cost_whatever_the_reference_calls_rolling(one_shot):
    one_shot.play("change-rules", file=edited(("Rolling", "Pools")))
    one_shot.play("roll", character="Vex", action="flee", dice=[2])
    assert "the advantage" in story_text(one_shot.play("agree", seat="Ana", text="A way out"))


def test_stress_and_heat_can_be_ratings(campaign):
    text = edited(
        ('"counter", most = "@Heat to skip town"', '"rating", most = 10'),
        ('"counter", most = "if(@Campaign, @Stress to retire, @Stress limit)"', '"rating"'),
        ("overflows = true", "most = 50"),
    )
    campaign.play("change-rules", file=text)
    whole = campaign._table
    assert len(views.sheets(whole.game, whole.state)) == 2


def test_two_fields_that_swap_names_as_a_number_changes_swap_once(one_shot):
    top = 'format = 1\nextends = "wands"\nnumbers.Stress."Stress limit" = {}\n[character.Purse]\n'
    fields = 'Coin = {{ kind = "counter"{} }}\nDebt = {{ kind = "counter"{} }}\n'
    one_shot.play("change-rules", file=top.format(5) + fields.format("", ""))
    one_shot.play("tick", on="Vex", clock="Coin", by=3)
    swapped = fields.format(', was = "Debt"', ', was = "Coin"')
    one_shot.play("change-rules", file=top.format(6) + swapped)
    values = {each["name"]: each["value"] for each in one_shot.view()["characters"][0]["fields"]}
    assert (values["Coin"], values["Debt"]) == (0, 3)
