"""Marked secrets, and a model of who may know each, which never asks the engine."""

import re
from dataclasses import dataclass

MARK = re.compile(r"zq\d+qz")
EVERYONE = "everyone"
MARKED = {
    "note": "text",
    "chat": "text",
    "free-roll": "expression",
    "oracle": "expression",
    "add-clock": "name",
    "add-counter": "name",
}
ON_SHEETS = {
    **dict.fromkeys(("write-card", "edit-card", "write-field", "edit-field", "add-foe"), "text"),
    **dict.fromkeys(("add-clock", "add-counter"), "name"),
    "write-list": "lines",
    "add-line": "line",
}
SHOWING = ("show-card", "reveal", "reveal-clock", "edit-field", "undo", "redo", "import-character")


@dataclass
class Secret:
    keepers: set
    """The seats that may know it, beside whoever is the GM."""
    public: bool
    words: int | None
    """For a note or a line of chat, its entry: undoing that hides it again."""
    clock: str | None


def _is_on_a_sheet(data):
    return data["move"] in ON_SHEETS and (data["move"] not in MARKED or data.get("on"))


class Secrets:
    def __init__(self):
        self.marks, self.on_sheets, self.undone, self._made = {}, {}, set(), 0

    def marked(self, data):
        """The same move, with a mark of its own in its text."""
        self._made += 1
        if _is_on_a_sheet(data):
            wanted = data["move"] != "edit-field" or "text" in data
            return data | {ON_SHEETS[data["move"]]: f"zq{self._made}qz"} if wanted else data
        if data["move"] not in MARKED:
            return data
        option = MARKED[data["move"]]
        start = f"{data.get(option, '2d8')} " if option == "expression" else ""
        return data | {option: f"{start}zq{self._made}qz"}

    def note(self, data, seat, entry, table):
        """Keep up with a move that was made."""
        move = data["move"]
        self._note_sheets(data, entry, table)
        if move in MARKED and not _is_on_a_sheet(data):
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

    def _note_sheets(self, data, entry, table):
        """On a sheet, a mark is for those who could see a record with it. Few moves widen that."""
        # A move can also pick a field by a name that is an older mark.
        written = data.get(ON_SHEETS[data["move"]]) if _is_on_a_sheet(data) else ""
        new = MARK.findall(str(written))
        for mark in new:
            self.on_sheets[mark] = set()
        for change in entry.changes:
            for mark in self.on_sheets.keys() & set(MARK.findall(str(change.now))):
                knowing = {EVERYONE} if change.audience is None else set(change.audience)
                if mark in new:
                    assert EVERYONE not in knowing or not data.get("secret"), data
                elif data["move"] not in SHOWING and EVERYONE not in self.on_sheets[mark]:
                    assert knowing <= self.on_sheets[mark], data
                self.on_sheets[mark] |= knowing
        if entry.reveals:
            for mark in MARK.findall(str(table.entries[entry.reveals - 1].story)):
                self.on_sheets.get(mark, set()).add(EVERYONE)

    def kept_from(self, seat):
        on_sheets = {
            mark
            for mark, knowing in self.on_sheets.items()
            if not seat.gm and knowing.isdisjoint([seat.id, EVERYONE])
        }
        return on_sheets | {
            mark
            for mark, secret in self.marks.items()
            if not (seat.gm or seat.id in secret.keepers)
            and (not secret.public or secret.words in self.undone)
        }

    def check(self, seat, where, received):
        leaked = set(MARK.findall(str(received))) & self.kept_from(seat)
        assert not leaked, f"{seat.name} got {leaked} in {where}"
