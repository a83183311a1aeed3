import gc
import socket
import weakref

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from aethertable.host.live import hub
from aethertable.web.live import stream as live
from aethertable.web.live.feeds import PageFeed
from tests.support.live_page import LivePage
from tests.support.programs import eventually
from tests.support.servers.web import messages_until


def seqs(messages):
    return [entry["seq"] for message in messages for entry in message["entries"]]


def test_a_listener_gets_what_it_missed_and_then_each_move_once(server):
    ana = server.open()
    ana.play("chat", text="Missed")
    with ana.live("after=2") as stream:
        ana.play("chat", text="One")
        ana.play("chat", text="Last")
        assert seqs(messages_until(stream, "Last")) == [3, 4, 5]


def test_a_move_from_the_command_line_appears_live(server, cli):
    ana = server.open()
    with ana.live() as stream:
        cli("do", ana.table, "note", "--text", "From the terminal")
        assert seqs(messages_until(stream, "From the terminal")) == [3]


def test_a_stream_needs_a_seat_and_ends_with_it(server):
    ana = server.open()
    with pytest.raises(InvalidStatus, match="401"):
        ana.using("wrong").live()
    with ana.join("Ben").live() as stream:
        ana.play("remove-seat", player="Ben")
        ana.play("chat", text="Unheard")
        with pytest.raises(ConnectionClosed, match="4401"):
            messages_until(stream, "Unheard")


def test_a_page_is_sent_only_the_lines_of_the_sheet_that_changed(site):
    ana, page = site.open(example=True), LivePage()
    with ana.live("html=1") as stream:
        page.hear(stream.recv(30))
        ana.play("mark-stress", character="Vex", why="A stumble")
        text = stream.recv(30)
    (sheet,) = [id for id in page.hear(text)["drawn"] if id.startswith("p-")]
    assert "Vex" in page.html[sheet] and "Stress 1" in page.html[sheet]
    assert page.html[sheet] in ana.page().text
    assert len(text.encode()) < 1_500


@pytest.mark.parametrize("limit", ["MOST_LISTENERS", "MOST_AT_A_SEAT"])
def test_connections_are_limited(site, monkeypatch, limit):
    monkeypatch.setattr(hub, limit, 1)
    ana = site.open()
    with ana.live(), pytest.raises(InvalidStatus, match="429"):
        ana.live()


def test_a_slow_listener_is_dropped_and_catches_up(site, monkeypatch):
    monkeypatch.setattr(live, "SEND_SECONDS", 0.2)
    ana = site.open()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2_048)
    narrow.connect(("127.0.0.1", int(site.url.rpartition(":")[2])))

    def dropped():
        ana.play("note", text="🌲" * 20_000)
        return not site.context.hub.present(ana.table)

    with ana.live(sock=narrow, max_queue=1, close_timeout=0):
        eventually(dropped, 120)
    last = ana.play("chat", text="Last")["seq"]
    with ana.live("after=0") as stream:
        assert seqs(messages_until(stream, "Last")) == list(range(1, last + 1))


class Message(str):
    """Unlike a string, it can be watched for being freed."""


def test_a_message_is_let_go_once_it_is_sent(site, monkeypatch):
    kept, feed = weakref.WeakSet(), PageFeed.next

    def watched(*values):
        kept.add(message := Message(feed(*values) or "{}"))
        return message

    monkeypatch.setattr(PageFeed, "next", watched)
    monkeypatch.setattr(live, "SEND_SECONDS", 600)
    with site.open(example=True).live("html=1") as stream:
        assert "Vex" in stream.recv(30)
        eventually(lambda: not kept, 10)


def test_a_closed_page_and_an_idle_table_are_freed_without_a_collection(server, monkeypatch):
    kept, feed, host = weakref.WeakSet(), PageFeed.next, server.context.host
    monkeypatch.setattr(PageFeed, "next", lambda *values: kept.add(values[0]) or feed(*values))
    gc.disable()
    try:
        ana = server.open(example=True)
        with ana.live("html=1") as stream:
            ana.play("roll", character="Vex", action="sneak")
            assert messages_until(stream, "Sneak")
            kept.add(host.whole(host.head(ana.table)))
            assert len(kept) == 2
        host.cache.forget(ana.table)
        eventually(lambda: not kept, 10)
    finally:
        gc.enable()
