"""Kill a server at random moments under load, and count what it lost or repeated.

python -m tests.support.killing 200 [DATABASE]
"""

import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from typing import NamedTuple

import httpx

from aethertable.games import GAMES
from tests.support.serving import Process


class Tally(NamedTuple):
    acknowledged: int
    retried: int
    lost: int
    repeated: int


def _keep_moving(seat, name, stop):
    """Send numbered moves, retrying each under its key as a phone does. Gives the replies."""
    replies, retried = {}, 0
    with httpx.Client(
        base_url=seat.url, headers=seat.headers, trust_env=False, timeout=60
    ) as client:
        while not stop.is_set():
            key, reply = f"{name}-{len(replies)}", None
            move = {"move": "free-roll", "expression": f"4d20 # {key}"}
            for tries in count():
                try:
                    reply = client.post(
                        f"{seat.path}/moves", json=move, headers={"Idempotency-Key": key}
                    )
                except httpx.TransportError:
                    retried += tries == 0
                if reply is not None and reply.status_code != 429:
                    break
                time.sleep(0.05)
            replies[key] = reply.raise_for_status().json()
    return replies, retried


def kill_under_load(address, kills, seed=1):
    chance, stop = Random(seed), threading.Event()
    with Process(address) as server, ThreadPoolExecutor(2 * len(GAMES)) as threads:
        seats = [server.open(game, example=True) for game in GAMES]
        seats += [seat.join("Ben") for seat in seats]
        movers = [
            threads.submit(_keep_moving, seat, f"seat{n}", stop) for n, seat in enumerate(seats)
        ]
        try:
            for _ in range(kills):
                time.sleep(chance.uniform(0.05, 0.6))
                server.kill()
                server.start()
        finally:
            stop.set()
        results = [mover.result() for mover in movers]
        # The last start reads every table from the disk.
        server.kill()
        server.start()
        counts = Counter()
        for seat, (replies, retried) in zip(seats, results, strict=True):
            own = ("free-roll", seat.view()["you"])
            mine = [entry for entry in seat.log() if (entry["move"], entry["player"]) == own]
            stored = {entry["seq"]: entry["story"] for entry in mine}
            lost = sum(stored.get(reply["seq"]) != reply["story"] for reply in replies.values())
            counts.update(
                acknowledged=len(replies),
                retried=retried,
                lost=lost,
                repeated=len(mine) - len(replies) + lost,
            )
    return Tally(**counts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        database = sys.argv[2] if len(sys.argv) > 2 else f"{folder}/tables.sqlite"
        tally = kill_under_load(database, int(sys.argv[1]))
    print(tally)
    sys.exit(bool(tally.lost or tally.repeated))
