"""What a release stored must open, whole, in every later one. Never regenerate these files.

`format-1` was made by random play. `format-1-untidy` has undos within undos, and a hand-over. The
others come from scripts/fixtures.py, and hold what each seat was shown then.
"""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path

import pytest

from aethertable import Refusal
from aethertable.engine.model.entries import FORMAT
from aethertable.engine.rules.questions import Question
from aethertable.engine.rules.waiting_moves import Call, DiceQuestion
from aethertable.engine.table.seen import SeenTable
from aethertable.features.fields.records import Field
from aethertable.games import GAMES
from aethertable.host.seats import join
from aethertable.host.tables import Host
from aethertable.present.replies.log import log_view
from aethertable.store.backups.restore import restore
from aethertable.store.db.upgrade import open_database
from aethertable.value import tag_of
from tests.support.exports import export, in_memory, read_export
from tests.support.quick import rounds, share_of
from tests.support.random_play.moves import play_at_random
from tests.support.samples.rules_versions import VERSIONS
from tests.support.tables import view_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
RANDOM = FIXTURES / "format-1"
SCRIPTED = sorted(FIXTURES.glob("*-every-kind"))

REPLACED_MOVES = {
    "edit-clock": "edit-field",
    "reveal-clock": "edit-field",
    "remove-clock": "remove-field",
}

REWORDED = ("call", "failure")
"""A call is worded afresh for the table as it is, and a Jack's failure by the game's file."""

each_format = pytest.mark.parametrize("folder", SCRIPTED, ids=lambda folder: folder.name)
each_game = pytest.mark.parametrize("game", ["wands", "hoist", "jacks", "seacat"])


def games_in(folder):
    return list(json.loads((folder / "shown.json").read_bytes()))


each_table = pytest.mark.parametrize(
    ("folder", "game"),
    [(folder, game) for folder in SCRIPTED for game in games_in(folder)],
    ids=lambda value: getattr(value, "name", value),
)


def is_set_by_the_file(key, then, now):
    """A built-in game's file bounds its counters, and has its own names for a few things."""
    if key in ("least", "most"):
        return not then
    if key == "text" and then.startswith("Each power costs"):
        return now.split(", or")[0] == then.split(", or")[0]
    if key == "text" and then.startswith("Pike and Marl have been out of the spotlight"):
        # Pike took damage, and any move of a file counts as a turn.
        return "Marl" in now
    kinds = {"corruption": "mutation", "text": "choice"}
    return (key == "kind" and kinds.get(then) == now) or (key, then, now) == ("capacity", 0, None)


def check_holds(now, then, place="view"):
    """Later versions may add keys, warnings, options and steps, and must keep every old one."""
    if isinstance(then, dict):
        for key in then.keys() - ({"prompt"} if then.get("kind") in REWORDED else set()):
            if not is_set_by_the_file(key, then[key], now[key]):
                check_holds(now[key], then[key], f"{place}.{key}")
    elif place.endswith(".fields"):
        # A game's file adds its own fields.
        old_fields = [each for each in now if each["name"] in {old["name"] for old in then}]
        by_name = partial(sorted, key=lambda each: each["name"])
        check_holds(by_name(old_fields), by_name(then), f"{place} by name")
    elif place.endswith((".warnings", ".may_add", ".choices")):
        assert set(now) >= set(then), place
    elif place.endswith(".guide"):
        old_steps = [step for step in now if step["key"] in {each["key"] for each in then}]
        check_holds(old_steps, then, f"{place} steps")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for pair in zip(now, then, strict=True):
            check_holds(*pair, place)
    else:
        assert now == then, place


def check(table, seat, then):
    view = view_of(table, seat)
    moves_then = {REPLACED_MOVES.get(move, move) for move in then.get("moves", ())}
    assert moves_then <= set(view["moves"])
    check_holds(view, {key: then[key] for key in then.keys() - {"table", "moves"}})
    assert len(log_view(SeenTable(table, None))) <= view["seq"]


def check_plays_on(table):
    moves = rounds(20, usually=10)
    assert len(list(play_at_random(table, 1, moves))) == moves
    check_takes_new_rules(table)
    assert read_export(export(SeenTable(table, None))).state.records == table.state.records


def check_takes_new_rules(table):
    def play(**move):
        table.append(table.decide(table.game.decode(move), None))

    with suppress(Refusal):
        play(move="resume")
    before = table.state.records
    text = next(each for each in VERSIONS[table.game.key] if each != table.game.ruleset.text)
    play(move="change-rules", file=text)
    assert all(id in table.state.records for id in before if isinstance(before[id], Field))
    play(move="undo")
    assert table.state.records == before
    play(move="redo")
    assert table.game.ruleset.text == text


