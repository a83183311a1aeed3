"""The upgrade in which the built-in games' sheets became the fields of their files.

The last release of format 6 made `format-6-untidy`, and wrote down what it showed and what each
undo did. Its tables have fields and house rules with names that the games' files have come to use.
"""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import pytest

from aethertable import Refusal, Table
from aethertable.engine.rules.waiting_moves import WaitingMove
from aethertable.engine.table.seen import SeenTable
from aethertable.games import CORES
from aethertable.rulesets.editing.renames import rename
from aethertable.rulesets.editing.whole_files import whole_file
from aethertable.store.exports.export_file import checksum
from aethertable.store.formats import read_entries
from aethertable.store.formats.format_6.records import Converter
from tests.support.exports import export, read_export
from tests.support.quick import rounds
from tests.support.random_play.moves import play_at_random
from tests.support.random_play.ruled_sheets import check_ruled_sheets
from tests.support.tables import sheet, view_of

FOLDER = Path(__file__).parents[1] / "fixtures/format-6-untidy"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())

NEED_A_REWIND = {"wands": [31], "hoist": [13, 18], "jacks": [16], "seacat": []}
"""Undos that a later move has come to depend on. Without the first, Indulge has another outcome.

The others come before house rules that took over a game's field, which renamed rules would not.
"""

each_game = pytest.mark.parametrize("game", EXPECTED)


@cache
def _opened(game, reader):
    return read_export((FOLDER / f"{game}.{reader}.json").read_bytes())


def opened(game, reader="all"):
    return _opened(game, reader).copy()


def play(table, move, **options):
    table.append(table.decide(table.game.decode({"move": move, **options}), None))
    return table.entries[-1]


def values(table, place):
    return {each["name"]: each["value"] for each in view_of(table)["characters"][place]["fields"]}


def check_character(now, then):
    for key in then.keys() - {"fields"}:
        # A capacity of 0 stands for the usual one.
        assert now[key] == then[key] or (key, now[key], then[key]) == ("capacity", None, 0), key


def check_laid_out(table):
    """Under the same rules, a fresh layout alters nothing."""
    text = whole_file(table.game.ruleset.text or 'format = 1\nextends = "' + table.game.key + '"')
    entry = table.decide(table.game.decode({"move": "change-rules", "file": text}), None)
    assert [each for each in entry.changes if each.kind not in ("ruleset", "dice", "call")] == []


@each_game
@pytest.mark.parametrize("reader", ["all", "Cy"])
def test_a_table_shows_what_it_showed_and_plays_on(game, reader):
    table, then = opened(game, reader), EXPECTED[game]["views"][reader]
    view = view_of(table, None if reader == "all" else table.state.seat(reader))
    for now, was in zip(view["characters"], then["characters"], strict=True):
        check_character(now, was)
        held = [(each["value"], each["secret"]) for each in now["fields"]]
        kept = (each for each in was["fields"] if each["kind"] != "saved roll")
        assert all((each["value"], each["secret"]) in held for each in kept)
    assert [each["id"] for each in view["questions"]] == [each["id"] for each in then["questions"]]
    if reader == "all":
        check_laid_out(table)
    hidden = set(table.state.records)
    for before, entry in play_at_random(table, 1, rounds(20)):
        check_ruled_sheets(table, before, entry, hidden)
    assert read_export(export(SeenTable(table, None))).state.records == table.state.records


@each_game
def test_an_old_move_is_undone_as_its_release_undid_it(game):
    last = {each["name"]: each for each in EXPECTED[game]["views"]["all"]["characters"]}
    undos = list(EXPECTED[game]["undos"].items())
    for seq, differences in Random(0).sample(undos, min(rounds(40, usually=8), len(undos))):
        table = opened(game)
        play(table, "undo", entry=int(seq), rewind=int(seq) in NEED_A_REWIND[game])
        if int(seq) in NEED_A_REWIND[game]:
            continue
        for now in view_of(table)["characters"]:
            check_character(now, last.get(now["name"], {}) | differences.get(now["name"], {}))
        play(table, "redo")
        # A waiting move may have been worded afresh.
        records = opened(game).state.records
        assert table.state.records.keys() == records.keys()
        assert all(
            each == records[id] or isinstance(each, WaitingMove)
            for id, each in table.state.records.items()
        )


def test_an_undo_amends_a_formula_where_it_amended_nothing():
    """Vex has Flee 1, gains Fight and then Flirt, and Fight is undone. Toil counts them."""
    table = opened("wands")
    flirt = next(each for each in table.entries if each.move.get("flirt") == 1 and each.seq > 12)
    (amendment,) = table.entries[flirt.seq].amends

    def toil(changes):
        return [(each.was, each.now, each.whose) for each in changes if each.name == "Toil"]

    assert toil(flirt.changes) == [({"value": 2}, {"value": 3}, "Vex")]
    assert toil(amendment.changes) == [({"value": 1}, {"value": 2}, "Vex")]


@pytest.mark.parametrize(
    ("game", "kept"),
    [
        ("wands", {"Gear 2": ["Rope"], "Help 2": 2}),
        ("hoist", {"Kit bag": [], "Gear 2": ["Rope"], "Brass cost 2": 2}),
        ("jacks", {"Rank": 1, "Memento 2": 2, "Hard target 2": 2}),
        ("seacat", {"Armour": 2, "Luck": 0, "Very hard 2": 4}),
    ],
)
def test_a_groups_own_fields_keep_apart_from_the_games(game, kept):
    held = values(opened(game), 0)
    assert {name: held.get(name) for name in kept} == kept


