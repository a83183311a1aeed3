"""Rolling on a card that is a random table."""

import dataclasses
from functools import lru_cache, partial
from typing import Annotated

from aethertable.dice.expressions import Expression
from aethertable.dice.limits import MOST_ROLLS
from aethertable.dice.rolling import roll_expression
from aethertable.engine.display import Bar, Chart, Preview
from aethertable.engine.entries import Audience, Outcome
from aethertable.engine.links import Links
from aethertable.engine.moves import Move
from aethertable.engine.options import PROSE_LENGTH, About
from aethertable.engine.state import State, is_within, narrowest
from aethertable.engine.turn import Turn
from aethertable.notes.random_tables import RandomTable, named, read_table
from aethertable.notes.wikilinks import Link, links_in, untied, with_links, without_links
from aethertable.refusal import Refusal
from aethertable.tools.cards import CARDS, Card

DEEPEST = 10
_LONGEST_LABEL = 80


def _read(card: Card) -> RandomTable:
    """Without its ties, since their numbers could be taken for a row's."""
    return read_table(untied(card.text))


@lru_cache(maxsize=256)
def _stored_links(text: str) -> dict[Link, Link]:
    return {link.untied: link for link in links_in(text)}


def _as_stored(card: Card, link: Link) -> Link:
    return _stored_links(card.text).get(link, link)


def _table_linked(state: State, card: Card, link: Link) -> Card | None:
    sheet = Links(state).target(_as_stored(card, link))
    return sheet if isinstance(sheet, Card) and sheet.kind == "table" else None


def tables_within(state: State, card: Card, readers: Audience = ()) -> list[Card]:
    """It and every table that it can lead to, of those that all `readers` see, or a refusal."""
    heights: dict[Card, int] = {}

    def height(each: Card, above: tuple[Card, ...]) -> int:
        table, prefix = _read(each), f"In {each.name}: " if above else ""
        if table.fault:
            raise Refusal("bad-table", prefix + table.fault)
        tallest = 0
        for row in table.rows:
            for link in links_in(row.text):
                inner = _table_linked(state, each, link)
                if inner is None or not is_within(readers, inner.audience):
                    continue
                if inner in (*above, each):
                    fault = f"The row {named(row)} leads back to {inner.name}, in a circle."
                    raise Refusal("bad-table", prefix + fault)
                if inner not in heights and len(above) < DEEPEST:
                    heights[inner] = height(inner, (*above, each))
                tallest = max(tallest, 1 + heights.get(inner, 0))
                if len(above) + tallest > DEEPEST:
                    fault = f"The row {named(row)} leads more than {DEEPEST} tables deep."
                    raise Refusal("bad-table", prefix + fault)
        return tallest

    height(card, ())
    return [card, *heights]


def fault_of(state: State, card: Card, readers: Audience = ()) -> str:
    """Why a table cannot be rolled, as a sentence, or nothing."""
    try:
        if card.kind == "table":
            tables_within(state, card, readers)
    except Refusal as refusal:
        return f"{card.name} cannot be rolled until it is mended. {refusal.message}"
    return ""


class _Rolling:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.workings: list[str] = []

    def name_of(self, card: Card) -> str:
        """Those who cannot see a table are not told its name."""
        return card.name if is_within(self._turn.audience, card.audience) else "a hidden table"

    def row(self, card: Card, modifier: int = 0) -> tuple[str, int]:
        table, name = _read(card), self.name_of(card)
        dice = table.dice.plus(modifier, "modifier")
        total = self._rolled(dice, name, f"{name}, " if self.workings else "")
        return with_links(table.row_for(total).text, partial(self._filled_in, card)), total

    def _filled_in(self, card: Card, link: Link) -> object:
        if inner := _table_linked(self._turn.state, card, link):
            return self.row(inner)[0]
        stored = _as_stored(card, link)
        if (dice := link.dice) and not Links(self._turn.state).target(stored):
            return f"{self._rolled(dice, '', '')} {dice.label}".strip()
        return Links(self._turn.state).as_read(stored, card.audience)

    def _rolled(self, dice: Expression, why: str, prefix: str) -> int:
        if len(self.workings) >= MOST_ROLLS:
            raise Refusal("limit", f"That table leads to more than {MOST_ROLLS} rolls at once.")
        rolled = roll_expression(self._turn.dice, dice, why)
        self.workings.append(f"{prefix}{dice}: {rolled.figure}")
        return rolled.total


def _cut(text: str, length: int) -> str:
    """Never within a link, since half of one would show a name that the whole keeps hidden."""
    if len(text) <= length:
        return text
    before, opening, rest = text[: length - 1].rpartition("[[")
    return f"{before if opening and ']]' not in rest else before + opening + rest}…"


class RollTable(Move, tag="roll-table"):
    """Roll on a card that is a random table."""

    card: Annotated[
        str,
        About(
            label="Table",
            lookup=dataclasses.replace(CARDS, offered=lambda card, _: card.kind == "table"),
        ),
    ]
    secret: Annotated[
        bool | None, About("Only you and the GM see it. By default it is as secret as its table")
    ] = None
    modifier: Annotated[int, About("Just this once", least=-999, most=999, place="more")] = 0

    @classmethod
    def available(cls, state: State) -> bool:
        return any(card.kind == "table" for card in state.all(Card))

    def sheet(self, state: State) -> Card:
        card = state.picked(Card, self.card)
        if card.kind != "table":
            raise Refusal("invalid", f"{card.name} is not a table; change its kind to roll it.")
        return card

    def terms(self, state: State) -> tuple[str, ...]:
        return (str(_read(self.sheet(state)).dice.plus(self.modifier, "modifier")),)

    def preview(self, state: State) -> Preview:
        return table_preview(Links(state).drawn_in(self.sheet(state)).text, self.modifier)

    def decide(self, turn: Turn) -> None:
        card = self.sheet(turn.state)
        try:
            tables = tables_within(turn.state, card)
        except Refusal:
            raise Refusal("bad-table", fault_of(turn.state, card)) from None
        knowing = narrowest(*(each.audience for each in tables))
        turn.keep_options_within(card.audience)
        turn.keep_to_self(bool(self.secret))
        if self.secret is not False:
            turn.keep_within(knowing)
        else:
            for each in (each for each in tables if each.secret):
                each.require_open_to(turn.seat, turn.gm_title)
        rolling = _Rolling(turn)
        turn.say(f"{turn.seat.name} rolls on {rolling.name_of(card)}.")
        text, total = rolling.row(card, self.modifier)
        text, working = _cut(text, PROSE_LENGTH), _cut("; ".join(rolling.workings), PROSE_LENGTH)
        turn.tell(Outcome("row", text, "plain", working, "random-tables", total))


def table_preview(text: str, modifier: int = 0) -> Preview:
    table = read_table(untied(text))
    if table.fault:
        return Preview(warnings=(f"It cannot be rolled yet. {table.fault}",))
    bars = (
        Bar(_cut(f"{row.label}: {without_links(row.text)}", _LONGEST_LABEL), chance)
        for row, chance in table.chances(modifier)
    )
    dice = table.dice.plus(modifier, "modifier")
    return Preview(str(dice), warnings=table.remarks, charts=(Chart("Row", tuple(bars)),))
