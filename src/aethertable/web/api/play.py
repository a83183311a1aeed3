"""Routes for play: making and previewing moves, and reading the view and the log."""

from starlette.requests import Request
from starlette.responses import Response

from aethertable.host.sessions import SeatSession
from aethertable.host.uploads import with_uploads
from aethertable.present.replies.log import entry_view, log_view
from aethertable.present.replies.shapes import EntryView, PreviewView
from aethertable.present.replies.table import preview_view, table_view
from aethertable.present.story.filters import StoryFilter
from aethertable.refusal import Refusal
from aethertable.web.api.replies import LogPage
from aethertable.web.api.route import TABLE, ApiRoute
from aethertable.web.api.schemas import NAME, ref
from aethertable.web.auth import token_of
from aethertable.web.context import context_of
from aethertable.web.replies import json
from aethertable.web.requests import (
    LONGEST_KEY,
    client_of,
    number,
    parse_object,
    read_body,
    received_json,
)

_COUNT = {"type": "integer", "minimum": 0, "maximum": 10**12 - 1}


def view(request: Request, session: SeatSession) -> object:
    head, table, _ = session
    return table_view(table, head.id)


async def play(request: Request) -> Response:
    context, token = context_of(request), token_of(request)
    key = request.headers.get("idempotency-key")
    if key and len(key) > LONGEST_KEY:
        raise Refusal("invalid", f"An Idempotency-Key holds at most {LONGEST_KEY} characters.")
    context.moves.spend(token or client_of(request))
    table, sent = request.path_params["table"], await read_body(request)

    def make() -> Response:
        session, entry = context.host.play(table, token, parse_object(sent), key)
        return json(entry_view(session.table.game, entry))

    reply = await context.writing.run(table, make)
    context.hub.notify(table, token, key)
    return reply


def preview(request: Request, session: SeatSession) -> PreviewView:
    _, table, _ = session
    move = table.game.decode(
        with_uploads(context_of(request).host.database, session, received_json(request))
    )
    return preview_view(table.preview(move))


def log(request: Request, session: SeatSession) -> LogPage:
    _, table, _ = session
    seq = table.state.seq
    after = number(request, "after", 0)
    last = min(after + number(request, "limit", seq), seq)
    query = request.query_params
    wanted = StoryFilter.typed(table.state, query.get("only"), query.get("character"))
    entries = log_view(table, after, last, wanted)
    return LogPage(entries=entries, seq=last)


API_ROUTES = [
    ApiRoute(
        "POST",
        f"{TABLE}/moves",
        play,
        "Make a move",
        headers={"Idempotency-Key": {"type": "string", "maxLength": LONGEST_KEY}},
        body=ref("Move"),
        reply=EntryView,
    ),
    ApiRoute(
        "POST",
        f"{TABLE}/preview",
        preview,
        "What a move would do, and its odds",
        body=ref("Move"),
        reply=PreviewView,
    ),
    ApiRoute("GET", TABLE, view, "This seat's view", caller="seat or watcher", reply=ref("View")),
    ApiRoute(
        "GET",
        f"{TABLE}/log",
        log,
        "The log, oldest first",
        caller="seat or watcher",
        query={
            "after": _COUNT,
            "limit": _COUNT,
            "only": {"enum": ["all", "story", "rolls"]},
            "character": NAME,
        },
        reply=LogPage,
    ),
]
