"""Moves that act on the log itself: undoing an entry, and revealing one."""

from typing import Annotated

from aethertable.engine.deciding import decide, now
from aethertable.engine.entries import Entry, Line, Outcome, made_by
from aethertable.engine.log import EntryNumber, Log, LogMove
from aethertable.engine.options import About
from aethertable.engine.revealing import revealing
from aethertable.engine.state import Seat, State
from aethertable.refusal import Refusal
from aethertable.words import counted, quoted

REACH = 200


class Undo(LogMove, tag="undo"):
    """Take back a move, with the answers that followed from it."""

    entry: Annotated[int | None, EntryNumber] = None
    rewind: Annotated[bool, About("Also take back later moves that depend on it")] = False

    def rewrite(self, table: Log, seat: Seat) -> Entry:
        target = self._target(table, seat)
        answers, dependents = _fallout(table, target)
        if not all(may_undo(table, entry, seat) for entry in (target, *dependents)):
            why = (
                "Others have built on that move, so only"
                if may_undo(table, target, seat)
                else "That is another player's move, so only"
            )
            raise Refusal("forbidden", f"{why} the {table.game.gm_title} can undo it.")
        if dependents and not self.rewind:
            first = dependents[0]
            which = "A later, hidden move"
            if table.is_open_to(first, seat):
                which = f"Move {first.seq}, {quoted(first.headline.rstrip('.'))},"
            raise Refusal(
                "depends",
                f"{which} depends on move {target.seq}; a rewind undoes all that do.",
                "rewind",
            )
        more = len(answers) + len(dependents)
        following = f" and {counted(more, 'move')} after it" if more else ""
        what = quoted(_told(target, answers).rstrip("."))
        if table.game.moves[target.name].only_words:
            what = "a note" if target.name == "note" else "something that was said"
        return Entry(
            seq=table.state.seq + 1,
            at=now(),
            move=Undo(entry=target.seq, rewind=self.rewind).as_data(),
            seat=seat.id,
            by=seat.name,
            story=(Line(f"{seat.name} undoes {what}{following}."),),
            undoes=tuple(sorted(entry.seq for entry in (target, *answers, *dependents))),
            audience=table.audience_of(target),
        )

    def _target(self, table: Log, seat: Seat) -> Entry:
        if self.entry is None:
            for entry in reversed(table.entries[-REACH:]):
                standing = entry.seq not in table.undone and table.is_open_to(entry, seat)
                if standing and table.category_of(entry) == "play":
                    return entry
            raise Refusal("nothing-to-undo", "There is no recent move to undo.")
        entry = table.entry(self.entry, seat)
        if entry.seq in table.undone:
            raise Refusal("already-undone", f"Move {entry.seq} is already undone.")
        if table.category_of(entry) == "table":
            raise Refusal("cannot-undo", f"Move {entry.seq} ({entry.name}) cannot be undone.")
        if table.state.seq - entry.seq >= REACH:
            raise Refusal("too-old", f"Undo reaches back {REACH} moves; correct the sheet instead.")
        # Real dice are part of the move that asked for them.
        while entry.answers:
            asking = table.asker(entry.answers)
            if not (asking.asks_for_dice and may_undo(table, asking, seat)):
                break
            entry = asking
        return entry


def _told(target: Entry, answers: list[Entry]) -> str:
    return next((each for each in (target, *answers) if not each.asks_for_dice), target).headline


def may_undo(table: Log, entry: Entry, seat: Seat) -> bool:
    return not table.game.gm_title or seat.gm or (entry.seat == seat.id and not entry.as_gm)


def _fallout(table: Log, target: Entry) -> tuple[list[Entry], list[Entry]]:
    """The later entries that answer `target`, and those that would differ without it."""
    later = [entry for entry in table.entries[target.seq :] if entry.seq not in table.undone]
    state = table.folded(table.state, [target, *later], backwards=True)
    answers: list[Entry] = []
    dependents: list[Entry] = []
    for entry in later:
        gone = (target, *answers, *dependents)
        if entry.answers and any(made_by(entry.answers, each.seq) for each in gone):
            answers.append(entry)
        elif (table.category_of(entry) == "table" and not entry.reveals) or _stands(
            table, state, entry
        ):
            state = table.folded(state, [entry])
        else:
            dependents.append(entry)
    return answers, dependents


def _stands(table: Log, state: State, entry: Entry) -> bool:
    """Whether a move, decided again on `state` with the same faces, comes out the same."""
    before = State(state.records, entry.seq - 1)
    faces = [face for roll in entry.rolls for face in roll.faces]
    try:
        seat = before.get(Seat, entry.seat or "")
        if entry.reveals:
            again = revealing(before, table.entries[entry.reveals - 1], seat)
            return not entry.changes or again.changes == entry.changes
        again = decide(
            table.game,
            before,
            table.game.recalled(entry.move, before.seen_by(seat)),
            seat,
            None,
            faces,
        )
    except Refusal:
        return False
    return _substance(again) == _substance(entry)


def _substance(entry: Entry) -> object:
    return (
        entry.changes,
        [(roll.sides, roll.faces) for roll in entry.rolls],
        [(beat.key, beat.working) for beat in entry.story if isinstance(beat, Outcome)],
    )
