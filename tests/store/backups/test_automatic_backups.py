"""The backups that a server makes by itself."""

import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from aethertable.host import auto_backups, watchers
from aethertable.host.auto_backups import backing_up
from aethertable.host.seats import replace_invite
from aethertable.host.tables import Host
from aethertable.store.backups.folders import backup_folder
from aethertable.store.backups.rotation import Backup, back_up, backups_in, worth_keeping
from aethertable.store.db import schema
from aethertable.store.db.copies import table_ids_in_copy
from aethertable.store.db.upgrade import open_database
from tests.support.programs import eventually
from tests.support.samples.pictures import picture

NOTE = {"move": "note", "text": "More"}
MB = 2**20


def seated(host, name="Night"):
    made = host.open("open", name, "Ana", {})
    return made.table, *made.tokens.values()


def listed(host):
    return [each.path for each in backups_in(backup_folder(host.database.address))]


def test_one_is_made_only_when_something_has_changed(host, cli):
    assert back_up(host.database) is None
    table, token = seated(host)
    made = []
    for change in (
        lambda: None,
        lambda: host.play(table, token, NOTE),
        lambda: replace_invite(host, table, token),
        lambda: watchers.new_watcher(host, table, token),
    ):
        change()
        made.insert(0, back_up(host.database))
        assert back_up(host.database) is None
    assert [Path(each["path"]) for each in cli("backups", "--json")["backups"]] == made
    assert {stat.S_IMODE(each.stat().st_mode) for each in made[0].parent.iterdir()} == {0o600}


def test_one_restores_a_table_with_its_pictures(host, cli, tmp_path, monkeypatch):
    cli("new", "open", "Night")
    (tmp_path / "map.png").write_bytes(picture())
    cli("do", "Night", "write-card", "--name", "Map", "--picture", tmp_path / "map.png")
    cli("export", "Night", tmp_path / "before")
    backup = back_up(host.database)
    monkeypatch.setenv("AETHERTABLE_DATABASE", str(tmp_path / "another"))
    cli("restore", backup)
    cli("export", "Night", tmp_path / "after")
    assert (tmp_path / "after").read_bytes() == (tmp_path / "before").read_bytes()


def test_the_newest_is_made_again_if_it_no_longer_opens(host):
    seated(host)
    back_up(host.database).write_bytes(b"Rot")
    assert table_ids_in_copy(back_up(host.database))


def test_servers_that_start_together_make_one_between_them(host, address):
    seated(host)

    def start(_):
        with closing(open_database(address)) as database:
            return back_up(database)

    with ThreadPoolExecutor(4) as threads:
        assert list(filter(None, threads.map(start, range(4)))) == listed(host)
    assert len(listed(host)) == 1


def test_a_server_backs_up_as_it_starts_as_it_runs_and_as_it_stops(host, monkeypatch):
    seat = seated(host)
    assert auto_backups.SECONDS_BETWEEN <= 3_600
    with backing_up(host.database, pytest.fail):
        assert len(listed(host)) == 1
        host.play(*seat, NOTE)
    assert len(listed(host)) == 2
    monkeypatch.setattr(auto_backups, "SECONDS_BETWEEN", 0.01)
    with backing_up(host.database, pytest.fail):
        host.play(*seat, NOTE)
        eventually(lambda: len(listed(host)) == 3)


def test_a_revocation_is_backed_up_without_waiting_for_the_next_turn(host, monkeypatch):
    table, token = seated(host)
    monkeypatch.setattr(auto_backups, "SECONDS_AFTER_REVOKING", 0.01)
    with backing_up(host.database, pytest.fail):
        replace_invite(host, table, token)
        eventually(lambda: len(listed(host)) == 2)


def test_a_failure_is_told_and_so_is_its_end(host, tmp_path, monkeypatch):
    seated(host)
    (blocker := tmp_path / "disk").touch()
    monkeypatch.setenv("AETHERTABLE_BACKUPS", str(blocker))
    said = []
    with backing_up(host.database, said.append):
        blocker.unlink()
    assert "backup failed" in said[0] and str(blocker) in said[0]
    assert said[1:] == ["Automatic backups are working again."]
    assert listed(host)[0].is_relative_to(blocker)


