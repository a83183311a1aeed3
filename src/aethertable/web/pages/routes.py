"""Whole pages: the front page, a seat at a table, and what is made to be read."""

from asyncio import to_thread
from contextlib import suppress
from functools import cache
from importlib.resources import files

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from aethertable.engine.game import Game
from aethertable.engine.options import options_of
from aethertable.engine.state import STRANGER
from aethertable.games import GAMES
from aethertable.host.tables import Sitting
from aethertable.present import log_views, views
from aethertable.present.forms import Field
from aethertable.refusal import Refusal
from aethertable.reports.journal import facts, journal
from aethertable.reports.luck import luck
from aethertable.tools.reference import table_rules
from aethertable.web.context import context_of
from aethertable.web.pages.rendering import page, root_of
from aethertable.web.pages.screens import Screens
from aethertable.web.replies import json
from aethertable.web.requests import (
    body_of,
    field,
    flag,
    remember,
    require_same_site,
    seats_here,
    sitting_of,
)


def _game(request: Request) -> Game:
    if request.path_params["game"] not in GAMES:
        raise Refusal("no-page", "There is no such game here.")
    return GAMES[request.path_params["game"]]


def _sittings(request: Request, only: str = "") -> list[Sitting]:
    """The seats that this device can still open, most recent first."""
    found = []
    for (table, _), token in reversed(seats_here(request).items()):
        if only in ("", table):
            with suppress(Refusal):
                found.append(context_of(request).host.sit(table, token))
    return found


async def front(request: Request) -> Response:
    sittings = await to_thread(_sittings, request)
    return page(request, "front", sittings=sittings, keyed=bool(context_of(request).key))


async def new(request: Request) -> Response:
    game = _game(request)
    settings = [Field(option, option.default) for option in options_of(game.settings).values()]
    return page(request, "new", game=game, settings=settings, keyed=bool(context_of(request).key))


async def join(request: Request) -> Response:
    host, code = context_of(request).host, request.path_params["code"]
    head = await to_thread(host.invited, request.path_params["table"], code)
    table = await to_thread(host.seen_by, head, STRANGER)
    sittings = await to_thread(_sittings, request, head.id)
    return page(
        request, "join", head=head, game=table.game, seats=table.state.seats, sittings=sittings
    )


async def claim(request: Request) -> Response:
    head = await to_thread(context_of(request).host.head, request.path_params["table"])
    return page(request, "claim", head=head, game=GAMES[head.game])


async def sit(request: Request) -> Response:
    """Turn a token into a cookie that scripts cannot read. With none, renew a seat's cookie."""
    require_same_site(request)
    body = await body_of(request, ("table", "token", "seat"))
    table = field(body, "table", str)
    held = seats_here(request).get((table, field(body, "seat", str, "")), "")
    token = field(body, "token", str, held)
    sitting = await to_thread(context_of(request).host.sit, table, token)
    response = json({"page": f"t/{table}/{sitting.seat.id}"})
    remember(response, request, sitting, token)
    return response


async def any_seat(request: Request) -> Response:
    head, _, seat = await sitting_of(request)
    return RedirectResponse(f"{root_of(request)}t/{head.id}/{seat.id}", 303)


async def table(request: Request) -> Response:
    head, table, seat = await sitting_of(request)
    screens = Screens(table.game, context_of(request).rooms.present(head.id) | {seat.id})
    seq = table.seq
    regions, story = screens.regions(table, seat), screens.story(table, seq + 1)
    return page(
        request,
        "table",
        head=head,
        game=table.game,
        seat=seat,
        seq=seq,
        regions=regions,
        story=story,
    )


def _printable(request: Request, name: str, sitting: Sitting, **values: object) -> Response:
    head, table, seat = sitting
    return page(request, name, head=head, game=table.game, seat=seat, **values)


async def journal_page(request: Request) -> Response:
    _, table, _ = sitting = await sitting_of(request)

    def draw() -> Response:
        shared = table.shared()
        with_secrets = flag(request, "secrets", False)
        story = journal(table if with_secrets else shared)
        told = [(each, log_views.changed(table.game, each.entry)) for each in story.entries]
        return _printable(
            request,
            "journal",
            sitting,
            journal=story,
            told=told,
            facts=facts,
            with_secrets=with_secrets,
            knows_secrets=table.knows_secrets(),
        )

    return await to_thread(draw)


async def statistics(request: Request) -> Response:
    sitting = await sitting_of(request)
    dice = await to_thread(luck, sitting.table)
    return _printable(request, "statistics", sitting, dice=dice)


async def paper(request: Request) -> Response:
    _, table, _ = sitting = await sitting_of(request)
    state = table.state
    sheets, board = views.sheets(table.game, state), views.board(table.game, state)
    if only := request.query_params.get("sheet"):
        sheets, board = [sheet for sheet in sheets if sheet.id == only], []
    return _printable(request, "paper", sitting, sheets=sheets, board=board)


async def rules(request: Request) -> Response:
    game = _game(request)
    return page(request, "rules", game=game, shared=table_rules(game))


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
    Route("/sit", sit, methods=["POST"]),
    Route("/t/{table}", any_seat),
    Route(_SEAT, table),
    Route(f"{_SEAT}/journal", journal_page),
    Route(f"{_SEAT}/statistics", statistics),
    Route(f"{_SEAT}/paper", paper),
    Route("/rules/{game}", rules),
    Route("/themes.css", themes),
]
