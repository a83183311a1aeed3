"""Cards of different audiences that share a name, as they come back from our own export."""

from collections.abc import Mapping

from msgspec.structs import replace

from aethertable.engine.model.records import Sheet
from aethertable.engine.model.state import State
from aethertable.features.cards.records import Card
from aethertable.notes.markdown.wikilinks import Link, with_links
from aethertable.notes.vaults.card_layout import PlannedCard
from aethertable.text.names import fold


def with_shared_names(
    state: State, cards: list[Card], coming: list[PlannedCard]
) -> dict[str, Card]:
    """By its name so far, each card with the name that it shared, if its audience has it free."""
    taken = {(fold(each.name), each.audience) for each in (*state.all(Sheet), *cards)}
    namesakes = {}
    for card, (_, _, name) in zip(cards, coming, strict=True):
        if name and (name == card.name or (fold(name), card.audience) not in taken):
            taken.add((fold(name), card.audience))
            namesakes[fold(card.name)] = replace(card, name=name)
    return namesakes


def namesakes_tied(text: str, namesakes: Mapping[str, Card]) -> str:
    """A name alone would not say which is meant. The keys are the names that told them apart."""

    def tied(link: Link) -> Link:
        was = next((each for each in link.readings if fold(each) in namesakes), None)
        if was is None:
            return link
        card = namesakes[fold(was)]
        return link.to(card.name, was)._replace(tie=card.ref)

    return with_links(text, tied) if namesakes else text
