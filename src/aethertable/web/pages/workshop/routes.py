"""The workshop's pages and requests. The server keeps no draft, so each request brings its text."""

from asyncio import to_thread
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, urlencode

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from aethertable.games import KEYS, shipped_game, shipped_games
from aethertable.host.jobs.processes import time_limit
from aethertable.host.sessions import SeatSession, no_seat
from aethertable.present.forms.preview import preview_form
from aethertable.present.table import views
from aethertable.present.workshop.starters import STARTERS, starter_text
from aethertable.refusal import Refusal
from aethertable.rulesets.saving.saved_games import save_game
from aethertable.rulesets.starter import file_of
from aethertable.value import Value
from aethertable.web.auth import require_same_site, seat_session_of, seated
from aethertable.web.context import context_of
from aethertable.web.pages.no_access import or_no_access_page
from aethertable.web.pages.site import device_sessions
from aethertable.web.pages.templating import macro, page
from aethertable.web.pages.workshop import editor, merges, trials
from aethertable.web.replies import json
from aethertable.web.requests import client_of, field, parse_object, read_body, received_json

_MOST_SECONDS = 10
_JOBS: dict[str, tuple[type[Value], Callable[[Any], object]]] = {
    "forms": (editor.FormsRequest, editor.forms),
    "sheet": (trials.SheetRequest, trials.sheet),
    "dialog": (trials.DialogRequest, trials.dialog),
    "outlook": (trials.OutlookRequest, trials.outlook),
    "odds": (trials.OddsRequest, trials.odds),
    "merge": (merges.MergeRequest, merges.merge),
}


async def front(request: Request) -> Response:
    """Offer the ways to start, or open a draft. The page's script finds a draft on the device."""
    query = request.query_params
    if "table" in query:
        return await to_thread(_to_a_seat, request)
    start, needs_key = query.get("from"), bool(context_of(request).key)
    if start is None and "draft" not in query:
        games = await to_thread(shipped_games)
        return page(request, "workshop/start", games=games.values(), starters=STARTERS)
    text = await to_thread(_starting_text, start)
    return page(request, "workshop/editor", text=text, head=None, needs_key=needs_key)


def _starting_text(key: str | None) -> str:
    if key in STARTERS:
        return starter_text(key)
    if key in KEYS:
        return file_of(shipped_game(key))
    if key is not None:
        raise Refusal("no-page", "There is no such game here.")
    return ""


def _to_a_seat(request: Request) -> Response:
    """Go to a table's workshop, by whichever of this device's seats may change its rules."""
    query = dict(request.query_params)
    sessions = device_sessions(request, query.pop("table") or "none")
    if not sessions:
        raise no_seat()
    head, _, seat = next(filter(_may_change, sessions), sessions[0])
    return RedirectResponse(f"t/{head.id}/{seat.id}/workshop?{urlencode(query)}", 303)


def _may_change(session: SeatSession) -> bool:
    return views.has_gm_powers(session.table.game, session.seat)


def _require_powers(session: SeatSession) -> None:
    if not _may_change(session):
        gm = session.table.game.gm_title
        raise Refusal("forbidden", f"Only the {gm} can change this table's rules.")


@seated
def at_table(request: Request, session: SeatSession) -> Response:
    """With from=sheets the draft is the table saved as a game, which any seat may take away."""
    head, table, seat = session
    query, needs_key = request.query_params, bool(context_of(request).key)
    is_saved = query.get("from") == "sheets"
    saved = save_game(table, query.get("title", "")).game_file if is_saved else ""
    if saved and not _may_change(session):
        return page(request, "workshop/editor", text=saved, head=None, needs_key=needs_key)
    _require_powers(session)
    texts = {"text": file_of(table.game), "saved": saved}
    return page(request, "workshop/editor", **texts, head=head, seat=seat, needs_key=needs_key)


async def job(request: Request) -> Response:
    """Work on a draft in another process, where it can neither slow a table nor fill its caches."""
    context = context_of(request)
    context.drafts.spend(client_of(request))
    if "table" in request.path_params:
        _require_powers(await seat_session_of(request))
    else:
        require_same_site(request)
        context.require_key(unquote(request.headers.get("aethertable-key", "")))
    if (name := request.path_params["job"]) not in _JOBS:
        raise Refusal("no-page", "There is nothing at that address.")
    body = await read_body(request)
    with context.workers.booked():
        done = await context.workers.run(_run, name, body)
    return HTMLResponse(done) if isinstance(done, str) else json(done)


def _run(name: str, body: bytes) -> object:
    kind, work = _JOBS[name]
    try:
        asked = msgspec.convert(parse_object(body), kind)
    except msgspec.ValidationError as error:
        raise Refusal("invalid", f"That is not a request about a draft: {error}.") from None
    with time_limit(_MOST_SECONDS):
        return work(asked)


@seated
def review(request: Request, session: SeatSession) -> Response:
    """Preview a draft as the table's new rules, and say if they have changed meanwhile."""
    _require_powers(session)
    _, table, seat = session
    body, current = received_json(request, ("text", "since")), file_of(table.game)
    text, since = field(body, "text", str), field(body, "since", str)
    preview = preview_form(table, seat, {"move": "change-rules", "file": text})
    html = macro("trials", "review")(preview, is_stale=current not in (since, text))
    return json({"html": html, "current": current, "seen": table.seq})


ROUTES = [
    Route("/workshop", front),
    Route("/workshop/{job}", job, methods=["POST"]),
    Route("/t/{table}/{seat}/workshop", or_no_access_page(at_table)),
    Route("/t/{table}/{seat}/workshop-review", review, methods=["POST"]),
    Route("/t/{table}/{seat}/workshop/{job}", job, methods=["POST"]),
]
