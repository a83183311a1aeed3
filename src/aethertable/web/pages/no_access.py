"""The page that a device gets in place of a table that it cannot open."""

from starlette.requests import Request
from starlette.responses import Response

from aethertable.engine.model.records import STRANGER, Seat
from aethertable.refusal import Refusal
from aethertable.web.auth import WATCHING, Endpoint, cookie_seats, run_reader
from aethertable.web.context import context_of
from aethertable.web.pages.templating import page
from aethertable.web.replies import status_of


def or_no_access_page(show: Endpoint) -> Endpoint:
    """Wrap a seat's or a watcher's page, to explain a refusal.

    The page is never cached, or Back would show it after access was lost.
    """

    async def endpoint(request: Request) -> Response:
        try:
            response = await show(request)
        except Refusal as refusal:
            wants_page = "text/html" in request.headers.get("accept", "")
            if not wants_page or refusal.code not in ("unauthorised", "no-table"):
                raise
            response = page(
                request,
                "site/no_access",
                status_of(refusal),
                cause=await run_reader(request, _cause, request, refusal),
                message=refusal.message,
                address=request.path_params,
            )
        response.headers["Cache-Control"] = "no-store"
        return response

    return endpoint


def _cause(request: Request, refusal: Refusal) -> str:
    table, seat = request.path_params["table"], request.path_params["seat"]
    if refusal.code == "no-table":
        return "in-bin" if context_of(request).host.is_in_bin(table) else "deleted"
    if seat == WATCHING:
        return "revoked"
    if (table, seat) not in cookie_seats(request):
        return "never-seated"
    host = context_of(request).host
    record = host.seen_by(host.head(table), STRANGER).state.find(seat)
    return "removed" if isinstance(record, Seat) and record.removed else "signed-out"
