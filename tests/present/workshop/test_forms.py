import tomllib

import pytest

from aethertable.games import KEYS, shipped_game
from aethertable.present.workshop.controls import Condition
from aethertable.present.workshop.drafts import Draft
from aethertable.present.workshop.edits import edited
from aethertable.present.workshop.starters import STARTERS, starter_text
from aethertable.refusal import Refusal
from aethertable.rulesets.starter import file_of

SMALL = """format = 1
title = "Ours"

# The sheet.
[character.Knacks]
Legs = { kind = "rating", most = 3, vital = true }  # For running.
"Salt and pepper" = { kind = "counter", most = 4 }
Ready = { kind = "flag" }
Load = { kind = "choice", choices = ["Light", "Heavy"] }
Scars = { kind = "list" }

[moves.Dash]
dice.Roll = "2d6 + @Legs"
outcomes = [
  { when = "@Roll >= 7", text = "Away", then = { add = 1, to = "Legs" } },
  { text = "Caught" },
]

[moves.Sneak]
like = "Dash"

[questions.Way]
choices = ["Left", "Right"]

[random.Weather]
dice = "2d6"
rows = { "2-6" = "Rain", "7-12" = "Fog" }
"""


def after(text, *edits):
    for id, *typed in edits:
        draft = Draft(text)
        text = edited(draft.whole_text, draft.top, id, typed).text
    return text


def read(text, *path):
    value = tomllib.loads(text)
    for key in path:
        value = value[key]
    return value


def typed_for(control, place):
    """What a page would send for a control that nobody has touched."""
    shown = control.shown(place.data, place.names)
    if control.widget == "tick":
        return ["on"] * shown
    if control.widget == "pick":
        return [shown[0]]
    if control.widget == "picks":
        return [name for name, is_picked in shown.items() if is_picked]
    if isinstance(control, Condition) and not isinstance(shown, str):
        return [*(cell for each in shown for cell in (each.name.text, each.test, each.value)), ""]
    return [shown]


def loosely(value):
    if isinstance(value, list):
        return sorted(map(loosely, value)) if value[1:] else loosely(value[0]) if value else ""
    return str(value).lower().replace(" ", "").removesuffix("+")


@pytest.mark.parametrize("key", KEYS)
def test_each_control_reads_back_the_value_that_it_shows(key):
    for place in Draft(file_of(shipped_game(key))).top.within():
        for control in (each for each in place.controls if place.data.get(each.key)):
            value = control.read(typed_for(control, place), place.data, place.names)
            assert loosely(value) == loosely(place.data[control.key]), (place.path, control.key)


@pytest.mark.parametrize("key", STARTERS)
def test_a_starter_has_no_mistake(key):
    assert Draft(starter_text(key)).game.title == "Our game"


@pytest.mark.parametrize(
    ("key", "shelves"),
    [
        ("blank", ["character.0.field", "moves", "triggers", "questions", "random", "cards"]),
        ("2d6", ["moves.0.options", "moves.0.outcomes", "moves.0.then", "moves.0.after", "guide"]),
        ("pool", ["moves.0.dice", "creation-rules", "templates", "ready", "reference", "table"]),
    ],
)
def test_whatever_is_added_starts_with_no_mistake(key, shelves):
    text = starter_text(key)
    for id in shelves:
        for label in Draft(text).top.find(id).group.all_starts:
            added = Draft(after(text, (f"{id}/_add", "", label)))
            assert added.game, (id, label, added.checked)
            assert len(added.top.find(id).entries) == len(Draft(text).top.find(id).entries) + 1


@pytest.mark.parametrize("key", ["wands", "hoist", "jacks"])
def test_a_band_can_be_added_to_the_first_roll_of_a_game_with_a_core(key):
    draft = Draft(file_of(shipped_game(key)))
    chapter = "bands" if draft.top.find("bands.0") else "moves"
    added = Draft(after(draft.text, (f"{chapter}.0.outcomes/_add",)))
    assert added.game, added.checked


def test_an_edit_changes_one_line_and_keeps_its_comment():
    assert after(SMALL, ("character.0.field.0/most", "5")) == SMALL.replace("most = 3", "most = 5")


