"""What goes into a saved game, what never does, and what the file does to its own table."""

import tomllib

import pytest

from aethertable import Refusal, Table, check
from aethertable.engine.table.seen import SeenTable
from aethertable.features.fields.saved_rolls import SavedRoll
from aethertable.games import KEYS, shipped_game
from aethertable.rulesets.saving.saved_games import save_game
from tests.support.samples.game_files import LAMPLIGHTERS
from tests.support.tables import fields, outcomes, question_kinds

BANDS = "6-: Miss; 7-9: Weak hit; 10+: Strong hit"
ROAD_TRIP = """\
# A game that was saved from a table's sheets.
format = 1
title = "Road Trip"

# Every character has these fields. One with ask = true is filled in first.
[character.Numbers]
Cool = { kind = "counter", start = 1, least = -2, most = 3, ask = true }
Nerves = { kind = "clock", segments = 4 }

[character.Details]
Gear = { kind = "list", lines = ["Map", "Flask"] }
Look = { kind = "text" }

# The whole table shares these counters.
[table.Numbers]
Petrol = { kind = "counter", most = 9 }

# These moves were saved rolls. The first outcome that holds is the result.
[moves."Keep calm"]
under = "Numbers"
options.Modifier = { kind = "number", for = "player" }
dice.Roll = "2d6 + @Cool + @Modifier"
outcomes = [
  { when = "@Roll >= 10", text = "Strong hit" },
  { when = "@Roll >= 7", text = "Weak hit" },
  { text = "Miss" },
]
"""


@pytest.fixture
def table():
    """Gil is the GM. Dusk's sheet has been built and copied, and then both sheets were played."""
    table = Table("open", player="Gil", seed=1)
    for player, name in (("Ana", "Dusk"), ("Bo", "Moth")):
        table.join(player)
        table.play("create-character", seat=player, name=name)
    table.play("add-counter", on="Dusk", name="Cool", least=-2, most=3)
    table.play("add-clock", on="Dusk", name="Nerves", segments=4)
    table.play("write-list", on="Dusk", name="Gear", lines=["[x] Knife"])
    table.play("write-field", on="Dusk", name="Look", text="Tall")
    table.play("save-roll", on="Dusk", name="Keep calm", expression="2d6+@Cool", bands=BANDS)
    table.play("copy-fields", on="Dusk", start=["Cool = 1", "Gear = Map; Flask"])
    table.play("add-counter", name="Petrol", value=7, most=9)
    table.play("tick", on="Dusk", clock="Cool", to=3)
    table.play("tick", on="Moth", clock="Nerves", to=2)
    return table


def applied(table):
    saved = table.save_as_game()
    table.play("change-rules", file=saved.game_file)
    return saved


def saved_rolls(table):
    return [each.name for each in table._table.state.all(SavedRoll)]


def test_the_file_is_tidy_and_a_second_table_plays_by_it(table):
    saved = table.save_as_game("Road Trip")
    assert saved.game_file == ROAD_TRIP
    assert saved.included == (
        *("Characters: Cool, Nerves, Gear and Look.", "The table: Petrol.", "Moves: Keep calm."),
    )
    other = Table(game_file=saved.game_file)
    other.play("create-character", name="Wren", cool=2)
    assert outcomes(other.play("keep-calm", dice=[4, 4])) == ["strong-hit"]


def test_its_own_table_keeps_every_value_and_has_each_roll_once(table):
    before = {name: fields(table, name) for name in ("Dusk", "Moth")}
    preview = table.preview("change-rules", file=table.save_as_game().game_file)
    assert ["Saved rolls that become moves", "Keep calm"] in preview["steps"]
    applied(table)
    for name, values in before.items():
        assert fields(table, name) == {key: values[key] for key in values if key != "Keep calm"}
    assert [(each["name"], each["value"]) for each in table.view()["clocks"]] == [("Petrol", 7)]
    table.play("create-character", name="Wren")
    assert fields(table, "Wren") == {"Cool": 1, "Nerves": 0, "Gear": ["Map", "Flask"], "Look": ""}
    assert saved_rolls(table) == []


def test_an_undo_brings_the_saved_rolls_back(table):
    applied(table)
    table.play("undo")
    assert saved_rolls(table) == ["Keep calm"] * 3


