"""Namesakes are cards of different audiences that share a name.

When an exported notebook is imported, each is planned under a unique name, and links use that name.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from aethertable.engine.model.records import Sheet
from aethertable.engine.model.state import State
from aethertable.features.cards.records import Card
from aethertable.notes.markdown.wikilinks import Link, with_links
from aethertable.notes.vaults.card_layout import PlannedCard
from aethertable.text.names import fold

Namesakes = Mapping[str, Card]
"""Each namesake's card, by its folded unique name."""


def restore_shared_names(state: State, cards: list[Card], planned: list[PlannedCard]) -> Namesakes:
    """Give each new namesake its shared name back, if that is free for its audience."""
    taken = {(fold(each.name), each.audience) for each in (*state.all(Sheet), *cards)}
    namesakes = {}
    for card, (_, _, name) in zip(cards, planned, strict=True):
        if name and (name == card.name or (fold(name), card.audience) not in taken):
            taken.add((fold(name), card.audience))
            namesakes[fold(card.name)] = replace(card, name=name)
    return namesakes


def tie_namesakes(text: str, namesakes: Namesakes) -> str:
    """Tie each link to a namesake by id, since the shared name would not say which is meant."""

    def tie(link: Link) -> Link:
        unique_name = next((each for each in link.readings if fold(each) in namesakes), None)
        if unique_name is None:
            return link
        card = namesakes[fold(unique_name)]
        return link.to(card.name, unique_name)._replace(tie=card.ref)

    return with_links(text, tie) if namesakes else text
