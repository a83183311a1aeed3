"""The plain edits, against the same edits on a dictionary, and the look of what they write."""

import copy
import re
import tomllib
from random import Random

import pytest

from aethertable.refusal import Refusal
from aethertable.rulesets.editing.documents import insert, move_field, remove, reorder, set_value
from aethertable.rulesets.editing.whole_files import whole_file
from aethertable.rulesets.shipped import WITH_FILES, shipped_text
from tests.support.quick import rounds
from tests.support.samples.game_files import EVERY_KEY

ODD_LAYOUT = """\
# The top
format = 1
moves.Early.help = '''
# not a comment'''
character = { Stats = { Grit.kind = "counter", Grit.most = 3, Wits = { kind = "rating" } } }
[cards.Foe.Numbers]  # out of order
  Hits = { kind = "counter" }
[[guide]]
text = "One"
[moves.Go.options.Edge]
kind = "flag"
[cards.Foe]
like = "foe"
# About the second step
[[guide]]
text = "Two"
[moves.Go]
then = [  # first
  # above
  { say = "a, # b" }, { say = "c" } # beside
  , { say = "d" }
  # last
]
[[moves.Go.outcomes]]
text = "Hit"
[[moves.Go.outcomes]]
text = "Miss" # the end"""
SMALL = {"every key": EVERY_KEY, "odd layout": ODD_LAYOUT}
VALUES = [
    3,
    True,
    'Say "hi" \\ é\n',
    [],
    ["a", "b"],
    {"kind": "flag"},
    [{"text": "x", "then": [{}]}],
]


def paths_in(value, path=()):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield (*path, key)
        yield from paths_in(value[key], (*path, key))


def at(value, path):
    for key in path:
        value = value[key]
    return value


def without_empty_tables(value):
    if isinstance(value, dict):
        return {k: kept for k, each in value.items() if (kept := without_empty_tables(each)) != {}}
    return [without_empty_tables(each) for each in value] if isinstance(value, list) else value


def comments_in(text):
    plain = re.sub(r"(#.*)|'''[\s\S]*?'''|\"(?:\\.|[^\"\\])*\"", r"\1", text)
    return sorted(re.findall("#.*", plain))


def random_edit(text, random):
    """Make one edit, on the text and on a dictionary. Also say if it can take comments away."""
    wanted = tomllib.loads(text)
    depth = random.randint(1, 6)
    path = random.choice([each for each in paths_in(wanted) if len(each) <= depth])
    around, key, value = at(wanted, path[:-1]), path[-1], copy.deepcopy(random.choice(VALUES))
    old, how = around[key], random.choice(["set", "add", "add", "remove", "reorder"])
    if how == "remove":
        del around[key]
        return remove(text, path), wanted, True
    if how == "reorder" and isinstance(around, list):
        by = random.choice([-2, -1, 1, 2])
        around.insert(max(key + by, 0), around.pop(key))
        return reorder(text, path, by), wanted, False
    if how == "add" and isinstance(old, list):
        place, item = random.randint(0, len(old)), {"text": "New"}
        old.insert(place, item)
        return insert(text, path, place, item), wanted, False
    if how == "add" and isinstance(old, dict):
        name = f"New one {random.randrange(10**6)}"
        old[name] = {"Inner": value}
        return set_value(text, (*path, name, "Inner"), value), wanted, False
    around[key] = value
    return set_value(text, path, value), wanted, isinstance(old, dict | list)


@pytest.mark.parametrize("name", [*SMALL, *WITH_FILES])
def test_an_edit_of_the_text_is_that_edit_of_what_it_says(name):
    random, original = Random(name), SMALL.get(name) or shipped_text(name)
    edited = original
    for count in range(rounds(150, usually=60) if name in SMALL else rounds(6)):
        text = edited if count % 3 else original
        edited, wanted, may_lose_comments = random_edit(text, random)
        assert without_empty_tables(tomllib.loads(edited)) == without_empty_tables(wanted)
        assert may_lose_comments or comments_in(edited) == comments_in(text)


