"""A restore replaces a table's log while people are playing on it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from aethertable import Refusal
from aethertable.features.fields.clocks import Clock
from aethertable.host import bin, watchers
from aethertable.host.seats import join, replace_invite, token_for
from aethertable.host.tables import Host
from aethertable.store.backups import rotation
from aethertable.store.backups.restore import restore
from aethertable.store.db.copies import copy_database
from aethertable.store.db.upgrade import open_database
from tests.support.quick import rounds
from tests.support.samples.pictures import picture

TICK = {"move": "tick", "clock": "Coin"}


def counting_table(host):
    made = host.open("wands", "Night", "Ana", {})
    (token,) = made.tokens.values()
    host.play(made.table, token, {"move": "add-counter", "name": "Coin"})
    return made.table, token


def coins_and_ticks(host, table, token):
    seen = host.seat_session(table, token).table
    ticks = [each for each in seen.entries() if each.entry.name == "tick"]
    return seen.state.all(Clock)[0].value, len(ticks)


@pytest.mark.parametrize("step", ["add", "entries"])
@pytest.mark.parametrize("ticks_lost", [0, 3])
def test_a_move_begun_before_a_restore_is_decided_again_after_it(
    host, address, tmp_path, monkeypatch, step, ticks_lost
):
    table, token = counting_table(host)
    host.play(table, token, TICK)
    copy_database(host.database, tmp_path / "backup")
    for _ in range(ticks_lost):
        Host(host.database).play(table, token, TICK)
    host.cache.forget_idle(0)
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
    copy_database(host.database, tmp_path / "backup")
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
            for _ in range(rounds(12, usually=4)):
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


def test_a_restore_carries_over_the_tables_that_a_damaged_database_still_has(cli, sqlite, tmp_path):
    for name in ("Torn", "Sound"):
        cli("new", "open", name)
    cli("backup", tmp_path / "backup")
    cli("new", "open", "Newer")
    cli("do", "Sound", "note", "--text", "After the backup")
    # A long entry spills into pages of its own, each of which starts with the number of the next.
    cli("do", "Torn", "note", "--text", "xyzzy " * 3_000)
    data = bytearray(Path(sqlite).read_bytes())
    page = next(at for at in range(0, len(data), 4_096) if data[at:][:4_096].count(b"xyzzy") > 680)
    data[page : page + 4] = bytes(4)
    Path(sqlite).write_bytes(data)
    done = cli("restore", tmp_path / "backup", "--replace", "--table", "Torn", "--json")
    assert done["damaged"] and (done["restored"], done["left_damaged"]) == (["Torn"], [])
    assert "After the backup" in cli("log", "Sound") and "xyzzy" not in cli("log", "Torn")
    assert "Newer" in cli("tables")


def test_a_restore_brings_back_a_tables_pictures(address, cli, tmp_path):
    cli("new", "open", "Night")
    (tmp_path / "map.png").write_bytes(picture())
    cli("do", "Night", "write-card", "--name", "Map", "--picture", tmp_path / "map.png")
    cli("export", "Night", tmp_path / "before")
    cli("backup", tmp_path / "backup")
    cli("restore", tmp_path / "backup", "--replace")
    cli("export", "Night", tmp_path / "after")
    assert (tmp_path / "after").read_bytes() == (tmp_path / "before").read_bytes()


def opens(host, table, token):
    try:
        return bool(host.viewer_session(table, token))
    except Refusal:
        return False


@pytest.mark.parametrize("live_one", ["is here", "is lost"])
def test_a_restore_revives_nothing_that_was_revoked(host, cli, tmp_path, live_one):
    table, ana = counting_table(host)
    invite = host.head(table).invite
    ben, cy, di = (join(host, table, invite, name) for name in ("Ben", "Cy", "Di"))
    asking = join(host, table, invite, "Di", asking=True)
    television = watchers.new_watcher(host, table, ana)
    cli("backup", tmp_path / "backup")
    host.play(table, ana, {"move": "remove-seat", "player": "Ben"})
    new_invite = replace_invite(host, table, ana)
    watchers.revoke_all(host, table, ana)
    new_phone = token_for(host, table, "Cy", ana, replace=True)
    new_television = watchers.new_watcher(host, table, ana)
    newcomer = join(host, table, new_invite, "Eve")
    if live_one == "is lost":
        rotation.back_up(host.database)
        bin.erase(host, table)
    cli("restore", tmp_path / "backup", "--replace")
    # This seat gets an id that another had before the restore.
    while host.head(table).seq < 10:
        join(host, table, new_invite, f"P{host.head(table).seq}")
    for token in (ben, cy, asking, television, newcomer):
        assert not opens(host, table, token)
    assert all(opens(host, table, token) for token in (ana, di, new_phone, new_television))
    assert host.head(table).invite == new_invite
    view = cli("show", table, "--json")
    assert "Ben" not in [seat["name"] for seat in view["seats"]] and view["questions"] == []


def test_a_restore_revives_nothing_that_was_revoked_just_before_an_erasure(host, cli, tmp_path):
    table, ana = counting_table(host)
    invite = host.head(table).invite
    ben = join(host, table, invite, "Ben")
    cli("backup", tmp_path / "backup")
    host.play(table, ana, {"move": "remove-seat", "player": "Ben", "replace_invite": True})
    bin.erase(host, table)
    cli("restore", tmp_path / "backup")
    assert opens(host, table, ana) and not opens(host, table, ben)
    assert host.head(table).invite != invite


def test_at_a_new_path_a_restore_still_heeds_the_backups_beside_it(host, tmp_path):
    table, ana = counting_table(host)
    ben = join(host, table, host.head(table).invite, "Ben")
    before = rotation.back_up(host.database)
    host.play(table, ana, {"move": "remove-seat", "player": "Ben"})
    rotation.back_up(host.database)
    restore(elsewhere := str(tmp_path / "new disk.sqlite"), before, replace=False)
    with closing(open_database(elsewhere)) as database:
        assert opens(Host(database), table, ana) and not opens(Host(database), table, ben)


def test_what_the_terminal_revoked_with_no_server_stays_revoked_if_all_is_lost(host, cli):
    table, ana = counting_table(host)
    ben = join(host, table, host.head(table).invite, "Ben")
    before = rotation.back_up(host.database)
    cli("do", table, "remove-seat", "--player", "Ben")
    bin.erase(host, table)
    cli("restore", before)
    assert opens(host, table, ana) and not opens(host, table, ben)


def test_a_restore_keeps_a_copy_counts_what_is_lost_and_can_be_taken_back(host, cli, tmp_path):
    table, ana = counting_table(host)
    other = host.open("wands", "Other", "Ana", {})
    cli("backup", tmp_path / "backup")
    ben = join(host, table, host.head(table).invite, "Ben")
    television = watchers.new_watcher(host, table, ana)
    host.play(table, ana, TICK)
    cli("do", other.table, "note", "--text", "Later")
    assert "did you mean Night" in cli("restore", tmp_path / "backup", "--table", "Nihgt", status=1)
    said = cli("restore", tmp_path / "backup", "--table", "night", "--replace")
    assert "Restored 1 table: Night.\nNight lost 2 moves." in said
    assert coins_and_ticks(host, table, ana) == (0, 0) and "Later" in cli("log", "Other")
    (kept,) = cli("backups", "--json")["backups"]
    assert kept["path"] in said
    watchers.revoke_all(host, table, ana)
    cli("restore", kept["path"], "--table", table, "--replace")
    assert coins_and_ticks(host, table, ben) == (1, 1) and not opens(host, table, television)


def test_a_table_that_was_played_elsewhere_comes_home_with_its_own_seats(host, cli, tmp_path):
    table, old_phone = counting_table(host)
    cli("backup", tmp_path / "away.sqlite")
    with closing(open_database(str(tmp_path / "away.sqlite"))) as away:
        new_phone = token_for(Host(away), table, "Ana", None, replace=True)
        copy_database(away, tmp_path / "home")
    cli("restore", tmp_path / "home", "--replace")
    assert opens(host, table, new_phone) and not opens(host, table, old_phone)


def test_a_restore_takes_a_table_from_the_bin_whole_and_leaves_the_backups_bin(host, cli, tmp_path):
    table, ana = counting_table(host)
    bin.delete(host, host.open("wands", "Scrap", "Ana", {}).table)
    cli("backup", tmp_path / "backup")
    host.play(table, ana, TICK)
    bin.delete(host, table)
    done = cli("restore", tmp_path / "backup", "--json")
    assert (done["restored"], done["in_bin"]) == (["Night"], ["Scrap"])
    assert coins_and_ticks(host, table, ana) == (1, 1)
    assert cli("restore", tmp_path / "backup", "--table", "Scrap", "--json")["restored"] == [
        "Scrap"
    ]
