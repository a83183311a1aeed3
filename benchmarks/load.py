"""200 tables of 5 live seats, beside a bare baseline: python -m benchmarks.load [postgresql]"""

import asyncio
import gc
import re
import resource
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, closing
from itertools import cycle
from pathlib import Path
from statistics import quantiles

import msgspec
import uvloop
from websockets.asyncio.client import connect

from aethertable.games import GAMES
from aethertable.text.phrases import counted
from tests.support.servers.postgres import Postgres
from tests.support.servers.web import COMMAND, Process

TABLES, SEATS = 200, 5
TURNS, SECONDS = 8, 2.5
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


def house_fields(on):
    """Yield moves that put 30 fields on every sheet, beside the game's own."""
    for n in range(6):
        for move in (
            {"move": "add-counter", "name": f"Stat{n}", "value": n},
            {"move": "add-clock", "name": f"Project {n}"},
            {"move": "write-field", "name": f"Bond {n}", "text": "We owe each other our lives."},
            {"move": "write-list", "name": f"Pack {n}", "lines": ["Rope", "Lamp", "Chalk"]},
            {"move": "save-roll", "name": f"Feat {n}", "expression": f"2d6+@Stat{n}"},
        ):
            yield move | {"on": on}
    yield {"move": "copy-fields", "on": on}


class Update(msgspec.Struct):
    entries: dict[int, msgspec.Raw] = {}


class Table:
    """A table's players. They write HTTP by hand, since a full client would outweigh the server."""

    def __init__(self, game, ports):
        """Moves go to the first port, and listeners to each port in turn."""
        self.game, self.ports, self.port = game, ports, ports[0]
        self.received, self.writer = 0, None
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
        if self.writer:
            self.writer.close()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)

    async def open(self):
        await self.dial()
        opening = {"game": self.game, "name": "Night", "player": "Host", "example": True}
        made = await self.post("/api/tables", opening)
        self.path, self.token = f"/api/tables/{made['table']}", made["token"]
        self.tokens = [self.token]
        for move in house_fields(GAMES[self.game].ready_made[0][1].name):
            await self.post(f"{self.path}/moves", move)
        for number in range(1, SEATS):
            joining = {"invite": made["invite"], "player": f"Player {number}"}
            self.tokens.append((await self.post(f"{self.path}/seats", joining))["token"])

    async def listen(self, seat, connected):
        address = f"ws://127.0.0.1:{self.ports[seat % len(self.ports)]}{self.path}/live?html=1"
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        async with connect(
            address, additional_headers=headers, proxy=None, ping_interval=None
        ) as socket:
            connected.set()
            async for message in socket:
                now = time.perf_counter()
                self.received += len(message.encode())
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
        """Play moves. Delay counts from when each was due, so that falling behind shows."""
        due = start
        while max(due, time.perf_counter()) < stop:
            await asyncio.sleep(max(0, due - time.perf_counter()))
            entry = await self.post(f"{self.path}/moves", self.next_move())
            self.sent[entry["seq"]] = due
            self.asked += entry["asked"]
            due += interval


