"""Rolling on a random table."""

import dataclasses
from functools import partial
from typing import Annotated, Self

from msgspec.structs import replace

from aethertable.dice.expressions.rolls import roll_expression
from aethertable.dice.expressions.tree import Expression
from aethertable.dice.notation.limits import MOST_ROLLS
from aethertable.engine.model.audiences import is_within, narrowest
from aethertable.engine.model.entries import Outcome
from aethertable.engine.model.links import Links
from aethertable.engine.model.options import PROSE_LENGTH, UNDER_MORE, Display, OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Seat, Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards import random_tables
from aethertable.features.cards.moves import CardMove
from aethertable.features.cards.random_table_previews import chart_of
from aethertable.features.cards.records import CARDS, Card
from aethertable.notes.markdown.wikilinks import Link, cut_between_links, with_links
from aethertable.refusal import Refusal


class _TableRoller:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.workings: list[str] = []

    def name_of(self, chosen: random_tables.CardTable) -> str:
        """A table's name is withheld unless every reader of the entry can see its card."""
        is_known = is_within(self._turn.audience, chosen.card.audience)
        return chosen.name if is_known else "a hidden table"

    def row(self, chosen: random_tables.CardTable, modifier: int = 0) -> tuple[str, int]:
        (card, table), name = chosen, self.name_of(chosen)
        dice = table.dice.expression.plus(modifier, "modifier")
        total = self._roll_dice(dice, name, f"{name}, " if self.workings else "")
        return with_links(table.row_for(total).text, partial(self._expand_link, card)), total

    def _expand_link(self, card: Card, link: Link) -> object:
        if inner := random_tables.linked_table(self._turn.state, card, link):
            return self.row(inner)[0]
        stored = random_tables.stored_link(card, link)
        if (dice := link.dice) and not Links(self._turn.state).target(stored):
            return f"{self._roll_dice(dice, '', '')} {dice.label}".strip()
        return Links(self._turn.state).with_known_name(stored, card.audience)

    def _roll_dice(self, dice: Expression, why: str, prefix: str) -> int:
        if len(self.workings) >= MOST_ROLLS:
            raise Refusal("limit", f"That table leads to more than {MOST_ROLLS} rolls at once.")
        rolled = roll_expression(self._turn.dice, dice, why)
        self.workings.append(f"{prefix}{dice}: {rolled.figure}")
        return rolled.total


def _titles(state: State, card: Sheet | None) -> list[str]:
    tables = random_tables.tables_on(card) if isinstance(card, Card) else []
    return [each.table.title for each in tables] if tables[1:] else []


_CARDS_WITH_TABLES = dataclasses.replace(
    CARDS, offered=lambda card, _: bool(card.kind == "table" or random_tables.tables_on(card))
)


class RollTable(CardMove, tag="roll-table"):
    """Roll on a random table."""

    card: Annotated[str, OptionSpec(lookup=_CARDS_WITH_TABLES)]
    table: Annotated[
        str,
        OptionSpec("Its heading or block id, if the card has several", among=_titles),
        Display(blank=""),
    ] = ""
    secret: Annotated[
        bool | None,
        OptionSpec("Only you and the GM see it. By default it is as secret as its table"),
    ] = None
    modifier: Annotated[int, OptionSpec("Just this once", least=-999, most=999), UNDER_MORE] = 0

    def resolved(self, state: State, seat: Seat | None) -> Self:
        move = super().resolved(state, seat)
        card = random_tables.card_holding(state, move.sheet(state), self.table)
        return replace(move, card=card.ref)

    def chosen_table(self, state: State) -> random_tables.CardTable:
        return random_tables.table_on(self.sheet(state), self.table)

    def terms(self, state: State) -> tuple[str, ...]:
        dice = self.chosen_table(state).table.dice.expression
        return (str(dice.plus(self.modifier, "modifier")),)

    def preview(self, state: State) -> Preview:
        chosen = self.chosen_table(state)
        # Only the drawn text has today's names in its links.
        drawn = random_tables.tables_on(Links(state).draw_record(chosen.card))
        table = next((each for _, each in drawn if each.title == chosen.table.title), chosen.table)
        dice = f"{table.dice.name} {self.modifier:+}" if self.modifier else table.dice.name
        warnings = (*table.remarks, *random_tables.dead_ends(state, chosen))
        return Preview(dice, (), warnings, (chart_of(table, modifier=self.modifier),))

    def decide(self, turn: Turn) -> None:
        chosen = self.chosen_table(turn.state)
        try:
            cards = [each.card for each in random_tables.reachable_tables(turn.state, chosen)]
        except Refusal:
            raise Refusal("bad-table", random_tables.table_fault(turn.state, chosen)) from None
        turn.keep_options_within(chosen.card.audience)
        turn.keep_to_self(bool(self.secret))
        if self.secret is not False:
            turn.keep_within(narrowest(*(each.audience for each in cards)))
        else:
            for card in cards:
                if card.secret:
                    card.require_editable_by(turn.seat, turn.gm_title)
        roller = _TableRoller(turn)
        turn.say(f"{turn.seat.name} rolls on {roller.name_of(chosen)}.")
        text, total = roller.row(chosen, self.modifier)
        text = cut_between_links(text, PROSE_LENGTH)
        working = cut_between_links("; ".join(roller.workings), PROSE_LENGTH)
        turn.tell(Outcome("row", text, "plain", working, "random-tables", total))