def shown(folder, game):
    then = json.loads((folder / "shown.json").read_bytes())[game]
    if game == "jacks":
        # Ana has handed the GM's seat over, and the first release still showed her its secrets.
        view = then["views"]["Ana"]
        clocks = [clock for clock in view["clocks"] if not clock["secret"]]
        moves = [move for move in view["moves"] if move != "reveal-clock"]
        view |= {"hostility": None, "clocks": clocks, "moves": moves}
    if game == "wands":
        # Vex's helper was renamed, and the first release went on showing the old name.
        for view in then["views"].values():
            view["characters"][0]["helpers"] = ["Bramble"]
    return then


def imported(folder, game, player):
    return read_export((folder / f"{game}.{player}.json").read_bytes())


@each_game
def test_random_play_opens_from_an_export_and_a_database(game, sqlite):
    expected = json.loads((RANDOM / "expected.json").read_bytes())[game]
    with closing(open_database(shutil.copy(RANDOM / "tables.sqlite", sqlite))) as database:
        host = Host(database)
        stored = host.whole(host.seat_session(expected["table"], expected["token"]).head).copy()
        stored.album = in_memory(stored.album)
    for table in (stored, read_export((RANDOM / f"{game}.json").read_bytes())):
        check(table, None, expected["view"])
        assert len(log_view(SeenTable(table, None))) == table.state.seq
        check_plays_on(table)


@each_table
def test_each_seats_export_opens_and_plays_on(folder, game):
    views = shown(folder, game)["views"]
    # Playing on is the slow part, so the seats take turns at it from one format to the next.
    playing_on = share_of(views, SCRIPTED.index(folder) % len(views), among=range(len(views)))
    for player, view in views.items():
        table = imported(folder, game, player)
        check(table, table.state.seat(player), view)
        if player in playing_on:
            check_plays_on(table)


@pytest.mark.parametrize(
    "file", sorted(FIXTURES.glob("*/*.example.json")), ids=lambda file: file.name
)
def test_the_rules_that_a_release_shipped_open_and_play_on(file):
    table = read_export(file.read_bytes())
    assert table.game.ruleset.text and view_of(table)["characters"]
    check_plays_on(table)


def check_seats(host, folder):
    for game in games_in(folder):
        then = shown(folder, game)
        for player, token in then["tokens"].items():
            head, _, seat = host.seat_session(then["table"], token)
            check(host.whole(head), seat, then["views"][player])
        assert (
            host.seat_session(
                then["table"], join(host, then["table"], then["invite"], "Di")
            ).seat.name
            == "Di"
        )


@each_format
def test_the_database_opens_with_every_seat_link_and_invite(folder, sqlite):
    with closing(open_database(shutil.copy(folder / "tables.sqlite", sqlite))) as database:
        check_seats(Host(database), folder)


@each_format
def test_the_database_restores_as_a_backup(folder, host, address):
    restore(address, folder / "tables.sqlite", replace=False)
    check_seats(host, folder)


@pytest.fixture(scope="module")
def stored_table(tmp_path_factory):
    """A function that reads a game's table from a fixture's database, which it upgrades once."""

    @cache
    def read_all(folder):
        copy = shutil.copy(folder / "tables.sqlite", tmp_path_factory.mktemp("released"))
        with closing(open_database(copy)) as database:
            host = Host(database)
            heads = {game: host.head(shown(folder, game)["table"]) for game in games_in(folder)}
            return {game: host.whole(head) for game, head in heads.items()}

    return lambda folder, game: read_all(folder)[game].copy()


@each_table
def test_every_open_question_can_be_answered(folder, game, stored_table):
    table = stored_table(folder, game)
    questions = view_of(table, None)["questions"]
    assert questions
    for question in questions:
        answered = []
        for choice in question["choices"]:
            move = {"move": "answer", "question": question["id"], "choice": choice, "text": "So"}
            try:
                answered.append(table.decide(table.game.decode(move), None))
            except Refusal:
                continue
        assert answered, question


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_record_has_a_fixture(game, stored_table):
    held = set()
    names = [(each, name) for each in SCRIPTED for name in games_in(each)]
    for table in (stored_table(*each) for each in names if each[1].partition(".")[0] == game):
        held |= {tag_of(type(record)) for record in table.state.records.values()}
    kinds = dict(GAMES[game].kinds)
    if game == "wands":
        # Only a GM calls for a roll, or is asked for their seat.
        assert all(issubclass(kinds.pop(each), Question) for each in ("call", "hand-over-request"))
    assert set(kinds) - held == set()


@each_format
@pytest.mark.parametrize(
    ("game", "saying"),
    [
        ("jacks", "Robin weaves the dream"),
        ("hoist", "to heal Anouk the Grey"),
        ("seacat", "Ilo casts Noon Lance"),
        ("wands", "help from Bramble"),
    ],
)
def test_what_was_waiting_follows_a_rename(folder, game, saying, stored_table):
    table = stored_table(folder, game)
    told = []
    for question in table.state.all(Call) + table.state.all(DiceQuestion):
        move = table.game.decode({"move": "answer", "question": question.id, "choice": "roll"})
        with suppress(Refusal):
            told.append(table.decide(move, None).story)
    assert saying in str(told)