class Contender:
    """Some servers on one database, their tables, and what has been measured of them."""

    def __init__(self, servers):
        self.servers, ports = servers, [server.port for server in servers]
        self.tables = [
            Table(game, ports if number // len(MOVES) % 2 else ports[::-1])
            for number, game in zip(range(TABLES), cycle(MOVES))
        ]
        self.listeners, self.figures, self.missed = [], {}, 0

    def kilobytes(self):
        files = (Path(f"/proc/{server.process.pid}/status") for server in self.servers)
        return sum(int(re.search(r"VmRSS:\s+(\d+)", file.read_text())[1]) for file in files)

    async def open(self):
        for table in self.tables:
            await table.open()
        self.empty = self.kilobytes()
        for table in self.tables:
            for seat in range(SEATS):
                connected = asyncio.Event()
                self.listeners.append(asyncio.create_task(table.listen(seat, connected)))
                await connected.wait()

    async def turn(self, pace):
        """Play one turn and return its seconds. With no `pace`, 40 tables move at full speed."""
        tables, interval = (self.tables, TABLES / pace) if pace else (self.tables[:40], 0)
        for table in tables:
            await table.dial()
        start = time.perf_counter() + 0.1
        starts = (start + interval * place / len(tables) for place in range(len(tables)))
        await asyncio.gather(
            *(t.play(at, start + SECONDS, interval) for t, at in zip(tables, starts, strict=True))
        )
        seconds = time.perf_counter() - start
        await asyncio.sleep(0.5)
        return seconds

    def take_delays(self):
        """Return and reset the delays from each move to each screen, in milliseconds."""
        pairs = [
            (seen.get(seq), due)
            for table in self.tables
            for seq, due in table.sent.items()
            for seen in table.seen
        ]
        for table in self.tables:
            table.sent, table.received = {}, 0
        self.missed += sum(at is None for at, _ in pairs)
        return [1000 * (at - due) for at, due in pairs if at]

    def note_paced(self, seconds):
        for game in MOVES:
            own = [table for table in self.tables if table.game == game]
            sent = sum(len(table.sent) for table in own) * SEATS
            self.figures[f"Bytes to a page for a move: {game}"] = (
                sum(t.received for t in own) / sent
            )
        delays = self.take_delays()
        self.figures |= {
            "Paced: moves a second": len(delays) / SEATS / seconds,
            "Paced: move to screen, p50, ms": quantiles(delays, n=100)[49],
            "Paced: move to screen, p99, ms": quantiles(delays, n=100)[98],
            "KB for each listener": (self.kilobytes() - self.empty) / len(self.listeners),
        }

    def note_saturated(self, seconds):
        self.figures["Saturated: moves a second"] = len(self.take_delays()) / SEATS / seconds
        self.figures["Updates missed"] = self.missed


async def in_turns(contenders, pace):
    """Let the contenders take turns, so that a drift in the machine's speed favours none."""
    turns = [[await each.turn(pace) for each in contenders] for _ in range(TURNS)]
    await asyncio.sleep(2)
    return zip(contenders, map(sum, zip(*turns, strict=True)), strict=True)


async def measure(contenders):
    for each in contenders:
        await each.open()
    await asyncio.sleep(2)
    # The generator's own pauses would count against every server, and flatter the ratios.
    gc.disable()
    baseline = contenders[0]
    for each, seconds in await in_turns([baseline], 0):
        each.note_saturated(seconds)
    for each in contenders:
        each.take_delays()
    pace = baseline.figures.pop("Saturated: moves a second") / 4
    for each, seconds in await in_turns(contenders, pace):
        each.note_paced(seconds)
    for each, seconds in await in_turns(contenders, 0):
        each.note_saturated(seconds)
    for listener in (listener for each in contenders for listener in each.listeners):
        listener.cancel()


def compare(new_database, processes):
    with ExitStack() as stack:

        def started(command, count):
            address = new_database()
            servers = (Process(address, command=command) for _ in range(count))
            return Contender([stack.enter_context(server) for server in servers])

        baseline = started((sys.executable, "-m", "benchmarks.baseline"), 1)
        ours = [started(COMMAND, count) for count in processes]
        uvloop.run(measure([baseline, *ours]))
    heads = "".join(f" {counted(count, 'server')} | Ratio |" for count in processes)
    print(f"| | Baseline |{heads}\n|---|---|" + "---|---|" * len(processes))
    for name in ours[0].figures:
        bare, figures = baseline.figures[name], [each.figures[name] for each in ours]
        cells = [f"{figure:,.1f} | {figure / (bare or 1):.2f}" for figure in figures]
        print(f"| {name} | {bare:,.1f} | {' | '.join(cells)} |")


if __name__ == "__main__":
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (8_192, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    if sys.argv[1:] == ["postgresql"]:
        with closing(Postgres(durable=True)) as postgres:
            compare(postgres.new_database, processes=(1, 2))
    else:
        with tempfile.TemporaryDirectory() as folder:
            compare(lambda: f"{folder}/{uuid.uuid4()}.sqlite", processes=(1,))
