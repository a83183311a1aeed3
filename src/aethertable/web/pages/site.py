"""The pages outside a table: the front page, opening, joining, claiming a seat, and the rules."""

from asyncio import to_thread
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from aethertable.engine.model.options import options_of
from aethertable.engine.model.records import STRANGER
from aethertable.features.reference import all_rules
from aethertable.games import shipped_games
from aethertable.host.bin import BinnedTable, binned_for
from aethertable.host.seats import invited
from aethertable.host.sessions import SeatSession
from aethertable.present.forms.fields import FormField
from aethertable.refusal import Refusal
from aethertable.rulesets.shipped import FILE_GAMES
from aethertable.web import auth
from aethertable.web.api.games import game_in_path
from aethertable.web.context import context_of
from aethertable.web.pages.templating import page
from aethertable.web.replies import json
from aethertable.web.requests import field, read_json


def device_sessions(request: Request, only: str = "") -> list[SeatSession]:
    """List the seats that this device can open, most recent first. `only` is a table's id."""
    found = []
    for (table, _), token in reversed(auth.cookie_seats(request).items()):
        if only in ("", table):
            with suppress(Refusal):
                found.append(context_of(request).host.seat_session(table, token))
    return found


def _device_tables(request: Request) -> dict[str, object]:
    """Sort this device's tables into open tables, binned tables and tables of an unknown game."""
    host, sessions = context_of(request).host, list[SeatSession]()
    binned, unknown = dict[str, BinnedTable](), dict[str, tuple[str, str]]()
    for (table, _), token in reversed(auth.cookie_seats(request).items()):
        try:
            sessions.append(host.seat_session(table, token))
        except Refusal as refusal:
            if refusal.code == "unknown-game":
                unknown[table] = host.logs.heads([table])[0].name, refusal.message
            elif (found := binned_for(host, table, token)) and found.may_undelete:
                binned[table] = found
    return {"sessions": sessions, "binned": binned.values(), "unknown": unknown.values()}


async def front(request: Request) -> Response:
    held = await to_thread(_device_tables, request)
    games, needs_key = await to_thread(shipped_games), bool(context_of(request).key)
    shown = {"games": games.values(), "file_games": FILE_GAMES, "needs_key": needs_key}
    return page(request, "site/front", **shown, **held)


async def new(request: Request) -> Response:
    game = await game_in_path(request)
    settings = [FormField(option, option.default) for option in options_of(game.settings).values()]
    needs_key = bool(context_of(request).key)
    return page(request, "site/new", game=game, settings=settings, needs_key=needs_key)


async def join(request: Request) -> Response:
    host, code = context_of(request).host, request.path_params["code"]
    head = await auth.run_reader(request, invited, host, request.path_params["table"], code)
    table = await auth.run_reader(request, host.seen_by, head, STRANGER)
    sessions = await auth.run_reader(request, device_sessions, request, head.id)
    seats = table.state.seats
    return page(request, "site/join", head=head, game=table.game, seats=seats, sessions=sessions)


async def claim(request: Request) -> Response:
    host = context_of(request).host
    head = await auth.run_reader(request, host.head, request.path_params["table"])
    table = await auth.run_reader(request, host.seen_by, head, STRANGER)
    watching = request.scope["path"].startswith("/watch/")
    return page(request, "site/claim", head=head, game=table.game, watching=watching)


async def sit(request: Request) -> Response:
    """Put a token in a cookie that scripts cannot read. With no token, renew a seat's cookie."""
    auth.require_same_site(request)
    body = await read_json(request, ("table", "token", "seat"))
    table = field(body, "table", str)
    held = auth.cookie_seats(request).get((table, field(body, "seat", str, "")), "")
    token = field(body, "token", str, held)
    context = context_of(request)
    session = await context.reading.run(table, context.host.viewer_session, table, token)
    response = json({"page": f"t/{table}/{session.seat.id or auth.WATCHING}"})
    auth.set_seat_cookie(response, request, session, token)
    return response


async def rules(request: Request) -> Response:
    game = await game_in_path(request)
    return page(request, "site/rules", game=game, rules=all_rules(game).values())


ROUTES = [
    Route("/", front),
    Route("/new/{game}", new),
    Route("/join/{table}/{code}", join),
    Route("/claim/{table}", claim),
    Route("/watch/{table}", claim),
    Route("/sit", sit, methods=["POST"]),
    Route("/rules/{game}", rules),
]