def test_a_new_kind_keeps_the_keys_that_have_no_form():
    text = SMALL.replace("vital = true", 'role = "legs"')
    legs = read(after(text, ("character.0.field.0/_kind", "clock")), "character", "Knacks", "Legs")
    assert legs == {"kind": "clock", "segments": 6, "role": "legs"}


def test_an_edit_finds_its_entry_after_a_renaming():
    text = after(SMALL, ("character.0.field.0/_name", "Feet"), ("character.0.field.0/most", "2"))
    assert read(text, "character", "Knacks", "Feet", "most") == 2
    assert read(text, "moves", "Dash", "dice", "Roll") == "2d6 + @Feet"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("2d6 + legs", "2d6 + @Legs"),
        ("2d6 + @Legs", "2d6 + @Legs"),
        ("pool(Lges) + 4d6kh3", "pool(@Lges) + 4d6kh3"),
        ("1d6 + Salt and pepper", "1d6 + @{Salt and pepper}"),
        ("1d6 + Legs max + (Load = 'Heavy')", "1d6 + @Legs max + (@Load = 'Heavy')"),
        ("1d6 + ticked(Scars, 'Legs')", "1d6 + ticked(@Scars, 'Legs')"),
    ],
)
def test_names_need_no_sign(typed, written):
    assert (
        read(after(SMALL, ("moves.0.dice.0/is", typed)), "moves", "Dash", "dice", "Roll") == written
    )


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (["Roll", "<=", "Legs", ""], "@Roll <= @Legs"),
        (["Roll", ">=", "7", "Ready"], "@Roll >= 7 and @Ready"),
        (["Load", ">=", "7", ""], "@Load = 'Light'"),
        (["Roll", ">=", "7 or Ready", ""], "@Roll >= 7 or @Ready"),
        (["", ">=", "7", ""], None),
    ],
)
def test_a_condition_is_written_from_its_menus(typed, written):
    text = after(SMALL, ("moves.0.outcomes.0/when", *typed))
    assert read(text, "moves", "Dash", "outcomes", 0).get("when") == written


def test_the_short_ways_to_write_an_entry_can_be_edited():
    text = after(
        SMALL,
        ("moves.0.outcomes.0.then.0/add", "−2"),
        ("moves.0.dice.0/when", "Ready"),
        ("questions.0.choices.0/text", "Up"),
        ("questions.0.choices.1.then/_add", "", "Say something in the story"),
        ("random.0.rows.0/_name", "2-5"),
        ("random.0.rows/_add", "6"),
    )
    assert read(text, "moves", "Dash", "outcomes", 0, "then") == [{"add": -2, "to": "Legs"}]
    assert read(text, "moves", "Dash", "dice", "Roll") == {"is": "2d6 + @Legs", "when": "@Ready"}
    up, right = read(text, "questions", "Way", "choices")
    assert (up, right["text"], len(right["then"])) == ("Up", "Right", 1)
    assert list(read(text, "random", "Weather", "rows")) == ["2-5", "7-12", "6"]
    assert Draft(text).game


def test_a_move_can_be_given_its_own_copy_of_what_it_takes_from_another():
    text = after(SMALL, ("moves.1.outcomes/_copy",), ("moves.1.outcomes.1/text", "Seen"))
    texts = [read(text, "moves", name, "outcomes", 1, "text") for name in ("Dash", "Sneak")]
    assert texts == ["Caught", "Seen"]


def test_a_word_of_a_choice_is_renamed_in_the_rules_that_test_it():
    text = after(
        SMALL,
        ("moves.0.outcomes.0/when", "Load", "=", "Light"),
        ("character.0.field.3/choices", "Easy\nHeavy"),
    )
    assert read(text, "moves", "Dash", "outcomes", 0, "when") == "@Load = 'Easy'"


def test_a_rating_that_becomes_a_counter_keeps_its_range():
    text = after(SMALL, ("character.0.field.0/_kind", "counter"))
    assert text == SMALL.replace('"rating"', '"counter"')


def test_entries_are_reordered_and_removed():
    text = after(SMALL, ("character.0.field.0/_later",), ("character.0.field.4/_remove",))
    assert list(read(text, "character", "Knacks")) == ["Salt and pepper", "Legs", "Ready", "Load"]
    assert after(SMALL, ("character.0.field.0/_earlier",)) == SMALL


