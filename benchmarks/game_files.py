"""The moves of game files beside a free roll: python -m benchmarks.game_files"""

import tempfile
import time
from contextlib import closing
from statistics import mean

from aethertable.engine.model.records import Character
from aethertable.engine.rules.questions import Question
from aethertable.engine.table.seen import SeenTable
from aethertable.host.live.listeners import TableSnapshot
from aethertable.host.tables import Host
from aethertable.store.db.upgrade import open_database
from aethertable.web.live.feeds import PageFeed
from aethertable.web.pages.drawing.seats import SeatDrawer

WARM_UP, ROUNDS, PLAYERS = 30, 400, 4
BASELINE = ("wands", "free-roll")
"""A free roll runs no rule of a game, and is stored and drawn as any other roll is."""
ROLLS = {
    BASELINE: {"expression": "3d6kh1"},
    ("wands", "roll"): {"action": "sneak", "push": True},
    ("night-post", "dash"): {"gear": True},
    ("blades", "action-roll"): {"action": "prowl", "push": True},
    ("ironsworn", "face-danger"): {"stat": "edge"},
    ("fate", "overcome"): {"approach": "quick"},
}


def milliseconds(action):
    start = time.process_time()
    action()
    return 1000 * (time.process_time() - start)


class Seated:
    """A game's example table, with a live page for its opener and for each other player."""

    def __init__(self, host, game, move):
        made = host.open(game, "Benchmark", "Opener", {}, example=True)
        self.host, self.id, (self.token,) = host, made.table, made.tokens.values()
        self.whole = host.whole(host.head(self.id))
        for number in range(PLAYERS):
            host.play_as(
                self.id, self.whole.game.decode({"move": "chat", "text": "Hi"}), f"P{number}"
            )
        self.roll = {"move": move, **ROLLS[game, move]}
        if (game, move) != BASELINE:
            self.roll["character"] = self.whole.state.all(Character)[0].ref
        drawer = SeatDrawer(self.whole.game)
        self.pages = {
            seat: PageFeed(drawer, self.whole.state.seq) for seat in self.whole.state.seats
        }

    def decide(self):
        self.whole.decide(self.whole.game.decode(self.roll), self.whole.state.seats[0])

    def play(self, move):
        self.host.play(self.id, self.token, move)
        for seat, page in self.pages.items():
            page.next(TableSnapshot("", SeenTable(self.whole, seat), frozenset()))

    def timed(self):
        """Time one roll, and then undo it, so that every roll starts from the same sheet."""
        times = milliseconds(self.decide), milliseconds(lambda: self.play(self.roll))
        self.play({"move": "undo"})
        assert not self.whole.state.all(Question)
        return times


def main(host):
    tables = {roll: Seated(host, *roll) for roll in ROLLS}
    # The games take turns, so that a drift in the machine's speed favours none.
    rounds = [
        {roll: each.timed() for roll, each in tables.items()} for _ in range(WARM_UP + ROUNDS)
    ]
    means = {
        roll: [mean(each[roll][column] for each in rounds[WARM_UP:]) for column in (0, 1)]
        for roll in tables
    }
    print(
        "| Roll | The rule alone, ms | Ratio | The whole move, ms | Ratio |\n|---|---|---|---|---|"
    )
    for (game, move), row in means.items():
        cells = (
            f"{ms:.2f} | {ms / base:.2f}" for ms, base in zip(row, means[BASELINE], strict=True)
        )
        print(f"| `{game}` `{move}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_database(f"{folder}/tables.sqlite")) as database,
    ):
        main(Host(database))
