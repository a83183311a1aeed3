"""Routes for a file that is sent ahead of the move that takes it."""

import asyncio
from functools import partial

from starlette.requests import Request

from aethertable.host.sessions import SeatSession
from aethertable.host.uploads import read_upload
from aethertable.notes.vaults.reader import NOTES
from aethertable.notes.vaults.uploads import PICTURE, File
from aethertable.refusal import Refusal
from aethertable.store.tables.uploads import Progress, UploadKey, progress_of
from aethertable.text.phrases import listed, printable, quoted
from aethertable.web.api.replies import Upload, UploadProgress
from aethertable.web.api.route import TABLE, ApiRoute
from aethertable.web.api.schemas import BYTES, FLAG, TEXT
from aethertable.web.auth import seat_session_of, token_of
from aethertable.web.context import context_of
from aethertable.web.requests import flag, read_bytes

UPLOAD_PARSERS = {"markdown": NOTES, "picture": PICTURE}


@ApiRoute(
    "POST",
    f"{TABLE}/uploads",
    query={"name": TEXT, "option": {"enum": list(UPLOAD_PARSERS)}, "wait": FLAG},
    body=BYTES,
    status=201,
)
async def upload(request: Request) -> Upload | UploadProgress:
    """Send a file ahead of the move that takes it; with wait=false, do not wait for it."""
    context, session = context_of(request), await seat_session_of(request)
    context.moves.spend(token_of(request))
    option = request.query_params.get("option", "markdown")
    if option not in UPLOAD_PARSERS:
        known = listed(list(UPLOAD_PARSERS), "or")
        raise Refusal("invalid", f"The value of option must be {known}, not {quoted(option)}.")
    parser = UPLOAD_PARSERS[option]
    file = File(printable(request.query_params.get("name", "")), b"")
    file = file._replace(data=await read_bytes(request, parser.most_bytes, parser.too_large(file)))

    # The file is read in a queue apart, so that a large vault delays neither moves nor portraits.
    queue = f"{session.head.id}/uploads/{parser.several}"
    read = partial(read_upload, context.host.database, session, parser, file)
    if flag(request, "wait", True):
        return Upload(upload=await context.reading.run(queue, read))

    # Reply at the first report of progress, or when the file has been read if that is sooner.
    loop, reports = asyncio.get_running_loop(), asyncio.Queue[tuple[str, Progress]]()

    def report(id: str, progress: Progress) -> None:
        loop.call_soon_threadsafe(reports.put_nowait, (id, progress))

    reading = context.in_background(context.reading.run(queue, read, report))
    reported = asyncio.ensure_future(reports.get())
    await asyncio.wait([reading, reported], return_when=asyncio.FIRST_COMPLETED)
    if reported.done():
        return _progress(*reported.result())
    reported.cancel()
    return _progress(reading.result(), None)


def _progress(id: str, progress: Progress | None) -> UploadProgress:
    done, total, _ = progress or Progress()
    return UploadProgress(upload=id, ready=progress is None, done=done, total=total)


@ApiRoute("GET", f"{TABLE}/uploads/{{upload}}")
def upload_progress(request: Request, session: SeatSession) -> UploadProgress:
    """How far a file has been read."""
    key = UploadKey(session.head.id, session.seat.id, request.path_params["upload"])
    return _progress(key.id, progress_of(context_of(request).host.database, key))
