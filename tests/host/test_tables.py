import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from aethertable import Refusal
from aethertable.features.fields.clocks import Clock
from aethertable.games import GAMES
from aethertable.host import bin
from aethertable.host.tables import Host
from aethertable.store.db import schema
from aethertable.store.db.upgrade import open_database
from aethertable.store.tables.logs import Logs
from tests.support.samples.game_files import LAMPLIGHTERS


def sat(host):
    made = host.open("wands", "Night", "Ana", {}, example=True)
    return made.table, next(iter(made.tokens.values()))


def test_a_table_opened_from_a_game_file_loads_without_the_file(host):
    made = host.open(None, "Night", "Ana", {}, game_file=LAMPLIGHTERS)
    game = Host(host.database).whole(host.head(made.table)).game
    assert (game.title, game.ruleset.text) == ("Lamplighters", LAMPLIGHTERS)


def test_a_tables_head_has_the_title_of_its_rules_through_a_change_its_undo_and_its_redo(host):
    table, token = sat(host)
    house_rules = 'format = 1\ntitle = "Our Wands"\nextends = "wands"'
    titles = [host.head(table).game_title]
    for move in ({"move": "change-rules", "file": house_rules}, {"move": "undo"}, {"move": "redo"}):
        host.play(table, token, move)
        titles.append(host.head(table).game_title)
    assert titles == [GAMES["wands"].title, "Our Wands"] * 2


def test_the_list_of_tables_gives_a_files_title(host, cli, address, monkeypatch):
    host.open(None, "Night", "Ana", {}, game_file=LAMPLIGHTERS)
    monkeypatch.setenv("AETHERTABLE_DATABASE", address)
    monkeypatch.delattr(Logs, "entries")
    assert "Lamplighters" in cli("tables")
    assert cli("tables", "--json")["tables"][0]["title"] == "Lamplighters"


def test_two_hosts_moving_at_the_same_instant_lose_nothing(host, address):
    table, token = sat(host)
    host.play(table, token, {"move": "add-counter", "name": "Coin"})
    with closing(open_database(address)) as database, ThreadPoolExecutor(6) as threads:
        hosts = [host, Host(database)] * 30
        tick = {"move": "tick", "clock": "Coin"}
        played = list(threads.map(lambda each: each.play(table, token, tick)[1].entry.seq, hosts))
    assert len(set(played)) == 60
    assert host.seat_session(table, token).table.state.of(None, Clock)[0].value == 60


def test_a_repeated_key_is_applied_once_by_any_host(host):
    table, token = sat(host)
    move = {"move": "free-roll", "expression": "20d20"}
    _, first = host.play(table, token, move, "key")
    session, again = Host(host.database).play(table, token, move, "key")
    assert (again, session.table.seq) == (first, first.entry.seq)
    with pytest.raises(Refusal, match="another move"):
        host.play(table, token, {"move": "pause"}, "key")


def test_an_idle_table_leaves_memory_and_comes_back_whole(host):
    table, _ = sat(host)
    before = host.whole(host.head(table))
    host.cache.forget_idle(600)
    assert host.whole(host.head(table)) is before
    host.cache.forget_idle(0)
    after = host.whole(host.head(table))
    assert after is not before
    assert after.state.records == before.state.records


def test_no_token_is_stored(host):
    table, token = sat(host)
    host.play(table, token, {"move": "pause"}, "key")
    with host.database.reading() as connection:
        rows = [connection.execute(each.select()).all() for each in schema.metadata.sorted_tables]
    assert table in str(rows)
    assert token not in str(rows)


def test_erasing_a_table_leaves_no_row_of_it(host):
    table, _ = sat(host)
    bin.erase(host, table)
    with host.database.reading() as connection:
        held = {
            each: connection.execute(each.select()).all() for each in schema.metadata.sorted_tables
        }
    assert table not in str(held.pop(schema.erased)) and not any(held.values())


def test_a_damaged_entry_is_named_and_other_tables_still_open(host):
    (table, token), other = sat(host), sat(host)
    with host.database.writing() as connection:
        connection.execute(
            schema.entries.update().where(schema.entries.c.table_id == table).values(entry="{")
        )
    with pytest.raises(Refusal, match="damaged"):
        Host(host.database).seat_session(table, token)
    assert Host(host.database).seat_session(*other).seat.name == "Ana"


def test_an_undo_is_previewed_while_others_play_on(sqlite):
    with closing(open_database(sqlite)) as database, ThreadPoolExecutor(1) as threads:
        host = Host(database)
        table, token = sat(host)
        host.play(table, token, {"move": "add-counter", "name": "Coin"})
        tick = host.play(table, token, {"move": "tick", "clock": "Coin"})[1].entry.seq
        seen = host.seat_session(table, token).table
        undo = seen.game.decode({"move": "undo", "entry": tick})

        def play():
            for number in range(60):
                host.play(table, token, {"move": "add-clock", "name": f"Clock {number}"})
                host.play(table, token, {"move": "undo"})

        interval = sys.getswitchinterval()
        sys.setswitchinterval(1e-5)
        try:
            playing = threads.submit(play)
            while not playing.done():
                assert seen.preview(undo).undoes == (tick,)
        finally:
            sys.setswitchinterval(interval)
        playing.result()


def test_a_host_that_goes_by_memory_misses_nothing_that_another_did(host):
    table, token = sat(host)
    other = Host(host.database)
    host.play(table, token, {"move": "chat", "text": "Hello"})
    other.play(table, token, {"move": "add-counter", "name": "Coin"})
    session, _ = host.play(table, token, {"move": "tick", "clock": "Coin"})
    assert session.table.state.all(Clock)[0].value == 1
    with host.database.writing() as connection:
        connection.execute(schema.tokens.delete())
    with pytest.raises(Refusal, match="opens no seat"):
        host.play(table, token, {"move": "tick", "clock": "Coin"})


def test_a_repeated_key_gets_its_entry_even_if_the_move_would_now_be_refused(host):
    table, token = sat(host)
    move = {"move": "add-counter", "name": "Coin"}
    assert host.play(table, token, move, "key")[1] == host.play(table, token, move, "key")[1]
