import json
from random import Random

import pytest

from aethertable import Refusal, Table
from aethertable.engine.model.records import Character
from aethertable.engine.table.seen import SeenTable
from aethertable.features.files.character_files import character_file
from aethertable.games import GAMES
from tests.support.exports import export, read_export
from tests.support.quick import rounds
from tests.support.random_play.moves import example_table, play_at_random
from tests.support.tables import all_received, fields, parts, refused, sheet, story_text


@pytest.fixture
def file(table):
    table.play("add-counter", seat="Ana", on="Vex", name="Cool", value=2)
    table.play("save-roll", seat="Ana", name="Act", expression="1d6+@Cool", bands="6-: No; 7+: Yes")
    table.play("write-field", seat="Ana", name="Past", text="xyzzy", secret=True)
    table.play("write-field", seat="GM", on="Vex", name="Fate", text="plugh", secret=True)
    return table.export_character("Vex", seat="Ana", secrets=True)


def test_it_holds_only_the_secrets_that_its_exporter_sees(table, file):
    assert "xyzzy" in file and "plugh" not in file
    assert "xyzzy" not in table.export_character("Vex", seat="Ben", secrets=True)
    to_share = table.export_character("Vex", seat="Ana")
    assert "xyzzy" not in to_share and "secrets are left out" in to_share


def test_a_character_arrives_whole_and_their_secrets_stay_secret(file):
    other = Table("open", player="GM")
    for player in ("Di", "Eve"):
        other.join(player)
    other.play("import-character", seat="Di", file="\ufeff" + file.replace("\n", "\r\n"))
    assert sheet(other)["player"] == "Di"
    assert fields(other, "Vex", "Di") == {"Cool": 2, "Act": "1d6+@Cool", "Past": "xyzzy"}
    other.play("edit-field", on="Vex", field="Cool", name="Nerve")
    assert parts(other.play("roll-saved", name="Act", dice=[5]), "outcome")[0]["text"] == "Yes"
    assert "brings Vex" in all_received(other, "Eve") and "xyzzy" not in all_received(other, "Eve")


def test_a_name_that_is_taken_can_be_replaced(table, file):
    with refused(table, "name-taken"):
        table.play("import-character", file=file)
    table.play("import-character", file=file, name="Vex the Second")
    assert fields(table, "Vex the Second")["Cool"] == 2


def changed(file, **values):
    return json.dumps(json.loads(file) | values)


