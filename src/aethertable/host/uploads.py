"""Reading a file that was sent ahead of its move. A vault of photos can take minutes."""

import time
from collections.abc import Callable

from aethertable.host.sessions import SeatSession
from aethertable.host.tables import Host
from aethertable.notes.vaults.uploads import File, UploadParser
from aethertable.refusal import Refusal
from aethertable.store.tables import uploads
from aethertable.store.tables.uploads import Progress, UploadKey

SECONDS_BETWEEN_REPORTS = 1.0


def read_upload(
    host: Host,
    session: SeatSession,
    parser: UploadParser,
    file: File,
    on_progress: Callable[[str, Progress], None] | None = None,
) -> str:
    """Gives its id. With `on_progress`, a slow reading is also noted for any server to report."""
    sent, started = UploadKey(session.head.id, session.seat.id, uploads.new_id()), time.monotonic()
    reported = started

    def report(done: int, total: int) -> None:
        nonlocal reported
        if on_progress and time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
            uploads.save_progress(host.database, sent, progress := Progress(done, total))
            on_progress(sent.id, progress)
            reported = time.monotonic()

    try:
        uploads.save(host.database, sent, parser.read(file._replace(progress=report)))
    except Refusal as refusal:
        if reported > started:
            uploads.save_progress(
                host.database, sent, Progress(refusal=(refusal.code, refusal.message))
            )
        raise
    return sent.id
