"""Entries as one seat reads them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from aethertable.dice.sources import Roll
from aethertable.engine.game import Game
from aethertable.engine.model.entries import Change, Entry, Line, StoryItem
from aethertable.engine.model.options import Option, options_of
from aethertable.engine.model.records import Seat, TableInfo
from aethertable.engine.rules.questions import Question
from aethertable.engine.table.seen import SeenEntry, SeenTable
from aethertable.present.replies import (
    BeatView,
    EntryView,
    LineView,
    NewQuestion,
    OutcomeView,
    RollView,
)
from aethertable.present.story_filters import StoryFilter
from aethertable.text.phrases import truncate

LONGEST_QUOTE = 120
_ALL = StoryFilter()


def changed(game: Game, entry: Entry) -> list[str]:
    """What an entry did to the sheets, in words: "Vex: Stress 3 → 4"."""
    merged: dict[str, Change] = {}
    for change in entry.changes:
        if change.was is not None and change.now is not None:
            first = merged.get(change.id, change)
            was, now = change.was | (first.was or {}), (first.now or {}) | change.now
            merged[change.id] = replace(first, was=was, now=now)
    described = ((change, ", ".join(_differences(game, change))) for change in merged.values())
    return [f"{change.name}: {words}" for change, words in described if words]


def _differences(game: Game, change: Change) -> Iterator[str]:
    kind = game.kinds[change.kind]
    options = {} if kind in (Seat, TableInfo) else options_of(kind)
    for name, now in (change.now or {}).items():
        was = (change.was or {}).get(name)
        if name in options and was != now and not options[name].display.quiet:
            yield from _in_words(options[name], was, now)


def _in_words(option: Option, was: Any, now: Any) -> Iterator[str]:
    label = "" if option.display.nameless else option.label
    if option.many:
        before, after = Counter(was or ()), Counter(now or ())
        for verb, lines in (("gains", after - before), ("loses", before - after)):
            if lines:
                yield f"{label} {verb} {_brief(option.show(list(lines.elements())))}"
    elif option.kind == "flag":
        yield f"{'now' if now else 'no longer'} {option.label.lower()}"
    elif now in ("", None) or (option.kind, now) == ("choice", "none"):
        yield f"{label} cleared".strip()
    elif option.kind in ("text", "prose"):
        yield f"{label} is now {_brief(now)}"
    elif was in (None, "none"):
        yield f"{label} is now {option.show(now)}".strip()
    else:
        yield f"{label} {option.show(was)} → {option.show(now)}".strip()


def _brief(text: str) -> str:
    words = " ".join(text.split())
    return f"“{truncate(words, LONGEST_QUOTE, trim=str.rstrip)}”"


def banners(game: Game, entry: Entry) -> dict[str, str]:
    """The events that an entry brings on, by the kind of their question."""
    added = () if entry.undoes else (each for each in entry.changes if each.was is None)
    kinds = ((each.kind, game.kinds[each.kind]) for each in added)
    return {tag: kind.banner for tag, kind in kinds if issubclass(kind, Question) and kind.banner}


def marks(seen: SeenEntry) -> list[str]:
    """What to know of an entry beside its story."""
    told, found = seen.entry, []
    if seen.undone:
        found.append("undone")
    if seen.secret:
        found.append("secret")
    if told.belongs_to:
        found.append(f"for move {told.belongs_to}")
    if told.speaker:
        found.append(f"played by {told.by}")
    elif told.acting_for:
        found.append(f"{told.by}, for {told.acting_for}")
    return found


def _beat_view(beat: StoryItem) -> BeatView:
    if isinstance(beat, Line):
        return LineView(**asdict(beat))
    return RollView(**asdict(beat)) if isinstance(beat, Roll) else OutcomeView(**asdict(beat))


def entry_view(game: Game, seen: SeenEntry) -> EntryView:
    entry = seen.entry
    story = entry.story + (seen.retold.story if seen.retold else ())
    return EntryView(
        seq=entry.seq,
        at=entry.at,
        move=entry.name,
        player=entry.by or None,
        acting_for=entry.acting_for or None,
        secret=entry.audience is not None or seen.secret,
        story=[_beat_view(beat) for beat in story],
        changes=changed(game, entry),
        asked=[
            NewQuestion(id=change.id, kind=change.kind)
            for change in entry.changes
            if change.was is None and issubclass(game.kinds[change.kind], Question)
        ],
        undoes=list(entry.undoes),
        redoes=list(entry.redoes),
        belongs_to=entry.belongs_to,
        reveals=entry.reveals,
        speaker=entry.speaker or None,
    )


def visible(
    table: SeenTable, after: int = 0, last: int | None = None, wanted: StoryFilter = _ALL
) -> list[SeenEntry]:
    """The entries of which something is left for this seat to read."""
    entries = (
        each for each in table.entries(after, last) if wanted.lets_through(table.state, each)
    )
    return [each for each in entries if each.entry.story or changed(table.game, each.entry)]


def log_view(
    table: SeenTable, after: int = 0, last: int | None = None, wanted: StoryFilter = _ALL
) -> list[EntryView]:
    return [
        replace(entry_view(table.game, each), undone=each.undone)
        for each in visible(table, after, last, wanted)
    ]
