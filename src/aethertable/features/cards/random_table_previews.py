"""Showing how a card's tables were read, before they are saved or rolled."""

from collections.abc import Sequence

from aethertable.engine.model.previews import Bar, Chart, Preview
from aethertable.features.cards.random_tables import read_card, tables_on
from aethertable.features.cards.records import READING_LABELS, Card
from aethertable.notes.markdown.wikilinks import cut_between_links, without_links
from aethertable.notes.tables.random_table import RandomTable
from aethertable.text.phrases import counted, filled, quoted

_LONGEST_LABEL = 80
_MOST_CHARTS = 6
_MOST_NAMED = 100
_MOST_QUOTED = 8


def chart_of(table: RandomTable, title: str = "Row", modifier: int = 0) -> Chart:
    bars = (
        Bar(cut_between_links(f"{row.label}: {without_links(row.text)}", _LONGEST_LABEL), chance)
        for row, chance in table.chances(modifier)
    )
    return Chart(title, tuple(bars))


def table_summary(table: RandomTable) -> str:
    if table.fault:
        return "Cannot be rolled"
    return f"{table.dice.name}, {counted(len(table.rows), 'row')}"


def possible_readings(card: Card) -> list[tuple[str, str, RandomTable]]:
    """List each reading of each table that is in doubt, as its key, its label and its table."""
    return [
        (way, READING_LABELS[way], table)
        for way in ("lines", "prose")
        for table in read_card(card, way).tables
        if table.is_in_doubt
    ]


def tables_preview(card: Card) -> Preview:
    found = tables_on(card)
    if not found:
        return Preview()
    if any(each.is_undecided for each in found):
        return _preview_of_readings(card, several=len(found) > 1)
    tables = [each.table for each in found]
    aside = _leftover_lines(read_card(card).aside) if card.kind == "table" else ()
    if len(tables) == 1:
        (table,) = tables
        aside = (*(("Title", without_links(each)) for each in read_card(card).titles[:1]), *aside)
        if table.fault:
            return Preview(steps=aside, warnings=(f"It cannot be rolled yet. {table.fault}",))
        return Preview(table.dice.name, aside, table.remarks, (chart_of(table),))
    steps = tuple((each.title, table_summary(each)) for each in tables[:_MOST_NAMED])
    warnings = [
        f"{each.title}: {said}" for each in tables for said in filled(each.fault, *each.remarks)
    ]
    charts = tuple(chart_of(each, each.title) for each in tables[:_MOST_CHARTS] if not each.fault)
    return Preview(
        counted(len(tables), "table"),
        steps + aside,
        tuple(warnings[:_MOST_NAMED]),
        charts,
        names_charts=True,
    )


def _preview_of_readings(card: Card, several: bool) -> Preview:
    charts = [
        chart_of(table, f"{f'{table.title}. ' if several else ''}{label}: {table_summary(table)}")
        for _, label, table in possible_readings(card)
    ]
    asking = "These lines can be read in two ways. Choose one, or number the rows."
    return Preview(
        "Two readings", warnings=(asking,), charts=tuple(charts[:_MOST_CHARTS]), names_charts=True
    )


def _leftover_lines(lines: Sequence[str]) -> tuple[tuple[str, str], ...]:
    quotes = [quoted(without_links(line)) for line in lines[:_MOST_QUOTED]]
    left = len(lines) - len(quotes)
    more = f" and {counted(left, 'more line')}" if left else ""
    return (("Not rows", ", ".join(quotes) + more),) if lines else ()
