"""Effects that hand on words, tick any clock, overfill a counter, copy a list or end a story."""

import pytest

from aethertable import Refusal, Table
from aethertable.engine.model.options import options_of
from tests.support.samples.game_files import game_file

SHEET = """
[character.Rest]
Oil = { kind = "counter" }
Miles = { kind = "counter", most = 5, overflows = true }
Bag = { kind = "list", lines = ["Rope", "Pie"] }
Shelf = { kind = "list", lines = ["Jam"] }

[moves.Run]
then = [{ add = 13, to = "Oil" }]
"""


def table_with(body):
    table = Table(game_file=game_file(SHEET + body))
    table.play("create-character", name="Tam")
    return table


def value(table, name):
    fields = table.view()["characters"][0]["fields"]
    return next(each["value"] for each in fields if each["name"] == name)


def test_an_answers_words_are_handed_on_to_a_move():
    table = table_with("""
[moves.Pack]
options.Thing = { kind = "text", optional = false }
then = [{ add = "{@Thing}", to = "Shelf" }]
[moves.Shop]
then = [{ ask = "Ware" }]
[questions.Ware]
choices = [{ text = "Buy", then = [{ roll = "Pack", with = { Thing = "@Answer" } }] }]
""")
    table.play("shop")
    table.play("answer", choice="buy", text="A pole")
    assert value(table, "Shelf") == ["Jam", "A pole"]


def test_an_option_names_any_clock_that_the_mover_can_see():
    table = table_with(
        '[moves.Work]\noptions.Job = { kind = "clock" }\n'
        'then = [{ add = 3, to = "Job" }, { set = "@Job max * 10 + @Job", to = "Oil" }]'
    )
    table.play("add-clock", name="Tunnel", segments=4)
    table.play("add-clock", name="Ambush", secret=True)
    table.play("work", job="Tunnel")
    assert (table.view()["clocks"][0]["value"], value(table, "Oil")) == (3, 43)
    table.join("Bo")
    table.play("create-character", name="Bob", seat="Bo")
    with pytest.raises(Refusal):
        table.play("work", job="Ambush", seat="Bo")


def test_a_counter_that_overflows_keeps_the_rest_for_its_trigger():
    table = table_with('[triggers.Lap]\nwhen = "@Miles >= 5"\nthen = [{ add = -5, to = "Miles" }]')
    table.play("tick", on="Tam", clock="Miles", by=7)
    assert value(table, "Miles") == 2


@pytest.mark.parametrize(("verb", "kept"), [("set", []), ("add", ["Jam"])])
def test_a_list_is_copied_line_by_line(verb, kept):
    table = table_with(f'[moves.Unpack]\nthen = [{{ {verb} = "@Bag", to = "Shelf" }}]')
    table.play("unpack")
    assert value(table, "Shelf") == [*kept, "Rope", "Pie"]


def test_a_story_ends_until_the_sheet_is_corrected():
    table = table_with('[moves.Quit]\nthen = [{ set = "Retired", to = "Me" }]')
    table.play("quit")
    with pytest.raises(Refusal, match="The story of Tam is over"):
        table.play("run")
    table.play("correct", character="Tam", ending="")
    table.play("run")
    assert value(table, "Oil") == 13


def test_a_counter_whose_most_is_a_formula_changes_only_its_value():
    table = table_with('[character.More]\nPack = { kind = "counter", most = "@Oil + 3" }')
    assert table.play("tick", on="Tam", clock="Pack")["changes"] == ["Pack: 0 → 1"]


SCARS = """
[character.Body]
Grit = { kind = "counter", start = 3 }
Wits = { kind = "counter", start = 3 }
Luck = { kind = "counter", most = "@Wits" }
Scars = { kind = "list" }

[moves.Fall]
options.Pool = { from = ["Grit", "Wits"], optional = true }
then = [{ add = -1, to = "Pool" }, { ask = "Scar" }]

[[questions.Scar.choices]]
text = "Scar"
then = [
  { when = "@Answer", add = "{@Answer}", to = "Scars" },
  { when = "not @Answer", add = "A nick", to = "Scars" },
]
"""


def test_an_optional_pick_starts_on_its_first_number(played):
    table = played(SCARS)
    table("fall")
    assert (table.values()["Grit"], table.values()["Wits"]) == (2, 3)


@pytest.mark.parametrize(("text", "line"), [("", "A nick"), ("x" * 2_000, "x" * 2_000)], ids=len)
def test_a_choice_that_tests_for_an_answer_takes_a_whole_one_or_none(played, text, line):
    table = played(SCARS)
    table("fall")
    table("answer", choice="scar", text=text)
    assert table.values()["Scars"] == [line]


def test_a_new_character_is_refused_a_number_above_a_most_that_is_worked_out(played):
    with pytest.raises(Refusal, match="Luck stops at 3, and not at 4"):
        played(SCARS)("create-character", name="Pip", luck=4)


def test_a_line_has_its_style_and_a_warning_before_the_dice_is_previewed():
    table = table_with("""
[moves.Leap]
before = [{ say = "It is a long way down.", style = "warning" }]
dice.Roll = "1d6"
then = [{ say = "Say where you land.", style = "hint" }]
""")
    assert table.preview("leap")["warnings"] == ["It is a long way down."]
    styles = {each.get("text"): each.get("style") for each in table.play("leap")["story"]}
    assert (styles["It is a long way down."], styles["Say where you land."]) == ("warning", "hint")


def test_a_choice_can_start_with_no_word():
    table = table_with("""
[character.Kit]
Pack = { kind = "choice", choices = ["Small", "Large"], start = "" }

[moves.Weigh]
then = [{ set = "10 + @Pack", to = "Oil" }]
""")
    table.play("weigh")
    assert (value(table, "Pack"), value(table, "Oil")) == ("", 10)


def test_a_move_can_ask_for_its_purpose_in_its_own_words():
    table = table_with('[moves.Dodge]\nwhy = "Against what"')
    assert options_of(table._table.game.move("dodge"))["why"].label == "Against what"
    assert "A brick" in str(table.play("dodge", why="A brick")["story"])


@pytest.mark.parametrize(
    ("size", "faces", "dropped"), [(3, [6, 2, 6], 1), (3, [5, 2, 5], 2), (0, [6, 6], 1)]
)
def test_the_sixes_of_a_critical_are_not_struck_out(size, faces, dropped):
    table = table_with(f"""
[moves.Dash]
dice.Roll = "pool({size})"
outcomes = [{{ when = "count(@Roll, 6) >= 2", text = "Critical" }}, {{ text = "Plain" }}]
""")
    (roll,) = (each for each in table.play("dash", dice=faces)["story"] if each["type"] == "roll")
    assert len(roll["dropped"]) == dropped


def test_a_form_gives_a_capital_to_a_word_that_the_story_writes_small():
    table = table_with('[moves.Creep]\noptions.Pace = { kind = "choice", choices = ["slowly"] }')
    assert options_of(table._table.game.move("creep"))["pace"].show("slowly") == "Slowly"
    assert "(slowly)" in str(table.play("creep")["story"])
