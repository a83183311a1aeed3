"""The notebook and the journal as a zip of Markdown, which opens as an Obsidian vault."""

import re
import zipfile
from collections.abc import Generator, Iterator
from io import RawIOBase
from typing import Any

import msgspec

from aethertable.engine.seen import SeenTable
from aethertable.engine.state import Character, Seat, Sheet, is_within
from aethertable.notes.note_files import NOT_A_CARD, note_file
from aethertable.notes.vaults import PORTRAITS
from aethertable.notes.wikilinks import Link, with_links
from aethertable.present import views
from aethertable.present.notebook import Links
from aethertable.reports.journal import as_markdown, escaped, facts
from aethertable.tools.cards import KINDS, Card, Page, SecretPart
from aethertable.tools.packing import packed_fields
from aethertable.words import fold

_JOURNAL = "Journal"
_UNFIT = re.compile(r'[\\/:*?"<>|#^\[\]]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_LONGEST_STEM = 200
"""In bytes."""


def _fit(name: str) -> str:
    fit = _UNFIT.sub("-", name).encode()[:_LONGEST_STEM].decode(errors="ignore").strip(" .")
    return f"_{fit}" if not fit or _DEVICE.match(fit) else fit


def _stems(sheets: list[Sheet]) -> dict[str, str]:
    """By id, a name for each that every file system takes, and that no other has."""
    stems, taken = {}, {fold(_JOURNAL)}
    for sheet in sorted(sheets, key=lambda each: (_fit(each.name) != each.name, each.secret)):
        stem = fit = _fit(sheet.name)
        number = 1
        while fold(stem) in taken:
            number += 1
            stem = f"{fit} {number}"
        taken.add(fold(stem))
        stems[sheet.id] = stem
    return stems


class _Vault:
    def __init__(self, table: SeenTable) -> None:
        self._seen, self._state = table, table.state
        self._stems = _stems([*self._state.all(Character), *self._state.all(Card)])
        self._links = Links(table)

    def files(self, notice: str) -> Iterator[tuple[str, bytes]]:
        story = as_markdown(self._seen, linked=self._linked, notice=notice)
        yield f"{_JOURNAL}.md", note_file({NOT_A_CARD: "journal"}, story)
        for character in self._state.all(Character):
            sheet = views.sheet(self._seen.game, self._state, character)
            lines = "\n".join(f"- {escaped(' '.join(each.split()))}" for each in facts(sheet))
            embed = yield from self._picture(character, PORTRAITS)
            text = note_file({NOT_A_CARD: "character"}, embed + lines)
            yield f"Characters/{self._stems[character.id]}.md", text
        for card in self._state.all(Card):
            embed = yield from self._picture(card, "Pictures")
            yield f"{KINDS[card.kind]}/{self._stems[card.id]}.md", self._card(card, embed)

    def _picture(self, sheet: Sheet, folder: str) -> Generator[tuple[str, bytes], None, str]:
        """Its file, and then the line that shows it."""
        if not sheet.picture:
            return ""
        name = f"{self._stems[sheet.id]}.webp"
        yield f"{folder}/{name}", self._seen.picture(sheet.picture)
        return f"![[{name}]]\n\n"

    def _card(self, card: Card, embed: str) -> bytes:
        state = self._state
        properties = {
            "title": card.name,
            "kind": card.kind,
            "status": card.status,
            "secret": card.secret,
            "shown_to": [state.get(Seat, seat).name for seat in card.audience or ()],
            "shared": card.shared,
            "pinned": card.pin,
            "fields": [msgspec.json.encode(each).decode() for each in packed_fields(state, card)],
        }
        hidden = "\n\n".join(map(self._page, state.of(card, SecretPart)))
        return note_file(properties, embed + self._page(card), hidden)

    def _page(self, page: Page) -> str:
        target = self._links.within(page)

        def written(link: Link) -> str:
            sheet = target(link)
            # An import leaves a link to a secret note as it is written, so it keeps the real name.
            is_known = sheet is not None and is_within(page.audience, sheet.audience)
            return self._to_file(link, sheet if is_known else None)

        return with_links(page.text, written)

    def _linked(self, link: Link) -> str:
        return self._to_file(link, self._links.meant_by(link, ()))

    def _to_file(self, link: Link, sheet: Sheet | None) -> str:
        """Obsidian finds a note by its file's name."""
        if sheet is None:
            return str(link)
        stem = self._stems[sheet.id]
        reading = link.reading_of(sheet.name)
        return str(
            link if reading and stem == sheet.name else link.to(stem, reading or link.target)
        )


class _Pipe(RawIOBase):
    """It holds what is written only until that is taken."""

    def __init__(self) -> None:
        self._held = bytearray()

    def write(self, data: Any) -> int:
        self._held += data
        return len(data)

    def take(self) -> bytes:
        taken, self._held = bytes(self._held), bytearray()
        return taken


def vault_chunks(table: SeenTable, notice: str = "") -> Iterator[bytes]:
    """The zip, a file at a time, with every secret that `table` has. Its journal has the notice."""
    with zipfile.ZipFile(pipe := _Pipe(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in _Vault(table).files(notice):
            archive.writestr(name, data, compresslevel=0 if name.endswith(".webp") else None)
            yield pipe.take()
    yield pipe.take()
