"""What a release stored must open, whole, in every later one. Never regenerate these files.

Each folder holds one format's tables, made by random play, and the views that they gave then.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from aethertable.engine import views
from aethertable.engine.moves import plain
from aethertable.host import Host
from aethertable.store.backups import restore
from aethertable.store.exports import read_export
from aethertable.store.upgrading import opened
from tests.support.wandering import wander

FOLDERS = sorted((Path(__file__).parents[1] / "fixtures").iterdir())


def holds(now, then):
    """Later versions may add keys, and must keep every old one."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def check(table, expected):
    view = plain(views.table_view(table, None))
    assert holds(view, expected["view"])
    assert [[each["id"], each["kind"]] for each in view["questions"]] == expected["questions"]
    assert len(views.log_view(table, None, table.entries)) == view["seq"]
    assert len(list(wander(table, 1, 20))) == 20


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def stored(request):
    return request.param, json.loads((request.param / "expected.json").read_bytes())


def test_each_export_opens_and_plays_on(stored):
    folder, games = stored
    for game, expected in games.items():
        check(read_export((folder / f"{game}.json").read_bytes()), expected)


def test_the_database_opens_with_its_seats_and_plays_on(stored, sqlite):
    folder, games = stored
    with closing(opened(shutil.copy(folder / "tables.sqlite", sqlite))) as database:
        for expected in games.values():
            check(Host(database).sit(expected["table"], expected["token"]).table, expected)


def test_the_database_restores_as_a_backup(stored, host):
    folder, games = stored
    restore(host.database, folder / "tables.sqlite", replace=False)
    for expected in games.values():
        check(host.sit(expected["table"], expected["token"]).table, expected)