def test_a_table_from_a_file_has_its_secrets_its_waiting_moves_and_its_dropped_move(stored_table):
    folder = FIXTURES / "format-6-every-kind"
    table = stored_table(folder, "open.lamplighters")
    assert {"price", "after-roll", "call", "dice"} <= {
        each["kind"] for each in view_of(table)["questions"]
    }
    assert "trip" in {entry.name for entry in table.entries} - table.game.moves.keys()
    files = {each: folder / f"open.lamplighters.{each}.json" for each in ("Ana", "Ben", "Cy")}
    # Ana plays Tamsin, and has made Ben the Warden.
    for words, knowing in ((b"player knows", ["Ana", "Ben"]), (b"the Warden knows", ["Ben"])):
        assert [each for each in files if words in files[each].read_bytes()] == knowing
        seats = table.state.seats
        assert [each.name for each in seats if words in export(SeenTable(table, each))] == knowing


@pytest.mark.parametrize("file", ["whole.json", "former-gm.json"])
def test_undos_within_undos_open_as_they_were(file):
    view = view_of(read_export((FIXTURES / "format-1-untidy" / file).read_bytes()))
    assert (view["seq"], view["scene"]) == (19, "First")
    assert [each["name"] for each in view["clocks"] + view["characters"]] == ["Storm", "Wren"]


def test_an_old_move_is_undone_and_redone_as_its_own_release_made_it():
    table = read_export((FIXTURES / "format-1-untidy/whole.json").read_bytes())
    before = table.state.records
    (reveal,) = [entry.seq for entry in table.entries if entry.move.get("secret") is False]
    for move in ({"move": "undo", "entry": reveal}, {"move": "redo"}):
        table.append(table.decide(table.game.decode(move), None))
    assert table.state.records == before


@each_format
def test_an_old_note_that_was_undone_is_its_authors_secret(folder, stored_table):
    table = stored_table(folder, "wands")
    knowing = [
        seat.name for seat in table.state.seats if b"by mistake" in export(SeenTable(table, seat))
    ]
    assert knowing == ["Ben"]


def test_opening_an_old_database_backs_it_up_and_rewrites_no_entry(sqlite, tmp_path):
    def entries(path):
        with closing(sqlite3.connect(path)) as connection:
            return connection.execute("SELECT * FROM entries").fetchall()

    old = entries(shutil.copy(RANDOM / "tables.sqlite", sqlite))
    with closing(open_database(sqlite)) as database:
        host = Host(database)
        assert all(host.whole(head).state.seq == head.seq for head in host.logs.heads())
    (backup,) = tmp_path.glob("*.schema-1.*.backup")
    assert entries(sqlite) == old and sorted(entries(backup)) == sorted(old)


def test_prompts_that_had_gone_stale_show_what_is_true_now():
    table = read_export((FIXTURES / "format-1-untidy/stale-prompts.json").read_bytes())
    indulge, sneak = view_of(table)["questions"]
    assert "a heist is on" in indulge["warnings"][0]
    assert sneak["count"] == 1 and "help from Vex" in sneak["prompt"]
    move = {"move": "answer", "question": sneak["id"], "dice": [6], "seen": table.state.seq}
    table.append(table.decide(table.game.decode(move), None))
    assert view_of(table)["questions"] == []


def test_todays_format_has_fixtures():
    assert FIXTURES / f"format-{FORMAT}-every-kind" in SCRIPTED


@pytest.mark.parametrize("game", ["hoist", "jacks", "seacat"])
def test_an_old_character_gains_the_fields_that_a_new_one_has(game):
    table = read_export((RANDOM / f"{game}.json").read_bytes())
    table.append(table.decide(table.game.decode({"move": "create-character", "name": "New"}), None))
    *old, new = (
        sorted((f["name"], f["kind"]) for f in each["fields"])
        for each in view_of(table)["characters"]
    )
    assert old and new and all(each == new for each in old)
    # Format 1 had no such values, so each starts as it does on a new sheet.
    key = {"hoist": "xp", "jacks": "level", "seacat": "cash"}[game]
    assert len({each[key] for each in view_of(table)["characters"]}) == 1


@pytest.mark.parametrize(
    ("file", "cards"),
    [
        ("format-1-untidy/ally-and-rival.json", ["Mr. Mirel", "The Jackals"]),
        ("format-1-every-kind/jacks.Ana.json", ["The archivist"]),
    ],
)
def test_an_old_tables_ally_rival_and_mark_gain_cards(file, cards):
    view = view_of(read_export((FIXTURES / file).read_bytes()))
    assert [card["name"] for card in view["cards"]] == cards
