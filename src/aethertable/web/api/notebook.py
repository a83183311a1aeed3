"""Routes that read the notebook: cards, pictures, search and the recap."""

from starlette.requests import Request
from starlette.responses import Response

from aethertable.host.sessions import SeatSession
from aethertable.notes.pictures import encode
from aethertable.present.notebook import search as searching
from aethertable.present.notebook.search import Results
from aethertable.present.replies import sheets
from aethertable.present.replies.shapes import WholeCard
from aethertable.present.story.recap import Recap
from aethertable.present.story.recap import recap as recap_of
from aethertable.web.api.route import TABLE, ApiRoute
from aethertable.web.api.schemas import BYTES, FLAG, NAME
from aethertable.web.requests import flag


def card(request: Request, session: SeatSession) -> WholeCard:
    return sheets.whole_card(session.table, request.path_params["name"])


def picture_reply(request: Request, session: SeatSession) -> Response:
    """Send a picture. Its address holds its digest, so a browser may cache it for good."""
    data = session.table.picture(request.path_params["digest"])
    data = encode.thumbnail(data) if flag(request, "small", False) else data
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(data, headers=headers, media_type=encode.MEDIA_TYPE)


def search(request: Request, session: SeatSession) -> Results:
    found = searching.search(session.table, request.query_params.get("q", ""))
    return searching.results_of(found)


def recap(request: Request, session: SeatSession) -> Recap:
    return recap_of(session.table)


API_ROUTES = [
    ApiRoute(
        "GET",
        f"{TABLE}/cards/{{name:path}}",
        card,
        "One card, whole",
        in_path={"name": NAME},
        reply=WholeCard,
    ),
    ApiRoute(
        "GET",
        f"{TABLE}/pictures/{{digest}}",
        picture_reply,
        "The picture of a sheet",
        caller="seat or watcher",
        query={"small": FLAG},
        reply=BYTES,
        media_type="image/webp",
    ),
    ApiRoute(
        "GET",
        f"{TABLE}/search",
        search,
        "Search the cards and the story",
        query={"q": NAME},
        reply=Results,
    ),
    ApiRoute("GET", f"{TABLE}/recap", recap, "Where things stand", reply=Recap),
]
