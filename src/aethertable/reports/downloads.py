"""A journal, a notebook or a character as a file: the version to share, or the reader's own.

Each function takes the table as its reader sees it, and leaves their secrets out unless asked.
"""

from collections.abc import Iterable
from typing import NamedTuple

from aethertable.engine.model.records import Character, match_record
from aethertable.engine.table.seen import SeenTable
from aethertable.features.files.character_files import character_file
from aethertable.reports.journal import as_markdown
from aethertable.reports.vault import vault_chunks

TO_SHARE = "This is the version to share: any secrets are left out."
WITH_SECRETS = "This version holds secrets, and each is marked."


class Download(NamedTuple):
    name: str
    chunks: Iterable[bytes]
    """The file's bytes. They can be iterated only once."""
    left_out: bool
    """Whether the reader has secrets that the file lacks.

    The file itself says only that it is the version to share, because it goes to other people.
    """

    def read(self) -> bytes:
        return b"".join(self.chunks)


def has_secrets(table: SeenTable) -> bool:
    return bool(table.state.audiences) or table.knows_secrets()


def _view_to_write(table: SeenTable, secrets: bool) -> tuple[SeenTable, str, bool]:
    """Choose the view to write, the notice for the file, and whether secrets are left out."""
    if secrets:
        return table, WITH_SECRETS if has_secrets(table) else "", False
    return table.public(), TO_SHARE, has_secrets(table)


def journal(table: SeenTable, secrets: bool, mechanics: bool = True) -> Download:
    """Write the story so far, in Markdown."""
    view, notice, left_out = _view_to_write(table, secrets)
    return Download(table.name, [as_markdown(view, mechanics, notice=notice).encode()], left_out)


def notebook(table: SeenTable, secrets: bool) -> Download:
    """Write the cards and the journal as a zip of Markdown files."""
    view, notice, left_out = _view_to_write(table, secrets)
    return Download(table.name, vault_chunks(view, notice), left_out)


def character(table: SeenTable, name: str, secrets: bool) -> Download:
    """Write one character as JSON, which the move `import-character` takes."""
    game, own, shared = table.game, table.state, table.public().state
    found = match_record(name, own.all(Character), "character")
    picture = table.picture(found.picture) if found.picture else b""
    if secrets:
        return Download(found.name, [character_file(game, own, found, picture)], False)
    left_out = character_file(game, own, found) != character_file(game, shared, found)
    return Download(found.name, [character_file(game, shared, found, picture, TO_SHARE)], left_out)