def test_a_game_built_from_nothing_looks_like_those_that_ship():
    text = "format = 1"
    for path, value in [
        (("moves", "Slip past", "outcomes"), [{"when": "@Roll > 6", "text": "Hit"}]),
        (("moves", "Slip past", "dice", "Roll"), "2d6"),
        (("moves", "Slip past", "options", "Knack"), {"from": "Knacks"}),
        (("moves", "Slip past", "help"), "Get by."),
        (("guide",), [{"text": "Roll."}]),
        (("character", "Knacks", "Legs"), {"kind": "rating"}),
        (("character", "Knacks", "Legs", "most"), 3),
        (("cards", "Foe", "Numbers"), {}),
        (("cards", "Foe", "like"), "foe"),
        (("title",), "Night"),
    ]:
        text = set_value(text, path, value)
    text = insert(text, ("moves", "Slip past", "outcomes"), 1, {"text": "Miss"})
    text = insert(text, ("moves", "Slip past", "outcomes", 1, "then"), 0, {"say": "Oh."})
    assert text == (
        'format = 1\ntitle = "Night"\n\n'
        '[character.Knacks]\nLegs = { kind = "rating", most = 3 }\n\n'
        '[cards.Foe]\nlike = "foe"\n\n[cards.Foe.Numbers]\n\n'
        '[moves."Slip past"]\nhelp = "Get by."\n'
        'options.Knack = { from = "Knacks" }\ndice.Roll = "2d6"\n'
        'outcomes = [\n  { when = "@Roll > 6", text = "Hit" },\n'
        '  { text = "Miss", then = [{ say = "Oh." }] },\n]\n\n'
        '[[guide]]\ntext = "Roll."\n'
    )


SHEET = """\
# ---- Sheets

[character.Body]
folded = true
# Strength
Iron = { kind = "rating" }  # the first
Edge = { kind = "rating" }

# Thoughts
[character.Mind]
Wits = { kind = "rating" }
"""


def test_comments_go_with_what_they_are_on():
    iron, edge = SHEET.split("true\n")[1].split("\n\n")[0].rsplit("\n", 1)
    moved = reorder(SHEET, ("character", "Body", "Edge"), -5)
    assert f"folded = true\n{edge}\n{iron}\n\n" in moved
    assert move_field(SHEET, ("character", "Body", "Iron"), "mind") == (
        SHEET.replace(f"{iron}\n", "") + f"{iron}\n"
    )
    assert reorder(SHEET, ("character", "Mind"), -1).startswith("# ---- Sheets\n\n# Thoughts\n[")
    assert remove(SHEET, ("character", "Mind")) == SHEET.partition("\n# Thoughts")[0]


def test_a_kind_of_card_outlives_its_last_section():
    assert remove("[cards.Foe.Numbers]\n", ("cards", "Foe", "Numbers")).strip() == "[cards.Foe]"


@pytest.mark.parametrize(
    ("text", "path", "value", "fault"),
    [
        ("not a game", ("title",), "A", "Write a name, then ="),
        ("# " + "a" * 200_000, ("title",), "A", "at most 200,000 characters"),
        ("a = " + "[" * 90_000, ("title",), "A", "far too deep"),
        ("a = " + "[" * 50 + "]" * 50, ("title",), "A", "at most 20 deep"),
        ("[[guide]]\n" * 9_000, ("title",), "A", "over 1,000 entries"),
        ("", ("title",), "A" * 200_000, "too long"),
        ("", ("a",) * 30, 1, "too deep"),
        ("", ("title",), None, "only words, whole numbers"),
        ("", ("title",), 0.5, "only words, whole numbers"),
        ("title = 'A'", ("title", "x"), 1, "no place for “title.x”"),
        ("a = [1]", ("a", 1), 1, "no place for “a.2”"),
    ],
    ids=range(11),
)
def test_what_cannot_be_edited_is_refused_in_a_sentence(text, path, value, fault):
    with pytest.raises(Refusal, match=fault):
        set_value(text, path, value)


def test_house_rules_are_written_out_with_the_comments_of_both_files():
    text = whole_file(
        '# Ours\nformat = 1\nextends = "Blades"\ncredit = "And us."\nmoves.fortune = false\n\n'
        "[character.Stress]\n# Tougher\nstress = { most = 12 } # was 9\n\n"
        '[moves.Pray]\nthen = [\n  # Quietly\n  { say = "Amen # 1" },\n]\n# The end\n'
    )
    wanted = tomllib.loads(shipped_text("blades"))
    wanted["credit"] += " And us."
    wanted["character"]["Stress"]["Stress"]["most"] = 12
    wanted["moves"]["Pray"] = {"then": [{"say": "Amen # 1"}]}
    del wanted["moves"]["Fortune"]
    assert tomllib.loads(text) == wanted
    assert "# Tougher\n# was 9\nStress = {" in text
    assert {"# Ours", "# Quietly", "# The end"} < set(comments_in(text))
    assert "# An attribute counts its actions" in text
    assert whole_file(EVERY_KEY) == EVERY_KEY
    assert whole_file('format = 1\nextends = "wands"') == shipped_text("wands")
