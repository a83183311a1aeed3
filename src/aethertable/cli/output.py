"""Sheets, dice and odds in a terminal. All of it is `Text`, so no name is ever read as markup."""

import os
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.panel import Panel as Frame
from rich.table import Table as Grid
from rich.text import Text

from aethertable.dice.odds import percent
from aethertable.dice.sources import Roll
from aethertable.engine.game import Game
from aethertable.engine.model.entries import Line
from aethertable.engine.model.previews import Chart, Preview
from aethertable.engine.rules.reference import Rule
from aethertable.engine.table.seen import SeenEntry
from aethertable.engine.ui.panels import Checks, Item, Panel, Rating, Section, Track
from aethertable.present.story import entry_text
from aethertable.present.table import views
from aethertable.text.phrases import listed, printable

TONES = {
    "great": "bright_cyan",
    "good": "green",
    "mixed": "yellow",
    "poor": "dark_orange",
    "bad": "red",
    "plain": "blue",
}
_STYLES = {
    "plain": "",
    "hint": "dim",
    "bookkeeping": "yellow",
    "warning": "yellow",
    "prose": "italic",
    "chapter": "bold underline",
    "scene": "bold",
}
_WIDEST = 100


def console(stderr: bool = False) -> Console:
    plain = bool(os.environ.get("NO_COLOR"))
    return Console(color_system=None if plain else "auto", markup=False, stderr=stderr)


def show(*things: RenderableType) -> None:
    out = console()
    for thing in things:
        # A pipe gets each line whole, for grep.
        out.print(thing, soft_wrap=isinstance(thing, Text) and not out.is_terminal)


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def bar(share: float, tone: str = "plain", width: int = 20) -> Text:
    whole, part = divmod(round(share * width * 8), 8)
    return text("█" * whole + " ▏▎▍▌▋▊▉"[part].strip(), TONES[tone])


def grid(head: Sequence[str], rows: Iterable[Sequence[str | Text]], numbers: bool = True) -> Grid:
    drawn = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, title in enumerate(head):
        right = numbers and place > 0 and title != ""
        drawn.add_column(text(title), justify="right" if right else "left", overflow="fold")
    for row in rows:
        drawn.add_row(*(text(cell) if isinstance(cell, str) else cell for cell in row))
    return drawn


def dice(roll: Roll) -> Text:
    dropped = set(roll.dropped)
    faces = (
        text(f"({face})", "dim") if place in dropped else text(f"[{face}]", "bold reverse")
        for place, face in enumerate(roll.faces)
    )
    typed = [text("real dice", "dim")] if roll.typed else []
    return Text(" ").join((text(f"{roll.why}:"), *faces, *typed))


def entry(game: Game, seen: SeenEntry) -> Text:
    told = seen.entry
    lines = [text(f"{told.speaker or told.by}:", "bold")] if told.name in ("note", "chat") else []
    for beat in told.story + (seen.retold.story if seen.retold else ()):
        if isinstance(beat, Roll):
            lines.append(dice(beat))
        elif isinstance(beat, Line):
            lines += text(beat.text, _STYLES[beat.style]).split()
        else:
            lines.append(text(beat.text, f"bold {TONES[beat.tone]}"))
            if beat.working:
                lines.append(text(beat.working, "dim"))
    lines += [text(change, "magenta") for change in entry_text.sheet_changes(game, told)]
    lines += [
        text(f" {words} ", "bold reverse red") for words in entry_text.banners(game, told).values()
    ]
    if lines and (marks := entry_text.marks(seen)):
        lines[0] = Text.assemble(lines[0], text(f" ({'; '.join(marks)})", "red"))
    return Text.assemble((f"{told.seq:>4}  ", "dim"), Text("\n      ").join(lines))


def _rating(rating: Rating) -> Text:
    dots = "●" * rating.value + "○" * (rating.dots - rating.value)
    return Text.assemble(
        text(f"{rating.label} "), text(dots if rating.dots else rating.text, "cyan")
    )


