"""Logs that hold `edit-clock`, `reveal-clock` and `remove-clock` open whole.

The fixtures were written by a version that had those moves. `expected.json` holds what it showed
each seat, and what each undo did.
"""

import json
import re
from pathlib import Path

import pytest

from aethertable import Table
from aethertable.engine.model.entries import Entry
from aethertable.store.formats.retired_moves import with_current_move
from tests.support.exports import read_export
from tests.support.tables import all_received, fields, open_table, story_text

FOLDER = Path(__file__).parents[1] / "fixtures/format-5-clock-moves"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


def imported(player):
    table = Table("open")
    table._table = read_export((FOLDER / f"{player}.json").read_bytes())
    return table


def undated(journal):
    """A journal's dates depend on the time zone."""
    return re.sub(r"\*\w+day \d+ \w+ \d{4}\*", "", journal)


def test_the_story_and_the_journal_read_as_they_did():
    table = imported("GM")
    for seat, story in EXPECTED["stories"].items():
        assert [story_text(entry) for entry in table.log(seat)] == story
    assert undated(table.journal("GM", secrets=True)) == undated(EXPECTED["journal"])


def test_secrets_and_undone_words_stay_hidden():
    table = imported("GM")
    assert "traitor" not in all_received(table, "Ben")
    assert "pearls" not in all_received(table, "Ben")
    assert "Rude" not in all_received(table, "Ana")


def test_a_players_export_imports():
    assert imported("Ben").view()["clocks"] == imported("GM").view("Ben")["clocks"]


@pytest.mark.parametrize(("seq", "then"), EXPECTED["undos"].items())
def test_each_entry_is_undone_and_redone_as_it_was(seq, then):
    table = imported("GM")
    before = table.view()["clocks"]
    assert table.play("undo", seat="GM", entry=int(seq), rewind=True)["undoes"] == then["undoes"]
    assert [[each["name"], each["value"]] for each in table.view()["clocks"]] == then["clocks"]
    table.play("undo", seat="GM", entry=table.view()["seq"])
    assert table.view()["clocks"] == before


def test_a_clock_that_was_logged_by_name_is_never_taken_for_a_characters_field():
    table = open_table()
    table.play("add-counter", name="Coin")
    table.play("add-counter", on="Vex", name="Coin")
    entry = with_current_move(Entry(1, "", {"move": "remove-clock", "clock": "Coin"}))
    options = dict(entry.move)
    table.play(options.pop("move"), seat="Ana", **options)
    assert (table.view()["clocks"], fields(table, "Vex")) == ([], {"Coin": 0})