def test_a_backup_never_takes_the_last_of_the_disk(host, monkeypatch):
    seated(host)
    nearly_full = shutil.disk_usage(".")._replace(total=10_000 * MB, free=10 * MB)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    said = []
    with backing_up(host.database, said.append):
        assert "too full" in said[0] and listed(host) == []


def test_a_damaged_log_is_named_and_the_other_tables_are_still_backed_up(host):
    (table, _), (other, _) = seated(host, "Torn"), seated(host)
    with host.database.writing() as connection:
        own = schema.entries.c.table_id == table
        connection.execute(schema.entries.update().where(own).values(entry="{"))
    said = []
    with backing_up(host.database, said.append):
        assert other in table_ids_in_copy(*listed(host))
    assert len(said) == 1 and "Torn is damaged" in said[0]


def test_a_copy_that_does_not_check_out_is_not_kept(sqlite):
    with closing(open_database(sqlite)) as database:
        seated(Host(database))
    with closing(sqlite3.connect(sqlite)) as raw:
        (page,) = raw.execute("SELECT rootpage FROM sqlite_master WHERE name = 'posts'").fetchone()
    with Path(sqlite).open("r+b") as file:
        file.seek((page - 1) * 4_096)
        file.write(b"x" * 4_096)
    said = []
    with closing(open_database(sqlite)) as database, backing_up(database, said.append):
        assert "failed" in said[0] and "damaged" in said[0]
    assert [each.name for each in backup_folder(sqlite).iterdir()] == [".lock"]


def test_old_ones_are_thinned_and_no_other_file_is_touched(host):
    seat = seated(host)
    first = back_up(host.database)
    (mine := first.with_name("mine.backup")).touch()
    # Dated ahead, so that the turn of an hour during the test keeps none for itself.
    first.rename(first.with_name("2999-01-01-000000-000000.backup"))
    made = []
    for _ in range(5):
        host.play(*seat, NOTE)
        made.insert(0, back_up(host.database))
    assert listed(host) == made[:4] and mine.exists()


def played_for_two_years(size):
    """What is kept of a backup every quarter of an hour, on two evenings a week."""
    kept, start = [], datetime(2030, 1, 1, 19, tzinfo=UTC)
    for day in (day for day in range(730) if day % 7 in (0, 3)):
        for quarter in range(8):
            made = start + timedelta(days=day, minutes=15 * quarter)
            kept = sorted(worth_keeping([Backup(made, Path(), size, False), *kept]), reverse=True)
    return [kept[0].made - each.made for each in kept]


def test_thinning_keeps_the_recent_close_together_and_reaches_back_a_year():
    ages = played_for_two_years(MB)
    assert ages[:4] == [timedelta(minutes=15 * n) for n in range(4)]
    assert len(ages) <= 4 + 24 + 14 + 12
    assert timedelta(days=300) < ages[-1] < timedelta(days=366)


@pytest.mark.parametrize(("size", "count"), [(100 * MB, 10), (900 * MB, 5)])
def test_large_backups_are_fewer_and_still_reach_back(size, count):
    ages = played_for_two_years(size)
    assert len(ages) == count and ages[-1] > timedelta(days=20)


def test_play_in_the_terminal_is_backed_up_too(cli):
    cli("new", "wands", "Night", "--example")
    assert cli("backups", "--json")["backups"] == []
    cli("play", "Night", typed="")
    assert len(cli("backups", "--json")["backups"]) == 1


def test_a_tiny_backup_after_a_loss_does_not_push_the_large_ones_out():
    days = [datetime(2030, 1, day, tzinfo=UTC) for day in (9, 4, 3, 2, 1)]
    sizes = [MB, *[1_100 * MB] * 4]
    backups = [Backup(day, Path(), size, False) for day, size in zip(days, sizes, strict=True)]
    assert worth_keeping(backups) == set(backups)
