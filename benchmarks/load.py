"""200 tables of 5 live seats, beside a bare baseline: python -m benchmarks.load"""

import asyncio
import re
import resource
import sys
import tempfile
import time
import uuid
from itertools import cycle
from pathlib import Path
from statistics import quantiles

import msgspec
import uvloop
from websockets.asyncio.client import connect

from aethertable.games import GAMES
from tests.support.serving import COMMAND, Process

TABLES, SEATS, SECONDS = 200, 5, 20
PACES = (100, 200)
MOVES = {
    "wands": [
        {"move": "roll", "action": "sneak"},
        {"move": "roll", "action": "fight", "push": True},
    ],
    "hoist": [{"move": "cast", "spell": "brass"}, {"move": "roll", "action": "sway"}],
    "jacks": [{"move": "weave", "aether": "lucidity"}, {"move": "roll", "aether": "empathy"}],
    "seacat": [{"move": "cast", "spell": "Glare Lance"}, {"move": "recover", "amount": 1}],
}
CHOICES = {
    "consequence": "stress",
    "repercussion": "blurt",
    "payment": "resist",
    "wake-check": "roll",
}


class Update(msgspec.Struct):
    entries: dict[int, msgspec.Raw] = {}


class Table:
    """One group. It writes HTTP by hand, since a full client would outweigh the server."""

    def __init__(self, game, port):
        self.game, self.port = game, port
        self.moves, self.asked = cycle(MOVES[game]), []
        self.sent, self.seen = {}, [{} for _ in range(SEATS)]
        self.token = ""

    async def post(self, path, body):
        data = msgspec.json.encode(body)
        head = (
            f"POST {path} HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer {self.token}\r\n"
            f"Idempotency-Key: {uuid.uuid4()}\r\nContent-Length: {len(data)}\r\n\r\n"
        )
        self.writer.write(head.encode() + data)
        head = await self.reader.readuntil(b"\r\n\r\n")
        reply = await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        assert head.startswith(b"HTTP/1.1 2"), reply
        return msgspec.json.decode(reply)

    async def dial(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)

    async def open(self):
        await self.dial()
        opening = {"game": self.game, "name": "Night", "player": "Host", "example": True}
        made = await self.post("/api/tables", opening)
        self.path, self.token = f"/api/tables/{made['table']}", made["token"]
        self.tokens = [self.token]
        for number in range(1, SEATS):
            joining = {"invite": made["invite"], "player": f"Player {number}"}
            self.tokens.append((await self.post(f"{self.path}/seats", joining))["token"])

    async def listen(self, seat, connected):
        address = f"ws://127.0.0.1:{self.port}{self.path}/live?html=1"
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        async with connect(
            address, additional_headers=headers, proxy=None, ping_interval=None
        ) as socket:
            connected.set()
            async for message in socket:
                now = time.perf_counter()
                for seq in msgspec.json.decode(message, type=Update).entries:
                    self.seen[seat].setdefault(seq, now)

    def next_move(self):
        if not self.asked:
            # The override lets a Jack who has woken roll on.
            character = GAMES[self.game].ready_made[0][1].name
            return next(self.moves) | {"character": character, "override": self.game == "jacks"}
        question = self.asked.pop(0)
        choice = CHOICES.get(question["kind"], "none")
        return {"move": "answer", "question": question["id"], "choice": choice, "stand_in": True}

    async def play(self, start, stop, interval):
        """With an interval, time counts from when a move was due, so that falling behind shows."""
        due = start
        while max(due, time.perf_counter()) < stop:
            await asyncio.sleep(max(0, due - time.perf_counter()))
            entry = await self.post(f"{self.path}/moves", self.next_move())
            self.sent[entry["seq"]] = due
            self.asked += entry["asked"]
            due += interval


def kilobytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1])


async def phase(tables, interval):
    """Gives moves a second, the delay from each move to each screen, and how many were missed."""
    for table in tables:
        table.sent.clear()
        await table.dial()
    start = time.perf_counter() + 0.1
    starts = (start + interval * place / len(tables) for place in range(len(tables)))
    await asyncio.gather(
        *(t.play(at, start + SECONDS, interval) for t, at in zip(tables, starts, strict=True))
    )
    rate = sum(len(table.sent) for table in tables) / (time.perf_counter() - start)
    await asyncio.sleep(2)
    pairs = [(seen.get(seq), due) for t in tables for seq, due in t.sent.items() for seen in t.seen]
    delays = [1000 * (at - due) for at, due in pairs if at]
    return rate, delays, len(pairs) - len(delays)


async def measure(server):
    tables = [Table(game, server.port) for game, _ in zip(cycle(MOVES), range(TABLES))]
    for table in tables:
        await table.open()
    before, listeners = kilobytes(server), []
    for table in tables:
        for seat in range(SEATS):
            listeners.append(asyncio.create_task(table.listen(seat, connected := asyncio.Event())))
            await connected.wait()
    await asyncio.sleep(2)
    figures = {"Updates missed": 0}
    for pace in PACES:
        rate, delays, missed = await phase(tables, TABLES / pace)
        centiles = quantiles(delays, n=100)
        figures["Updates missed"] += missed
        figures[f"At {pace} a second: moves a second"] = rate
        figures[f"At {pace} a second: move to screen, p50, ms"] = centiles[49]
        figures[f"At {pace} a second: move to screen, p99, ms"] = centiles[98]
    figures["KB for each listener"] = (kilobytes(server) - before) / len(listeners)
    figures["Saturated: moves a second"], _, missed = await phase(tables[:40], 0)
    figures["Updates missed"] += missed
    for listener in listeners:
        listener.cancel()
    return figures


def run(command):
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(f"{folder}/tables.sqlite", command=command) as server,
    ):
        return uvloop.run(measure(server))


if __name__ == "__main__":
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4_096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    bare, ours = run((sys.executable, "-m", "benchmarks.baseline")), run(COMMAND)
    print("| | Ours | Baseline | Ratio |\n|---|---|---|---|")
    for name, figure in ours.items():
        ratio = f"{figure / bare[name]:.2f}" if bare[name] else ""
        print(f"| {name} | {figure:,.1f} | {bare[name]:,.1f} | {ratio} |")
