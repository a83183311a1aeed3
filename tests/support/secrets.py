"""Marked secrets, and a model of who may know each, which never asks the engine."""

import re
from dataclasses import dataclass

MARK = re.compile(r"zq\d+qz")
MARKED = {
    "note": "text",
    "chat": "text",
    "free-roll": "expression",
    "oracle": "expression",
    "add-clock": "name",
    "add-counter": "name",
}


@dataclass
class Secret:
    keepers: set
    """The seats that may know it, beside whoever is the GM."""
    public: bool
    words: int | None
    """For a note or a line of chat, its entry: undoing that hides it again."""
    clock: str | None


class Secrets:
    def __init__(self):
        self.marks, self.undone, self._made = {}, set(), 0

    def marked(self, data):
        """The same move, with a mark of its own in its text."""
        if data["move"] not in MARKED:
            return data
        self._made += 1
        option = MARKED[data["move"]]
        start = f"{data.get(option, '2d8')} " if option == "expression" else ""
        return data | {option: f"{start}zq{self._made}qz"}

    def note(self, data, seat, entry, table):
        """Keep up with a move that was made."""
        move = data["move"]
        if move in MARKED:
            thing = move.startswith("add-")
            self.marks[MARK.search(data[MARKED[move]])[0]] = Secret(
                keepers=set() if thing and seat.gm else {seat.id},
                public=not data.get("secret"),
                words=entry.seq if move in ("note", "chat") else None,
                clock=entry.changes[0].id if thing else None,
            )
        self.undone = (self.undone | set(entry.undoes)) - set(entry.redoes)
        if move in ("reveal", "reveal-clock"):
            shown = table.entries[data["entry"] - 1] if move == "reveal" else entry
            clocks = {change.id for change in shown.changes}
            for mark, secret in self.marks.items():
                secret.public |= secret.clock in clocks or mark in str(shown)

    def kept_from(self, seat):
        return {
            mark
            for mark, secret in self.marks.items()
            if not (seat.gm or seat.id in secret.keepers)
            and (not secret.public or secret.words in self.undone)
        }

    def check(self, seat, where, received):
        leaked = set(MARK.findall(str(received))) & self.kept_from(seat)
        assert not leaked, f"{seat.name} got {leaked} in {where}"
