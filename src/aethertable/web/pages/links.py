"""The dialogs that hand out links: the invite, a seat's link and a watcher's link."""

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from aethertable import urls
from aethertable.features.seats.moves import MOST_SEATS, opener
from aethertable.host.sessions import SeatSession
from aethertable.web.api.seats import issue_seat_token, issue_watcher_token
from aethertable.web.auth import require_same_site, run_reader, seated
from aethertable.web.context import context_of
from aethertable.web.pages.templating import fragment
from aethertable.web.requests import field, read_json, received_json


def public_address(request: Request, body: dict[str, object]) -> str:
    """Return the address for links. The page sends its own, since a proxy may hide it from us."""
    return context_of(request).addresses.address_for(urls.web_address(field(body, "at", str)))


def qr_code(link: str) -> str:
    """Draw a link's QR code, or nothing if only this machine can open the link."""
    if urls.is_loopback(link):
        return ""
    code = segno.make(link, micro=False)
    return code.svg_inline(omitsize=True, light="#fff", title="QR code of the link")


@seated
def invite(request: Request, session: SeatSession) -> Response:
    head, table, seat = session
    link = urls.invite(public_address(request, received_json(request)), head.id, head.invite)
    is_opener = seat.id == opener(table.state).id
    return fragment("links", "invite", link=link, code=qr_code(link), is_opener=is_opener)


@seated
def devices(request: Request, session: SeatSession) -> Response:
    _, table, seat = session
    others = [each for each in table.state.seats if each.id != seat.id]
    return fragment("links", "devices", others if seat.id == opener(table.state).id else [])


async def link(request: Request) -> Response:
    body = await read_json(request)
    address, token = public_address(request, body), await issue_seat_token(request, body)
    url = urls.claim(address, request.path_params["table"], token)
    return fragment("links", "seat_link", link=url, code=qr_code(url), player=body.get("player"))


async def seat_links(request: Request) -> Response:
    """List the seats' links of a newly imported table, given the import's tokens."""
    require_same_site(request)
    body, table = await read_json(request, ("at", "tokens")), request.path_params["table"]
    browsing, address = urls.web_address(field(body, "at", str)), public_address(request, body)
    tokens = field(body, "tokens", list)[:MOST_SEATS]

    def links_of(token: str) -> tuple[str, str, str, str]:
        player = context_of(request).host.seat_session(table, token).seat.name
        url = urls.claim(address, table, token)
        return player, urls.claim(browsing, table, token), url, qr_code(url)

    seats = await run_reader(request, lambda: [links_of(str(token)) for token in tokens])
    return fragment("links", "seat_links", seats=seats)


@seated
def watchers(request: Request, session: SeatSession) -> Response:
    return fragment("links", "watchers")


async def watcher(request: Request) -> Response:
    body = await read_json(request)
    address, token = public_address(request, body), await issue_watcher_token(request, body)
    url = urls.watch(address, request.path_params["table"], token)
    return fragment("links", "watcher_link", url, qr_code(url), bool(body.get("invite")))


ROUTES = [
    Route("/t/{table}/links", seat_links, methods=["POST"]),
    Route("/t/{table}/{seat}/invite", invite, methods=["POST"]),
    Route("/t/{table}/{seat}/devices", devices, methods=["POST"]),
    Route("/t/{table}/{seat}/link", link, methods=["POST"]),
    Route("/t/{table}/{seat}/watchers", watchers, methods=["POST"]),
    Route("/t/{table}/{seat}/watcher", watcher, methods=["POST"]),
]
