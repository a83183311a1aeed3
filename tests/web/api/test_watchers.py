import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.servers.web import messages_until, refusal


def watching(seat, **options):
    made = seat.post("/watchers", **options).raise_for_status().json()
    assert made["url"] == f"{seat.url}/watch/{seat.table}#{made['token']}"
    return seat.using(made["token"])


def on_screen(watcher):
    return watcher.request("GET", f"/t/{watcher.table}/watch").raise_for_status().text


def code_for(watcher):
    at = {"at": "http://table.example/"}
    return (
        watcher.request("POST", f"/t/{watcher.table}/watch/code", json=at).raise_for_status().text
    )


def test_a_watcher_sees_what_is_public_and_holds_no_seat(server):
    gm = server.open("hoist", example=True)
    watcher = watching(gm)
    gm.play("add-clock", name="Mutiny", secret=True)
    gm.play("write-card", name="Traitor", secret=True, text="The cook")
    gm.play("write-card", name="Gull Rock", text="Wet stones", secret_text="A trap")
    gm.play("show-card", card="Gull Rock")
    with watcher.live() as socket, watcher.live("html=1") as page:
        gm.play("free-roll", expression="1d20 ambush", secret=True)
        gm.play("add-clock", name="Storm")
        live = messages_until(socket, "Storm"), messages_until(page, "Storm")
    view = watcher.view()
    assert (view["you"], view["moves"], view["guide"]) == (None, [], [])
    assert [seat["name"] for seat in gm.view()["seats"]] == ["Ana"]
    assert all(
        words in on_screen(watcher) for words in ("Storm", "Wet stones", "Isaura", "A sail on")
    )
    received = json.dumps([view, watcher.log(), live, on_screen(watcher)])
    assert [
        each for each in ("Mutiny", "Traitor", "A trap", "ambush", gm.invite) if each in received
    ] == []
    gm.play("scene", name="Ashore")
    assert "Wet stones" not in on_screen(watcher)
    gm.play("undo", entry=gm.view()["seq"])
    assert "Wet stones" in on_screen(watcher)


def test_the_last_roll_and_what_was_agreed_stay_on_a_television(site):
    host = site.open(example=True)
    host.play("roll", character="Vex", action="sneak", dice=[5, 1])
    host.play("agree", text="The dog wakes")
    host.play("add-clock", name="Alarm")
    assert all(each in on_screen(watching(host)) for each in ("at a cost", "The dog wakes"))


def test_a_watcher_can_do_nothing_else(site):
    host = site.open(example=True)
    watcher, before = watching(host), host.view()
    replies = [
        watcher.post("/moves", move="chat", text="Hello"),
        watcher.post("/preview", move="undo"),
    ]
    replies += [watcher.post(path) for path in ("/watchers", "/invite", "/links", "/uploads")]
    replies += [watcher.get(path) for path in ("/export", "/journal", "/notebook", "/search")]
    replies += [watcher.request("DELETE", watcher.path + path) for path in ("", "/watchers")]
    replies += [
        watcher.request("POST", f"/t/{host.table}/watch/{each}") for each in ("invite", "menu")
    ]
    assert {refusal(reply) for reply in replies} == {(403, "forbidden")}
    assert host.view() == before


def test_revoking_cuts_off_a_watcher_that_is_listening(server):
    host = server.open()
    watcher = watching(host)
    with watcher.live() as socket:
        socket.recv(timeout=30)
        host.join("Ben").request("DELETE", f"{host.path}/watchers").raise_for_status()
        assert messages_until(socket, "unauthorised")
        with pytest.raises(ConnectionClosed):
            socket.recv(timeout=30)
    assert refusal(watcher.get()) == (401, "unauthorised")
    assert watching(host).view()["name"] == "Night"


def test_a_link_ends_with_its_makers_seat_and_all_do_when_someone_is_shut_out(server):
    host = server.open()
    own, bens, cys = watching(host), watching(host.join("Ben")), watching(host.join("Cy"))
    with bens.live() as socket:
        socket.recv(timeout=30)
        host.play("remove-seat", player="Ben")
        assert messages_until(socket, "unauthorised")
    host.post("/links", player="Cy", replace=True).raise_for_status()
    assert [each.get().status_code for each in (own, bens, cys)] == [200, 401, 401]
    host.play("remove-seat", player="Cy", replace_invite=True)
    assert own.get().status_code == 401


def test_the_invite_shows_only_if_it_was_asked_for_and_until_it_is_replaced(server):
    host = server.open()
    plain, inviting = watching(host), watching(host, invite=True)
    assert ("<svg" in code_for(plain), "<svg" in code_for(inviting)) == (False, True)
    host.post("/invite").raise_for_status()
    assert "<svg" not in code_for(inviting)
