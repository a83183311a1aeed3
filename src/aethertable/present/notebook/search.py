"""Search of the sheets and the story that a seat can see."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from aethertable.engine.history.search_index import words_of
from aethertable.engine.model.options import options_of
from aethertable.engine.model.records import Character, Record, Sheet
from aethertable.engine.model.state import State
from aethertable.engine.table.seen import SeenEntry, SeenTable
from aethertable.features.cards.records import Card, SecretPart
from aethertable.features.fields.records import Field
from aethertable.notes.markdown.wikilinks import without_links
from aethertable.text.search import Piece, excerpt_of, holds_all, simplified, terms_of
from aethertable.value import Reply

_SIGNS = re.compile(
    r"(?m)^(?:#{1,6} |(?:> ?)+(?:\[![^\]\n]{1,80}\][-+]?)?|\^[-\w]+$|[-|: ]{3,}$|- (?:\[.\] )?|\|)"
    r"|[*`]+|\|$"
)
MOST_FOUND = 50
"""The most sheets that a search returns, and also the most entries."""


class Result(Reply):
    """A card or a character has a `name`, and an entry of the story a `seq` and its time."""

    type: Literal["card", "character", "entry"]
    name: str | None
    seq: int | None
    at: str | None
    text: str


class Results(Reply):
    """With `more`, other words would find what was left out."""

    results: list[Result]
    more: bool


class SearchHits(NamedTuple):
    sheets: list[tuple[Sheet, list[Piece]]]
    entries: list[tuple[SeenEntry, list[Piece]]]
    more: bool

    def labelled(self, most: int = MOST_FOUND) -> list[tuple[str, list[Piece]]]:
        """The excerpts of up to `most` sheets and `most` entries, each after where it is from."""
        sheets = [(sheet.name, pieces) for sheet, pieces in self.sheets[:most]]
        return sheets + [(f"Move {seen.entry.seq}", pieces) for seen, pieces in self.entries[:most]]


def _words_in(record: Record) -> str:
    """The texts in a record. The name comes last, since a result shows the name anyway."""
    texts: list[str] = []
    for name, option in reversed(options_of(type(record)).items()):
        value = getattr(record, name)
        if option.kind in ("text", "prose") and value and name != "expression":
            texts += value if option.many else [value]
    return "\n".join(texts)


def _records_of(state: State, sheet: Sheet) -> tuple[Record, ...]:
    return sheet, *state.on_sheet(sheet.id, SecretPart), *state.on_sheet(sheet.id, Field)


def sheets_holding(table: SeenTable, terms: Sequence[str]) -> Iterator[Sheet]:
    state = table.state
    for sheet in (*state.all(Character), *state.all(Card)):
        texts = [table.simplified(each, _words_in) for each in _records_of(state, sheet)]
        if holds_all("\n".join(texts), terms):
            yield sheet


def without_markdown(text: str) -> str:
    """Strip the commonest Markdown signs from a text."""
    return _SIGNS.sub("", without_links(text)).replace("|", "·")


def first_words(card: Card) -> str:
    return " ".join(without_markdown(card.text[:400]).split())[:140]


def _excerpt(state: State, sheet: Sheet, terms: Sequence[str]) -> list[Piece]:
    own, *others = map(_words_in, _records_of(state, sheet))
    text = "\n".join([own.removesuffix(sheet.name), *others]).strip()
    return excerpt_of(without_markdown(text), terms)


def search(table: SeenTable, query: str) -> SearchHits:
    """Search for words. Sheets with the words in their name come first, as do later entries."""
    terms = terms_of(query)
    sheets = sorted(
        sheets_holding(table, terms),
        key=lambda sheet: (not holds_all(simplified(sheet.name), terms), len(sheet.name)),
    )
    entries = list(islice(table.search(terms), MOST_FOUND + 1))
    return SearchHits(
        [(each, _excerpt(table.state, each, terms)) for each in sheets[:MOST_FOUND]],
        [
            (each, excerpt_of(without_markdown(words_of(each.entry)), terms))
            for each in entries[:MOST_FOUND]
        ],
        max(len(sheets), len(entries)) > MOST_FOUND,
    )


def joined(excerpt: list[Piece]) -> str:
    return "".join(words for words, _ in excerpt)


def results_of(found: SearchHits) -> Results:
    results = []
    for sheet, pieces in found.sheets:
        kind: Literal["card", "character"] = "card" if isinstance(sheet, Card) else "character"
        results.append(Result(type=kind, name=sheet.name, seq=None, at=None, text=joined(pieces)))
    for seen, pieces in found.entries:
        seq, at = seen.entry.seq, seen.entry.at
        results.append(Result(type="entry", name=None, seq=seq, at=at, text=joined(pieces)))
    return Results(results=results, more=found.more)
