"""Marked secrets, and a model of who may know each, which never asks the engine."""

import re
from dataclasses import dataclass

MARK = re.compile(r"zq\d+qz")
EVERYONE = "everyone"
MARKED = {
    "note": "text",
    "chat": "text",
    "whisper": "text",
    "edit-note": "text",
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
    "import-cards": "markdown",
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
    note: int | None = None
    """For a note or an edit of one, the note's entry."""


def _is_on_a_sheet(data):
    return data["move"] in ON_SHEETS and (data["move"] not in MARKED or data.get("on"))


class Secrets:
    def __init__(self):
        self.marks, self.on_sheets, self.undone, self._made = {}, {}, set(), 0
        self._revealed = set()

    def marked(self, data):
        """The same move, with a mark of its own in its text."""
        self._made += 1
        if _is_on_a_sheet(data):
            wanted = data["move"] != "edit-field" or "text" in data
            option, mark = ON_SHEETS[data["move"]], f"zq{self._made}qz"
            if "card" in data["move"]:
                # Its links and rows stay, and a secret part has a mark of its own.
                part = {"secret_text": f"zq0{self._made}qz"} if "secret_text" in data else {}
                return data | part | {option: f"{data.get(option, '')}\n{mark}"}
            return data | {option: mark} if wanted else data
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
                words=entry.seq if MARKED[move] == "text" else None,
                clock=entry.changes[0].id if thing else None,
                note=entry.seq if move == "note" else entry.belongs_to,
            )
            self._note_talk(data, seat, entry, table)
        self.undone = (self.undone | set(entry.undoes)) - set(entry.redoes)
        if move in ("reveal", "reveal-clock"):
            shown = table.entries[data["entry"] - 1] if move == "reveal" else entry
            clocks = {change.id for change in shown.changes}
            for mark, secret in self.marks.items():
                secret.public |= secret.clock in clocks or (mark in str(shown) and not secret.note)
            self._revealed.add(shown.seq)
        for note in self._revealed:
            # A revealed note reads as it was last edited, and its drafts stay secret.
            drafts = [each for each in self.marks.values() if each.note == note]
            for secret in [each for each in drafts if each.words not in self.undone][-1:]:
                secret.public = True

    def _note_talk(self, data, seat, entry, table):
        secret = self.marks[MARK.search(data[MARKED[data["move"]]])[0]]
        if data["move"] == "whisper":
            hearers = (entry.move["to"], *entry.move.get("also", ()))
            secret.public = False
            secret.keepers = {seat.id, *(ref.lstrip("#") for ref in hearers)}
        elif data["move"] == "edit-note":
            was_secret = table.entries[secret.note - 1].move.get("secret")
            secret.public = not was_secret or any(e.reveals == secret.note for e in table.entries)

    def _note_sheets(self, data, entry, table):
        """On a sheet, a mark is for those who could see a record with it. Few moves widen that."""
        # A move can also pick a field by a name that is an older mark.
        written = data.get(ON_SHEETS[data["move"]]) if _is_on_a_sheet(data) else ""
        part = MARK.findall(str(data.get("secret_text"))) if written else []
        new = MARK.findall(str(written)) + part
        secret = data.get("secret")
        for mark in new:
            self.on_sheets[mark] = set()
        if entry.audience is None and self._rolls_in_the_open(entry, table):
            for mark in MARK.findall(str(entry.story)):
                self.on_sheets.get(mark, set()).add(EVERYONE)
        for change in entry.changes:
            for mark in self.on_sheets.keys() & set(MARK.findall(str(change.now))):
                knowing = {EVERYONE} if change.audience is None else set(change.audience)
                if mark in new:
                    assert EVERYONE not in knowing or not (secret or mark in part), data
                elif data["move"] not in SHOWING and EVERYONE not in self.on_sheets[mark]:
                    assert knowing <= self.on_sheets[mark], data
                self.on_sheets[mark] |= knowing
        if entry.reveals:
            for mark in MARK.findall(str(table.entries[entry.reveals - 1].story)):
                self.on_sheets.get(mark, set()).add(EVERYONE)

    @staticmethod
    def _rolls_in_the_open(entry, table):
        """Whether someone chose to tell a row of a table, however secret that is."""
        while entry.answers:
            entry = table.entries[int(entry.answers.partition(".")[0]) - 1]
        return entry.name == "roll-table" and entry.move.get("secret") is False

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
