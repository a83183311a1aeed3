"""A restore replaces a table's log while people are playing on it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from aethertable.host.tables import Host
from aethertable.store.copying import copy
from aethertable.store.restoring import restore
from aethertable.tools.clocks import Clock
from tests.support.pictures import picture

TICK = {"move": "tick", "clock": "Coin"}


def counting_table(host):
    made = host.open("wands", "Night", "Ana", {})
    (token,) = made.tokens.values()
    host.play(made.table, token, {"move": "add-counter", "name": "Coin"})
    return made.table, token


def coins_and_ticks(host, table, token):
    seen = host.sit(table, token).table
    ticks = [each for each in seen.entries() if each.entry.name == "tick"]
    return seen.state.all(Clock)[0].value, len(ticks)


@pytest.mark.parametrize("step", ["add", "entries"])
@pytest.mark.parametrize("ticks_lost", [0, 3])
def test_a_move_begun_before_a_restore_is_decided_again_after_it(
    host, address, tmp_path, monkeypatch, step, ticks_lost
):
    table, token = counting_table(host)
    host.play(table, token, TICK)
    copy(host.database, tmp_path / "backup")
    for _ in range(ticks_lost):
        Host(host.database).play(table, token, TICK)
    host.memory.forget_idle(0)
    real = getattr(host.logs, step)

    def restore_first(*values, **named):
        monkeypatch.setattr(host.logs, step, real)
        restore(address, tmp_path / "backup", replace=True)
        return real(*values, **named)

    monkeypatch.setattr(host.logs, step, restore_first)
    host.play(table, token, TICK)
    for each in (host, Host(host.database)):
        assert coins_and_ticks(each, table, token) == (2, 2)


def test_restores_during_play_damage_no_table(host, address, tmp_path):
    tables = [counting_table(host) for _ in range(4)]
    copy(host.database, tmp_path / "backup")
    over, moved = threading.Event(), threading.Semaphore(0)

    def play(seat):
        while not over.is_set():
            host.play(*seat, TICK)
            coins, ticks = coins_and_ticks(host, *seat)
            assert coins == ticks
            moved.release()

    with ThreadPoolExecutor(8) as threads:
        players = [threads.submit(play, seat) for seat in tables * 2]
        try:
            for _ in range(24):
                assert all(moved.acquire(timeout=30) for _ in range(8))
                restore(address, tmp_path / "backup", replace=True)
        finally:
            over.set()
            for player in players:
                player.result()
    for seat in tables:
        assert coins_and_ticks(Host(host.database), *seat) == coins_and_ticks(host, *seat)


def test_a_backup_names_its_source_and_says_when_it_holds_nothing(cli, sqlite, tmp_path):
    assert f"There are no tables in {sqlite}" in cli("backup", tmp_path / "empty", status=1)
    assert not (tmp_path / "empty").exists()
    cli("tables")
    assert "holds no tables" in cli("restore", sqlite, status=1)
    cli("new", "wands", "Night")
    assert f"Backed up 1 table from {sqlite}" in cli("backup", tmp_path / "one")


@pytest.mark.parametrize("kept", [0, 4_096], ids=["its header", "its pages"])
def test_a_restore_moves_a_damaged_database_aside(cli, sqlite, tmp_path, kept):
    cli("new", "wands", "Night", "--example")
    cli("backup", tmp_path / "backup")
    whole = Path(sqlite).read_bytes()
    damaged = whole[:kept] + b"x" * (len(whole) - kept)
    for file in (sqlite, tmp_path / "bad backup"):
        Path(file).write_bytes(damaged)
    assert "--replace" in cli("restore", tmp_path / "backup", status=1)
    assert "The backup" in cli("restore", tmp_path / "bad backup", "--replace", status=1)
    assert Path(sqlite).read_bytes() == damaged
    aside = cli("restore", tmp_path / "backup", "--replace", "--json")["damaged"]
    assert Path(aside).read_bytes() == damaged
    assert "Vex" in cli("show", "Night")


def test_a_restore_brings_back_a_tables_pictures(address, cli, tmp_path):
    cli("new", "open", "Night")
    (tmp_path / "map.png").write_bytes(picture())
    cli("do", "Night", "write-card", "--name", "Map", "--picture", tmp_path / "map.png")
    cli("export", "Night", tmp_path / "before")
    cli("backup", tmp_path / "backup")
    cli("restore", tmp_path / "backup", "--replace")
    cli("export", "Night", tmp_path / "after")
    assert (tmp_path / "after").read_bytes() == (tmp_path / "before").read_bytes()