def test_house_rules_are_renamed_where_they_clash_and_still_add_to_the_games():
    table = opened("wands")
    text = table.game.ruleset.text
    assert '# What we add to the sheet\n[character."About 2"]' in text
    assert 'dice.Roll = "2d6 + @With + @Help 2"' in text and '[triggers."Breaking point 2"]' in text
    assert {"loot-2", "pose", "roll"} <= table.game.moves.keys()
    with pytest.raises(Refusal, match="5 points"):
        play(table, "create-character", name="Jo", fight=1)


@pytest.mark.parametrize(
    ("game", "path"),
    [
        ("wands", ("Trouble Actions", "Sneak")),
        ("hoist", ("Actions", "Channel")),
        ("jacks", ("Æthers", "Empathy")),
        ("seacat", ("Stats", "Agility")),
    ],
)
def test_an_old_saved_roll_outlasts_a_rename(game, path):
    table = opened(game)

    def total(name):
        entry = play(table, "roll-saved", on=name, name="Dare", dice=[1])
        return entry.story[-1].total

    names = [view_of(table)["characters"][0]["name"]]
    if game == "wands":
        # The roll was copied to the characters that are made later.
        names.append(play(table, "create-character", name="Jo", sneak=3, veteran=True).move["name"])
    before = list(map(total, names))
    whole = whole_file(table.game.ruleset.text)
    play(table, "change-rules", file=rename(whole, ("character", *path), "Knack"))
    assert list(map(total, names)) == before


@each_game
def test_every_old_question_can_be_answered(game):
    table = opened(game)
    for question in view_of(table)["questions"]:
        answered = []
        for choice in question["choices"]:
            with suppress(Refusal):
                move = {"question": question["id"], "choice": choice, "text": "So"}
                answered.append(play(table.copy(), "answer", **move))
        assert answered, question


@pytest.mark.parametrize("game", ["wands", "hoist"])
def test_a_half_made_roll_keeps_its_faces(game):
    document = json.loads((FOLDER / f"{game}.all.json").read_bytes())
    log = document["entries"]
    del log[next(each["seq"] for each in log if each["move"].get("dice") == [5]) :]
    table = read_export(json.dumps(document | {"sha256": checksum(log)}).encode())
    question = table.entries[-1].changes[0].id
    play(table, "correct", character=view_of(table)["characters"][1]["name"], stress=3)
    assert table.state.records[question].faces == (5,)


@pytest.mark.parametrize(
    ("game", "secret"), [("wands", b"sealed vault"), ("hoist", b"Revenge"), ("jacks", b"A key")]
)
def test_what_was_hidden_or_written_over_stays_from_other_players(game, secret):
    table = opened(game)
    assert secret in export(SeenTable(table, None))
    assert secret not in export(SeenTable(table, table.state.seat("Cy")))


@each_game
def test_an_old_character_file_imports_whole(game):
    table, then = Table(game), EXPECTED[game]["character"]
    if game == "wands":
        table.play("settings", mode="campaign")
    table.play("import-character", file=(FOLDER / f"{game}.character.json").read_text("utf-8"))
    written = json.loads((FOLDER / f"{game}.character.json").read_bytes())["sheet"]
    check_character(sheet(table), {key: then[key] for key in written.keys() & then.keys()})
    held = [each["value"] for each in sheet(table)["fields"]]
    assert all(each["value"] in held for each in then["fields"] if each["kind"] != "saved roll")
    assert table.play("roll-saved", name="Dare")


def test_the_work_of_an_upgrade_is_in_step_with_the_length_of_the_log(monkeypatch):
    calls, converted = [], Converter.converted
    monkeypatch.setattr(Converter, "converted", lambda *all: calls.append(1) or converted(*all))
    opening = json.loads((FOLDER / "wands.all.json").read_bytes())["entries"][:10]
    marks = {"id": "3", "kind": "character", "was": {"stress": 0}, "now": {"stress": 1}}
    heals = marks | {"was": marks["now"], "now": marks["was"]}

    def work(pairs):
        log, before = list(opening), len(calls)
        for seq in range(11, 11 + 2 * pairs, 2):
            log.append(opening[-1] | {"seq": seq, "changes": [marks]})
            log.append(opening[-1] | {"seq": seq + 1, "changes": [heals], "undoes": [seq]})
        read_entries(CORES["wands"], list(map(msgspec.json.encode, log)))
        return len(calls) - before

    assert work(200) - work(100) == work(100) - work(0)


def test_an_old_sheet_that_was_full_still_opens():
    document = json.loads((FOLDER / "wands.all.json").read_bytes())
    log = document["entries"][:10]
    made = {"kind": "text", "now": {"sheet": "3"}}
    log[-1]["changes"] += [
        made | {"id": f"10.{n}", "now": made["now"] | {"name": f"Note {n}"}} for n in range(2, 202)
    ]
    table = read_export(json.dumps(document | {"entries": log, "sha256": checksum(log)}).encode())
    assert len(values(table, 0)) == 214
