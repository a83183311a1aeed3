import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from aethertable.web.rate_limits import RateLimit
from tests.support.servers.web import Client, in_thread, refusal

VEX = {"name": "Vex", "sneak": 2, "steal": 2, "flee": 1}


def test_a_roll_and_its_answer(server):
    ana = server.open(settings={"mode": "campaign"})
    ben = ana.join("Ben")
    ana.play("create-character", **VEX)
    odds = ana.post("/preview", move="roll", action="sneak").json()["odds"]
    assert "11/36" in str(odds)
    ana.play("roll", character="Vex", action="sneak", dice=[2, 1])
    (question,) = ben.view()["questions"]
    ben.play("answer", question=question["id"], choice="stress")
    assert [ana.view()["characters"][0][key] for key in ("stress", "heat")] == [1, 0]
    assert [entry["move"] for entry in ana.log()][-2:] == ["roll", "answer"]


def test_a_token_opens_its_own_table_and_no_other(server):
    ana, other = server.open(), server.open()
    for token in (other.token, "", ana.invite):
        for path in ("", "/log", "/export", "/journal"):
            assert refusal(ana.using(token).get(path)) == (401, "unauthorised")
        assert refusal(ana.using(token).post("/moves", move="pause")) == (401, "unauthorised")


def test_a_double_tap_is_applied_once_and_gets_the_first_reply(server):
    ana = server.open()

    def tap(_):
        return ana.post(
            "/moves", {"Idempotency-Key": "k"}, move="free-roll", expression="9d20"
        ).text

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(tap, range(4)))) == 1
    assert ana.view()["seq"] == 3


def test_of_two_answers_at_once_the_first_wins(server):
    ana = server.open()
    seats = [ana.join("Ben"), ana.join("Cy")]
    ana.play("create-character", **VEX)
    (asked,) = ana.play("roll", action="flee", dice=[1])["asked"]
    with ThreadPoolExecutor(2) as threads:
        replies = list(
            threads.map(
                lambda seat: seat.post(
                    "/moves", move="answer", question=asked["id"], choice="stress"
                ),
                seats,
            )
        )
    won, lost = sorted(replies, key=lambda reply: reply.status_code)
    assert (won.status_code, refusal(lost)) == (200, (409, "already-answered"))
    assert ana.view()["characters"][0]["stress"] == 1


def test_a_leaked_invite_is_replaced_and_the_stranger_removed(server):
    ana = server.open()
    stranger = ana.join("Stranger")
    assert refusal(stranger.post("/invite")) == (403, "forbidden")
    invite = ana.post("/invite").json()["invite"]
    ana.play("remove-seat", player="Stranger")
    assert refusal(stranger.get()) == (401, "unauthorised")
    assert ana.post("/seats", invite=ana.invite, player="Again").json()["code"] == "bad-invite"
    assert ana.post("/seats", invite=invite, player="Ben").status_code == 201


def test_a_seat_moves_by_link_and_a_lost_one_is_reissued(server):
    ana = server.open()
    ben = ana.join("Ben")
    tablet = ben.using(ben.post("/links").json()["token"])
    assert tablet.view()["you"] == ben.view()["you"] == "Ben"
    found = ben.using(ana.post("/links", player="Ben", replace=True).json()["token"])
    assert [each.get().status_code for each in (ben, tablet, found)] == [401, 401, 200]


def test_export_and_import_give_the_same_table_with_new_tokens(server):
    ana = server.open("seacat", example=True)
    ben = ana.join("Ben")
    file = ana.get("/export").content
    assert not any(secret.encode() in file for secret in (ana.token, ben.token, ana.invite))
    made = server.request("POST", "/api/imports", content=file).json()
    assert made["table"] != ana.table
    assert [seat["player"] for seat in made["seats"]] == ["Ana", "Ben"]
    copy = Client(server.url, made["table"], made["seats"][1]["token"])
    assert copy.view() == ben.view() | {"table": made["table"]}


def test_a_key_guards_new_tables_and_not_joining(sqlite):
    with in_thread(sqlite, key="sesame") as server:
        for path in ("/api/tables", "/api/imports"):
            assert server.request("POST", path, json={}).json()["code"] == "bad-key"
        assert server.open(key="sesame").join("Ben").view()["you"] == "Ben"


@pytest.mark.parametrize(
    ("body", "status", "saying"),
    [
        (b"{", 400, "JSON object"),
        (b'{"move": "\xff"}', 400, "UTF-8"),
        (b'{"move": "note", "txet": "a"}', 400, "did you mean text"),
        (b'{"move":' + b"[" * 9 + b"]" * 9 + b"}", 400, "8 deep"),
        (b'{"move":' + b"[" * 99_999, 400, "8 deep"),
        (b" " * 4_000_001, 413, "4 MB"),
    ],
    ids=range(6),
)
def test_a_bad_body_gets_a_sentence(site, body, status, saying):
    ana = site.open()
    reply = ana.request("POST", f"{ana.path}/moves", content=body)
    assert reply.status_code == status
    assert saying in reply.json()["message"]


def test_a_burst_of_a_hundred_moves_is_ordinary(server):
    ana = server.open()
    with ThreadPoolExecutor(10) as threads:
        assert (
            len(
                {
                    entry["seq"]
                    for entry in threads.map(lambda _: ana.play("chat", text="Hi"), range(100))
                }
            )
            == 100
        )


def test_moves_joins_and_new_tables_each_have_a_rate(site):
    now = [0.0]
    for kind in ("moves", "joins", "tables"):
        setattr(site.context, kind, RateLimit(kind, burst=1, per_second=1, clock=lambda: now[0]))
    ana = site.open()
    ben = ana.join("Ben")
    ana.play("pause")
    assert refusal(ana.post("/moves", move="resume")) == (429, "rate")
    assert refusal(ana.post("/seats", invite=ana.invite, player="Cy")) == (429, "rate")
    assert refusal(site.request("POST", "/api/tables", json={})) == (429, "rate")
    ben.play("resume")
    now[0] += 1
    ana.play("pause")


def test_a_cookie_does_nothing_for_another_site(site):
    ana = site.open()
    cookie = site.request("POST", "/sit", json={"table": ana.table, "token": ana.token}).headers[
        "set-cookie"
    ]
    assert "HttpOnly" in cookie
    for origin, status in ((site.url, 200), ("http://elsewhere.test", 403)):
        headers = {"Cookie": cookie.partition(";")[0], "Origin": origin}
        assert ana.using("").post("/moves", headers, move="chat", text="Hi").status_code == status


def test_health_fails_on_a_full_disk(sqlite, monkeypatch):
    with in_thread(sqlite) as server:
        full = shutil.disk_usage(".")._replace(free=0)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
        assert refusal(server.request("GET", "/health")) == (503, "storage")


def test_health(server):
    assert server.request("GET", "/health").json()["status"] == "ok"


def test_removing_a_seat_can_replace_the_invite_in_the_same_step(server):
    ana = server.open()
    ana.join("Stranger")
    ana.play("remove-seat", player="Stranger", replace_invite=True)
    assert ana.post("/seats", invite=ana.invite, player="Again").json()["code"] == "bad-invite"
