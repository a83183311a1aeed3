"""Which sheet a `[[link]]` means, and keeping links true through a rename."""

from collections.abc import Iterable
from functools import partial

from aethertable.engine.entries import Audience
from aethertable.engine.state import Record, Sheet, State, is_within
from aethertable.engine.turn import Turn
from aethertable.notes.wikilinks import Link, can_be_linked, links_in, with_links
from aethertable.tools.cards import CARD_LENGTH, Card, Page, pages_in
from aethertable.tools.sheets import Blank, sheets_in
from aethertable.words import fold, plain_spelling, same_name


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
            rewrite(turn, page, was, sheet.name)
        elif not (known or page.secret) and is_a_table(sheet) and _rolls(page, was):
            stale = f"{page.title} is open, so it still says [[{was}]]"
            turn.say(f"{stale}; change that, for it to roll this table.", "warning")


def _rolls(page: Page, name: str) -> bool:
    return is_a_table(page) and any(link.reading_of(name) for link in links_in(page.text))


def is_a_table(record: Record) -> bool:
    return isinstance(record, Card) and record.kind == "table"


def rewrite(turn: Turn, page: Page, was: str, name: str) -> None:
    text = with_links(page.text, partial(_renamed, was, name))
    if text != page.text and len(text) <= CARD_LENGTH:
        turn.change(page, text=text)


def _renamed(was: str, name: str, link: Link) -> Link:
    reading = link.reading_of(was)
    return link if reading is None else link.to(name, reading)