def test_a_call_for_a_roll_that_becomes_a_move_is_withdrawn(table):
    table.play("roll-saved", on="Dusk", name="Keep calm", call=True)
    applied(table)
    assert question_kinds(table) == []


def test_saving_again_adds_only_what_is_new(table):
    first = applied(table).game_file
    assert table.save_as_game().game_file == first
    table.play("add-counter", on="Dusk", name="Luck")
    table.play("save-roll", on="Dusk", name="Chance it", expression="1d6+@Luck+@Cool")
    table.play("copy-fields", on="Dusk")
    assert applied(table).game_file.startswith(first) and saved_rolls(table) == []
    assert table.play("chance-it", seat="Ana", dice=[2])["story"][-1]["total"] == 5


def test_nothing_of_the_people_the_story_or_the_secrets_is_in_it(table):
    table.play("rename-table", name="MARK table")
    table.join("MARK player")
    table.play("create-character", seat="MARK player", name="MARK hero", about="MARK about")
    table.play("scene", name="MARK scene")
    table.play("whisper", to="Ana", text="MARK whisper")
    table.play("add-clock", name="MARK clock of the story")
    table.play("add-counter", name="SECRET count", secret=True)
    table.play("write-field", on="New characters", name="SECRET for all", secret=True)
    table.play("add-clock", on="Dusk", name="MARK revenge")
    table.play("write-card", name="MARK inn", kind="place", text="MARK text")
    table.play("write-field", on="MARK inn", name="MARK its own field")
    for name, player in (("Dusk", "Ana"), ("Moth", "Bo")):
        own = {"seat": player, "on": name}
        table.play("write-field", **own, name="Look", text="MARK look")
        table.play("add-line", **own, field="Gear", line="MARK line")
        table.play("add-counter", **own, name="Coins", value=4242)
        table.play("add-counter", **own, name="Bond with MARK hero")
        table.play("add-counter", **own, name="SECRET guilt", secret=True)
        table.play("save-roll", **own, name="SECRET roll", expression="1d6", secret=True)
        table.play("save-roll", **own, name="Lie", expression="1d6+@SECRET guilt")
        table.play("add-foe", name=f"SECRET foe of {name}", secret=True)
        table.play("add-counter", on=f"SECRET foe of {name}", name="SECRET armour")

    whole = table._table
    gms, *others = (save_game(SeenTable(whole, seat)) for seat in whole.state.seats)
    assert others == [gms] * 3 and "SECRET" not in str(gms)
    for words in ("MARK", "Dusk", "Moth", "Gil", "Ana", "4242", "Knife", "Tall", "Lie"):
        assert words not in gms.game_file
    assert "Coins" in gms.game_file
    told = " ".join(gms.left_out)
    for name in ("MARK clock", "MARK revenge", "MARK its own field", "Bond with", "Lie"):
        assert name in told
    applied(table)
    assert sorted(set(saved_rolls(table))) == ["Lie", "SECRET roll"]
    assert "SECRET guilt" not in fields(table, "Dusk", seat="Bo")


def test_a_roll_that_differs_on_one_sheet_stays_there(table):
    table.play("save-roll", on="Moth", name="Keep calm", expression="3d6kh2+@Cool", bands=BANDS)
    table.play("save-roll", on="Dusk", name="Keep calm", expression="2D6 plus @cool", bands=BANDS)
    saved = applied(table)
    assert "Keep calm differs on Moth, where it stays as a saved roll." in saved.notes
    assert "3d6" not in saved.game_file
    assert saved_rolls(table) == ["Keep calm"] and "Keep calm" in fields(table, "Moth")


def test_each_sheet_keeps_a_most_of_its_own(table):
    for name, most in (("Dusk", 12), ("Moth", 8)):
        table.play("add-counter", on=name, name="HP", value=5, most=most)
        table.play("save-roll", on=name, name="Rally", expression="1d4+@HP max")
    assert "each keeps its own in Max HP" in str(applied(table).notes)
    for name, most in (("Dusk", 12), ("Moth", 8)):
        assert (fields(table, name)["HP"], fields(table, name)["Max HP"]) == (5, most)
        assert table.play("rally", character=name, dice=[1])["story"][-1]["total"] == most + 1


