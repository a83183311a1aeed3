"""A lost reply to a join, and a player who asks for their seat."""

import pytest
from websockets.exceptions import ConnectionClosed

from aethertable.host.seats import token_for
from tests.support.servers.web import messages_until, refusal

SECRET = "made up by the phone, and kept there"


def asking(seat, player, **more):
    reply = seat.post("/seats", invite=seat.invite, player=player, ask=True, **more)
    return seat.using(reply.raise_for_status().json()["token"])


def test_a_join_with_the_same_secret_gets_the_same_seat(server):
    ana = server.open()
    first, again, other, short = (
        ana.post("/seats", invite=ana.invite, player="Ben", secret=secret)
        for secret in (SECRET, SECRET, SECRET.upper(), "1")
    )
    assert again.json() == first.json()
    assert (refusal(other), other.json()["remedy"]) == ((409, "name-taken"), "ask")
    assert refusal(short) == (400, "invalid")
    ana.post("/links", player="Ben", replace=True)
    signed_out = ana.post("/seats", invite=ana.invite, player="Ben", secret=SECRET)
    assert refusal(signed_out) == (409, "name-taken")


def test_opening_with_the_same_secret_gets_the_same_table(server):
    def opening(**more):
        body = {"game": "wands", "name": "Night", "player": "Ana", "secret": SECRET} | more
        return server.request("POST", "/api/tables", json=body)

    first = opening().json()
    assert opening().json() == first
    assert opening(secret=SECRET.upper()).json()["table"] != first["table"]
    assert opening(player="Zed").json()["table"] != first["table"]
    assert refusal(opening(secret="1")) == (400, "invalid")
    assert len(server.context.host.logs.heads()) == 3
    token_for(server.context.host, first["table"], "Ana", None, replace=True)
    assert refusal(opening()) == (401, "unauthorised")


def test_importing_with_the_same_secret_gets_the_same_table(server):
    sent = {"content": server.open().get("/export").content}
    sent["headers"] = {"Aethertable-Secret": SECRET}
    first, again = (server.request("POST", "/api/imports", **sent).json() for _ in range(2))
    assert first == again and len(server.context.host.logs.heads()) == 2


def test_whoever_asked_with_a_replaced_invite_can_ask_again_with_the_new_one(server):
    ana = server.open()
    ana.join("Ben")
    asking(ana, "Ben", secret=SECRET)
    ana.invite = ana.post("/invite").json()["invite"]
    phone = asking(ana, "Ben", secret=SECRET)
    ana.play("answer", choice="let-in")
    assert phone.view()["you"] == "Ben"


def test_only_the_opener_lets_in_and_no_pause_or_undo_reaches_that(server):
    ana = server.open("hoist")
    ben, cy = ana.join("Ben"), ana.join("Cy")
    clock = ana.play("add-clock", name="Alarm")
    ana.play("hand-over", player="Cy")
    phone = asking(ana, "ben", secret=SECRET)
    assert asking(ana, "Ben", secret=SECRET).token == phone.token
    assert refusal(phone.get()) == (401, "not-let-in")
    assert refusal(phone.post("/moves", move="answer", choice="let-in")) == (401, "not-let-in")
    assert refusal(cy.post("/moves", move="answer", choice="let-in", stand_in=True))[0] == 403
    ben.play("pause")
    answer = ana.play("answer", choice="let-in-too")
    assert phone.view()["you"] == ben.view()["you"] == "Ben"
    assert refusal(ana.post("/moves", move="undo", entry=answer["seq"])) == (409, "cannot-undo")
    assert cy.play("undo", entry=clock["seq"])["undoes"] == [clock["seq"]]
    assert server.request("POST", "/api/imports", content=cy.get("/export").content).is_success
    ana.post("/links", player="Ben", replace=True)
    assert refusal(phone.get()) == (401, "unauthorised")


def test_letting_in_signs_the_lost_phone_out_with_any_link_that_it_made(server):
    ana = server.open()
    lost = ana.join("Ben")
    television = lost.using(lost.post("/watchers").json()["token"])
    phone = asking(ana, "Ben")
    with lost.live() as stream:
        ana.play("answer", choice="let-in")
        ana.play("whisper", to="Ben", text="Xyzzy")
        with pytest.raises(ConnectionClosed, match="4401"):
            messages_until(stream, "Xyzzy")
    assert refusal(lost.get()) == refusal(television.get()) == (401, "unauthorised")
    assert phone.view()["you"] == "Ben"


@pytest.mark.parametrize("with_a_removal", [True, False])
def test_a_request_ends_with_the_invite_that_it_was_made_with(server, with_a_removal):
    ana = server.open()
    ana.join("Ben"), ana.join("Cy")
    phones = [asking(ana, "Ben"), asking(ana, "Ana")]
    if with_a_removal:
        ana.play("remove-seat", player="Cy", replace_invite=True)
    else:
        ana.post("/invite").raise_for_status()
    assert ana.view()["questions"] == []
    assert {refusal(each.get()) for each in phones} == {(401, "unauthorised")}


def test_a_request_ends_when_it_is_turned_away_or_its_seat_is_removed(server, cli):
    ana = server.open()
    ana.join("Ben")
    first = asking(ana, "Ben")
    cli("do", ana.table, "answer", "--choice", "turn-away")
    second = asking(ana, "Ben")
    ana.play("remove-seat", player="Ben")
    assert ana.view()["questions"] == []
    assert refusal(first.get()) == refusal(second.get()) == (401, "unauthorised")


@pytest.mark.parametrize(
    ("more", "code"), [({"invite": "wrong"}, "bad-invite"), ({"player": "Zed"}, "not-found")]
)
def test_asking_needs_the_invite_and_a_seat_that_is_there(server, more, code):
    ana = server.open()
    body = {"invite": ana.invite, "player": "Ana", "ask": True} | more
    assert refusal(ana.post("/seats", **body))[1] == code


def test_requests_are_limited_and_the_opener_is_told_who_can_help(server):
    ana = server.open()
    phones = [asking(ana, "Ana") for _ in range(10)]
    assert "whoever runs the server" in phones[0].get().json()["message"]
    for shut_out in (phones[0], ana.using("wrong")):
        assert ana.table not in shut_out.get().json()["message"]
    assert refusal(ana.post("/seats", invite=ana.invite, player="Ana", ask=True)) == (409, "limit")
