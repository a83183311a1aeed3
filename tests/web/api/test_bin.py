import threading
from base64 import b64encode
from contextlib import closing
from datetime import UTC, datetime, timedelta

from aethertable.host.tables import Host
from aethertable.store.db.upgrade import open_database
from aethertable.store.tables import deletion
from tests.support.clock import days_ago
from tests.support.samples.pictures import picture
from tests.support.servers.web import in_thread, messages_until, refusal

GONE = (404, "no-table")


def delete(seat, **params):
    return seat.request("DELETE", seat.path, params=params)


def test_a_deleted_table_comes_back_whole_with_its_links(server):
    ana = server.open(example=True)
    ben = ana.join("Ben")
    watcher = ana.using(ana.post("/watchers").json()["token"])
    before = [each.view() for each in (ana, ben, watcher)]
    wait = datetime.fromisoformat(delete(ana).json()["until"]) - datetime.now(UTC)
    assert timedelta(days=29, hours=23) < wait <= timedelta(days=30)
    assert {refusal(each.get()) for each in (ana, ben, watcher)} == {GONE}
    assert ana.post("/undelete").json() == {"table": ana.table}
    assert [each.view() for each in (ana, ben, watcher)] == before
    ana.join("Cy")


def test_no_route_reads_or_changes_a_table_in_the_bin(server):
    ana = server.open(name="Plover", example=True)
    ana.play("write-card", name="Map", picture=b64encode(picture()).decode())
    (digest,) = (each["picture"] for each in ana.view()["cards"] if each["name"] == "Map")
    cookie = ana.request("POST", "/sit", json={"table": ana.table, "token": ana.token}).headers
    headers = {"Cookie": cookie["set-cookie"].partition(";")[0]}
    assert ana.request("GET", f"/t/{ana.table}/pictures/{digest}", headers).is_success
    delete(ana)
    blanks = {"table": ana.table, "code": ana.invite, "digest": digest}
    bodies = {"seats": {"invite": ana.invite, "player": "Cy"}}
    bodies |= {"watcher": {"at": server.url}}
    for route in server.routes:
        names = getattr(route, "param_convertors", ())
        if "table" not in names or route.name in ("delete", "undelete"):
            continue
        path = route.path_format.format(**dict.fromkeys(names, "1") | blanks)
        for method in getattr(route, "methods", set()) - {"HEAD"}:
            body = bodies.get(path.rpartition("/")[2], {})
            reply = ana.request(method, path, headers, json=body)
            assert 400 <= reply.status_code < 500, (method, path)
            assert "Plover" not in reply.text


def test_only_the_opener_deletes_erases_or_brings_back(server):
    ana = server.open()
    ben = ana.join("Ben")
    assert {refusal(delete(ben)), refusal(delete(ben, erase=True))} == {(403, "forbidden")}
    delete(ana).raise_for_status()
    for seat, status in ((ben, 403), (ana.using("wrong"), 401), (ana.using(""), 401)):
        assert seat.post("/undelete").status_code == delete(seat, erase=True).status_code == status
    assert refusal(ana.get()) == GONE


def test_a_table_is_erased_at_once_or_from_the_bin(server):
    playing, binned = server.open(), server.open()
    delete(binned)
    for ana in (playing, binned):
        assert delete(ana, erase=True).json() == {"deleted": ana.table, "until": None}
        assert refusal(ana.post("/undelete")) == GONE


def test_a_listener_is_told_that_its_table_was_deleted(server):
    ana = server.open()
    with ana.join("Ben").live() as socket:
        messages_until(socket, "Ben")
        delete(ana)
        assert messages_until(socket, "no-table")[-1]["message"].startswith(
            "This table was deleted."
        )


def test_a_server_erases_what_has_had_its_days(sqlite, monkeypatch):
    with closing(open_database(sqlite)) as database, days_ago(31):
        host = Host(database)
        deletion.put_in_bin(host.logs, host.open("open", "Old", "Ana", {}).table)
    erased = threading.Event()
    monkeypatch.setattr(deletion, "_rewrite_file", lambda _: erased.set())
    with in_thread(sqlite):
        assert erased.wait(60)
