"""A table of 50,000 moves beside one of 500: python -m benchmarks.long_table"""

import tempfile
import time
from contextlib import closing
from random import Random
from statistics import median

import httpx

from aethertable.engine.questions import Question
from aethertable.engine.seen import SeenTable
from aethertable.games import GAMES
from aethertable.host.tables import Host
from aethertable.store.exports import export
from aethertable.store.upgrading import opened
from aethertable.tools.opening import new_table, set_example
from tests.support.serving import Process

LENGTHS = (500, 5_000, 50_000)
ROLL = {"move": "roll", "character": "Vex", "action": "sneak", "push": True}


def campaign(length):
    table = new_table(GAMES["wands"], "Long", "Host", {}, Random(1))
    set_example(table)
    while table.state.seq < length:
        waiting = table.state.all(Question)
        move = ROLL
        if waiting:
            move = {
                "move": "answer",
                "question": waiting[0].id,
                "choice": waiting[0].choices(table.state)[0].key,
            }
        table.append(table.decide(table.game.decode(move), None))
    return export(SeenTable(table, None))


def milliseconds(action):
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def measure(server, host, length):
    made = host.import_table(campaign(length))
    seat, token = next(iter(made.tokens.items()))
    head, moves = host.head(made.table), f"/api/tables/{made.table}/moves"
    opening = median(milliseconds(lambda: Host(host.database).whole(head)) for _ in range(5))
    with httpx.Client(
        base_url=server.url, headers={"Authorization": f"Bearer {token}"}, trust_env=False
    ) as client:
        actions = (
            lambda: client.post(moves, json=ROLL).raise_for_status(),
            lambda: client.post(moves, json={"move": "undo"}).raise_for_status(),
            lambda: client.get(f"/t/{made.table}/{seat.id}").raise_for_status(),
        )
        rounds = [[milliseconds(action) for action in actions] for _ in range(100)]
    return [*map(median, zip(*rounds, strict=True)), opening]


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(f"{folder}/tables.sqlite") as server,
        closing(opened(f"{folder}/tables.sqlite")) as database,
    ):
        columns = [measure(server, Host(database), length) for length in LENGTHS]
    print("| ms | 500 moves | 5,000 | 50,000 | 50,000 ÷ 500 |\n" + "|---" * 5 + "|")
    for name, *times in zip(
        ("A move", "An undo", "A page load", "Opening from disk"), *columns, strict=True
    ):
        print(f"| {name} |", *(f"{each:.1f} |" for each in (*times, times[-1] / times[0])))
