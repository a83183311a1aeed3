"""The API's routes for cards, files and memory."""

import asyncio
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from aethertable.host.sessions import SeatSession
from aethertable.host.uploads import read_upload
from aethertable.notes.pictures import encode
from aethertable.notes.vaults.reader import NOTES
from aethertable.notes.vaults.uploads import PICTURE, File, UploadParser
from aethertable.present import search as searching
from aethertable.present import sheet_views
from aethertable.present.recap import recap as recap_of
from aethertable.refusal import Refusal
from aethertable.reports import downloads
from aethertable.store.tables.uploads import Progress, UploadKey, progress_of
from aethertable.text.phrases import listed, printable, quoted
from aethertable.web.api.replies import Upload, UploadProgress
from aethertable.web.auth import seat_session_of, seated, seated_or_watching, token_of
from aethertable.web.context import context_of
from aethertable.web.replies import download, json
from aethertable.web.requests import flag, read_bytes

UPLOAD_PARSERS = {"markdown": NOTES, "picture": PICTURE}


async def upload(request: Request) -> Response:
    context, session = context_of(request), await seat_session_of(request)
    context.moves.spend(token_of(request))
    option = request.query_params.get("option", "markdown")
    if option not in UPLOAD_PARSERS:
        known = listed(list(UPLOAD_PARSERS), "or")
        raise Refusal("invalid", f"The value of option must be {known}, not {quoted(option)}.")
    parser, file = (
        UPLOAD_PARSERS[option],
        File(printable(request.query_params.get("name", "")), b""),
    )
    file = file._replace(data=await read_bytes(request, parser.most_bytes, parser.too_large(file)))

    if flag(request, "wait", True):
        return json(Upload(upload=await _read(request, session, parser, file, None)), 201)

    loop, reports = asyncio.get_running_loop(), asyncio.Queue[tuple[str, Progress]]()

    def report(id: str, progress: Progress) -> None:
        loop.call_soon_threadsafe(reports.put_nowait, (id, progress))

    reading = context.in_background(_read(request, session, parser, file, report))
    reported = asyncio.ensure_future(reports.get())
    await asyncio.wait([reading, reported], return_when=asyncio.FIRST_COMPLETED)
    if reported.done():
        return json(_progress(*reported.result()), 201)
    reported.cancel()
    return json(_progress(reading.result(), None), 201)


async def _read(
    request: Request,
    session: SeatSession,
    parser: UploadParser,
    file: File,
    report: Callable[[str, Progress], None] | None,
) -> str:
    """A vault can take minutes, and neither its table nor a portrait should wait for that."""
    context, lane = context_of(request), f"{session.head.id}/uploads/{parser.several}"
    return await context.reading.run(lane, read_upload, context.host, session, parser, file, report)


def _progress(id: str, progress: Progress | None) -> UploadProgress:
    done, total, _ = progress or Progress()
    return UploadProgress(upload=id, ready=progress is None, done=done, total=total)


@seated
def upload_progress(request: Request, session: SeatSession) -> Response:
    sent = UploadKey(session.head.id, session.seat.id, request.path_params["upload"])
    return json(_progress(sent.id, progress_of(context_of(request).host.database, sent)))


@seated
def card(request: Request, session: SeatSession) -> Response:
    return json(sheet_views.whole_card(session.table, request.path_params["name"]))


def picture_reply(request: Request, session: SeatSession) -> Response:
    """Its address is made from its bytes, so a browser need never ask again."""
    data = session.table.picture(request.path_params["digest"])
    data = encode.thumbnail(data) if flag(request, "small", False) else data
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(data, headers=headers, media_type=encode.MEDIA_TYPE)


@seated
def search(request: Request, session: SeatSession) -> Response:
    found = searching.search(session.table, request.query_params.get("q", ""))
    return json(searching.results_of(found))


@seated
def recap(request: Request, session: SeatSession) -> Response:
    return json(recap_of(session.table))


@seated
def notebook(request: Request, session: SeatSession) -> Response:
    version = downloads.notebook(session.table, flag(request, "secrets", False))
    return download(version.chunks, f"{version.name} notebook", "zip", "application/zip")


_TABLE = "/api/tables/{table}"
ROUTES = [
    Route(f"{_TABLE}/uploads", upload, methods=["POST"]),
    Route(f"{_TABLE}/uploads/{{upload}}", upload_progress),
    Route(f"{_TABLE}/cards/{{name:path}}", card),
    Route(f"{_TABLE}/pictures/{{digest}}", seated_or_watching(picture_reply)),
    Route(f"{_TABLE}/search", search),
    Route(f"{_TABLE}/recap", recap),
    Route(f"{_TABLE}/notebook", notebook),
]
