import json
import os
from contextlib import closing

import pytest
from click.testing import CliRunner

pytest.register_assert_rewrite("tests.support")

from aethertable import Table  # noqa: E402
from aethertable.cli import main  # noqa: E402
from aethertable.host.tables import Host  # noqa: E402
from aethertable.store.db.upgrade import open_database  # noqa: E402
from tests.support.servers.postgres import Postgres  # noqa: E402
from tests.support.servers.web import in_thread  # noqa: E402


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _away_from_the_users_data(monkeypatch, tmp_path):
    monkeypatch.setenv("AETHERTABLE_DATABASE", str(tmp_path / "tables.sqlite"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.delenv("AETHERTABLE_BACKUPS", raising=False)
    monkeypatch.delenv("AETHERTABLE_KEY", raising=False)
    monkeypatch.delenv("AETHERTABLE_DISCORD_TOKEN", raising=False)


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as server:
        yield server


@pytest.fixture
def sqlite(tmp_path):
    return str(tmp_path / "tables.sqlite")


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, sqlite, monkeypatch):
    """An empty database of each kind, which the command line uses too."""
    chosen = (
        sqlite if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    )
    monkeypatch.setenv("AETHERTABLE_DATABASE", chosen)
    return chosen


@pytest.fixture
def host(address):
    with closing(open_database(address)) as database:
        yield Host(database)


@pytest.fixture
def server(address):
    with in_thread(address) as client:
        yield client


@pytest.fixture
def cli():
    """Run a command and give what it printed. With --json, give the object."""

    def run(*arguments, status=0, typed=None):
        result = CliRunner().invoke(
            main,
            list(map(str, arguments)),
            input=typed,
            catch_exceptions=False,
            prog_name="aethertable",
        )
        assert result.exit_code == status, result.output
        if status:
            return result.stderr
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return run


@pytest.fixture
def with_gm():
    table = Table("hoist", player="GM", seed=1)
    table.join("Ana")
    table.join("Ben")
    table.play("create-character", seat="Ana", name="Isa", channel=1)
    return table
