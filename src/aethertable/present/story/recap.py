"""A recap for someone who comes back after days, read from the log."""

import time
from collections.abc import Iterator, Mapping
from itertools import islice

from aethertable.engine.game import Game
from aethertable.engine.model.entries import Entry, Line, Outcome, is_narrative
from aethertable.engine.model.records import STRANGER, Character, Sheet, TableInfo
from aethertable.engine.model.state import State
from aethertable.engine.table.seen import SeenEntry, SeenTable
from aethertable.engine.ui.panels import Checks, Item, Panel, Rating, Track
from aethertable.features.cards.records import Card
from aethertable.features.fields.records import Clock, Field
from aethertable.present.story.entry_text import changes_rules
from aethertable.present.story.evenings import GAP_SECONDS, by_evening, seconds_of
from aethertable.present.table import views
from aethertable.text.phrases import truncate
from aethertable.value import Reply

AWAY_SECONDS = 36 * 3_600
"""Whoever has been away this long is given a recap unasked."""
FURTHEST = 5_000
"""How many entries back a recap looks."""
_MOMENTS, _LONGEST_MOMENT, _MOST_LISTED = 4, 300, 20
_SECRET = "(Secret) "


def _mark_secret(line: str, secret: bool) -> str:
    return _SECRET + line if secret else line


class SheetChanges(Reply):
    name: str
    changes: list[str]

    def lines(self) -> list[str]:
        """The changes as text. Secrets have their own line, so that nobody reads them aloud."""
        secret = [each.removeprefix(_SECRET) for each in self.changes if each.startswith(_SECRET)]
        public = [each for each in self.changes if not each.startswith(_SECRET)]
        return [
            _mark_secret(f"{self.name}: {'; '.join(changes)}", changes is secret)
            for changes in (public, secret)
            if changes
        ]


class Recap(Reply):
    """It covers what has happened `since` an entry: the seat's last evening, and all after it.

    `at` is when that evening began. `moments` are the last things told in the `scene`.
    `rules` tells of changes to the rules.
    `counts` are the clocks and counters that moved, of the table and of its cards. A line that
    others do not see starts with "(Secret)", and `secret_cards` are such of the `new_cards`.
    """

    since: int
    at: str
    scene: str
    moments: list[str]
    rules: list[str]
    sheets: list[SheetChanges]
    counts: list[str]
    new_cards: list[str]
    secret_cards: list[str]
    clocks: list[str]
    owed: list[str]

    def sections(self) -> list[tuple[str, list[str]]]:
        """The heading and lines of each section that is not empty."""
        cards = [
            ", ".join(name for name in self.new_cards if name not in self.secret_cards),
            _mark_secret(", ".join(self.secret_cards), secret=bool(self.secret_cards)),
        ]
        sections = {
            "On the sheets": [line for each in self.sheets for line in each.lines()],
            "On the table": self.counts,
            "Open clocks": self.clocks,
            "Still owed": self.owed,
            "New cards": [line for line in cards if line],
        }
        heading = f"The last scene: {self.scene}" if self.scene else "Last time"
        scene = [(heading, self.moments)] if self.scene or self.moments else []
        rules = [("The rules have changed", self.rules)] if self.rules else []
        return rules + scene + [each for each in sections.items() if each[1]]


def recap(table: SeenTable) -> Recap:
    state, first = table.state, _start_of_last_evening(table)
    then = table.state_at(first.seq - 1)
    new_cards = [card for card in state.all(Card) if not then.has(Card, card.id)][-_MOST_LISTED:]
    return Recap(
        since=first.seq - 1,
        at=first.at,
        scene=state.the(TableInfo).scene,
        moments=list(islice(_moments(table), _MOMENTS))[::-1],
        rules=_rules_news(table, first.seq),
        sheets=[each for each in _sheet_changes(table, then) if each.changes],
        counts=list(islice(_counts(then, state), _MOST_LISTED)),
        new_cards=[card.name for card in new_cards],
        secret_cards=[card.name for card in new_cards if card.secret],
        clocks=list(islice(_open_clocks(state), _MOST_LISTED)),
        owed=list(islice(_owed(table), _MOST_LISTED)),
    )


