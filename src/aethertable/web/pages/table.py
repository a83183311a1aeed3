"""The rest of what a seat's page asks for: menu, links, a rule, and earlier entries."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from aethertable import urls
from aethertable.features.reference import all_rules
from aethertable.features.seats.moves import MOST_SEATS, opener
from aethertable.host.sessions import SeatSession
from aethertable.present.table import views
from aethertable.refusal import Refusal
from aethertable.reports.downloads import has_secrets
from aethertable.store.tables.heads import BIN_DAYS
from aethertable.urls import web_address
from aethertable.value import tag_of
from aethertable.web.api.seats import issue_seat_token
from aethertable.web.auth import require_same_site, run_reader, seated, token_of
from aethertable.web.context import context_of
from aethertable.web.pages.drawing.story import StoryDrawer
from aethertable.web.pages.links import public_address, qr_code
from aethertable.web.pages.printable import versions
from aethertable.web.pages.templating import fragment
from aethertable.web.replies import json
from aethertable.web.requests import field, number, read_json, received_json


@seated
def menu(request: Request, session: SeatSession) -> Response:
    head, table, seat = session
    game, state = table.game, table.state
    moves = {name: game.form(name) for name in views.open_moves(table)}
    own = [name for name in map(tag_of, game.own_moves) if name in moves]
    opens = seat.id == opener(state).id
    return fragment(
        "dialogs",
        "menu",
        head=head,
        game=game,
        seat=seat,
        moves=moves,
        own=own,
        opens=opens,
        partial=table.misses_secrets(),
        has_secrets=has_secrets(table),
    )


@seated
def deletion(request: Request, session: SeatSession) -> Response:
    head, table, _ = session
    partial = table.misses_secrets()
    return fragment(
        "dialogs", "deletion", head=head, game=table.game, partial=partial, days=BIN_DAYS
    )


@seated
def invite(request: Request, session: SeatSession) -> Response:
    head, table, seat = session
    link = urls.invite(public_address(request, received_json(request)), head.id, head.invite)
    opens = seat.id == opener(table.state).id
    return fragment("dialogs", "invite", link=link, code=qr_code(link), opens=opens)


@seated
def devices(request: Request, session: SeatSession) -> Response:
    _, table, seat = session
    others = [each for each in table.state.seats if each.id != seat.id]
    return fragment(
        "dialogs", "devices", others=others if seat.id == opener(table.state).id else []
    )


@seated
def watchers(request: Request, session: SeatSession) -> Response:
    return fragment("dialogs", "watchers")


async def link(request: Request) -> Response:
    body = await read_json(request)
    address, token = public_address(request, body), await issue_seat_token(request, body)
    url = urls.claim(address, request.path_params["table"], token)
    return fragment("dialogs", "claim", link=url, code=qr_code(url), player=body.get("player"))


async def seat_links(request: Request) -> Response:
    """The links of a table that has just been imported, for whoever was given its tokens."""
    require_same_site(request)
    body, table = await read_json(request, ("at", "tokens")), request.path_params["table"]
    browsing, address = web_address(field(body, "at", str)), public_address(request, body)
    tokens = field(body, "tokens", list)[:MOST_SEATS]

    def described(token: str) -> tuple[str, str, str, str]:
        player = context_of(request).host.seat_session(table, token).seat.name
        url = urls.claim(address, table, token)
        return player, urls.claim(browsing, table, token), url, qr_code(url)

    seats = await run_reader(request, lambda: [described(str(token)) for token in tokens])
    return fragment("dialogs", "seat_links", seats=seats)


@seated
def rule(request: Request, session: SeatSession) -> Response:
    _, table, _ = session
    found = all_rules(table.game).get(field(received_json(request), "rule", str))
    if found is None:
        raise Refusal("no-page", "There is no such rule.")
    return fragment("dialogs", "rule", game=table.game, rule=found)


@seated
def story(request: Request, session: SeatSession) -> Response:
    _, table, _ = session
    return json(StoryDrawer(table.game).page(table, number(request, "before", 0)))


@seated
def made(request: Request, session: SeatSession) -> Response:
    """Whether a move that the page no longer means to send had already arrived."""
    key = field(received_json(request), "key", str)
    return json(context_of(request).host.has_made(session.head.id, token_of(request), key))


ROUTES = [Route("/t/{table}/links", seat_links, methods=["POST"])] + [
    Route(f"/t/{{table}}/{{seat}}/{handler.__name__}", handler, methods=["POST"])
    for handler in (menu, deletion, versions, invite, devices, watchers, link, rule, story, made)
]
