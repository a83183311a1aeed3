"""A whole table as one JSON document."""

import hashlib
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from aethertable.engine.entries import FORMAT, Entry, pictures_in
from aethertable.engine.seen import SeenTable
from aethertable.engine.table import MOST_BYTES, WholeTable
from aethertable.games import GAMES
from aethertable.notes.pictures import is_as_kept
from aethertable.refusal import Refusal
from aethertable.store.formats import MISSHAPEN, read_entries
from aethertable.store.verifying import damaged_file, require_short_undos, verified
from aethertable.words import quoted

PRODUCT = "aethertable"
SECRETS_LEFT_OUT = "Other players' secrets are left out."
MOST_FILE_BYTES = MOST_BYTES + 6 * 2**20


class _Document(msgspec.Struct):
    """Its entries are read one at a time, since a long table has hundreds of thousands."""

    format: Any = None
    version: Any = None
    game: Any = None
    sha256: Any = None
    entries: msgspec.Raw = msgspec.Raw(b"null")
    pictures: msgspec.Raw = msgspec.Raw(b"{}")


def is_complete(table: SeenTable) -> bool:
    return not (table.misses_secrets() or table.has_gaps())


def export(table: SeenTable) -> bytes:
    """Everything that the seat may know. It holds no token and no invite."""
    entries, complete = table.stored(), is_complete(table)
    document = {
        "format": PRODUCT,
        "version": FORMAT,
        "game": table.game.key,
        "name": table.name,
        "complete": complete,
        **({} if complete else {"note": SECRETS_LEFT_OUT}),
        "sha256": checksum(map(msgspec.to_builtins, entries)),
        "entries": entries,
        "pictures": table.pictures_of(entries),
    }
    return msgspec.json.encode(document) + b"\n"


def checksum(entries: Iterable[object]) -> str:
    """Of the values and not the bytes, so that reformatting a file does it no harm."""
    digest = hashlib.sha256(b"[")
    for place, entry in enumerate(entries):
        digest.update(b"," if place else b"")
        digest.update(msgspec.json.encode(entry, order="sorted"))
    digest.update(b"]")
    return digest.hexdigest()


def too_large() -> Refusal:
    return Refusal("too-large", f"An export file holds at most {MOST_FILE_BYTES // 2**20} MB.")


def read_export(data: bytes) -> WholeTable:
    document = _document(data)
    game = GAMES.get(str(document.game))
    if game is None:
        raise damaged_file(f"its game, {quoted(document.game)}, is not one of ours")
    try:
        texts = msgspec.json.decode(document.entries, type=list[msgspec.Raw])
        if checksum(map(msgspec.json.decode, texts)) != document.sha256:
            raise damaged_file("its moves do not match their checksum")
        require_short_undos(texts)
        log = _with_pictures(read_entries(game, texts), document.pictures)
    except MISSHAPEN:
        raise damaged_file("its moves are not in the documented form") from None
    return verified(game, log)


def _with_pictures(log: list[Entry], text: msgspec.Raw) -> list[Entry]:
    """Each goes with the first entry that names it."""
    pictures, placed = msgspec.json.decode(text, type=dict[str, bytes]), set[str]()
    for at, entry in enumerate(log):
        new = {digest: pictures.get(digest, b"") for digest in sorted(pictures_in(entry) - placed)}
        if entry.pictures or not all(is_as_kept(*each) for each in new.items()):
            raise damaged_file(f"a picture of move {at + 1} is missing or altered")
        if new:
            log[at] = replace(entry, pictures=new)
            placed.update(new)
    return log


def _document(data: bytes) -> _Document:
    if len(data) > MOST_FILE_BYTES:
        raise too_large()
    try:
        document = msgspec.json.decode(data.decode("utf-8-sig"), type=_Document)
    except UnicodeDecodeError:
        raise Refusal("bad-file", "That file is not UTF-8 text, as an export is.") from None
    except msgspec.ValidationError:
        document = _Document()
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(
            "bad-file", "That file is damaged or cut short: it is not whole JSON."
        ) from None
    if document.format != PRODUCT:
        raise Refusal("bad-file", "That file is not an Aethertable export.")
    if type(document.version) is not int or document.version < 1:
        raise damaged_file("it has no version")
    if document.version > FORMAT:
        raise Refusal("newer", "That file is from a newer Aethertable; upgrade to import it.")
    return document