def _track(track: Track) -> Text:
    value, room = track.value, track.most - track.reserved
    if track.shape == "gauge":
        shape = f"{track.ends[0]} {'─' * value}◆{'─' * (room - value)} {track.ends[1]} "
    else:
        shape = f"{'■' * value}{'□' * (room - value)}{'▨' * track.reserved} "
    return Text.assemble(
        text(f"{track.label} ", "bold"),
        text(shape if 0 < track.most <= 50 else "", "red"),
        f"{value}/{room}" if track.most else str(value),
        text(f"  {track.note}" if track.note else "", "yellow"),
    )


def _item(item: Item) -> Text:
    tags = f"  ({', '.join(item.tags)})" if item.tags else ""
    said = f": {item.text}" if item.text and item.label else item.text
    return Text.assemble(text(item.label, "bold"), text(said), text(tags, "dim"))


def _checks(checks: Checks) -> Text:
    lines = (f"\n  {'☑' if each.ticked else '☐'} {each.text}" for each in checks.lines)
    return _item(Item(checks.label, tags=checks.tags)) + text("".join(lines))


def _section(section: Section) -> Iterator[RenderableType]:
    if section.folded or not (section.parts or section.note):
        return
    if section.title:
        yield text(section.title, "bold magenta")
    if section.note:
        yield text(section.note, "italic")
    ratings = [_rating(part) for part in (section.lead, *section.parts) if isinstance(part, Rating)]
    if section.lead:
        ratings[0].stylize("bold")
    if ratings:
        yield Columns(ratings, padding=(0, 2), width=max(15, *(r.cell_len for r in ratings)))
    for part in section.parts:
        match part:
            case Track():
                yield _track(part)
            case Item():
                yield _item(part)
            case Checks():
                yield _checks(part)


def panel(shown: Panel, player: str = "") -> RenderableType | None:
    parts = [part for section in shown.sections for part in _section(section)]
    about = " · ".join(filter(None, (*shown.tags, player and f"played by {player}")))
    if not parts:
        return None
    if about:
        parts.insert(0, text(about, "dim"))
    return Frame(
        Group(*parts),
        title=text(shown.title, "bold"),
        title_align="left",
        border_style="magenta",
        width=min(console().width, _WIDEST),
    )


def chart(shown: Chart) -> RenderableType:
    rows = Grid.grid(padding=(0, 1))
    rows.add_column()
    rows.add_column(justify="right")
    for each in shown.bars:
        rows.add_row(
            text(f"  {each.label}"), percent(each.chance), bar(float(each.chance), each.tone)
        )
    return Group(text(shown.title, "bold"), rows)


def preview(shown: Preview) -> Iterator[RenderableType]:
    if shown.headline:
        yield text(shown.headline, "bold cyan")
    for label, working in shown.steps:
        yield text(f"  {label}: {working}")
    if shown.faces:
        faces = enumerate(shown.faces, 1)
        yield Text(" ").join(text(str(face), TONES[tone]) for face, (_, tone) in faces)
    for warning in shown.warnings:
        yield text(f"! {warning}", "yellow")
    yield from map(chart, shown.charts)


def question(asked: views.OpenQuestion) -> Text:
    who = listed([seat.name for seat in asked.askees], "or")
    keys = ", ".join(dict.fromkeys(choice.key for choice in asked.choices))
    how = f"--dice FACES, or --choice {keys}" if asked.dice else f"--choice {keys}"
    if asked.description_label:
        how += " --text NAME --description TEXT"
    if asked.may_add:
        how += f"; you may add {', '.join('--' + name.replace('_', '-') for name in asked.may_add)}"
    return Text.assemble(
        text(f"   ?  For {who}: {asked.prompt}", "bold yellow"),
        *(text(f"\n      {warning}", "yellow") for warning in asked.preview.warnings),
        text(f"\n      answer --question {asked.id} {how}", "dim"),
    )


def rule(shown: Rule) -> Iterator[RenderableType]:
    yield text(shown.title, "bold magenta")
    for origin, statement in shown.statements:
        yield text(f"- {statement} ") + text(f"({origin})", "dim")
    if shown.table:
        yield grid(shown.table[0], shown.table[1:])
