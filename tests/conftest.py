import gc
import json
import os
import shutil
import uuid
from contextlib import closing

import pytest
from click.testing import CliRunner

pytest.register_assert_rewrite("tests.support")
# Garbage collections come less often, which also speeds up the imports below.
gc.set_threshold(20_000)

from aethertable import Table  # noqa: E402
from aethertable.cli import main  # noqa: E402
from aethertable.host.tables import Host  # noqa: E402
from aethertable.store.db.upgrade import open_database  # noqa: E402
from tests.support.quick import IS_QUICK  # noqa: E402
from tests.support.servers.forks import fork_workers  # noqa: E402
from tests.support.servers.postgres import Postgres  # noqa: E402
from tests.support.servers.web import in_thread  # noqa: E402

collect_ignore = ["browser"] if IS_QUICK else []


def pytest_collection_finish():
    # Garbage collections pass over the imported modules and the tests.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Fail a skipped test in CI, so that a missing program cannot go unnoticed there."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true" and not IS_QUICK:
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[2]}"
    return report


def _keep_data_in(folder, monkeypatch):
    monkeypatch.setenv("AETHERTABLE_DATABASE", str(folder / "tables.sqlite"))
    monkeypatch.setenv("XDG_DATA_HOME", str(folder / "data"))


@pytest.fixture(autouse=True)
def _away_from_the_users_data(monkeypatch, tmp_path_factory):
    # Unlike `tmp_path`, this folder is made only if the test writes to it.
    _keep_data_in(tmp_path_factory.getbasetemp() / uuid.uuid4().hex, monkeypatch)
    monkeypatch.delenv("AETHERTABLE_BACKUPS", raising=False)
    monkeypatch.delenv("AETHERTABLE_KEY", raising=False)
    monkeypatch.delenv("AETHERTABLE_DISCORD_TOKEN", raising=False)


@pytest.fixture(autouse=True)
def _workers_that_start_at_once(monkeypatch):
    fork_workers(monkeypatch)


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as server:
        yield server


@pytest.fixture
def sqlite(tmp_path, monkeypatch):
    """The path for a SQLite file, which does not exist yet. The command line uses it too."""
    _keep_data_in(tmp_path, monkeypatch)
    return str(tmp_path / "tables.sqlite")


@pytest.fixture
def migrated_sqlite(sqlite, _sqlite_template):
    """The same path as `sqlite`, holding a migrated database with nothing in it."""
    return shutil.copy(_sqlite_template, sqlite)


@pytest.fixture(scope="session")
def _sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "tables.sqlite"
    open_database(str(path)).close()
    return path


@pytest.fixture(scope="session")
def _postgres_template(postgres):
    address = postgres.new_database()
    open_database(address).close()
    return address


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, sqlite, monkeypatch):
    """A migrated database of each kind, with nothing in it. The command line uses it too."""
    if request.param == "sqlite":
        return request.getfixturevalue("migrated_sqlite")
    template = request.getfixturevalue("_postgres_template")
    postgres = request.getfixturevalue("postgres")
    copy = postgres.copy_of(template)
    request.addfinalizer(lambda: postgres.drop(copy))
    monkeypatch.setenv("AETHERTABLE_DATABASE", copy)
    return copy


@pytest.fixture
def host(address):
    with closing(open_database(address)) as database:
        yield Host(database)


@pytest.fixture
def server(address):
    """A web server in this process, on each kind of database."""
    with in_thread(address) as client:
        yield client


@pytest.fixture
def site(migrated_sqlite):
    """A web server in this process, on SQLite alone, for tests that are not about storage."""
    with in_thread(migrated_sqlite) as client:
        yield client


@pytest.fixture
def cli(sqlite):
    """Run a command and return what it printed, parsed if it had --json."""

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
