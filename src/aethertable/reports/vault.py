"""The notebook and the journal as a zip of Markdown, which opens as an Obsidian vault."""

import zipfile
from collections import Counter
from collections.abc import Generator, Iterator
from io import RawIOBase
from typing import Any

import msgspec

from aethertable.engine.model.audiences import is_within
from aethertable.engine.model.entries import Audience, Line
from aethertable.engine.model.records import Character, Seat, Sheet
from aethertable.engine.table.seen import SeenTable
from aethertable.features.cards.records import KIND_HEADINGS, Card, Page, SecretPart
from aethertable.features.fields.records import Field, fields_on
from aethertable.features.files.character_files import character_file, fields_in_full
from aethertable.features.files.field_values import pack_fields
from aethertable.notes.markdown.wikilinks import Link, with_links
from aethertable.notes.vaults.card_layout import PORTRAITS, spelling
from aethertable.notes.vaults.note_files import NOT_A_CARD, note_file, stem_for
from aethertable.notes.vaults.uploads import Passage
from aethertable.present.notebook.cards import meant_by
from aethertable.present.table import views
from aethertable.reports.journal import as_markdown, escaped_line, facts, is_story
from aethertable.text.names import fold

_JOURNAL = "Journal"


def _stems(sheets: list[Sheet]) -> dict[str, str]:
    """Map each sheet's id to a unique file name that every file system accepts."""
    stems, taken = {}, {fold(_JOURNAL)}
    for sheet in sorted(sheets, key=lambda each: (stem_for(each.name) != each.name, each.secret)):
        stem = fit = stem_for(sheet.name)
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
        sheets = [*self._state.all(Character), *self._state.all(Card)]
        self._stems = _stems(sheets)
        self._names_in_use = Counter(spelling(sheet.name) for sheet in sheets)

    def files(self, notice: str) -> Iterator[tuple[str, bytes]]:
        story = as_markdown(self._seen, linked=self._journal_link, notice=notice)
        passages = msgspec.json.encode(list(self._passages()))
        yield f"{_JOURNAL}.md", note_file({NOT_A_CARD: "journal"}, story, data=passages)
        for character in self._state.all(Character):
            sheet = views.sheet(self._seen.game, self._state, character)
            lines = "\n".join(f"- {escaped_line(each)}" for each in facts(sheet))
            embed = yield from self._picture(character, PORTRAITS)
            properties = {
                NOT_A_CARD: "character",
                "title": character.name,
                "player": self._state.player_of(character),
                "kept_by": self._secret_field_owners(
                    fields_in_full(self._seen.game, self._state, character)
                ),
            }
            file = character_file(self._seen.game, self._state, character)
            text = note_file(properties, embed + lines, data=msgspec.json.format(file, indent=-1))
            yield f"Characters/{self._stems[character.id]}.md", text
        for card in self._state.all(Card):
            embed = yield from self._picture(card, "Pictures")
            yield f"{KIND_HEADINGS[card.kind]}/{self._stems[card.id]}.md", self._card(card, embed)

    def _names(self, audience: Audience) -> list[str]:
        return [self._state.get(Seat, seat).name for seat in audience or ()]

    def _passages(self) -> Iterator[Passage]:
        """Yield people's own words from the journal, in the form that an import reads."""
        not_undone = (each for each in self._seen.entries() if not each.undone)
        for seen in (each for each in not_undone if is_story(each.entry)):
            entry = seen.entry
            kept_by = tuple(self._names(entry.audience)) if seen.secret else None
            by = f"{entry.speaker}:" if entry.speaker else f"{entry.by} notes:"
            for line in (each for each in entry.story if isinstance(each, Line)):
                if line.style == "prose":
                    yield Passage(line.text, by=by, kept_by=kept_by)
                elif line.style == "scene" or line.style == "chapter":
                    yield Passage(line.text, line.style, kept_by=kept_by)
                elif line.style == "hint" and line.text.endswith(":"):
                    # An imported journal names the writer of each passage in a hint.
                    by = line.text

    def _secret_field_owners(self, fields: list[Field]) -> list[str]:
        secrets = ((at, field.audience) for at, field in enumerate(fields) if field.own_secret)
        return [f"{at}: {name}" for at, audience in secrets for name in self._names(audience)]

    def _picture(self, sheet: Sheet, folder: str) -> Generator[tuple[str, bytes], None, str]:
        """Yield the sheet's picture file, and return the Markdown that embeds it."""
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
            "template": card.template,
            "status": card.status,
            "secret": card.secret,
            "shown_to": self._names(card.audience),
            "shared": card.shared,
            "pinned": card.pin,
            "fields": [msgspec.json.encode(each).decode() for each in pack_fields(state, card)],
            "kept_by": self._secret_field_owners(fields_on(self._state, card)),
            "reading": "" if card.reading == "auto" else card.reading,
            "role": card.role,
        }
        parts: dict[str, str] = {}
        for part in state.of(card, SecretPart):
            whose = "".join(self._names(part.audience)[:1])
            parts[whose] = f"{parts.get(whose, '')}\n\n{self._page(part)}".strip()
        return note_file(properties, embed + self._page(card), parts)

    def _page(self, page: Page) -> str:
        targets = self._seen.targets_in(page)

        def write_link(link: Link) -> str:
            sheet = targets.get(link)
            if sheet is None or is_within(page.audience, sheet.audience):
                return str(self._to_file(link, sheet))
            if self._names_in_use[spelling(sheet.name)] == 1:
                return str(link)
            # The link must not lead to a namesake, and must keep the words that readers saw.
            moved = self._to_file(link, sheet)
            is_reworded = moved.shows_its_name and moved != link
            return str(Link(f"{moved.inside}|{link.label}") if is_reworded else moved)

        return with_links(page.text, write_link)

    def _journal_link(self, link: Link) -> str:
        return str(self._to_file(link, meant_by(self._state, link, ())))

    def _to_file(self, link: Link, sheet: Sheet | None) -> Link:
        """Point a link at the sheet's file name, which is how Obsidian finds a note."""
        if sheet is None:
            return link
        stem = self._stems[sheet.id]
        reading = link.reading_of(sheet.name)
        return link if reading and stem == sheet.name else link.to(stem, reading or link.target)


class _Buffer(RawIOBase):
    """A file that keeps written bytes only until `take` is called, so that a zip can stream."""

    def __init__(self) -> None:
        self._data = bytearray()

    def write(self, data: Any) -> int:
        self._data += data
        return len(data)

    def take(self) -> bytes:
        taken, self._data = bytes(self._data), bytearray()
        return taken


def vault_chunks(table: SeenTable, notice: str = "") -> Iterator[bytes]:
    """Stream the zip, with every secret that `table` shows. The journal carries `notice`."""
    with zipfile.ZipFile(buffer := _Buffer(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in _Vault(table).files(notice):
            archive.writestr(name, data, compresslevel=0 if name.endswith(".webp") else None)
            yield buffer.take()
    yield buffer.take()
