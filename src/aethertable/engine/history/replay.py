"""The story with some entries taken out and others put back: what else goes, and what changes."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from aethertable.dice.sources import Roll, Thrower
from aethertable.engine.game import Game
from aethertable.engine.history.log import UNDO_REACH, Log
from aethertable.engine.model.changes import has_broken_reference, try_apply
from aethertable.engine.model.entries import (
    Amendment,
    Change,
    Entry,
    Outcome,
    StoryItem,
    made_by,
    maker_of,
)
from aethertable.engine.model.records import STRANGER, Named, Record, Seat, is_ref
from aethertable.engine.model.sheet_names import FormerName
from aethertable.engine.model.state import State
from aethertable.engine.play.decide import decide
from aethertable.engine.play.refresh_questions import refresh_questions
from aethertable.engine.rules.questions import Question
from aethertable.engine.rules.waiting_moves import WaitingMove
from aethertable.refusal import Refusal
from aethertable.text.names import fold
from aethertable.value import tag_of

_FIXED = "A later move that cannot be undone, such as a reveal, depends on that."


_FORMER = tag_of(FormerName)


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
            if not _is_sound(found.state, log.state):
                raise Refusal("cannot-undo", _FIXED)
            return found._replace(dependents=[log.entries[seq - 1] for seq in sorted(dependents)])
        going |= prompts


def prompts_of(log: Log, entry: Entry) -> Iterator[Entry]:
    """The entries that only asked for this one's real dice, latest first, within reach."""
    while entry.answers and entry.move.get("choice") != "cancel":
        entry = log.entries[maker_of(entry.answers) - 1]
        if not entry.asks_for_dice or log.state.seq - entry.seq >= UNDO_REACH:
            return
        yield entry


def _replay_once(log: Log, going: set[int], coming: set[int]) -> Replay:
    start = min(going | coming) - 1
    since = log.entries[start:]
    standing = [each for each in since if each.seq not in log.undone and not each.undoes]
    state = log.without(log.state, map(log.changes_of, standing), start)
    original = log.state_at(start)
    gone, dependents, amends = set(going), [], []
    unasked: set[str] = set()
    for entry in since:
        before, original = original, original.after(entry.changes, log.game.kinds, entry.seq)
        returning = entry.seq in coming
        if entry.undoes or entry.seq in gone or (entry.seq in log.undone and not returning):
            continue
        orphan = entry.parent in gone or (entry.parent in log.undone and entry.parent not in coming)
        orphan = orphan or entry.answers in unasked
        now = None if orphan else _made_on(log, entry, State(state.records, before.seq), before)
        if now is not None:
            state = state.after(now.changes, log.game.kinds)
            unasked |= _added(entry) - _added(now)
            if now != log.as_it_stands(entry):
                amends.append(_amendment(entry, now))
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


def _added(entry: Entry) -> set[str]:
    return {change.id for change in entry.changes if change.was is None}


def _amendment(entry: Entry, now: Entry) -> Amendment:
    story = None if now.story == entry.story else now.story
    return Amendment(
        entry.seq, now.changes, story, now.speaker if now.speaker != entry.speaker else ""
    )


class _Substance(NamedTuple):
    """What a move must keep, to stand. Only keys and numbers, so that rewording changes nothing."""

    fixed: object
    asked: frozenset[object]
    """Its questions. It may lose some, since nothing has been rolled for them."""

    def keeps(self, before: "_Substance") -> bool:
        return self.fixed == before.fixed and self.asked <= before.asked


class _Result(NamedTuple):
    """What a move comes to when it is decided again."""

    changes: tuple[Change, ...] = ()
    substance: _Substance | None = None
    story: tuple[StoryItem, ...] = ()
    speaker: str = ""
    refusal: str = ""


def _made_on(log: Log, entry: Entry, state: State, original: State) -> Entry | None:
    """An entry as it is if it is made on `state`, or None if it would be another move."""
    game, held = log.game, log.as_it_stands(entry)
    only_tells = not (entry.changes or entry.rolls)
    if only_tells and not any(map(is_ref, map(str, entry.move.values()))):
        return held
    as_made = entry if try_apply(dict(state.records), entry.changes, game.kinds) else None
    if entry.reveals:
        # What was shown stays as it was shown, or an older secret would get out.
        never_made = not any(change.id in state.records for change in entry.changes)
        return replace(entry, changes=()) if as_made is None and never_made else as_made
    now = _decided_again(game, entry, state, original)
    kept = now.substance is not None and now.substance.keeps(_substance(game, entry))
    if kept and (now.changes, now.story, now.speaker) == (held.changes, held.story, held.speaker):
        return held
    if only_tells and (now.changes or not kept):
        return held
    # The rules may have changed since. If today's see no difference, it stands as it was made.
    then = _decided_again(game, entry, original, original)
    if as_made is not None and now == then:
        return as_made
    if kept:
        retold = now.story != then.story and entry.seq not in log.revealed_by
        story = _with_outcomes_of(entry, now.story) if retold else entry.story
        return replace(entry, changes=now.changes, story=story, speaker=now.speaker)
    return as_made if _without_following(game, now) == _without_following(game, then) else None