def test_sheets_that_disagree_on_bounds_or_kinds_lose_nothing(table):
    table.play("add-counter", on="Dusk", name="Debt", value=-5)
    table.play("add-counter", on="Moth", name="Debt", value=2, most=4)
    table.play("remove-field", on="Moth", field="Look")
    table.play("write-list", on="Moth", name="Look", lines=["Short"])
    saved = applied(table)
    assert "The sheets give Debt different bounds; it has the widest." in saved.notes
    assert saved.left_out[0].startswith("Characters: Look.")
    assert fields(table, "Dusk")["Debt"] == -5 and ["Short"] in fields(table, "Moth").values()


def test_a_roll_whose_name_is_taken_gets_another(table):
    table.play("save-roll", on="Dusk", name="Note", expression="1d6")
    table.play("copy-fields", on="Dusk")
    assert "Note is called Note roll, since that name is taken." in applied(table).notes
    assert saved_rolls(table) == [] and table.play("note-roll", seat="Ana")


def test_a_field_that_a_file_cannot_hold_takes_its_rolls_out_with_it(table):
    long = "L" * 81
    table.play("add-counter", on="Dusk", name=long)
    table.play("save-roll", on="Dusk", name="Strain", expression=f"1d6+@{long}")
    table.play("copy-fields", on="Dusk")
    saved = applied(table)
    assert long in saved.left_out[0] and "Strain" in saved.left_out[1]
    assert set(saved_rolls(table)) == {"Strain"}


def test_cards_that_are_alike_become_a_kind(table):
    table.play("add-foe", name="Goblin")
    table.play("add-counter", on="Goblin", name="Teeth", value=2, most=5)
    table.play("save-roll", on="Goblin", name="Bite", expression="1d6+@Teeth")
    table.play("copy-card", card="Goblin")
    table.play("write-field", on="Goblin", name="Hat")
    saved = applied(table)
    teeth = {"Teeth": {"kind": "counter", "start": 5, "most": 5}}
    assert tomllib.loads(saved.game_file)["cards"] == {"Foe": {"Numbers": teeth}}
    assert "Goblin" not in saved.game_file and saved.left_out[0].startswith("Foes: Hat.")
    assert table.play("bite", foe="Goblin", dice=[1])["story"][-1]["total"] == 3
    assert saved_rolls(table) == []
    table.play("add-foe", name="Ogre")
    assert fields(table, "Ogre") == {"Overcome": 0, "Teeth": 5}


@pytest.mark.parametrize("key", [*KEYS, "a file"])
def test_it_goes_on_top_of_any_game(key):
    table = Table(key) if key in KEYS else Table(game_file=LAMPLIGHTERS)
    game = shipped_game(key) if key in KEYS else table._table.game
    if game.ready_made:
        table.play(game.ready_made[0][1])
    else:
        table.play("create-character", name="Wick")
    (character,) = table._table.state.all(game.character)
    name, state = character.name, table._table.state
    own = min(character.numbers(state), default=None) or next(
        (key for key, value in fields(table).items() if isinstance(value, int)), "Pluck"
    )
    table.play("add-counter", on=name, name="Pluck", value=2)
    table.play("save-roll", on=name, name="Dare", expression=f"1d6+@Pluck+@{{{own}}}")
    total = table.play("roll-saved", on=name, name="Dare", dice=[3])["story"][-1]["total"]
    before, moves = fields(table), set(table._table.game.moves)

    saved = applied(table)
    assert check(game_file=saved.game_file) == [] and len(saved.left_out) == 1
    assert fields(table) == {each: before[each] for each in before if each != "Dare"}
    assert set(table._table.game.moves) == moves | {"dare"}
    assert table.play("dare", character=name, dice=[3])["story"][-1]["total"] == total
    if key == "a file":
        assert saved.game_file.startswith(LAMPLIGHTERS.rstrip())
    else:
        assert tomllib.loads(saved.game_file).get("extends", "open") == key


def test_a_title_stays_text_and_a_bad_one_is_refused(table):
    title = 'A "game"\n[moves.X] \\'
    assert tomllib.loads(table.save_as_game(title).game_file)["title"] == 'A "game" [moves.X] \\'
    with pytest.raises(Refusal, match="at most 80"):
        table.save_as_game("x" * 81)
