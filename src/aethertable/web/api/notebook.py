"""The API's routes for cards, files and memory."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from aethertable.host.tables import Sitting
from aethertable.notes import pictures
from aethertable.notes.parcels import PICTURE, File
from aethertable.notes.vaults import NOTES
from aethertable.present import searching, sheet_views
from aethertable.present.recap import recap as recap_of
from aethertable.refusal import Refusal
from aethertable.reports import versions
from aethertable.web.api.replies import Upload
from aethertable.web.context import context_of
from aethertable.web.replies import download, json
from aethertable.web.requests import bytes_of, flag, seated, sitting_of, token_of, watchable
from aethertable.words import listed, printable, quoted

UNPACKERS = {"markdown": NOTES, "picture": PICTURE}


async def upload(request: Request) -> Response:
    context, sitting = context_of(request), await sitting_of(request)
    context.moves.spend(token_of(request))
    option = request.query_params.get("option", "markdown")
    if option not in UNPACKERS:
        known = listed(list(UNPACKERS), "or")
        raise Refusal("invalid", f"The value of option must be {known}, not {quoted(option)}.")
    unpacker, file = UNPACKERS[option], File(printable(request.query_params.get("name", "")), b"")
    file = file._replace(
        data=await bytes_of(request, unpacker.most_bytes, unpacker.too_large(file))
    )

    def keep() -> Response:
        return json(Upload(upload=context.host.upload(sitting, unpacker.read(file))), 201)

    # In a lane of its own, since a vault can take minutes and its table is still playing.
    return await context.reading.run(f"{sitting.head.id}/uploads", keep)


@seated
def card(request: Request, sitting: Sitting) -> Response:
    return json(sheet_views.whole_card(sitting.table, request.path_params["name"]))


def picture_reply(request: Request, sitting: Sitting) -> Response:
    """Its address is made from its bytes, so a browser need never ask again."""
    data = sitting.table.picture(request.path_params["digest"])
    data = pictures.thumbnail(data) if flag(request, "small", False) else data
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(data, headers=headers, media_type=pictures.MEDIA_TYPE)


@seated
def search(request: Request, sitting: Sitting) -> Response:
    found = searching.search(sitting.table, request.query_params.get("q", ""))
    return json(searching.results_of(found))


@seated
def recap(request: Request, sitting: Sitting) -> Response:
    return json(recap_of(sitting.table))


@seated
def notebook(request: Request, sitting: Sitting) -> Response:
    version = versions.notebook(sitting.table, flag(request, "secrets", False))
    return download(version.chunks, f"{version.name} notebook", "zip", "application/zip")


_TABLE = "/api/tables/{table}"
ROUTES = [
    Route(f"{_TABLE}/uploads", upload, methods=["POST"]),
    Route(f"{_TABLE}/cards/{{name:path}}", card),
    Route(f"{_TABLE}/pictures/{{digest}}", watchable(picture_reply)),
    Route(f"{_TABLE}/search", search),
    Route(f"{_TABLE}/recap", recap),
    Route(f"{_TABLE}/notebook", notebook),
]
