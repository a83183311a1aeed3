from pathlib import Path

import pytest

from tests.support.clock import days_ago


@pytest.fixture
def night(cli):
    cli("new", "open", "Night Job", "--player", "Ana")
    return cli("new", "open", "Night", "--player", "Ana", "--json")["table"]


def names(cli, *options):
    return [each["name"] for each in cli("tables", *options, "--json")["tables"]]


def test_a_deleted_table_is_listed_apart_and_comes_back(night, cli):
    before = cli("show", night, "--json")
    assert f"aethertable undelete {night}" in cli("delete", "Night", typed="y\n")
    assert (names(cli), names(cli, "--deleted")) == (["Night Job"], ["Night"])
    assert "Kept until" in cli("tables", "--deleted")
    cli("undelete", "night")
    assert cli("show", night, "--json") == before
    assert cli("tables", "--deleted") == "The bin is empty.\n"


def test_the_name_of_a_deleted_table_is_not_taken_for_anothers(night, cli):
    cli("delete", "Night", "--yes")
    assert "is in the bin" in cli("do", "Night", "note", "--text", "Hello", status=1)
    assert "is in the bin" in cli("delete", "Night", "--yes", status=1)
    cli("delete", "Night", "--erase", "--yes")
    assert "whole name" in cli("delete", "Night", "--erase", "--yes", status=1)
    assert (names(cli), names(cli, "--deleted")) == (["Night Job"], [])


def test_erasing_asks_first(night, cli):
    cli("delete", night, "--erase", typed="n\n", status=130)
    assert "Night" in names(cli)


def test_any_command_erases_what_has_had_its_days(night, cli, sqlite):
    with days_ago(29):
        cli("delete", night, "--yes")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("aethertable.store.tables.heads.BIN_DAYS", 28)
        cli("show", "Night Job")
    assert night.encode() not in Path(sqlite).read_bytes()
