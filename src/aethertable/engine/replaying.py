"""The story with some entries taken out and others put back: what else goes, and what changes."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from aethertable.engine.changes import fit, missing_from
from aethertable.engine.deciding import decide
from aethertable.engine.entries import Amendment, Change, Entry, Outcome, maker_of
from aethertable.engine.game import Game
from aethertable.engine.log import REACH, Log
from aethertable.engine.questions import Question
from aethertable.engine.revealing import revealing
from aethertable.engine.state import Kinds, Seat, State
from aethertable.engine.waiting import Waiting
from aethertable.refusal import Refusal

_FIXED = "A later move depends on that, and cannot be undone."


class Replay(NamedTuple):
    going: list[Entry]
    """All that would be undone, oldest first."""
    dependents: list[Entry]
    """Those of them that were not asked for, and that follow from none that was."""
    amends: tuple[Amendment, ...]
    state: State


def replay(log: Log, going: set[int], coming: set[int]) -> Replay:
    """Decide every later move again. One that keeps its dice, outcome and questions stands."""
    going, dependents = set(going), set[int]()
    while True:
        found = _replay_once(log, going, coming)
        dependents |= {entry.seq for entry in found.dependents}
        gone = {entry.seq for entry in found.going}
        # A roll takes its prompt with it, which may be earlier than where this began.
        prompts = {prompt.seq for entry in found.dependents for prompt in prompts_of(log, entry)}
        if prompts <= gone:
            records = found.state.records
            if any(missing_from(records, record) for record in records.values()):
                raise Refusal("cannot-undo", _FIXED)
            return found._replace(dependents=[log.entries[seq - 1] for seq in sorted(dependents)])
        going |= prompts


def prompts_of(log: Log, entry: Entry) -> Iterator[Entry]:
    """The entries that only asked for this one's real dice, latest first, within reach."""
    while entry.answers and entry.move.get("choice") != "cancel":
        entry = log.entries[maker_of(entry.answers) - 1]
        if not entry.asks_for_dice or log.state.seq - entry.seq >= REACH:
            return
        yield entry


def _replay_once(log: Log, going: set[int], coming: set[int]) -> Replay:
    start = min(going | coming) - 1
    since = log.entries[start:]
    standing = [each for each in since if each.seq not in log.undone and not each.undoes]
    state = log.without(log.state, map(log.changes_of, standing), start)
    original = log.state_at(start)
    gone, dependents, amends = set(going), [], []
    for entry in since:
        before, original = original, original.after(entry.changes, log.game.kinds, entry.seq)
        returning = entry.seq in coming
        if entry.undoes or entry.seq in gone or (entry.seq in log.undone and not returning):
            continue
        orphan = entry.parent in gone or (entry.parent in log.undone and entry.parent not in coming)
        changes = (
            None if orphan else _changes_on(log, entry, State(state.records, before.seq), before)
        )
        if changes is not None:
            state = state.after(changes, log.game.kinds)
            if changes != log.changes_of(entry):
                amends.append(Amendment(entry.seq, changes))
        elif returning:
            raise Refusal(
                "depends", "That cannot come back, since it depends on a move that is undone."
            )
        elif log.category_of(entry) == "table":
            raise Refusal("cannot-undo", _FIXED)
        else:
            gone.add(entry.seq)
            if not orphan:
                dependents.append(entry)
    return Replay([log.entries[seq - 1] for seq in sorted(gone)], dependents, tuple(amends), state)


def _changes_on(log: Log, entry: Entry, state: State, original: State) -> tuple[Change, ...] | None:
    """What an entry changes if it is made on `state`, or None if it would be another move."""
    kinds, held = log.game.kinds, log.changes_of(entry)
    if not (entry.changes or entry.rolls):
        return held
    if entry.reveals:
        seat = state.get(Seat, entry.seat or "")
        return revealing(state, log.entries[entry.reveals - 1], seat).changes
    if log.category_of(entry) == "table":
        return held if fit(dict(state.records), held, kinds) else None
    changes, substance = _decided_again(log.game, entry, state)
    kept = substance == _substance(log.game, entry)
    if kept and changes == held:
        return held
    # If today's rules see no difference, it stands as it was made, whatever they were then.
    changes_then, substance_then = _decided_again(log.game, entry, original)
    same = changes == changes_then or (
        not kept and _own(changes, kinds) == _own(changes_then, kinds)
    )
    if same and substance == substance_then and fit(dict(state.records), entry.changes, kinds):
        return entry.changes
    return changes if kept else None


def _own(changes: tuple[Change, ...], kinds: Kinds) -> list[Change]:
    """Without those that only keep waiting moves up to date."""
    return [change for change in changes if not issubclass(kinds[change.kind], Waiting)]


def _decided_again(game: Game, entry: Entry, state: State) -> tuple[tuple[Change, ...], object]:
    """Its changes and its substance, with the same faces. A refusal's substance is its message."""
    seat = state.get(Seat, entry.seat or "")
    faces = [face for roll in entry.rolls for face in roll.faces]
    try:
        move = game.recalled(entry.move, state.seen_by(seat))
        again = decide(game, state, move, seat, None, faces)
    except Refusal as refusal:
        return (), refusal.message
    return again.changes, _substance(game, again)


def _substance(game: Game, entry: Entry) -> object:
    """Keys and numbers only, so that rewording a sentence changes nothing."""
    return (
        entry.audience,
        [(roll.sides, roll.faces) for roll in entry.rolls],
        [(beat.key, beat.total) for beat in entry.story if isinstance(beat, Outcome)],
        [_made(game, change) for change in entry.changes if change.was is None],
    )


def _made(game: Game, change: Change) -> object:
    """Later moves name a new record by its id, so that counts too."""
    record = msgspec.convert(change.now, game.kinds[change.kind])
    asked = (record.character, record.stakes()) if isinstance(record, Question) else None
    return change.id, change.kind, asked
