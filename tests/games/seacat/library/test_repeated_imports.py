"""A list and the library both change between imports."""

import pytest

from aethertable import Table
from tests.support.tables import refused, story_text

LIST = "Name,Power,Range,Notes\nMist,1,near,Old\nHail,2,near,\n"


@pytest.fixture
def table():
    table = Table("seacat", player="Cat")
    table.play("import-spells", csv=LIST)
    return table


def library(table):
    return {each["name"]: (each["power"], each["range"]) for each in table.view()["spells"]}


def test_each_sides_changes_are_kept_even_within_one_spell(table):
    table.play("edit-spell", spell="Mist", power=9)
    changed = "Name,Power,Range,Notes\nMist,1,far,New\nHail,3,near,\n"
    assert table.preview("import-spells", csv=changed)["warnings"] == []
    table.play("import-spells", csv=changed)
    assert library(table) == {"Mist": (9, "far"), "Hail": (3, "near")}
    with refused(table, "no-change"):
        table.play("import-spells", csv=changed)


def test_a_spell_that_was_renamed_here_is_still_the_lists(table):
    table.play("edit-spell", spell="Mist", name="Fog")
    table.play("import-spells", csv=LIST.replace("Mist,1", "Mist,4"))
    assert library(table) == {"Fog": (4, "near"), "Hail": (2, "near")}


def test_a_spell_that_was_removed_here_comes_back_only_if_the_file_is_to_win(table):
    table.play("remove-spell", spell="Hail")
    assert "so left out: Hail" in story_text(table.play("import-spells", csv=LIST + "Sleet,1,,"))
    assert list(library(table)) == ["Mist", "Sleet"]
    table.play("import-spells", csv=LIST, changed="update")
    assert "Hail" in library(table)


@pytest.mark.parametrize(("side", "power"), [("keep", 9), ("update", 5)])
def test_only_a_true_clash_is_asked_about_and_only_until_it_is_settled(table, side, power):
    table.play("edit-spell", spell="Mist", power=9)
    table.play("edit-spell", spell="Hail", power=7)
    changed = LIST.replace("Mist,1,near", "Mist,5,far")
    assert "(Power 9 → 5)" in story_text(table.play("import-spells", csv=changed))
    assert library(table) == {"Mist": (9, "far"), "Hail": (7, "near")}
    (warning,) = table.preview("import-spells", csv=changed + "Sleet,1,,")["warnings"]
    assert warning.startswith("Mist has changed both here and in the file")
    table.play("import-spells", csv=changed, clashes=side)
    assert library(table) == {"Mist": (power, "far"), "Hail": (7, "near")}
    assert table.preview("import-spells", csv=changed + "Sleet,1,,")["warnings"] == []


def test_a_file_outranks_a_starter_that_nobody_has_changed_even_once_it_is_taken():
    table = Table("seacat", player="Cat")
    table.play("create-character", name="Io")
    table.play("add-spell", name="Undertow")
    table.play("import-spells", csv="Name,Power\nUndertow,7")
    assert library(table)["Undertow"][0] == 7


@pytest.mark.parametrize(
    "tags", ["Attack/Focus", "attack | focus", "Attack + Focus", "attack&focus"]
)
def test_tags_are_split_however_they_are_joined(tags):
    table = Table("seacat")
    table.play("import-spells", csv=f"Name,Tags\nMist,{tags}")
    assert table.view()["spells"][0]["tags"] == ["attack", "focus"]


@pytest.mark.parametrize(
    "section", ["NECROMANCY", "Storms", "Level 2", "Minor spells", "-- Old --"]
)
def test_a_row_that_heads_a_section_is_named_and_passed_over(section):
    table = Table("seacat")
    entry = table.play("import-spells", csv=f"Name,Power,Skill\n{section},,\nMist,1,Storms\nHail,,")
    assert list(library(table)) == ["Mist", "Hail"] and f"row 2, “{section}”" in story_text(entry)


def test_a_clash_with_a_typed_spell_does_not_settle_itself(table):
    table.play("write-spell", name="Sleet")
    table.play("import-spells", csv="Name,Power\nSleet,4\nRime,1")
    with refused(table, "no-change", "Sleet has changed both here and in the file"):
        table.play("import-spells", csv="Name,Power\nSleet,4\nRime,1")


def test_what_was_changed_only_here_is_not_shown_as_a_change_to_come(table):
    table.play("edit-spell", spell="Hail", power=7)
    preview = table.preview("import-spells", csv=LIST + "Sleet,1,,")
    assert preview["headline"] == "1 new, 0 changed, 1 the same, 1 changed only here"
    assert ["Hail, kept", "Power 7 here, and in the file 2"] in preview["steps"]


def test_a_row_with_only_a_name_is_pointed_out(table):
    warnings = table.preview("import-spells", csv=LIST + "Weather,,,")["warnings"]
    assert warnings == ["Row 4 has only a name, Weather, and becomes a spell."]


def test_a_starter_that_was_renamed_here_is_still_the_lists():
    table = Table("seacat", player="Cat")
    table.play("edit-spell", spell="Undertow", name="Riptide")
    table.play("import-spells", csv="Name,Power\nUndertow,7")
    assert {name: power for name, (power, _) in library(table).items()} == {"Riptide": 7}