def last_own_entry(table: SeenTable) -> Entry:
    """The seat's latest entry. With no seat, the table's latest entry."""
    if table.seat is None:
        return table.entry(table.seq).entry
    return table.last_own_entry(FURTHEST) or table.entry(max(table.seq - FURTHEST, 1)).entry


def is_returning(table: SeenTable) -> bool:
    return time.time() - seconds_of(last_own_entry(table)) >= AWAY_SECONDS


def _recent_entries(table: SeenTable) -> Iterator[SeenEntry]:
    entries = islice(table.backwards(), FURTHEST)
    return (each for each in entries if not (each.hidden or each.undone))


def _start_of_last_evening(table: SeenTable) -> Entry:
    """The first entry of the last finished evening of play. A day of preparing does not count."""
    first, played = table.entry(table.seq).entry, []
    for evening in by_evening(_recent_entries(table)):
        entries = [each.entry for each in evening]
        first, is_over = entries[-1], time.time() - seconds_of(entries[0]) >= GAP_SECONDS
        if is_over and any(map(_is_play, entries)):
            if table.seat is None or any(each.seat == table.seat.id for each in entries):
                return first
            played.append(first)
    return played[0] if played else first


def _is_play(entry: Entry) -> bool:
    narrates = entry.name not in ("chat", "whisper") and any(map(is_narrative, entry.story))
    return entry.audience is None and (narrates or bool(entry.rolls))


def _moments(table: SeenTable) -> Iterator[str]:
    """The notes and outcomes of the current scene, newest first."""
    for seen in _recent_entries(table):
        entry = seen.entry
        if any(isinstance(each, Line) and each.style == "scene" for each in entry.story):
            return
        outcomes = [each.text for each in entry.story if isinstance(each, Outcome)]
        if entry.name == "note" or (entry.name == "chat" and entry.speaker):
            moment = f"{entry.speaker or entry.by}: {entry.headline}"
        elif outcomes:
            between = " " if entry.headline.endswith((".", "!", "?")) else ". "
            moment = between.join(dict.fromkeys([entry.headline, outcomes[-1]]))
        else:
            continue
        moment = truncate(moment, _LONGEST_MOMENT)
        yield _mark_secret(moment, seen.secret)


def _rules_news(table: SeenTable, since: int) -> list[str]:
    """The stories of the latest changes of rules, oldest first."""
    lines: list[str] = []
    for seen in _recent_entries(table):
        if seen.entry.seq < since or len(lines) >= _MOST_LISTED:
            break
        if changes_rules(table.game, seen.entry):
            told = (each.text for each in seen.entry.story if isinstance(each, Line))
            lines[:0] = (_mark_secret(each, seen.secret) for each in told)
    return lines


def _sheet_changes(table: SeenTable, then: State) -> Iterator[SheetChanges]:
    state = table.state
    for character in state.all(Character):
        before = then.find(character.id)
        if not isinstance(before, Character):
            yield SheetChanges(name=character.name, changes=["Joined the table"])
            continue
        # A change that a stranger would not see is a secret.
        own, public = (
            list(_news_of_sheet(table.game, was, before, now, character))
            for was, now in ((then, state), (then.seen_by(STRANGER), state.seen_by(STRANGER)))
        )
        changes = (_mark_secret(each, each not in public) for each in own)
        renamed = [f"Was called {before.name}"] if before.name != character.name else []
        yield SheetChanges(name=character.name, changes=[*renamed, *changes])
    for character in then.all(Character):
        if not state.has(Character, character.id):
            yield SheetChanges(name=character.name, changes=["Left the table"])


def _news_of_sheet(
    game: Game, then: State, before: Character, state: State, character: Character
) -> Iterator[str]:
    old = ((then.find(each.id), each.name) for each in state.of(character, Field))
    names = {was.name: name for was, name in old if isinstance(was, Field) and was.name != name}
    was, now = views.sheet(game.at(then), then, before), views.sheet(game, state, character)
    return _differences(was, now, names)


