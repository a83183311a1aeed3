"""Entries, sheets and odds, as lines of a message."""

from collections.abc import Iterator

from aethertable.dice.odds import percent
from aethertable.dice.sources import Roll
from aethertable.discord.render.text import bold, paragraphs, plain, small
from aethertable.engine.model.entries import Entry, Line, Outcome, Tone
from aethertable.engine.model.previews import Chart, Preview
from aethertable.engine.table.seen import SeenEntry, SeenTable
from aethertable.engine.ui.panels import Checks, Item, Panel, Part, Rating, Section, Track
from aethertable.features.cards.records import Card
from aethertable.notes.markdown.wikilinks import without_links
from aethertable.present.notebook.search import without_markdown
from aethertable.present.story import entry_text

_TONES: dict[Tone, str] = {
    "great": "🌟 ",
    "good": "🟢 ",
    "mixed": "🟡 ",
    "poor": "🟠 ",
    "bad": "🔴 ",
    "plain": "",
}
_STARTS = {
    "plain": "",
    "hint": "-# ",
    "bookkeeping": "-# ",
    "warning": "⚠️ ",
    "prose": "> ",
    "chapter": "## ",
    "scene": "### ",
}
_MOST_FACES = 60
_MOST_BARS = 12
_MOST_BOXES = 20


def dice(roll: Roll) -> str:
    dropped = set(roll.dropped)
    faces = [
        f"~~`{face}`~~" if place in dropped else f"**`{face}`**"
        for place, face in enumerate(roll.faces[:_MOST_FACES])
    ]
    if len(roll.faces) > _MOST_FACES:
        faces.append(f"and {len(roll.faces) - _MOST_FACES:,} more")
    return f"🎲 {plain(roll.why)}: {' '.join(faces)}{' (real dice)' if roll.typed else ''}"


def _outcome(outcome: Outcome, told: Entry) -> list[str]:
    working = "" if any(each.why == outcome.working for each in told.rolls) else outcome.working
    return [_TONES[outcome.tone] + bold(outcome.text), *paragraphs(working, "-# ")]


def _line(line: Line) -> list[str]:
    return paragraphs(without_links(line.text), _STARTS[line.style])


def entry(table: SeenTable, seen: SeenEntry) -> list[str]:
    """Nothing, if it holds nothing for this reader."""
    told, game, lines = seen.entry, table.game, []
    for beat in told.story + (seen.retold.story if seen.retold else ()):
        if isinstance(beat, Roll):
            lines.append(dice(beat))
        else:
            lines += _line(beat) if isinstance(beat, Line) else _outcome(beat, told)
    lines += [f"▸ {plain(change)}" for change in entry_text.sheet_changes(game, told)]
    if not lines:
        return []
    marks = [*entry_text.marks(seen), *(["edited"] if seen.edited else [])]
    who = "" if told.speaker or told.acting_for else told.by
    head = small(" · ".join(filter(None, (f"Move {told.seq}", who, *marks))))
    if seen.undone:
        return [head, f"~~{plain(told.headline[:200] or 'A change')}~~"]
    if told.name in ("note", "chat"):
        lines.insert(0, bold(f"{told.speaker or told.by}:"))
    lines += [f"### ‼️ {plain(words)}" for words in entry_text.banners(game, told).values()]
    if isinstance(card := table.state.find(told.shows), Card):
        lines += paragraphs(without_markdown(card.text), "> ")
    return [head, *lines]


def _rating(rating: Rating) -> str:
    return f"{plain(rating.label)} {bold(str(rating.value) if rating.dots else rating.text)}"


def _track(track: Track) -> str:
    value, room = track.value, track.most - track.reserved
    if not 0 < track.most <= _MOST_BOXES:
        shape = ""
    elif track.shape == "gauge":
        shape = f"{track.ends[0]} {'─' * value}◆{'─' * (room - value)} {track.ends[1]}"
    else:
        shape = f"{'■' * value}{'□' * (room - value)}{'▨' * track.reserved}"
    count = f"{value}/{room}" if track.most else str(value)
    note = f"({track.note})" if track.note else ""
    return f"{bold(track.label)} {plain(f'{shape} {count} {note}')}"


def _item(item: Item) -> list[str]:
    first, *rest = paragraphs(without_markdown(item.text) if item.markdown else item.text) or [""]
    label = bold(f"{item.label}:" if first and item.label and not rest else item.label)
    tags = plain(f"({', '.join(item.tags)})") if item.tags else ""
    if rest:
        return [*filter(None, [f"{label} {tags}".strip()]), first, *rest]
    return [" ".join(filter(None, (label, first, tags)))]


def _checks(checks: Checks) -> list[str]:
    lines = (f"{'☑' if each.ticked else '☐'} {plain(each.text)}" for each in checks.lines)
    return [*_item(Item(checks.label, tags=checks.tags)), *lines]


def _section(section: Section) -> Iterator[str]:
    if not (section.parts or section.note):
        yield from paragraphs("" if section.title else section.empty)
        return
    if section.title:
        yield small(section.title.upper())
    if section.folded:
        yield from paragraphs(" · ".join(part.label for part in section.parts))
        return
    yield from paragraphs(section.note)
    if ratings := [part for part in (section.lead, *section.parts) if isinstance(part, Rating)]:
        yield " · ".join(map(_rating, ratings))
    for part in section.parts:
        match part:
            case Track():
                yield _track(part)
            case Item() if not _is_blank(part):
                yield from _item(part)
            case Checks() if not _is_blank(part):
                yield from _checks(part)
    if blank := [part.label for part in section.parts if _is_blank(part)]:
        yield from paragraphs(f"Blank: {', '.join(blank)}", "-# ")


def _is_blank(part: Part) -> bool:
    """A field that waits to be filled in."""
    if isinstance(part, Item):
        is_field = part.edit is not None and part.edit.move == "edit-field"
        return is_field and not (part.text or part.tags)
    return isinstance(part, Checks) and not part.lines


def panel(shown: Panel, player: str = "") -> list[str]:
    about = " · ".join(filter(None, (*shown.tags, player and f"played by {player}")))
    parts = [line for section in shown.sections for line in _section(section)]
    return [f"### {plain(shown.title)}", *paragraphs(about, "-# "), *parts]


def at_a_glance(shown: Panel) -> str:
    vitals = " · ".join(f"{each.label} {each.text}" for each in shown.vitals)
    return f"{bold(shown.title)} {plain(vitals or shown.summary)}".strip()


def chart(shown: Chart) -> str:
    """A long run of numbers is told by its ends and its middle."""
    bars = [each for each in shown.bars if each.chance]
    if len(bars) <= _MOST_BARS:
        told = (
            f"{_TONES[each.tone]}{plain(each.label)} {bold(percent(each.chance))}" for each in bars
        )
        return f"{plain(shown.title)}: {' · '.join(told)}"
    middle = next(
        bar for at, bar in enumerate(bars, 1) if 2 * sum(each.chance for each in bars[:at]) >= 1
    )
    return plain(f"{shown.title}: from {bars[0].label} to {bars[-1].label}, median {middle.label}")


def preview(shown: Preview) -> list[str]:
    return [
        *([bold(shown.headline)] if shown.headline else []),
        *(small(f"{label}: {working}") for label, working in shown.steps),
        *(f"⚠️ {plain(warning)}" for warning in shown.warnings),
        *map(chart, shown.charts),
    ]
