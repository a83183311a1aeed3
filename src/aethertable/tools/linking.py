"""Which sheet a `[[link]]` means, and keeping links true through a rename."""

from collections.abc import Iterable
from functools import partial

from aethertable.engine.entries import Audience
from aethertable.engine.state import Record, Sheet, State, is_within
from aethertable.engine.turn import Turn
from aethertable.notes.wikilinks import Link, can_be_linked, links_in, with_links
from aethertable.tools.cards import CARD_LENGTH, Card, Page, pages_in, texts_of, write_secret_part
from aethertable.tools.sheets import Blank, sheets_in
from aethertable.words import fold, plain_spelling, same_name, unused_name


class Directory:
    """Sheets by whole name, however it is typed.

    Of several with one name, a text means the first that all its `readers` see. So a secret card
    keeps the links in secret text when a player takes its name, and gains none in the open.
    """

    def __init__(self, named: Iterable[tuple[str, Sheet]]) -> None:
        self._exactly: dict[str, list[Sheet]] = {}
        self._loosely: dict[str, list[Sheet]] = {}
        for name, sheet in named:
            self._exactly.setdefault(fold(name), []).append(sheet)
            self._loosely.setdefault(plain_spelling(name), []).append(sheet)
        self._loosely.pop("", None)

    def called(self, name: str, readers: Audience = None) -> Sheet | None:
        namesakes = self._exactly.get(fold(name)) or self._loosely.get(plain_spelling(name), [])
        return min(namesakes, key=lambda each: not is_within(readers, each.audience), default=None)

    def meant_by(self, link: Link, readers: Audience = None) -> Sheet | None:
        return next(filter(None, (self.called(each, readers) for each in link.readings)), None)


def directory(state: State) -> Directory:
    return Directory((each.name, each) for each in sheets_in(state) if not isinstance(each, Blank))


def follow_renames(turn: Turn) -> None:
    for change in list(turn.changes):
        if change.was and change.renames:
            sheet = turn.whole.find(change.id)
            if isinstance(sheet, Sheet) and can_be_linked(sheet.name):
                _relink(turn, sheet, change.was["name"])


def _relink(turn: Turn, sheet: Sheet, was: str) -> None:
    """A page that more people can read than see the sheet must not tell them its new name."""
    namesakes = [each for each in turn.whole.all(Sheet) if same_name(each.name, was)]
    for page in pages_in(turn.whole):
        readers = page.audience
        known = [each for each in (*namesakes, sheet) if is_within(readers, each.audience)]
        if known == [sheet]:
            _rewrite(turn, page, was, sheet.name)
        elif not (known or page.secret) and _is_a_table(sheet) and _rolls(page, was):
            stale = f"{page.title} is open, so it still says [[{was}]]"
            turn.say(f"{stale}; change that, for it to roll this table.", "warning")


def _rolls(page: Page, name: str) -> bool:
    readings = (each for link in links_in(page.text) for each in link.readings)
    return _is_a_table(page) and any(same_name(each, name) for each in readings)


def _is_a_table(record: Record) -> bool:
    return isinstance(record, Card) and record.kind == "table"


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
    return not (named or _is_a_table(card))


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


def name_once_shown(state: State, card: Card, readers: Audience) -> str:
    """It gains a number if a card of theirs has taken its name."""
    return unused_name(card.name, [each.name for each in card.shown_to(readers).rivals(state)])


def _follow_numbering(turn: Turn, card: Card, readers: Audience) -> None:
    """The links in secret text meant this card, and not its namesake."""
    name = name_once_shown(turn.whole, card, readers)
    if name == card.name or not can_be_linked(name):
        return
    for page in pages_in(turn.whole):
        if is_within(page.audience, card.audience):
            _rewrite(turn, page, card.name, name)


def _rewrite(turn: Turn, page: Page, was: str, name: str) -> None:
    text = with_links(page.text, partial(_renamed, was, name))
    if text != page.text and len(text) <= CARD_LENGTH:
        turn.change(page, text=text)


def _renamed(was: str, name: str, link: Link) -> Link:
    reading = next((each for each in link.readings if same_name(each, was)), None)
    return link if reading is None else link.to(name, reading)
