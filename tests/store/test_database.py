import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from aethertable import Refusal
from aethertable.host.tables import Host
from aethertable.store import schema, upgrading
from aethertable.store.upgrading import opened

LATER = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{revision}", "{before}"

def upgrade():
    op.add_column("tables", sa.Column("colour", sa.Text))
"""


def test_the_migrations_build_the_schema_that_the_code_uses(host):
    with host.database.reading() as connection:
        context = MigrationContext.configure(
            connection, opts={"version_table": schema.VERSION_TABLE}
        )
        assert compare_metadata(context, schema.metadata) == []


def test_an_upgrade_makes_a_backup_first(host, address, tmp_path, monkeypatch, cli):
    table = host.open("wands", "Night", "Ana", {}, example=True).table
    before = cli("show", table, "--json")
    later = str(int(schema.REVISION) + 1)
    folder = shutil.copytree(upgrading.MIGRATIONS, tmp_path / "migrations")
    (folder / "versions/later.py").write_text(LATER.format(revision=later, before=schema.REVISION))
    with monkeypatch.context() as release:
        release.setattr(upgrading, "MIGRATIONS", folder)
        release.setattr(schema, "REVISION", later)
        assert cli("show", table, "--json") == before
    with pytest.raises(Refusal, match="newer"):
        opened(address)
    (backup,) = tmp_path.rglob("*.backup")
    monkeypatch.setenv("AETHERTABLE_DATABASE", str(backup))
    assert cli("show", table, "--json") == before


@pytest.mark.parametrize(
    ("script", "saying"),
    [
        (
            "CREATE TABLE aethertable_version AS SELECT 999 AS version_num",
            "newer",
        ),
        ("CREATE TABLE recipes (name)", "not Aethertable's"),
    ],
)
def test_a_newer_or_foreign_database_is_refused_untouched(sqlite, script, saying):
    with closing(sqlite3.connect(sqlite)) as connection:
        connection.executescript(script)
    before = Path(sqlite).read_bytes()
    with pytest.raises(Refusal, match=saying):
        opened(sqlite)
    assert Path(sqlite).read_bytes() == before


def test_a_damaged_database_is_named(sqlite, cli):
    Path(sqlite).write_bytes(b"Not a database. " * 100)
    assert f"{sqlite} is damaged" in cli("tables", status=1)


def test_a_database_deleted_while_in_use_takes_no_more_moves(sqlite):
    with closing(opened(sqlite)) as database:
        Path(sqlite).unlink()
        with pytest.raises(Refusal, match="moved or deleted"):
            Host(database).open("wands", "Night", "Ana", {})


def test_a_full_disk_is_named_and_half_writes_nothing(sqlite):
    with closing(opened(sqlite)) as database:
        host = Host(database)
        made = host.open("wands", "Night", "Ana", {})
        (token,) = made.tokens.values()
        # SQLite reports its page limit exactly as it reports a full disk.
        sa.event.listen(
            database.engine, "checkout", lambda raw, *_: raw.execute("PRAGMA max_page_count=1")
        )
        with pytest.raises(Refusal, match="disk is full"):
            host.play(made.table, token, {"move": "note", "text": "x" * 20_000})
        for each in (host, Host(database)):
            assert each.sit(made.table, token).table.state.seq == 2


def test_a_missing_postgresql_is_named_without_its_password(tmp_path):
    with pytest.raises(Refusal, match="cannot be used") as caught:
        opened(f"postgresql://gm:hunter2@/tables?host={tmp_path}")
    assert "hunter2" not in caught.value.message
