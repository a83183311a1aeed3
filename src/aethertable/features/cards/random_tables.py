"""The random tables on a card: where their rows lead, and what is wrong with them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from aethertable.engine.model.audiences import is_within
from aethertable.engine.model.entries import Audience
from aethertable.engine.model.links import Links
from aethertable.engine.model.state import State
from aethertable.features.cards.records import Card
from aethertable.notes.markdown.wikilinks import Link, links_in, untied
from aethertable.notes.tables.random_table import RandomTable, quoted_row
from aethertable.notes.tables.reader import Tables, may_name_dice, read_tables
from aethertable.notes.tables.rows import Reading
from aethertable.notes.vaults.card_layout import CONTINUED
from aethertable.refusal import Refusal
from aethertable.text.names import find, same_name
from aethertable.text.phrases import listed, quoted

_MOST_DEPTH = 10


class CardTable(NamedTuple):
    card: Card
    table: RandomTable

    @property
    def key(self) -> tuple[str, str]:
        return self.card.id, self.table.title

    @property
    def name(self) -> str:
        is_alone = len(read_card(self.card).tables) == 1
        return self.card.name if is_alone else f"{self.card.name}: {self.table.title}"

    @property
    def is_undecided(self) -> bool:
        return self.table.is_in_doubt and self.card.reading == "auto"

    @property
    def fault(self) -> str:
        if self.is_undecided:
            return (
                "Its lines can be read in two ways; change the card, and choose one"
                " (reading lines, or reading prose)."
            )
        return self.table.fault


def read_card(card: Card, reading: Reading | None = None) -> Tables:
    """Read a card's tables. Links lose their ids first, which could pass for a row's number."""
    text = untied(card.text)
    # A first line that repeats the card's name is its title.
    is_titled = card.name and same_name(text[:300].partition("\n")[0], card.name)
    return read_tables(
        f"# {text}" if is_titled and text[0] != "#" else text, reading or card.reading
    )


def tables_on(card: Card) -> list[CardTable]:
    """A card that is not of the kind `table` has only the tables that name their dice."""
    if card.kind == "table":
        return [CardTable(card, table) for table in read_card(card).tables]
    tables = read_card(card).tables if may_name_dice(card.text) else ()
    return [CardTable(card, table) for table in tables if table.names_its_dice]


def table_on(card: Card, name: str = "") -> CardTable:
    """Find a table by its heading or block id. With no name, return the card's first."""
    tables = tables_on(card)
    if called := read_card(card).called(name) if name else []:
        if called[1:]:
            titles = listed([each.title for each in called[:6]], "or")
            raise Refusal("ambiguous", f"{quoted(name)} could mean {titles}.")
        return CardTable(card, called[0])
    if not tables:
        raise Refusal("invalid", f"{card.name} is not a table; change its kind to roll it.")
    if not name:
        return tables[0]
    return find(name, tables, lambda each: each.table.title, f"table in {card.name}")


def card_holding(state: State, card: Card, name: str) -> Card:
    """Find the card with the named table. A long note is split into cards that link onward."""
    later, passed = card, set[str]()
    while name and not read_card(later).called(name):
        passed.add(later.id)
        _, goes_on, ending = later.text.rpartition(f"\n\n{CONTINUED} ")
        sheet = next(map(Links(state).target, links_in(ending)), None) if goes_on else None
        if not isinstance(sheet, Card) or sheet.id in passed:
            return card
        later = sheet
    return later


@lru_cache(maxsize=256)
def _stored_links(text: str) -> dict[Link, Link]:
    """Map each link as a row has it, where a bar has lost its backslash, to the stored link."""
    return {Link(link.inside.replace("\\|", "|"), link.embeds): link for link in links_in(text)}


def stored_link(card: Card, link: Link) -> Link:
    return _stored_links(card.text).get(link, link)


def _card_and_part(state: State, card: Card, link: Link) -> tuple[Card | None, str]:
    if not link.target and read_card(card).called(link.part):
        return card, link.part
    sheet = Links(state).target(stored_link(card, link))
    if isinstance(sheet, Card):
        part = link.part_of(sheet.name)
        return card_holding(state, sheet, part), part
    return (card, link.part) if not link.target else (None, "")


def linked_table(state: State, card: Card, link: Link) -> CardTable | None:
    """The table that a link in a row rolls on, or None if the link is only a link."""
    target, part = _card_and_part(state, card, link)
    if target is None or not (part or target.kind == "table"):
        return None
    found = table_named_by(target, part)
    # A heading on a person's card is something to read, unless it has dice.
    is_meant = target.kind == "table" or part[0] == "^" or (found and found.table.names_its_dice)
    return found if is_meant else None


def table_named_by(card: Card, part: str) -> CardTable | None:
    """The first table with a link's heading or block id, as Obsidian would choose."""
    if not part:
        return next(iter(tables_on(card)), None)
    return next((CardTable(card, each) for each in read_card(card).called(part)), None)


def dead_ends(state: State, start: CardTable, readers: Audience = ()) -> Iterator[str]:
    """Yield a warning for each row that links to a table which its card does not have."""
    for row in start.table.rows:
        for link in links_in(row.text):
            target, part = _card_and_part(state, start.card, link)
            is_known = target and target.kind == "table" and is_within(readers, target.audience)
            if target and is_known and part and not linked_table(state, start.card, link):
                lack = f"{target.name} has no table {quoted(part)}"
                yield f"The row {quoted_row(row)} rolls nothing there: {lack}."


def reachable_tables(state: State, start: CardTable, readers: Audience = ()) -> list[CardTable]:
    """List a table and all that it leads to, among those that `readers` see.

    Raises a refusal if one is faulty, or if they form a circle or nest too deep.
    """
    found, heights = [start], dict[tuple[str, str], int]()

    def height(each: CardTable, above: tuple[tuple[str, str], ...]) -> int:
        prefix, tallest = f"In {each.name}: " if above else "", 0
        if each.fault:
            raise Refusal("bad-table", prefix + each.fault)
        for row in each.table.rows:
            for link in links_in(row.text):
                inner = linked_table(state, each.card, link)
                if inner is None or not is_within(readers, inner.card.audience):
                    continue
                if inner.key in (*above, each.key):
                    fault = f"The row {quoted_row(row)} leads back to {inner.name}, in a circle."
                    raise Refusal("bad-table", prefix + fault)
                if inner.key not in heights and len(above) < _MOST_DEPTH:
                    heights[inner.key] = height(inner, (*above, each.key))
                    found.append(inner)
                tallest = max(tallest, 1 + heights.get(inner.key, 0))
                if len(above) + tallest > _MOST_DEPTH:
                    fault = f"The row {quoted_row(row)} leads more than {_MOST_DEPTH} tables deep."
                    raise Refusal("bad-table", prefix + fault)
        return tallest

    height(start, ())
    return found


def table_fault(state: State, table: CardTable, readers: Audience = ()) -> str:
    """A sentence that says why a table cannot be rolled, or an empty string."""
    try:
        reachable_tables(state, table, readers)
    except Refusal as refusal:
        return f"{table.name} cannot be rolled until it is mended. {refusal.message}"
    return ""


def card_fault(state: State, card: Card, readers: Audience = ()) -> str:
    """The fault of the card's first faulty table, or an empty string."""
    faults = (table_fault(state, each, readers) for each in tables_on(card))
    return next(filter(None, faults), "")
