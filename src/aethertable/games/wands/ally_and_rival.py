"""The ally and the rival, who each get a card once the crew has named them."""

import re

from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.records import Card, CardKind, add_card, card_with_role
from aethertable.features.sheets.moves import sheets_in
from aethertable.text.names import fold, unused_name

CARD_KINDS: dict[str, CardKind] = {"ally": "person", "rival": "group"}


def short_name(answer: str) -> str:
    """Cut "Old Mirel, a fence by the docks" down to "Old Mirel"."""
    name = re.split(r"[,;:(\n]| [-–—] |(?<=\w{4})\. ", answer, maxsplit=1)[0]
    return " ".join(name.split())[:60].rstrip(". ")


def update_card(turn: Turn, role: str, before: str, answer: str) -> None:
    """Make or rename the ally's or the rival's card, unless it was renamed by hand."""
    card, name = card_with_role(turn.state, role), short_name(answer)
    if not fold(name) or (card and card.name != short_name(before)):
        return
    name = unused_name(name, [each.name for each in sheets_in(turn.state) if each != card])
    if card:
        turn.change(card, name=name)
    else:
        add_card(turn, Card(name=name, kind=CARD_KINDS[role], role=role, pin=True))
