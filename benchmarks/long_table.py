"""50,000 moves beside 500, and 2,000 cards beside none: python -m benchmarks.long_table"""

import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from io import BytesIO
from random import Random
from statistics import median

import httpx

from aethertable.engine.rules.questions import Question
from aethertable.engine.table.seen import SeenTable
from aethertable.features.seats.new_table import decide_join, new_table, set_example
from aethertable.games import GAMES
from aethertable.host.tables import Host
from aethertable.store.db.upgrade import open_database
from aethertable.store.exports.export_file import export_pieces
from tests.support.samples.full_tables import vault_of
from tests.support.servers.web import Process

LENGTHS = (500, 5_000, 50_000)
CARDS = 2_000
PLAY = ("A move", "An undo", "A page load")
SEARCHES = ("A search for a rare word", "A search for a common word")
ROLL = {"move": "roll", "character": "Vex", "action": "sneak", "push": True}


def campaign(length, cards=0):
    table = new_table(GAMES["wands"], "Long", "Host", {}, Random(1))
    set_example(table)
    table.append(decide_join(table, "Player"))
    if cards:
        for notes, secret in zip(vault_of(cards), (False, True), strict=True):
            move = {"move": "import-cards", "markdown": notes, "secret": secret}
            table.append(table.decide(table.game.decode(move), None))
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
    return b"".join(export_pieces(SeenTable(table, None)))


def milliseconds(action):
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


@contextmanager
def seated(server, host, length, cards=0):
    """Yield the actions to time, as a player from whom half of the cards are hidden."""
    made = host.import_table(BytesIO(campaign(length, cards)))
    _, (seat, token) = made.tokens.items()
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as client:
        api, page = f"/api/tables/{made.table}", f"/t/{made.table}/{seat.id}"

        def post(**move):
            return lambda: client.post(f"{api}/moves", json=move).raise_for_status()

        def get(path):
            return lambda: client.get(path).raise_for_status()

        yield {
            "A move": post(**ROLL, stand_in=True),
            "An undo": post(move="undo"),
            "A page load": get(page),
            "Opening from disk": lambda: Host(host.database).whole(host.head(made.table)),
            "A search for a rare word": get(f"{api}/search?q=mirel+1234"),
            "A search for a common word": get(f"{api}/search?q=e"),
        }


def medians(tables, names, rounds):
    """Time the tables in turn, so that a drift in the machine's speed favours none."""
    times = [
        [[milliseconds(each[name]) for name in names] for each in tables] for _ in range(rounds)
    ]
    return {
        name: [median(round[table][row] for round in times) for table in range(len(tables))]
        for row, name in enumerate(names)
    }


def print_rows(head, rows):
    print(f"| ms | {' | '.join(head)} |\n" + "|---" * (len(head) + 1) + "|")
    for name, figures in rows.items():
        print(f"| {name} |", *(f"{each:.1f} |" for each in figures))
    print()


def main(server, host):
    with ExitStack() as stack:
        tables = [stack.enter_context(seated(server, host, length)) for length in LENGTHS]
        rows = medians(tables, PLAY, 100) | medians(tables, ["Opening from disk"], 5)
        head = ["500 moves", "5,000", "50,000", "50,000 ÷ 500"]
        print_rows(head, {name: [*row, row[-1] / row[0]] for name, row in rows.items()})

        notebook = stack.enter_context(seated(server, host, LENGTHS[-1], CARDS))
        rows = medians([tables[-1], notebook], PLAY, 100)
        head = ["No cards", f"{CARDS:,} cards", "Ratio"]
        print_rows(head, {name: [*row, row[1] / row[0]] for name, row in rows.items()})

        page = rows["A page load"][1]
        searches = {"The first, which reads every card": [milliseconds(notebook[SEARCHES[0]])]}
        searches |= medians([notebook], SEARCHES, 20)
        print_rows(
            ["Time", "In page loads"], {name: [ms, ms / page] for name, (ms,) in searches.items()}
        )


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(f"{folder}/tables.sqlite") as server,
        closing(open_database(f"{folder}/tables.sqlite")) as database,
    ):
        main(server, Host(database))
