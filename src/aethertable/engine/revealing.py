"""Showing the whole table an entry that was secret."""

from typing import Annotated

from aethertable.dice.sources import Thrower
from aethertable.engine.deciding import now
from aethertable.engine.entries import Entry
from aethertable.engine.log import Log, LogMove
from aethertable.engine.moves import EntryNumber
from aethertable.engine.questions import Question
from aethertable.engine.state import Record, Seat, Sheet
from aethertable.engine.turn import Turn
from aethertable.refusal import Refusal


class Reveal(LogMove, tag="reveal"):
    """Show a secret note, roll or clock to the whole table. This cannot be undone."""

    entry: Annotated[int, EntryNumber]

    def aimed_at(self, log: Log, seat: Seat | None) -> Entry:
        return log.entry(self.entry, seat)

    def maker(self, log: Log, target: Entry) -> Seat:
        audience = log.audience_of(target)
        return log.state.get(Seat, audience[0]) if audience else super().maker(log, target)

    def rewrite(self, log: Log, target: Entry, seat: Seat) -> Entry:
        if log.audience_of(target) is None:
            raise Refusal("no-change", f"Move {target.seq} is not secret.")
        if log.is_taken_back(target.seq):
            raise Refusal("already-undone", f"Move {target.seq} is undone; redo it first.")
        if not log.is_revealable(target):
            raise Refusal(
                "invalid", f"Move {target.seq} is not one to reveal; show the thing itself."
            )
        # Any secret thing that the entry was about is shown with it.
        turn = log.game.turn(log.state, seat, Thrower())
        ids = _subjects(target)
        for id in ids:
            record = turn.state.records.get(id)
            # A card that is shown keeps its own secrets.
            if record and not (isinstance(record, Question) or record.sheet_id in ids):
                reveal_record(turn, record)
        if not turn.story:
            turn.say(f"{seat.name} reveals move {target.seq}.")
        return Entry(
            seq=log.state.seq + 1,
            at=now(),
            move=Reveal(entry=target.seq).as_data(),
            seat=seat.id,
            by=seat.name,
            story=tuple(turn.story),
            changes=tuple(turn.changes),
            reveals=target.seq,
        )


def _subjects(entry: Entry) -> list[str]:
    """A rename is not about the cards whose links it rewrote."""
    renames = any(each.renames for each in entry.changes)
    own = (each for each in entry.changes if not (renames and list(each.now or ()) == ["text"]))
    return list(dict.fromkeys(change.id for change in own))


def reveal_record(turn: Turn, record: Record) -> None:
    """With the sheet that it is on, if that is secret too."""
    if sheet := turn.whole.records.get(record.sheet_id):
        reveal_record(turn, sheet)
    if not turn.latest(record).secret:
        return
    if isinstance(record, Sheet):
        record.require_open_to(turn.seat, turn.gm_title)
    shown = turn.show_to(record, None)
    turn.say(f"{turn.seat.name} reveals {shown.described()}.")
    if shown.title != record.title:
        turn.say(f"Another {record.title} was on show, so this one has a number.", "hint")