@pytest.mark.parametrize(
    ("spoil", "code", "saying"),
    [
        (lambda file: file[:-40], "bad-file", "not whole JSON"),
        (lambda file: "[1]", "bad-file", "not an Aethertable character"),
        (lambda file: changed(file, version=2), "newer", "newer Aethertable"),
        (lambda file: changed(file, game="seacat"), "bad-file", "“seacat”.*An open table"),
        (lambda file: changed(file, format="aethertable"), "bad-file", "whole table"),
        (lambda file: changed(file, sheet={"name": "A", "owner": "1"}), "bad-file", "no “owner”"),
        (lambda file: changed(file, sheet={"name": " "}), "bad-file", "cannot be empty"),
        (lambda file: file.replace('"value": 2', '"value": 2000000'), "bad-file", "Value must be"),
        (lambda file: file.replace('"value": 2', '"value": "two"'), "bad-file", "damaged"),
        (lambda file: file.replace('"kind": "text"', '"kind": "seat"'), "bad-file", "“seat”"),
        (lambda file: file.replace("1d6+@Cool", "1d6+"), "bad-file", "damaged"),
        (lambda file: file.replace("1d6+@Cool", "1d6+*@Cool"), "bad-file", "damaged"),
        (lambda file: file.replace('"most": 0', '"most": 1'), "bad-file", "runs from 0 to 1"),
        (lambda file: file.replace("7+", "6+"), "bad-file", "overlap"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(file, spoil, code, saying):
    other = Table("open")
    with refused(other, code, saying):
        other.play("import-character", file=spoil(file))


@pytest.mark.parametrize("game", GAMES)
def test_whatever_play_makes_of_a_character_comes_through_a_file(game):
    played = example_table(game, 3)
    list(play_at_random(played, 3, rounds(250, usually=120)))
    for character in played.state.all(Character):
        file = character_file(played.game, played.state, character).decode()
        other = Table(game, settings={"mode": "campaign"} if game == "wands" else {})
        other.play("import-character", file=file)
        # The second of two secrets of one name gains a number.
        again = other.export_character(character.name, secrets=True).replace(' 2"', '"')
        assert json.loads(again) == json.loads(file.replace(' 2"', '"'))


@pytest.mark.parametrize("game", GAMES)
def test_no_edit_of_a_file_gets_past_the_checks(game):
    played, chance = example_table(game), Random(1)
    list(play_at_random(played, 1, rounds(60)))
    lines = (
        character_file(played.game, played.state, played.state.all(Character)[0])
        .decode()
        .split("\n")
    )
    values = (
        "-1",
        "1e99",
        "999999999",
        "null",
        "[]",
        '[["a"]]',
        "{}",
        '""',
        '"#1"',
        "true",
        '"\\u0000"',
    )
    for _ in range(rounds(150, usually=30)):
        edited, at = lines.copy(), chance.randrange(len(lines))
        key, _, old = edited[at].partition(": ")
        edited[at] = f"{key}: {chance.choice(values)}{',' * old.endswith(',')}"
        other = Table(game)
        try:
            other.play("import-character", file="\n".join(edited))
        except Refusal as refusal:
            assert "\n" not in refusal.message
        else:
            assert read_export(export(SeenTable(other._table, None))).state.all(Character)


def test_a_hero_brings_spells_items_and_what_is_reserved():
    home, away = Table("seacat", seed=1), Table("seacat")
    home.play("create-character", name="Ilo", level=3, life=30)
    home.play("add-skill", name="Sparkcraft", bonus=2)
    home.play("add-item", name="Tome", tome=True)
    home.play("add-weapon", name="Axe", damage="1d8")
    facts = {"power": 1, "skill": "Sparkcraft", "study": "understood"}
    home.play("add-spell", name="Ward", tags="imbue, anchor", **facts)
    home.play("add-spell", name="Spark", effect="1d6", **facts)
    home.play("carry-spell", spell="Spark", tome="Tome")
    home.play("cast", spell="Ward")
    away.play("write-spell", name="Spark", power=5)
    said = story_text(away.play("import-character", file=home.export_character("Ilo")))
    assert "has its own Spark" in said
    for key in ("life", "max_life", "reserved", "skills", "items", "active", "stones"):
        assert sheet(away)[key] == sheet(home)[key], key
    assert [(each["name"], each["power"]) for each in sheet(away)["spells"]] == [
        ("Ward", 1),
        ("Spark", 5),
    ]


def test_from_the_command_line(cli, tmp_path):
    cli("new", "hoist", "Home", "--example")
    cli("new", "hoist", "Away")
    cli("new", "wands", "Elsewhere")
    cli("do", "Home", "write-field", "--on", "Teague", "--name", "Culture", "--text", "Reef-born")
    cli("export", "Home", tmp_path / "teague.json", "--character", "teague")
    cli("do", "Away", "import-character", "--file", tmp_path / "teague.json")
    assert "Reef-born" in cli("show", "Away")
    assert "hoist" in cli(
        "do", "Elsewhere", "import-character", "--file", tmp_path / "teague.json", status=1
    )


def test_an_import_tells_of_the_fields_that_the_table_adds(table, file):
    table.play("add-counter", on="Bram", name="Debt")
    table.play("copy-fields", on="Bram")
    assert "also has Debt." in story_text(table.play("import-character", file=file, name="Twin"))


def test_an_import_names_no_secret_field_that_it_gains_or_is_left_without(table, file):
    table.play("add-counter", on="#blank", name="Past", secret=True)
    table.play("add-counter", on="#blank", name="Doomed", secret=True)
    table.play("save-roll", on="#blank", name="Betray", expression="1d6+@Past", secret=True)
    table.play("import-character", file=file, name="Twin")
    assert "Doomed" in fields(table, "Twin", "GM")
    assert "Doomed" not in all_received(table, "Ben") and "Betray" not in all_received(table, "Ben")


def test_two_seats_secrets_of_one_name_both_come_through(table):
    table.play("add-counter", seat="GM", on="Vex", name="Debt", value=2, secret=True)
    table.play("add-counter", seat="Ana", on="Vex", name="Debt", value=1, secret=True)
    table.play("import-character", file=table.export_character("Vex", secrets=True), name="Twin")
    assert fields(table, "Twin") == {"Debt": 2, "Debt 2": 1}


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        ({"version": "one"}, "its version should be a whole number from 1, and is “one”"),
        ({"sheet": {"name": None}}, "the character has no name"),
        ({"sheet": {"name": "Io", "about": 7}}, "“about” should be text, and is a whole number"),
        ({"fields": None}, "“fields” should be a list, and is empty"),
    ],
)
def test_a_file_that_was_edited_by_hand_gets_a_plain_sentence(change, saying):
    table = Table("open")
    table.play("create-character", name="Dusk")
    file = json.loads(table.export_character("Dusk"))
    with refused(table, "bad-file", saying):
        table.play("import-character", file=json.dumps(file | change))
    table.play("import-character", file=json.dumps(file | {"version": 1.0}), name="Dawn")
