"""The SQLite file is whole without its WAL."""

import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from aethertable.host.tables import Host
from aethertable.store.db import database as databases
from aethertable.store.db.upgrade import open_database
from tests.support.programs import eventually
from tests.support.servers.web import Process


def holds(sqlite, words):
    """Whether a copy of the file alone does. Another process copies, to keep this one's locks."""
    subprocess.run(["cp", sqlite, f"{sqlite}.copy"], check=True)
    with closing(sqlite3.connect(f"file:{sqlite}.copy?immutable=1", uri=True)) as copied:
        try:
            return words in str(copied.execute("SELECT entry FROM entries").fetchall())
        except sqlite3.DatabaseError:
            return False


def test_a_move_reaches_the_file_soon_even_after_a_long_read(sqlite, monkeypatch):
    monkeypatch.setattr(databases, "SETTLE_SECONDS", 0.01)
    with closing(open_database(sqlite)) as database:
        host = Host(database)
        with database.snapshot() as reader:
            reader.exec_driver_sql("SELECT * FROM entries").all()
            host.open("open", "xyzzy", "Ana", {})
            assert not holds(sqlite, "xyzzy")
        eventually(lambda: holds(sqlite, "xyzzy"))


def test_a_command_leaves_the_file_whole_while_a_server_has_it_open(sqlite, cli, monkeypatch):
    monkeypatch.setattr(databases, "SETTLE_SECONDS", 3_600)
    with closing(open_database(sqlite)) as database:
        Host(database).logs.heads()
        cli("new", "open", "xyzzy")
        assert holds(sqlite, "xyzzy")


def test_closing_a_servers_terminal_leaves_one_whole_file_and_a_backup(sqlite, cli, request):
    # Tests that are run under nohup would pass on that they ignore it.
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(signal.SIGHUP, before))
    cli("new", "open", "Before")
    with Process(sqlite) as server:
        assert len(cli("backups", "--json")["backups"]) == 1
        server.open().play("note", text="xyzzy")
        server.process.send_signal(signal.SIGHUP)
        assert (server.process.wait(60), server.errors()) == (0, "")
    assert not Path(f"{sqlite}-wal").exists() and holds(sqlite, "xyzzy")
    assert holds(cli("backups", "--json")["backups"][0]["path"], "xyzzy")
