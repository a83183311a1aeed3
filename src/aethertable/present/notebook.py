"""The notebook as a seat sees it: its list, where a link leads, and where a card is mentioned."""

import re
from collections.abc import Callable
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from aethertable.engine.entries import Audience
from aethertable.engine.index import words_of
from aethertable.engine.seen import SeenEntry, SeenTable
from aethertable.engine.state import Sheet, State
from aethertable.notes.finding import simplified
from aethertable.notes.wikilinks import Link, links_in
from aethertable.present.searching import sheets_holding
from aethertable.tools.cards import KINDS, Card, Page, SecretPart
from aethertable.tools.linking import Directory, directory
from aethertable.words import find, plain_spelling

MOST_MENTIONS = 100
_LATEST_MENTIONS = 10


def cards_listed(state: State, kind: str = "") -> list[Card]:
    """Pinned ones first, and then by name. `kind` can be typed as one card's or as its heading."""
    cards = list(state.all(Card))
    if kind:
        called = {name: key for key, heading in KINDS.items() for name in (key, heading.lower())}
        wanted = called[find(kind, called, str, "kind of card")]
        cards = [card for card in cards if card.kind == wanted]
    return sorted(cards, key=lambda card: (not card.pin, plain_spelling(card.name)))


class Mentions(NamedTuple):
    cards: list[Card]
    entries: list[SeenEntry]


class Links:
    """A link that no rename could rewrite, such as one in the story, goes by a former name."""

    def __init__(self, table: SeenTable) -> None:
        self._seen = table

    @cached_property
    def _former(self) -> list[tuple[str, Sheet]]:
        return list(self._seen.former_names())

    @cached_property
    def _by_former_name(self) -> Directory:
        return Directory(self._former)

    def meant_by(self, link: Link, readers: Audience = None) -> Sheet | None:
        sheet = self._seen.state.found(directory).meant_by(link, readers)
        return sheet or self._by_former_name.meant_by(link, readers)

    def within(self, page: Page) -> Callable[[Link], Sheet | None]:
        return partial(self.meant_by, readers=page.audience)

    def _mentions(self, text: str, readers: Audience, sheet: Sheet) -> bool:
        return any(self.meant_by(link, readers) == sheet for link in links_in(text))

    def mentions_of(self, sheet: Sheet) -> Mentions:
        table, state = self._seen, self._seen.state
        names = {sheet.name, *(name for name, each in self._former if each.id == sheet.id)}
        cards: dict[str, Card] = {}
        entries: dict[int, SeenEntry] = {}
        for word in map(_longest_word, names):
            for card in sheets_holding(table, [word, "[["]):
                if isinstance(card, Card) and card.id != sheet.id and len(cards) < MOST_MENTIONS:
                    pages: list[Page] = [card, *state.of(card, SecretPart)]
                    if any(self._mentions(each.text, each.audience, sheet) for each in pages):
                        cards[card.id] = card
            told = table.holding(["[[", word])
            linking = (
                each
                for each in told
                if self._mentions(words_of(each.entry), each.entry.audience, sheet)
            )
            entries |= {each.entry.seq: each for each in islice(linking, _LATEST_MENTIONS)}
        latest = sorted(entries, reverse=True)[:_LATEST_MENTIONS]
        by_name = sorted(cards.values(), key=lambda card: plain_spelling(card.name))
        return Mentions(by_name, [entries[seq] for seq in latest])


def _longest_word(name: str) -> str:
    """However a link spells the name, it holds this."""
    return max(re.findall(r"[^\W_]+", simplified(name)), key=len, default="[[")
