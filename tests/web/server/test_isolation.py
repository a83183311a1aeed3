"""One table's work holds up no other's. How little is measured in `benchmarks.isolation`."""

import asyncio
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from aethertable.engine.model.state import State
from aethertable.engine.play import decide
from aethertable.engine.table.seen import SeenTable
from aethertable.host.jobs import scheduler as quick
from aethertable.host.jobs.scheduler import Scheduler
from aethertable.store.db import database
from tests.support.live_page import LivePage
from tests.support.samples.full_tables import table_full_of_questions, table_full_of_spells
from tests.support.servers.web import in_thread, messages_until, refusal

READS = ("", "/log", "/export", "/journal", "/lists/spells.csv")
PAGES = ("", "/journal", "/paper", "/statistics", "/saved-game")


def test_no_table_is_read_on_the_event_loop(site, monkeypatch):
    on_the_loop = []

    def watched(read):
        def watching(*values):
            if asyncio._get_running_loop():
                on_the_loop.append(read.__name__)
            return read(*values)

        return watching

    ana = site.open("seacat", example=True)
    for kind, name in ((State, "all"), (SeenTable, "entry")):
        monkeypatch.setattr(kind, name, watched(getattr(kind, name)))
    with ana.live() as stream, ana.live("html=1") as page:
        ana.play("chat", text="Heard")
        assert messages_until(stream, "Heard") and messages_until(page, "Heard")
    replies = [*map(ana.get, READS), *map(ana.page, PAGES), ana.post("/preview", move="pause")]
    here = ana.page().url.path
    body = {"settled": {"move": "cast"}}
    replies += [ana.request("POST", f"{here}/{name}", json=body) for name in ("form", "news")]
    assert [reply.status_code for reply in replies] == [200] * len(replies)
    assert on_the_loop == []


def test_a_table_that_is_stuck_takes_no_thread_from_another(site, monkeypatch):
    stuck, quiet = site.open(name="Stuck"), site.open()
    freed, entry = threading.Event(), SeenTable.entry

    def slow(table, seq):
        assert table.name != "Stuck" or freed.wait(60)
        return entry(table, seq)

    monkeypatch.setattr(SeenTable, "entry", slow)
    with ThreadPoolExecutor(80) as threads, quiet.live("html=1") as page:
        waiting = [threads.submit(stuck.get, "/log") for _ in range(40)]
        waiting += [threads.submit(stuck.post, "/moves", move="pause") for _ in range(40)]
        try:
            for number in range(10):
                quiet.play("chat", text=f"Line {number}")
                assert messages_until(page, f"Line {number}") and quiet.page().is_success
            assert not any(each.done() for each in waiting)
        finally:
            freed.set()
        assert all(each.result().is_success for each in waiting)


def test_jobs_behind_a_stuck_one_all_start_at_once():
    async def run():
        threads, everyone = Scheduler(), threading.Barrier(50, timeout=20)
        await asyncio.gather(*(threads.run(str(table), everyone.wait) for table in range(50)))
        threads.close()
        return everyone.broken

    assert not asyncio.run(run())


def test_a_pause_of_the_whole_process_does_not_give_each_job_a_thread(monkeypatch):
    monkeypatch.setattr(quick, "STUCK_SECONDS", 2.0)

    async def run():
        threads, woken = Scheduler(), threading.Event()
        first = threads.run("first", woken.wait)
        rest = [threads.run(str(table), threading.get_ident) for table in range(20)]
        await asyncio.sleep(0)
        time.sleep(2.2)
        await asyncio.sleep(0.01)
        woken.set()
        await first
        used = set(await asyncio.gather(*rest))
        threads.close()
        return used

    assert len(asyncio.run(run())) == 1


def test_while_sqlite_is_locked_reads_go_on_and_moves_share_one_wait(sqlite, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 2.0)
    waits = []
    with in_thread(sqlite) as site, ThreadPoolExecutor(36) as threads:
        seats = [site.open() for _ in range(4)]
        site.context.host.database._own.set_trace_callback(waits.append)
        with closing(sqlite3.connect(sqlite, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            moves = [threads.submit(seat.post, "/moves", move="pause") for seat in seats * 9]
            assert all(seat.view()["seq"] == 2 and seat.page().is_success for seat in seats)
            for move in moves:
                assert refusal(move.result()) == (503, "storage")
                assert "locked by another program" in move.result().text
        assert sum("INSERT" in statement for statement in waits) <= 4
        assert seats[0].play("pause")["seq"] == 3


@pytest.mark.parametrize(
    ("fill", "move"),
    [
        (table_full_of_spells, {"move": "edit-spell", "spell": "Spell 1", "power": 9}),
        (table_full_of_questions, {"move": "chat", "text": "Ahoy"}),
    ],
)
def test_a_full_table_has_a_short_page_and_short_updates(site, monkeypatch, fill, move):
    with monkeypatch.context() as filling:
        # No call for a roll changes an earlier one, and finding that out takes most of the time.
        filling.setattr(decide, "refresh_questions", lambda *_: None)
        ana, page = fill(site), LivePage()
    assert len(ana.page().content) < 150_000
    with ana.live("html=1") as stream:
        page.hear(stream.recv(30))
        ana.play(**move)
        assert len(stream.recv(30).encode()) < 1_500
