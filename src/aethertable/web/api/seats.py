"""Routes that let people in: joining, the invite, and tokens for seats and watchers."""

from typing import Any

from starlette.requests import Request

from aethertable import urls
from aethertable.host import seats, watchers
from aethertable.web.api.replies import Deleted, Invite, Joined, Link
from aethertable.web.api.route import TABLE, ApiRoute
from aethertable.web.api.schemas import FLAG, NAME, TEXT, object_of
from aethertable.web.auth import seat_session_of, token_of
from aethertable.web.context import address_of, context_of
from aethertable.web.requests import checked_secret, client_of, field, read_json

_JOIN_BODY = object_of({"secret": TEXT, "ask": FLAG}, invite=TEXT, player=NAME)
_LINK_BODY = object_of({"player": NAME, "replace": FLAG})
_WATCHER_BODY = object_of({"invite": FLAG})


@ApiRoute("POST", f"{TABLE}/seats", caller="anyone", body=_JOIN_BODY, status=201)
async def join(request: Request) -> Joined:
    """Join."""
    context, table = context_of(request), request.path_params["table"]
    context.joins.spend((client_of(request), table))
    body = await read_json(request, _JOIN_BODY["properties"])
    invite, player = field(body, "invite", str), body.get("player")
    secret = checked_secret(field(body, "secret", str, ""))
    asking = field(body, "ask", bool, False)
    token = await context.write(seats.join, table, invite, player, secret, asking)
    context.hub.notify(table)
    return Joined(table=table, token=token)


@ApiRoute("POST", f"{TABLE}/invite")
async def replace_invite(request: Request) -> Invite:
    """Replace the invite."""
    context = context_of(request)
    head, token = (await seat_session_of(request)).head, token_of(request)
    invite = await context.write(seats.replace_invite, head.id, token)
    return Invite(invite=invite, invite_url=urls.invite(address_of(request), head.id, invite))


async def issue_seat_token(request: Request, body: dict[str, Any]) -> str:
    context = context_of(request)
    head, _, seat = await seat_session_of(request)
    context.joins.spend((client_of(request), head.id))
    player, replace = field(body, "player", str, seat.name), field(body, "replace", bool, False)
    token = await context.write(seats.token_for, head.id, player, token_of(request), replace)
    context.hub.notify(head.id)
    return token


@ApiRoute("POST", f"{TABLE}/links", body=_LINK_BODY, status=201)
async def seat_link(request: Request) -> Link:
    """Another token for a seat."""
    token = await issue_seat_token(request, await read_json(request, _LINK_BODY["properties"]))
    url = urls.claim(address_of(request), request.path_params["table"], token)
    return Link(token=token, url=url)


async def issue_watcher_token(request: Request, body: dict[str, Any]) -> str:
    context, inviting = context_of(request), field(body, "invite", bool, False)
    head = (await seat_session_of(request)).head
    context.joins.spend((client_of(request), head.id))
    return await context.write(watchers.new_watcher, head.id, token_of(request), inviting)


@ApiRoute("POST", f"{TABLE}/watchers", body=_WATCHER_BODY, status=201)
async def watcher_link(request: Request) -> Link:
    """A token that sees what is public; with invite, its screen shows the invite."""
    body = await read_json(request, _WATCHER_BODY["properties"])
    token = await issue_watcher_token(request, body)
    url = urls.watch(address_of(request), request.path_params["table"], token)
    return Link(token=token, url=url)


@ApiRoute("DELETE", f"{TABLE}/watchers")
async def revoke_watchers(request: Request) -> Deleted:
    """Revoke every watcher's token."""
    context = context_of(request)
    head = (await seat_session_of(request)).head
    await context.write(watchers.revoke_all, head.id, token_of(request))
    await context.hub.refresh([head.id])
    return Deleted(deleted="watchers")
