"""Everyone is told what a change of rules changes."""

import copy
import json
import tomllib
from random import Random

import pytest

from aethertable import Refusal, Table
from aethertable.engine.model.records import Ruleset
from aethertable.games import GAMES
from aethertable.rulesets.differences.files import differences, story_of_change
from aethertable.rulesets.shipped import shipped_text
from tests.rulesets.conftest import Played
from tests.support.quick import rounds
from tests.support.samples.game_files import EVERY_KEY

SPOTTED = '{ text = "Spotted"'
CLEAN = '{ when = "@Margin >= 3"'
LUCK = 'Luck = { kind = "counter", start = 2, most = 3'


def edited(*edits):
    text = EVERY_KEY
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


def told(was, now):
    return story_of_change(GAMES["open"], Ruleset(text=was), Ruleset(text=now))


@pytest.mark.parametrize(
    ("edits", "lines"),
    [
        ([('"Running"', '"Fleeing"')], ["Legs: hint is now “Fleeing”."]),
        ([(", spent = true", "")], ["Forward: no longer used up by a roll."]),
        (
            [(LUCK, LUCK.replace("3", "5, overflows = true"))],
            ["Luck: limit 3 → 5; now able to pass its limit."],
        ),
        (
            [("Legs", "Feet"), ("Feet = { kind", 'Feet = { was = "Legs", kind')],
            ["Renamed: Legs is now Feet."],
        ),
        ([("Lame = {", "Hurt = {")], ["New field: Hurt.", "Removed field: Lame."]),
        ([("Light = 3, Heavy = 6", "Heavy = 6, Light = 3")], ["Load: choices in a new order."]),
        ([("Knacks", "Talents")], ["Renamed: Knacks is now Talents."]),
        ([("[moves.Trip]", "[moves.Shove]")], ["Renamed: Trip is now Shove."]),
        ([("[moves.Trip]", "[moves.Bribe]\n[moves.Trip]")], ["New move: Bribe."]),
        (
            [(CLEAN, '{ when = "@Margin > 5", text = "Critical" },\n' + CLEAN)],
            ["Slip past has a new outcome: Critical."],
        ),
        ([(SPOTTED, '{ text = "Seen"')], ["Slip past: “Spotted” is now “Seen”."]),
        ([(">= 3", ">= 4")], ["Slip past, Clean away: condition Margin >= 3 → Margin >= 4."]),
        ([("pool(@Legs)", "pool(@Hush)")], ["Trip, Pool: pool(Legs) → pool(Hush)."]),
        (
            [('add = 1, to = "Doubt"', 'add = 2, to = "Doubt"')],
            ["Trip, Caught: effects now with “Doubt +2”, and without “Doubt +1”."],
        ),
        ([('"A crow", "A bell"', '"A bell", "A crow"')], ["Omen: rows in a new order."]),
        ([('"A crow", ', "")], ["Omen has lost the row: A crow."]),
        ([('"courier"', '"runner"')], ["The game: word for a character courier → runner."]),
        ([("\n[table", "\n# Ours\n[table")], ["The file: only its comments or its layout."]),
    ],
)
def test_a_change_is_told_in_a_players_words(edits, lines):
    assert told(EVERY_KEY, edited(*edits)) == lines


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {as_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[\n" + ",\n".join(map(as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def places(value):
    """Every value in a document, as its table or list and its key."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutate(holder, key, chance):
    value = holder[key]
    if chance.random() < 0.3:
        del holder[key]
    elif isinstance(value, dict):
        value["Novel"] = {"Inner": {"kind": "flag"}}
    elif isinstance(value, list):
        holder[key] = value[::-1] if value != value[::-1] else value * 2
    else:
        holder[key] = not value if type(value) is bool else value + type(value)(1)


@pytest.mark.parametrize("text", [EVERY_KEY, shipped_text("night-post")], ids=["every-key", "post"])
def test_any_edit_is_told(text):
    chance, document = Random(1), tomllib.loads(text)
    count = len(list(places(document)))
    for place in chance.sample(range(count), min(rounds(300, usually=100), count)):
        changed = copy.deepcopy(document)
        holder, key = list(places(changed))[place]
        if key in ("format", "was"):
            continue
        mutate(holder, key, chance)
        written = "\n".join(f"{name} = {as_toml(each)}" for name, each in changed.items())
        assert differences(GAMES["open"], Ruleset(text=text), Ruleset(text=written)), (holder, key)


def test_a_whole_new_game_is_told_in_a_few_lines():
    for was, now in (("", "ironsworn"), ("blades", "ironsworn"), ("fate", "")):
        story = told(*(each and shipped_text(each) for each in (was, now)))
        assert len(story) <= 10
        assert max(map(len, story)) < 400
    assert told(shipped_text("blades"), shipped_text("fate"))[-1].startswith("Also changed: ")


@pytest.fixture
def table():
    table = Played(EVERY_KEY, characters=False)
    table("create-character", name="Tam", round="Roofs")
    return table


MORE_LUCK = edited((LUCK, LUCK.replace("3", "5")))


def test_the_preview_and_the_story_agree_and_give_no_secret_value(table):
    table("tick", on="Tam", clock="Doubt", to=3)
    text = edited(("segments = 4", "segments = 2"))
    assert table.preview("change-rules", "Gil", file=text)["steps"] == [["Doubt", "segments 4 → 2"]]
    table("change-rules", "Gil", file=text)
    assert table.story("Bo") == ["Gil changes the rules: Every key.", "Doubt: segments 4 → 2."]


def test_an_undo_a_redo_and_the_recap_say_what_changed(table):
    table("change-rules", "Gil", file=MORE_LUCK)
    table("undo", "Gil")
    assert table.story("Bo") == ["Gil undoes a change of the rules.", "Luck: limit 5 → 3."]
    assert table.table.recap("Bo")["rules"] == table.story("Bo")
    table("redo", "Gil")
    assert table.story("Bo") == ["Gil redoes a change of the rules.", "Luck: limit 3 → 5."]
    table("change-rules", "Gil", file=MORE_LUCK.replace('"Running"', '"Fleeing"'))
    assert table.table.recap("Bo")["rules"][-4:] == [
        *("Gil redoes a change of the rules.", "Luck: limit 3 → 5."),
        *("Gil changes the rules: Every key.", "Legs: hint is now “Fleeing”."),
    ]


def test_an_undo_gives_back_an_old_name(table):
    text = edited(("Legs", "Feet"), ("Feet = { kind", 'Feet = { was = "Legs", kind'))
    table("change-rules", "Gil", file=text)
    table("undo", "Gil")
    assert table.story("Bo")[1:] == ["Renamed: Feet is now Legs."]


def test_a_change_is_refused_if_the_rules_have_changed_since_it_was_seen(played):
    table = played('[table.Night]\nDawn = { kind = "clock", segments = 6 }', 'gm = ""')
    text, seen = table.table.game_file(), table("chat", text="Hello")["seq"]
    table("chat", text="Anyone may change the rules here")
    table("change-rules", "Bo", file=text.replace("6", "8"), seen=seen)
    with pytest.raises(Refusal) as refused:
        table("change-rules", "Ana", file=text.replace("6", "4"), seen=seen)
    assert refused.value.message == (
        "The rules have changed since you looked, and your version would replace that change."
        " Dawn: segments 6 → 8."
    )
    assert "segments = 8" in table.table.game_file()


def test_a_built_in_game_is_compared_with_the_file_that_it_ships_with():
    text = shipped_text("wands").replace("Sneak", "Prowl").replace('limit" = 5', 'limit" = 7')
    text = text.replace("outcomes = [", 'outcomes = [{ when = "@Roll > 6", text = "Critical" },', 1)
    table = Table("wands")
    story = table.play("change-rules", file=text + "\n[moves.Bribe]")["story"]
    assert [each["text"] for each in story[1:]] == [
        *("Renamed: Sneak is now Prowl.", "New move: Bribe."),
        *("Stress limit: 5 → 7.", "Roll has a new outcome: Critical."),
    ]
    house_rules = 'format = 1\nextends = "wands"\n[numbers.Stress]\n"Stress limit" = 6'
    steps = Table("wands").preview("change-rules", file=house_rules)["steps"]
    assert steps == [["Stress limit", "5 → 6"]]


def test_blanks_and_bands_are_told():
    was = '[numbers.Load]\nLight = "?"\n[bands.Cast]\noutcomes = [{ text = "Miss" }]'
    now = was.replace('"?"', "3\nHeavy = 6").replace(
        "[{", '[{ when = "@Roll > 3", text = "Hit" }, {'
    )
    assert told(was, now) == [
        "New number: Heavy (6).",
        "Light: blank → 3.",
        "Cast has a new outcome: Hit.",
    ]
    blank = '[random.Scars]\nrows = "?"'
    assert told(blank, blank.replace('"?"', '["A limp"]')) == ["Scars has a new row: A limp."]


def test_a_sentence_that_keeps_an_old_name_beside_the_new_is_no_change():
    text = """format = 1
character.Body.%s
moves.Rest.then = [{ say = "You have {@%s} Luck." }]
"""
    was = text % ('Luck = { kind = "counter" }', "Luck")
    now = text % ('Fate = { kind = "counter", was = "Luck" }', "Fate")
    assert told(was, now) == ["Renamed: Luck is now Fate."]


def test_a_renaming_is_told_once_among_other_changes():
    text = """format = 1
character.NAME.NAME = { kind = "rating", was = "Luck" }
creation.rules = [{ share = POINTS, among = "All" }]
ready.Tam.values = { NAME = POINTS }
moves."Try Luck" = { TITLE }
"""
    was = text.replace("NAME", "Luck").replace("POINTS", "2").replace("TITLE", "")
    now = text.replace("NAME", "Fate").replace("POINTS", "3").replace("TITLE", "title = 'Try Fate'")
    assert told(was, now) == [
        "Renamed: Luck is now Fate.",
        "Tam (ready-made character): values (Fate 2 → 3).",
        "The game: making a character (points 2 → 3).",
    ]


def test_a_first_title_has_no_old_one():
    assert told("", 'format = 1\ntitle = "Ours"') == ["The game: title is now Ours."]