def _with_outcomes_of(entry: Entry, story: tuple[StoryItem, ...]) -> tuple[StoryItem, ...]:
    """A result stays as it was told, or a table's row could turn into an older and secret one."""
    told = iter([beat for beat in entry.story if isinstance(beat, Outcome)])
    return tuple(next(told) if isinstance(beat, Outcome) else beat for beat in story)


def _without_following(game: Game, result: _Result) -> _Result:
    own = (each for each in result.changes if not issubclass(game.kinds[each.kind], WaitingMove))
    return result._replace(changes=tuple(own), story=())


def _decided_again(game: Game, entry: Entry, state: State, original: State) -> _Result:
    """On the same faces."""
    if game.category_of(entry) == "table":
        return _made_again(game, entry, state)
    seat = state.get(Seat, entry.seat or "")
    faces = [face for roll in entry.rolls for face in roll.faces]
    try:
        move = game.load_move(entry.move, state.seen_by(seat))
        if move.merges:
            then, now = original.seen_by(seat), state.seen_by(seat)
            move = move.merged_onto(then, now, seat, keep_both=False)
        again = decide(game, state, move, seat, None, faces)
    except Refusal as refusal:
        return _Result(refusal=refusal.message)
    # Recorded faces pass for typed ones, whoever threw them.
    typed = iter([roll.typed for roll in entry.rolls])
    story = (
        replace(b, typed=next(typed, False)) if isinstance(b, Roll) else b for b in again.story
    )
    return _Result(again.changes, _substance(game, again), tuple(story), again.speaker)


def _made_again(game: Game, entry: Entry, state: State) -> _Result:
    """A move that cannot be undone is not in question. Only what waits is decided again."""
    own = [each for each in entry.changes if not _is_asked_in_play(game.kinds[each.kind])]
    if not try_apply(dict(state.records), own, game.kinds):
        return _Result(refusal=_FIXED)
    turn = game.turn(state.after(own, game.kinds), STRANGER, Thrower())
    turn.story, turn.changes = list(entry.story[:1]), own
    refresh_questions(game, turn)
    return _Result(tuple(turn.changes), _substance(game, entry), entry.story)


def _is_asked_in_play(kind: type[Record]) -> bool:
    return issubclass(kind, Question) and not kind.outside_play


def _substance(game: Game, entry: Entry) -> _Substance:
    made = [change for change in entry.changes if change.was is None]
    asked = [each for each in made if _can_lapse(game.kinds[each.kind])]
    fixed = (
        entry.audience,
        [(roll.sides, roll.faces) for roll in entry.rolls],
        [(beat.key, beat.total) for beat in entry.story if isinstance(beat, Outcome)],
        [_made(game, change) for change in made if change not in asked and change.kind != _FORMER],
        # What a move shows to a wider audience must not turn into an older secret.
        [change.now for change in entry.changes if _shows(entry, change)],
    )
    return _Substance(fixed, frozenset(repr(_made(game, change)) for change in asked))


def _can_lapse(kind: type[Record]) -> bool:
    """A move that no longer waits for its dice would be another move."""
    return issubclass(kind, Question) and not issubclass(kind, WaitingMove)


def _made(game: Game, change: Change) -> object:
    """Later moves name a new record by its id, so that counts too."""
    record = msgspec.convert(change.now, game.kinds[change.kind])
    asked = (record.character, record.stakes()) if isinstance(record, Question) else None
    return change.id, change.kind, asked


def _shows(entry: Entry, change: Change) -> bool:
    return change.was is None and change.audience != () and not made_by(change.id, entry.seq)


def _is_sound(state: State, before: State) -> bool:
    """A move that stands as it was made has not been checked against the rules."""
    records = state.records
    new = [each for id, each in records.items() if before.records.get(id) is not each]
    for kind in {type(each) for each in new if isinstance(each, Named)}:
        named = [each for each in state.all(kind) if not each.secret]
        if len({(type(each), each.scope, fold(each.name)) for each in named}) < len(named):
            return False
    # No record needs a question, and most undos remove nothing else.
    gone = (before.records[id] for id in before.records.keys() - records.keys())
    needy = new if all(isinstance(each, Question) for each in gone) else records.values()
    return not any(has_broken_reference(records, each) for each in needy)
