"""What becomes of links when a card is shown."""

from aethertable.engine.entries import Audience
from aethertable.engine.state import Record, Sheet, State, is_within
from aethertable.engine.turn import Turn
from aethertable.notes.wikilinks import Link, can_be_linked, links_in, with_links
from aethertable.tools.cards import Card, pages_in, texts_of, write_secret_part
from aethertable.tools.linking import directory, is_a_table, rewrite
from aethertable.words import same_name


def before_showing(turn: Turn, record: Record, readers: Audience) -> None:
    if isinstance(record, Card):
        _withhold_names(turn, record, readers)
        _follow_numbering(turn, record, readers)


def hidden_links(state: State, card: Card, readers: Audience) -> dict[Link, Sheet]:
    """Those that lead to a sheet that some of these readers would not see."""
    sheets = state.found(directory)
    meant = {link: sheets.meant_by(link, card.audience) for link in links_in(card.text)}
    return {
        link: sheet
        for link, sheet in meant.items()
        if sheet and sheet.id != card.id and not is_within(readers, sheet.audience)
    }


def is_veiled(card: Card, link: Link, sheet: Sheet) -> bool:
    """`[[Duke|a stranger]]` reads as no name, but holds one. A table's links must stay, to roll."""
    named = any(same_name(each, sheet.name) for each in (link.inside, link.label))
    return not (named or is_a_table(card))


def _withhold_names(turn: Turn, card: Card, readers: Audience) -> None:
    """Their words stay, and the links go to the secret part."""
    hidden = hidden_links(turn.state, card, readers)
    veiled = {link: sheet for link, sheet in hidden.items() if is_veiled(card, link, sheet)}
    if not veiled:
        return
    words = {link: "" if link.embeds else link.label for link in veiled}
    moved = [
        str(link) if link.embeds else f"{link.label}: [[{sheet.name}]]"
        for link, sheet in veiled.items()
    ]
    part = texts_of(turn.state, card, turn.seat)["secret_text"]
    write_secret_part(turn, card, "\n\n".join(filter(None, (part, *moved))))
    turn.change(card, text=with_links(card.text, lambda link: words.get(link, link)))


def _follow_numbering(turn: Turn, card: Card, readers: Audience) -> None:
    """The links in secret text meant this card, and not its namesake."""
    name = card.shown_to(readers).free_name(turn.whole)
    if name == card.name or not can_be_linked(name):
        return
    for page in pages_in(turn.whole):
        if is_within(page.audience, card.audience):
            rewrite(turn, page, card.name, name)