def _values(panel: Panel) -> dict[str, int | str | tuple[str, ...]]:
    values: dict[str, int | str | tuple[str, ...]] = {}
    for section in panel.sections:
        for part in section.parts if section.on_paper else ():
            match part:
                case Rating() | Track():
                    values[part.label] = part.value
                case Checks() if part.flags:
                    values |= part.flags
                case Checks():
                    lines = (f"{line.text} ✓" if line.ticked else line.text for line in part.lines)
                    values[part.label] = tuple(lines)
                case Item():
                    values[part.label] = part.value
    return values


def _differences(before: Panel, after: Panel, new_names: Mapping[str, str]) -> Iterator[str]:
    was, now = _values(before), _values(after)
    renamed = {old: new for old, new in new_names.items() if old in was and new in now}
    yield from (f"Renamed: {old} is now {new}" for old, new in renamed.items())
    kept = {label: value for label, value in was.items() if label not in renamed}
    was = kept | {new: was[old] for old, new in renamed.items()}
    for label, value in now.items():
        old = was.get(label)
        if old == value or not label:
            continue
        if isinstance(value, bool):
            yield from [_flag_news(label, value)] if value != bool(old) else ()
        elif isinstance(value, int):
            yield f"{label} {old} → {value}" if isinstance(old, int) else f"New: {label} {value}"
        elif isinstance(value, tuple):
            yield f"{label}: {', '.join(value) or 'empty'}"[:_LONGEST_MOMENT]
        else:
            detail = f"{label}: {value}" if 0 < len(value) <= 60 else label
            yield f"{'New' if old is None else 'Changed'}: {detail}"
    yield from (f"Gone: {label}" for label in was if label and label not in now)
    yield from (f"Now {tag}" for tag in after.tags if tag not in before.tags)


def _flag_news(name: str, is_ticked: bool) -> str:
    return f"{'Ticked' if is_ticked else 'Cleared'}: {name}"


def _named_clocks(state: State) -> Iterator[tuple[str, Clock]]:
    """The table's clocks and counters, and those on characters and on pinned cards, by name."""
    for clock in state.all(Clock):
        sheet = state.get(Sheet, clock.sheet) if clock.sheet else None
        if sheet is None:
            yield clock.name, clock
        elif isinstance(sheet, Character) or getattr(sheet, "pin", False):
            yield f"{sheet.name}: {clock.name}", clock


def _open_clocks(state: State) -> Iterator[str]:
    """A clock that the rules give every character is a part of the sheet, and not of the story."""
    for name, clock in _named_clocks(state):
        is_of_sheet = clock.key and state.has(Character, clock.sheet)
        if clock.segments and clock.value < clock.segments and not is_of_sheet:
            yield _mark_secret(f"{name} {clock.value} of {clock.segments}", clock.secret)


def _counts(then: State, state: State) -> Iterator[str]:
    """The clocks and counters that moved, except a character's, which go with its sheet."""
    for name, clock in _named_clocks(state):
        before = then.find(clock.id)
        was = before.value if isinstance(before, Clock) else None
        # What a game file gives the table is news only once it has a value.
        is_blank = was is None and clock.key and not clock.value
        if was == clock.value or is_blank or state.has(Character, clock.sheet):
            continue
        if clock.style == "flag":
            yield _mark_secret(_flag_news(name, bool(clock.value)), clock.secret)
        elif 0 < clock.segments == clock.value:
            yield _mark_secret(f"{name} has filled", clock.secret)
        elif was is not None:
            yield _mark_secret(f"{name} {was} → {clock.value}", clock.secret)
        elif not (clock.segments or clock.sheet):
            yield _mark_secret(f"New: {name} {clock.value}", clock.secret)


def _owed(table: SeenTable) -> Iterator[str]:
    for question in views.questions(table.game, table.state):
        yield _mark_secret(question.addressed_prompt, table.state.records[question.id].secret)
    yield from table.game.screens.owed(table.state)
