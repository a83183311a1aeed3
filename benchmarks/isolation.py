"""A quiet table's delays beside each heavy one: python -m benchmarks.isolation"""

import asyncio
import sqlite3
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from itertools import count
from multiprocessing import get_context
from statistics import quantiles

import httpx
import uvloop

from benchmarks.load import SEATS, Table
from benchmarks.long_table import CARDS, campaign
from tests.support.samples.full_tables import table_full_of_questions, table_full_of_spells
from tests.support.samples.pictures import picture
from tests.support.servers.web import Client, Process

SECONDS, INTERVAL = 12, 0.025


def huge_roll(server):
    seat = server.open()

    def work(_):
        seat.play("free-roll", expression="1000d50rr<50")
        seat.page()

    return seat, work


def blank_lines(server):
    seat = server.open()

    def work(_):
        seat.play("note", text="a" + "\n" * 19_998 + "b")
        seat.get("/journal")

    return seat, work


def many_questions(server):
    seat = table_full_of_questions(server)

    def work(number):
        seat.play("chat", text=f"Line {number}")
        seat.page()

    return seat, work


def many_spells(server):
    seat = table_full_of_spells(server)

    def work(number):
        seat.play("edit-spell", spell="Spell 1", description=f"Draft {number}")
        seat.page()

    return seat, work


def searching(server):
    made = server.request("POST", "/api/imports", content=campaign(50_000, CARDS)).json()
    seat = Client(server.url, made["table"], made["token"])

    def work(number):
        seat.get("/search", q=f"e {number % 10}").raise_for_status()

    return seat, work


def photos(server):
    seat, photo = server.open(), picture(size=(4_000, 3_000), format="JPEG")

    def work(_):
        seat.request(
            "POST", f"{seat.path}/uploads?option=picture", content=photo
        ).raise_for_status()

    return seat, work


HEAVY = {
    "`1000d50rr<50`, then the page": huge_roll,
    "A note of blank lines, then the journal": blank_lines,
    "60 characters and 200 questions: a chat line, then the page": many_questions,
    "1,000 spells and 50 heroes: an edit, then the page": many_spells,
    "50,000 moves and 2,000 cards: a search": searching,
    "A photo of 12 million pixels": photos,
}


def keep_at_it(prepare, url, ready, stop, longest):
    """Repeat heavy work. This runs in its own process, so that it does not slow the timing."""
    seat, work = prepare(Client(url))
    with seat.live("html=1", max_queue=None), seat.live("html=1", max_queue=None):
        ready.set()
        for number in count():
            start = time.perf_counter()
            work(number)
            longest.value = max(longest.value, time.perf_counter() - start)
            if stop.is_set():
                return


@contextmanager
def beside(prepare, server):
    processes = get_context("spawn")
    ready, stop, longest = processes.Event(), processes.Event(), processes.Value("d")
    heavy = processes.Process(target=keep_at_it, args=(prepare, server.url, ready, stop, longest))
    heavy.start()
    assert ready.wait(120)
    yield longest
    stop.set()
    heavy.join()
    assert heavy.exitcode == 0


@contextmanager
def locked(path, server):
    seats, longest = [server.open() for _ in range(4)], get_context("spawn").Value("d")
    over = threading.Event()

    def keep_trying(seat):
        while not over.is_set():
            start = time.perf_counter()
            seat.post("/moves", move="pause")
            longest.value = max(longest.value, time.perf_counter() - start)
            over.wait(2)

    with ThreadPoolExecutor(36) as threads, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        threads.map(keep_trying, seats * 9)
        yield longest
        over.set()


async def moving(server):
    """Play at a quiet table, and return the delay from each move to each of five screens."""
    table = Table("wands", [server.port])
    await table.open()
    listeners = []
    for seat in range(SEATS):
        listeners.append(asyncio.create_task(table.listen(seat, connected := asyncio.Event())))
        await connected.wait()
    start = time.perf_counter() + 0.5
    await table.play(start, start + SECONDS, INTERVAL)
    await asyncio.sleep(1)
    for listener in listeners:
        listener.cancel()
    return [seen[seq] - due for seq, due in table.sent.items() for seen in table.seen]


def reading(seat):
    delays, stop = [], time.perf_counter() + SECONDS
    with httpx.Client(headers=seat.headers, trust_env=False) as client:
        while (start := time.perf_counter()) < stop:
            client.get(seat.url + seat.path).raise_for_status()
            delays.append(time.perf_counter() - start)
            time.sleep(INTERVAL)
    return delays


def p99(measure, circumstance):
    with circumstance as longest:
        milliseconds = 1000 * quantiles(measure(), n=100)[98]
    return milliseconds, longest and longest.value


def row(name, alone, figures):
    milliseconds, longest = figures
    ratio = milliseconds / alone
    print(f"| {name} | {alone:.1f} | {milliseconds:.1f} | {ratio:.1f} | {longest:.2f} |")


def main(path):
    print("| Beside | p99 alone, ms | p99 beside | Ratio | Its own longest wait, s |")
    print("|---|---|---|---|---|")
    with Process(path) as server:

        def moves():
            return uvloop.run(moving(server))

        alone, _ = p99(moves, nullcontext())
        for name, prepare in HEAVY.items():
            row(name, alone, p99(moves, beside(prepare, server)))
        seat = server.open(example=True)
        alone, _ = p99(lambda: reading(seat), nullcontext())
        row("A locked database: reads", alone, p99(lambda: reading(seat), locked(path, server)))
        page = table_full_of_spells(server).page()
        print(f"\nThe page of 1,000 spells: {len(page.content):,} bytes.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(f"{folder}/tables.sqlite")
