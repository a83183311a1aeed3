"""Files that are sent ahead of their move: reading them, and putting them into the move."""

import secrets
import time
from collections.abc import Callable, Mapping

from aethertable.engine.model.options import file_options
from aethertable.host.sessions import SeatSession
from aethertable.notes.vaults.uploads import MOST_FILES, File, UploadParser
from aethertable.refusal import Refusal
from aethertable.store.db.database import Database
from aethertable.store.tables import uploads
from aethertable.store.tables.uploads import Progress, UploadKey

SECONDS_BETWEEN_REPORTS = 1.0


def read_upload(
    database: Database,
    session: SeatSession,
    parser: UploadParser,
    file: File,
    on_progress: Callable[[str, Progress], None] | None = None,
) -> str:
    """Read and store a file, and return its id. With `on_progress`, store the progress too."""
    key = UploadKey(session.head.id, session.seat.id, secrets.token_hex(12))
    reported = started = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal reported
        if on_progress and time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
            uploads.save_progress(database, key, progress := Progress(done, total))
            on_progress(key.id, progress)
            reported = time.monotonic()

    try:
        uploads.save(database, key, parser.read(file._replace(progress=report)))
    except Refusal as refusal:
        if reported > started:
            uploads.save_progress(database, key, Progress(refusal=(refusal.code, refusal.message)))
        raise
    return key.id


def with_uploads(
    database: Database, session: SeatSession, data: Mapping[str, object]
) -> dict[str, object]:
    """Return a move's data with each `{"upload": ID}` replaced by the stored upload."""

    def load(given: object) -> object:
        if isinstance(given, dict) and "upload" in given:
            key = UploadKey(session.head.id, session.seat.id, str(given["upload"]))
            return uploads.load(database, key)
        return given

    found = dict(data)
    for option in file_options(session.table.game.move(data.get("move"))):
        given = data.get(option.name)
        if isinstance(given, list) and len(given) <= MOST_FILES:
            # An upload may be large, so none is loaded twice.
            distinct = {str(each): each for each in given}
            found[option.name] = [load(each) for each in distinct.values()]
        else:
            found[option.name] = load(given)
    return found
