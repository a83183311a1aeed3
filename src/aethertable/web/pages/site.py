"""Whole pages: the front page, a seat at a table, and what is made to be read."""

from asyncio import to_thread
from contextlib import suppress
from functools import cache
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from aethertable.engine.game import Game
from aethertable.engine.model.options import options_of
from aethertable.engine.model.records import STRANGER
from aethertable.features.reference import table_rules
from aethertable.games import GAMES
from aethertable.host.bin import BinnedTable, binned_for
from aethertable.host.seats import invited
from aethertable.host.sessions import SeatSession
from aethertable.present.forms.fields import FormField
from aethertable.present.story.evenings import GAP_SECONDS
from aethertable.present.story.recap import AWAY_SECONDS, last_own_entry
from aethertable.refusal import Refusal
from aethertable.reports.downloads import has_secrets
from aethertable.reports.journal import changed, facts, journal
from aethertable.reports.luck import luck
from aethertable.web.auth import (
    WATCHING,
    cookie_seats,
    require_same_site,
    run_reader,
    seat_session_of,
    seated,
    set_seat_cookie,
)
from aethertable.web.context import context_of
from aethertable.web.pages.drawing.seats import SeatDrawer
from aethertable.web.pages.drawing.story import story_version
from aethertable.web.pages.no_access import or_no_access_page
from aethertable.web.pages.printable import differs_on_paper, on_paper
from aethertable.web.pages.templating import build_id, page, root_of
from aethertable.web.replies import json
from aethertable.web.requests import field, flag, read_json


def _game(request: Request) -> Game:
    if request.path_params["game"] not in GAMES:
        raise Refusal("no-page", "There is no such game here.")
    return GAMES[request.path_params["game"]]


def device_sessions(request: Request, only: str = "") -> list[SeatSession]:
    """The seats that this device can still open, most recent first."""
    found = []
    for (table, _), token in reversed(cookie_seats(request).items()):
        if only in ("", table):
            with suppress(Refusal):
                found.append(context_of(request).host.seat_session(table, token))
    return found


def _held_here(request: Request) -> dict[str, object]:
    """This device's tables: those that open, those in the bin, and those of a game not here."""
    host, sessions = context_of(request).host, list[SeatSession]()
    binned, unknown = dict[str, BinnedTable](), dict[str, tuple[str, str]]()
    for (table, _), token in reversed(cookie_seats(request).items()):
        try:
            sessions.append(host.seat_session(table, token))
        except Refusal as refusal:
            if refusal.code == "unknown-game":
                unknown[table] = host.logs.heads([table])[0].name, refusal.message
            elif (found := binned_for(host, table, token)) and found.may_undelete:
                binned[table] = found
    return {"sessions": sessions, "binned": binned.values(), "unknown": unknown.values()}


async def front(request: Request) -> Response:
    held = await to_thread(_held_here, request)
    return page(request, "site/front", keyed=bool(context_of(request).key), **held)


async def new(request: Request) -> Response:
    game = _game(request)
    settings = [FormField(option, option.default) for option in options_of(game.settings).values()]
    return page(
        request, "site/new", game=game, settings=settings, keyed=bool(context_of(request).key)
    )


async def join(request: Request) -> Response:
    host, code = context_of(request).host, request.path_params["code"]
    head = await run_reader(request, invited, host, request.path_params["table"], code)
    table = await run_reader(request, host.seen_by, head, STRANGER)
    sessions = await run_reader(request, device_sessions, request, head.id)
    return page(
        request, "site/join", head=head, game=table.game, seats=table.state.seats, sessions=sessions
    )


async def claim(request: Request) -> Response:
    head = await run_reader(request, context_of(request).host.head, request.path_params["table"])
    watching = request.scope["path"].startswith("/watch/")
    return page(request, "site/claim", head=head, game=head.rules, watching=watching)


async def sit(request: Request) -> Response:
    """Turn a token into a cookie that scripts cannot read. With none, renew a seat's cookie."""
    require_same_site(request)
    body = await read_json(request, ("table", "token", "seat"))
    table = field(body, "table", str)
    held = cookie_seats(request).get((table, field(body, "seat", str, "")), "")
    token = field(body, "token", str, held)
    context = context_of(request)
    session = await context.reading.run(table, context.host.viewer_session, table, token)
    response = json({"page": f"t/{table}/{session.seat.id or WATCHING}"})
    set_seat_cookie(response, request, session, token)
    return response


async def any_seat(request: Request) -> Response:
    head, _, seat = await seat_session_of(request)
    return RedirectResponse(f"{root_of(request)}t/{head.id}/{seat.id}", 303)


@seated
def table(request: Request, session: SeatSession) -> Response:
    head, table, seat = session
    screens, present = SeatDrawer(table.game), context_of(request).hub.present(head.id) | {seat.id}
    return page(
        request,
        "table",
        head=head,
        game=table.game,
        seat=seat,
        seq=table.seq,
        reading=story_version(head.edition, table),
        build=build_id(),
        last_here=last_own_entry(table),
        times={"gap": GAP_SECONDS, "away": AWAY_SECONDS},
        regions=screens.regions(table, present, {}),
        story=screens.story.page(table, table.seq + 1),
    )


def _printable(request: Request, name: str, session: SeatSession, **values: object) -> Response:
    head, table, seat = session
    return page(request, f"printable/{name}", head=head, game=table.game, seat=seat, **values)


@seated
def journal_page(request: Request, session: SeatSession) -> Response:
    table, with_secrets = session.table, flag(request, "secrets", False)
    mechanics = flag(request, "mechanics", True)
    return _printable(
        request,
        "journal",
        session,
        journal=journal(table if with_secrets else table.public(), mechanics),
        changes_of=changed,
        mechanics=mechanics,
        facts=facts,
        with_secrets=with_secrets,
        knows_secrets=has_secrets(table),
    )


@seated
def statistics(request: Request, session: SeatSession) -> Response:
    dice = luck(session.table)
    return _printable(request, "statistics", session, dice=dice)


@seated
def paper(request: Request, session: SeatSession) -> Response:
    own, only = session.table, request.query_params.get("sheet", "")
    table = own if flag(request, "secrets", False) else own.public()
    sheets, board = on_paper(table, only)
    knows_secrets = differs_on_paper(own, only)
    return _printable(
        request,
        "paper",
        session,
        sheets=sheets,
        board=board,
        only=only,
        with_secrets=knows_secrets and table is own,
        knows_secrets=knows_secrets,
    )


async def rules(request: Request) -> Response:
    game = _game(request)
    return page(request, "site/rules", game=game, shared=table_rules(game))


@cache
def _themes() -> str:
    return "".join(
        (files(f"aethertable.games.{key}") / "theme.css").read_text("utf-8") for key in GAMES
    )


async def themes(request: Request) -> Response:
    return Response(_themes(), media_type="text/css")


_SEAT = "/t/{table}/{seat}"
ROUTES = [
    Route("/", front),
    Route("/new/{game}", new),
    Route("/join/{table}/{code}", join),
    Route("/claim/{table}", claim),
    Route("/watch/{table}", claim),
    Route("/sit", sit, methods=["POST"]),
    Route("/t/{table}", any_seat),
    Route(_SEAT, or_no_access_page(table)),
    Route(f"{_SEAT}/journal", or_no_access_page(journal_page)),
    Route(f"{_SEAT}/statistics", or_no_access_page(statistics)),
    Route(f"{_SEAT}/paper", or_no_access_page(paper)),
    Route("/rules/{game}", rules),
    Route("/themes.css", themes),
]
