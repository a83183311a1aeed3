import os
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest

from aethertable.games import GAMES
from aethertable.store.backups.restore import restore
from aethertable.web.api import openapi
from aethertable.web.api import routes as api
from aethertable.web.api.openapi import description
from scripts import fixtures
from tests.support.quick import rounds
from tests.support.servers.forks import Fork
from tests.support.servers.web import in_thread

SECOND_SERVER = Path(__file__).parents[2] / "support/servers/second_server.py"


def test_every_route_is_described():
    described = {
        (path, method.upper())
        for path, methods in description()["paths"].items()
        for method in methods
    }
    served = {
        (route.path_format, method)
        for route in [*api.ROUTES, *openapi.ROUTES]
        for method in route.methods - {"HEAD"}
    }
    assert served - described == {("/openapi.json", "GET")}


def test_schemathesis_meets_no_server_error(migrated_sqlite, postgres, tmp_path):
    with Fork(migrated_sqlite) as first, Fork(postgres.new_database()) as second:
        ana = first.open("seacat", example=True)
        restore(second.address, Path(migrated_sqlite), replace=False)
        (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.table" = "{ana.table}"\n')
        command = [
            Path(sys.executable).with_name("schemathesis"),
            *("run", f"{first.url}/openapi.json", "--header", f"Authorization: Bearer {ana.token}"),
            *("--checks", "on_both_servers", "--exclude-method", "DELETE"),
            *("--phases", "fuzzing", "--max-examples", str(rounds(20, usually=4)), "--seed", "1"),
            *("--suppress-health-check", "all", "--generation-database", "none"),
        ]
        hook = {"SCHEMATHESIS_HOOKS": str(SECOND_SERVER), "SECOND_SERVER": second.url}
        result = subprocess.run(
            command, cwd=tmp_path, env=os.environ | hook, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout
        assert "Traceback" not in first.errors() + second.errors()


@pytest.mark.parametrize("game", GAMES)
def test_a_view_and_a_log_hold_the_keys_that_their_schemas_name(game, sqlite):
    components = description()["components"]
    with in_thread(sqlite) as server:
        ana = server.open(game, example=True)
        ben = ana.join("Ben")
        fixtures.tools(ana, ben)
        fixtures.sheets(ana, ben)
        fixtures.notebook(ana, ben)
        fixtures.TOURS[game](ana, ben)
        replies = {f"{game.title()}View": ana.view(), "LogPage": ana.get("/log").json()}
    for name, reply in replies.items():
        assert reply.keys() == components["schemas"][name]["properties"].keys()
        schema = {"$ref": f"#/components/schemas/{name}", "components": components}
        jsonschema_rs.validate(schema, reply)
