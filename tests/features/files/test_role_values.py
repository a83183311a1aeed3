"""A built-in game's own values in a character's file, at plain tables and at remixed ones."""

import json

import pytest

from aethertable import Table, game_file
from tests.support.samples.remixes import REMIX, REMIXES, edited
from tests.support.tables import crew, fields, numbers, refused, sheet

RENAMED = {
    "wands": ("sneak", "Sneak", "Prowl"),
    "hoist": ("channel", "Channel", "Attune"),
    "jacks": ("empathy", "Empathy", "Heart"),
    "seacat": ("agility", "Agility", "Grace"),
}


def moved(table, name, to):
    to.play("import-character", file=table.export_character(name, secrets=True))
    return to


def test_a_program_reads_and_edits_the_ratings_under_sheet():
    file = json.loads(crew().export_character("Vex"))
    assert {"sneak": 2, "fight": 0, "intel": [], "wand": ""}.items() <= file["sheet"].items()
    assert "toil" not in file["sheet"] and file["fields"] == []
    file["sheet"] |= {"fight": 3, "intel": ["The docks"]}
    table = Table("wands")
    table.play("import-character", file=json.dumps(file))
    assert numbers(table, "fight", "toil", "intel") == (3, 2, ["The docks"])
    file["sheet"] |= {"name": "Ivy", "fight": 5}
    with refused(table, "bad-file", "Fight"):
        table.play("import-character", file=json.dumps(file))


@pytest.mark.parametrize("game", RENAMED)
def test_a_character_goes_to_a_remix_and_back(game):
    key, shipped, remixed = RENAMED[game]
    table, name = Table(game), "Ash"
    table.play(
        "create-character", name=name, **{key: 2}, **({"veteran": True} if game == "wands" else {})
    )
    table.play("save-roll", on=name, name="Dare", expression=f"1d6+@{shipped}")
    there = moved(table, name, Table(game_file=REMIXES[game]))
    assert fields(there, name)[remixed] == 2
    assert fields(there, name)["Dare"] == f"1d6+@{shipped if game == 'seacat' else remixed}"
    assert json.loads(there.export_character(name))["sheet"][key] == 2
    assert fields(moved(there, name, Table(game)), name) == fields(table, name)


def test_a_value_past_the_other_tables_limit_is_kept_both_ways():
    wider = edited(('most = 4, hint = "Go unseen"', 'most = 6, hint = "Go unseen"'), text=REMIX)
    narrower = edited(('most = 4, hint = "Get away"', 'most = 1, hint = "Get away"'), text=wider)
    table = crew()
    table.play("correct", character="Vex", flee=4)
    there = moved(table, "Vex", Table(game_file=narrower))
    there.play("correct", prowl=6)
    there.play("save-roll", name="Dare", expression="1d6+@Prowl")
    back = fields(moved(there, "Vex", Table("wands")), "Vex")
    assert (back["Flee"], back["Sneak"], back["Dare"]) == (4, 6, "1d6+@Sneak")


def test_a_value_outlasts_a_table_whose_rules_lack_it():
    table = Table("jacks")
    table.play("create-character", name="Wren", pilot="Ida")
    text = game_file("jacks")
    lines = (each for each in text.splitlines() if 'role = "pilot"' not in each)
    text = "\n".join(lines).partition("[ready.")[0] + text[text.index("[reference.") :]
    there = moved(table, "Wren", Table(game_file=text))
    assert fields(there, "Wren")["Pilot"] == "Ida"
    assert sheet(moved(there, "Wren", Table("jacks")))["pilot"] == "Ida"


def test_a_secret_or_a_renamed_field_is_given_once_and_in_full():
    table = Table("seacat")
    table.play("create-character", name="Marl", cash=7, armour=2)
    table.play("edit-field", field="Cash", secret=True)
    table.play("edit-field", field="Armour", name="Shell")
    file = json.loads(table.export_character("Marl", secrets=True))
    assert not file["sheet"].keys() & {"cash", "armour"}
    assert "cash" not in table.export_character("Marl")
    there = sheet(moved(table, "Marl", Table("seacat")))
    held = {each["name"]: (each["value"], each["secret"]) for each in there["fields"]}
    assert (held["Cash"], held["Shell"], "Armour" in held) == ((7, True), (2, False), False)


def test_an_old_file_keeps_a_field_whose_name_the_game_has_come_to_use():
    file = json.loads(crew().export_character("Vex"))
    file["sheet"]["wand"] = "A hatpin"
    file["fields"] = [{"kind": "text", "name": "Wand", "text": "A spare"}]
    table = Table("wands")
    table.play("import-character", file=json.dumps(file))
    assert (fields(table)["Wand"], fields(table)["Wand 2"]) == ("A hatpin", "A spare")


def test_a_vault_brings_back_the_values_and_whose_each_secret_is():
    def seated():
        table = Table("hoist", player="GM")
        for player in ("Ana", "Ben"):
            table.join(player)
        return table

    table, other = seated(), seated()
    table.play("create-character", seat="Ana", name="Ash", channel=3, scars=["Burnt"])
    table.play("write-field", seat="GM", on="Ash", name="Fate", text="plugh", secret=True)
    table.play("write-field", seat="Ana", on="Ash", name="Past", text="xyzzy", secret=True)
    other.play("import-cards", seat="GM", markdown=table.export_notebook("GM", secrets=True))
    for seat in ("GM", "Ana", "Ben"):
        assert fields(other, "Ash", seat) == fields(table, "Ash", seat)


def test_a_field_whose_name_has_no_letters_is_taken_for_none_of_the_games():
    table = crew()
    table.play("write-field", on="Vex", name="🌲", text="Oak")
    table.play("copy-fields", on="Vex", field="🌲", with_values=True)
    table.play("create-character", name="Ivy", veteran=True)
    assert (fields(table, "Ivy")["🌲"], fields(table, "Ivy")["Wand"]) == ("Oak", "")
