"""A full disk is told in a sentence, and the tables can still be backed up."""

import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from aethertable import Refusal
from aethertable.host.tables import Host
from aethertable.store.db import database as databases
from aethertable.store.db.copies import table_ids_in_copy
from aethertable.store.db.health import require_health
from aethertable.store.db.upgrade import open_database
from tests.support.quick import skip_if_quick
from tests.support.servers.web import COMMAND


def test_it_is_unhealthy_from_a_failed_move_until_writes_work_again(sqlite, monkeypatch):
    with closing(open_database(sqlite)) as database:
        host, connect = Host(database), databases._connect
        made = host.open("open", "Night", "Ana", {})

        def cramped(*values, **named):
            # SQLite reports its page limit exactly as it reports a full disk.
            connection = connect(*values, **named)
            connection.execute("PRAGMA max_page_count=1")
            return connection

        with monkeypatch.context() as full:
            full.setattr(databases, "_connect", cramped)
            database.close()
            with pytest.raises(Refusal, match="disk is full"):
                host.play(made.table, *made.tokens.values(), {"move": "note", "text": "x" * 20_000})
            with pytest.raises(Refusal, match="disk is full"):
                require_health(database)
        database.close()
        require_health(database)


def test_it_is_unhealthy_on_a_full_disk_before_any_move_fails(sqlite, monkeypatch):
    full = shutil.disk_usage(".")._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    with closing(open_database(sqlite)) as database, pytest.raises(Refusal, match="disk is full"):
        require_health(database)


@pytest.mark.parametrize("room", [0, 40_000], ids=["to open it", "to write"])
def test_serve_says_one_sentence_when_there_is_no_room(cli, room):
    skip_if_quick()
    cli("new", "open", "Night")
    served = subprocess.run(
        [*COMMAND, "serve", "--port", "0"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (served.returncode, served.stderr.count("\n")) == (1, 1)
    assert "disk may be full" in served.stderr


def test_a_backup_needs_no_room_beside_the_database(sqlite, cli, tmp_path, monkeypatch):
    table = cli("new", "open", "Night", "--json")["table"]
    connect = databases._connect

    def with_no_room(path, alone):
        if alone:
            return connect(path, alone=True)
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorname = "SQLITE_IOERR_SHMSIZE"
        raise error

    monkeypatch.setattr(databases, "_connect", with_no_room)
    cli("backup", tmp_path / "elsewhere")
    assert table_ids_in_copy(tmp_path / "elsewhere") == {table}
