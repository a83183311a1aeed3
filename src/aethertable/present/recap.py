"""Where things stand, for someone who comes back after days. It is all read from the log."""

import time
from collections.abc import Iterator
from itertools import islice

from aethertable.engine.display import Checks, Item, Panel, Rating, Track
from aethertable.engine.entries import Entry, Line, Outcome, is_narrative
from aethertable.engine.seen import SeenEntry, SeenTable
from aethertable.engine.state import Character, Heading, Sheet, State
from aethertable.present import views
from aethertable.present.evenings import GAP_SECONDS, by_evening, seconds_of
from aethertable.tools.cards import Card
from aethertable.tools.fields import Clock
from aethertable.value import Reply
from aethertable.words import listed

AWAY_SECONDS = 36 * 3_600
"""Whoever has been away this long is given a recap unasked."""
FURTHEST = 5_000
"""How many entries back it looks."""
_MOMENTS, _LONGEST_MOMENT, _MOST_LISTED = 4, 300, 20


class SheetChanges(Reply):
    name: str
    changes: list[str]


class Recap(Reply):
    """It covers what has happened `since` an entry: the seat's last evening, and all after it.

    `at` is when that evening began. `moments` are the last things told in the `scene`.
    """

    since: int
    at: str
    scene: str
    moments: list[str]
    sheets: list[SheetChanges]
    new_cards: list[str]
    clocks: list[str]
    owed: list[str]

    def sections(self) -> list[tuple[str, list[str]]]:
        """Each that has something to say, under its heading."""
        sections = {
            "On the sheets": [f"{each.name}: {'; '.join(each.changes)}" for each in self.sheets],
            "Open clocks": self.clocks,
            "Still owed": self.owed,
            "New cards": [", ".join(self.new_cards)] if self.new_cards else [],
        }
        heading = f"The last scene: {self.scene}" if self.scene else "Last time"
        scene = [(heading, self.moments)] if self.scene or self.moments else []
        return scene + [each for each in sections.items() if each[1]]


def recap(table: SeenTable) -> Recap:
    state, first = table.state, _start_of_last_evening(table)
    then = table.state_at(first.seq - 1)
    new_cards = [card.name for card in state.all(Card) if not then.has(Card, card.id)]
    return Recap(
        since=first.seq - 1,
        at=first.at,
        scene=state.the(Heading).scene,
        moments=list(islice(_moments(table), _MOMENTS))[::-1],
        sheets=[each for each in _sheet_changes(table, then) if each.changes],
        new_cards=new_cards[-_MOST_LISTED:],
        clocks=list(islice(_open_clocks(state), _MOST_LISTED)),
        owed=list(islice(_owed(table), _MOST_LISTED)),
    )


def last_here(table: SeenTable) -> Entry:
    """The seat's own latest entry. For no seat, it is the table's."""
    if table.seat is None:
        return table.entry(table.seq).entry
    return table.last_own(FURTHEST) or table.entry(max(table.seq - FURTHEST, 1)).entry


def is_returning(table: SeenTable) -> bool:
    return time.time() - seconds_of(last_here(table)) >= AWAY_SECONDS


def _readable(table: SeenTable) -> Iterator[SeenEntry]:
    entries = islice(table.backwards(), FURTHEST)
    return (each for each in entries if not (each.hidden or each.undone))


def _start_of_last_evening(table: SeenTable) -> Entry:
    """An evening still under way is not the last one, and nor is a day of preparing."""
    first, played = table.entry(table.seq).entry, []
    for evening in by_evening(_readable(table)):
        entries = [each.entry for each in evening]
        first, is_over = entries[-1], time.time() - seconds_of(entries[0]) >= GAP_SECONDS
        if is_over and any(map(_is_play, entries)):
            if table.seat is None or any(each.seat == table.seat.id for each in entries):
                return first
            played.append(first)
    return played[0] if played else first


def _is_play(entry: Entry) -> bool:
    told = entry.name not in ("chat", "whisper") and any(map(is_narrative, entry.story))
    return entry.audience is None and (told or bool(entry.rolls))


def _moments(table: SeenTable) -> Iterator[str]:
    """Newest first, back to the start of the scene."""
    for seen in _readable(table):
        entry = seen.entry
        if any(isinstance(each, Line) and each.style == "scene" for each in entry.story):
            return
        outcomes = [each.text for each in entry.story if isinstance(each, Outcome)]
        if entry.name == "note" or (entry.name == "chat" and entry.speaker):
            told = f"{entry.speaker or entry.by}: {entry.headline}"
        elif outcomes:
            between = " " if entry.headline.endswith((".", "!", "?")) else ". "
            told = between.join(dict.fromkeys([entry.headline, outcomes[-1]]))
        else:
            continue
        yield told if len(told) <= _LONGEST_MOMENT else f"{told[:_LONGEST_MOMENT]}…"


def _sheet_changes(table: SeenTable, then: State) -> Iterator[SheetChanges]:
    game, state = table.game, table.state
    for character in state.all(Character):
        before = then.find(character.id)
        if not isinstance(before, Character):
            yield SheetChanges(name=character.name, changes=["Joined the table"])
            continue
        was, now = views.sheet(game, then, before), views.sheet(game, state, character)
        renamed = [f"Was called {before.name}"] if before.name != character.name else []
        yield SheetChanges(name=character.name, changes=[*renamed, *_differences(was, now)])
    for character in then.all(Character):
        if not state.has(Character, character.id):
            yield SheetChanges(name=character.name, changes=["Left the table"])


def _values(panel: Panel) -> dict[str, int | str | tuple[str, ...]]:
    values: dict[str, int | str | tuple[str, ...]] = {}
    for section in panel.sections:
        for part in section.parts if section.on_paper else ():
            match part:
                case Rating() | Track():
                    values[part.label] = part.value
                case Checks():
                    values[part.label] = tuple(
                        f"{c.text} ✓" if c.ticked else c.text for c in part.lines
                    )
                case Item():
                    values[part.label] = part.text
    return values


def _differences(before: Panel, after: Panel) -> Iterator[str]:
    was, now = _values(before), _values(after)
    for label, value in now.items():
        old = was.get(label)
        if old == value or not label:
            continue
        if isinstance(value, int):
            yield f"{label} {old} → {value}" if isinstance(old, int) else f"New: {label} {value}"
        elif isinstance(value, tuple):
            yield f"{label}: {', '.join(value) or 'empty'}"[:_LONGEST_MOMENT]
        else:
            said = f"{label}: {value}" if 0 < len(value) <= 60 else label
            yield f"{'New' if old is None else 'Changed'}: {said}"
    yield from (f"Gone: {label}" for label in was if label and label not in now)
    yield from (f"Now {tag}" for tag in after.tags if tag not in before.tags)


def _open_clocks(state: State) -> Iterator[str]:
    """Those in sight: the table's, and those on characters and on pinned cards."""
    for clock in state.all(Clock):
        sheet = state.get(Sheet, clock.sheet) if clock.sheet else None
        in_sight = sheet is None or isinstance(sheet, Character) or getattr(sheet, "pin", False)
        if in_sight and clock.value < clock.segments:
            whose = f"{sheet.name}: " if sheet else ""
            yield f"{whose}{clock.name} {clock.value} of {clock.segments}"


def _owed(table: SeenTable) -> Iterator[str]:
    for question in views.questions(table.game, table.state):
        yield f"For {listed([seat.name for seat in question.askees], 'or')}: {question.prompt}"
    yield from table.game.owed(table.state)
