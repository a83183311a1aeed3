"""The notebook and the table's memory, in a terminal."""

from collections.abc import Iterator

import click
from rich.console import RenderableType
from rich.text import Text

from aethertable.cli import drawing
from aethertable.cli.common import json_flag, open_table, reader_option, reply, table_argument
from aethertable.engine.model.records import match_record
from aethertable.engine.table.seen import SeenTable
from aethertable.features.cards.panels import card_panel, card_tags
from aethertable.features.cards.random_table_previews import tables_preview
from aethertable.features.cards.random_tables import card_fault
from aethertable.features.cards.records import Card
from aethertable.present.notebook import search
from aethertable.present.notebook.cards import LinkResolver, listed_cards
from aethertable.present.replies import sheets
from aethertable.present.story.recap import recap
from aethertable.text.phrases import listed, quoted
from aethertable.text.search import Piece


@click.command("notebook")
@table_argument
@click.argument("card", nargs=-1)
@click.option("--kind", help="List only one kind, such as people or tables.")
@reader_option
@json_flag
def notebook_command(
    table: str, card: tuple[str, ...], kind: str | None, player: str | None, as_json: bool
) -> None:
    """List the cards, or print one. `do` writes, shows, imports and rolls them."""
    playing, name = open_table(table, player), " ".join(card)
    state = playing.state
    if name and as_json:
        reply(True, sheets.whole_card(playing, name))
    elif name:
        drawing.show(*drawn_card(playing, match_record(name, state.all(Card), "card")))
    elif (cards := listed_cards(state, kind or "")) and not as_json:
        rows = ((each.name, ", ".join(card_tags(state, each))) for each in cards)
        drawing.show(drawing.grid(("Card", "What it is"), rows, numbers=False))
    else:
        views = [sheets.card_view(state, each) for each in cards]
        reply(
            as_json, {"cards": views}, "There are no such cards. `do TABLE write-card` makes one."
        )


def drawn_card(table: SeenTable, card: Card) -> Iterator[RenderableType]:
    state = table.state
    yield drawing.panel(card_panel(table.game, state, card)) or drawing.text(card.name, "bold")
    if fault := card_fault(state, card):
        yield drawing.text(fault, "yellow")
    yield from drawing.preview(tables_preview(card))
    if card.picture:
        yield drawing.text("It has a picture, which the web table shows.", "dim")
    cards, entries = LinkResolver(table).mentions_of(card)
    if places := [each.name for each in cards] + [f"move {each.entry.seq}" for each in entries]:
        yield drawing.text(f"Mentioned in {listed(places)}.", "dim")


@click.command("search")
@table_argument
@click.argument("words", nargs=-1, required=True)
@reader_option
@json_flag
def search_command(table: str, words: tuple[str, ...], player: str | None, as_json: bool) -> None:
    """Find words in the cards and the story, whatever their case or accents."""
    playing, query = open_table(table, player), " ".join(words)
    if as_json:
        reply(True, search.results_of(search.search(playing, query)))
    else:
        drawing.show(*drawn_search(playing, query))


def drawn_search(table: SeenTable, query: str) -> Iterator[Text]:
    def line(place: str, pieces: list[Piece]) -> Text:
        marked = (drawing.text(words, "reverse" if found else "") for words, found in pieces)
        return Text.assemble(drawing.text(f"{place}  ", "bold"), *marked)

    found = search.search(table, query)
    yield from (line(sheet.name, pieces) for sheet, pieces in found.sheets)
    yield from (line(f"Move {seen.entry.seq}", pieces) for seen, pieces in found.entries)
    if found.more:
        yield drawing.text("There is more; add a word to narrow it down.", "dim")
    elif not (found.sheets or found.entries):
        yield drawing.text(f"Nothing here holds {quoted(query)}.")


@click.command("recap")
@table_argument
@reader_option
@json_flag
def recap_command(table: str, player: str | None, as_json: bool) -> None:
    """Print the last scene, what changed on each sheet, open clocks, and what is owed."""
    playing = open_table(table, player)
    if as_json:
        reply(True, recap(playing))
    else:
        drawing.show(*drawn_recap(playing))


def drawn_recap(table: SeenTable) -> Iterator[Text]:
    told = recap(table)
    for heading, lines in told.sections() or [("Nothing has happened yet.", [])]:
        yield drawing.text(heading, "bold magenta")
        yield from (drawing.text(f"  {' '.join(line.split())}") for line in lines)