def test_a_blank_is_filled_in_and_emptied_again():
    text = f'{SMALL}[numbers.Book]\nfilled = ["Toll"]\nToll = 2\nFine = "?"\n'
    text = after(text, ("numbers.0.number.0/value", ""), ("numbers.0.number.1/value", "7"))
    assert read(text, "numbers", "Book") == {"filled": ["Toll"], "Toll": "?", "Fine": 7}


def test_house_rules_are_edited_as_one_whole_file():
    text = 'format = 1\nextends = "night-post"\n# Ours.\ncharacter.Kit.Oil.most = 6\n'
    whole = after(text, ("character.1.field.0/start", "5"))
    oil = read(whole, "character", "Kit", "Oil")
    assert (oil["start"], oil["most"], "# Ours." in whole) == (5, 6, True)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("character.0.field.0/most", "lots"), "whole number"),
        (("character.0.field.0/_name", "ready"), "Another field is called"),
        (("character.0.field.0/_name", " "), "letter or a digit"),
        (("character.0.field/_add", "folded"), "is taken"),
        (("character.7.field.0/most", "1"), "has gone"),
        (("game/_remove",), "has gone"),
    ],
)
def test_a_bad_edit_is_refused_in_a_sentence(edit, words):
    with pytest.raises(Refusal, match=words):
        after(SMALL, edit)


@pytest.mark.parametrize(
    ("typed", "written", "shown"),
    [("2", -2, "2"), ("−1d6", "-1d6", "1d6"), ("1d6 + legs", "-(1d6 + @Legs)", "1d6 + Legs")],
)
def test_an_effect_that_takes_goes_on_taking_whatever_is_typed(typed, written, shown):
    effect = "moves.0.outcomes.1.then"
    draft = Draft(
        after(SMALL, (f"{effect}/_add", "", "Take from a number"), (f"{effect}.0/add", typed))
    )
    place = draft.top.find(f"{effect}.0")
    assert (place.data["add"], typed_for(place.controls[0], place)) == (written, [shown])
    assert draft.game


def test_a_first_move_fits_new_ratings_to_its_dice():
    text = after(
        starter_text("blank"),
        ("character.0.field/_add", "Might"),
        ("character.0.field/_add", "Luck"),
        ("character.0.field.1/most", "12"),
        ("moves/_add", "Test", "Roll a d20 under a rating"),
    )
    might, luck = read(text, "character", "Ratings").values()
    assert (might["start"], might["most"], luck) == (10, 18, {"kind": "rating", "most": 12})


@pytest.mark.parametrize(
    ("kind", "key", "typed", "start", "most"),
    [
        ("Rating", "start", "10", 10, 10),
        ("Counter", "most", "9", None, 9),
        ("Counter that starts full", "most", "9", 9, 9),
        ("Counter that starts full", "start", "3", 3, 6),
    ],
)
def test_a_start_and_a_highest_make_room_for_each_other(kind, key, typed, start, most):
    edits = ("character.0.field/_add", "Life", kind), (f"character.0.field.0/{key}", typed)
    life = read(after(starter_text("blank"), *edits), "character", "Ratings", "Life")
    assert (life.get("start"), life["most"]) == (start, most)


def test_dice_that_are_typed_as_a_name_are_rolled():
    text = after(SMALL, ("moves.0.dice/_add", "3d6 + Legs"), ("moves.0.dice/_add", "Damage"))
    rolls = {"Roll": "2d6 + @Legs", "Roll 2": "3d6 + @Legs", "Damage": "1d6"}
    assert (read(text, "moves", "Dash", "dice"), bool(Draft(text).game)) == (rolls, True)


@pytest.mark.parametrize(
    ("text", "when"),
    [(SMALL, "@{Salt and pepper} >= 4"), (starter_text("roll-under"), "@Health <= 0")],
)
def test_a_new_trigger_waits_for_a_track_to_fill_or_run_out(text, when):
    assert read(after(text, ("triggers/_add", "End")), "triggers", "End", "when") == when


def test_a_look_keeps_its_colour_when_its_theme_changes():
    text = after(SMALL, ("game/look-accent", "#cc8800"), ("game/look-theme", "hoist"))
    assert read(text, "look") == {"accent": "#cc8800", "theme": "hoist"}
    assert Draft(text).game
    assert read(after(text, ("game/look-accent", "")), "look") == "hoist"
