"""The JSON API. The pages make their moves through it too."""

from asyncio import to_thread
from tempfile import TemporaryFile
from typing import Any
from urllib.parse import unquote

from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from aethertable import __version__, urls
from aethertable.host import bin, watchers
from aethertable.host.sessions import SeatSession
from aethertable.host.tables import CreatedTable
from aethertable.present import log_views, views
from aethertable.present.story_filters import StoryFilter
from aethertable.refusal import Refusal
from aethertable.reports import downloads
from aethertable.store.db.health import require_health
from aethertable.store.exports import export_file
from aethertable.text.spreadsheets import csv_file
from aethertable.web.api import notebook, openapi
from aethertable.web.api.replies import (
    Deleted,
    DeletedTable,
    Health,
    ImportedTable,
    Invite,
    Joined,
    Link,
    LogPage,
    OpenedTable,
    SeatLink,
    Undeleted,
)
from aethertable.web.auth import (
    require_same_site,
    seat_session_of,
    seated,
    seated_or_watching,
    token_of,
)
from aethertable.web.context import context_of
from aethertable.web.replies import download, json
from aethertable.web.requests import (
    address_of,
    client_of,
    field,
    flag,
    number,
    parse_object,
    read_body,
    read_json,
    receive_into,
    received_json,
)

SHORTEST_SECRET, LONGEST_KEY = 32, 200
# The lanes of tables that have no id yet.
_NEW, _IMPORTED = "/new", "/imported"


def _checked_secret(secret: str) -> str:
    if secret and not SHORTEST_SECRET <= len(secret) <= LONGEST_KEY:
        raise Refusal("invalid", f"A secret holds {SHORTEST_SECRET} to {LONGEST_KEY} characters.")
    return secret


def _opened(request: Request, opened: CreatedTable) -> OpenedTable:
    return OpenedTable(
        table=opened.table,
        token=next(iter(opened.tokens.values())),
        invite=opened.invite,
        invite_url=urls.invite(address_of(request), opened.table, opened.invite),
    )


async def open_table(request: Request) -> Response:
    require_same_site(request)
    context = context_of(request)
    body = await read_json(
        request, ("game", "name", "player", "settings", "example", "key", "secret")
    )
    context.admit_new_table(client_of(request), body.get("key"))
    opened = await context.writing.run(
        _NEW,
        context.host.open,
        body.get("game"),
        body.get("name"),
        body.get("player"),
        field(body, "settings", dict, {}),
        field(body, "example", bool, False),
        _checked_secret(field(body, "secret", str, "")),
    )
    return json(_opened(request, opened), 201)


async def import_table(request: Request) -> Response:
    require_same_site(request)
    context = context_of(request)
    context.admit_new_table(client_of(request), unquote(request.headers.get("aethertable-key", "")))
    secret = _checked_secret(request.headers.get("aethertable-secret", ""))
    with TemporaryFile() as file:
        await receive_into(file, request, export_file.MOST_FILE_BYTES, export_file.too_large())
        opened = await context.writing.run(_IMPORTED, context.host.import_table, file, secret)
    address = address_of(request)
    seats = [
        SeatLink(player=seat.name, token=token, url=urls.claim(address, opened.table, token))
        for seat, token in opened.tokens.items()
    ]
    return json(
        ImportedTable(**asdict(_opened(request, opened)), seats=seats, complete=opened.complete),
        201,
    )


async def join(request: Request) -> Response:
    require_same_site(request)
    context, table = context_of(request), request.path_params["table"]
    context.joins.spend((client_of(request), table))
    body = await read_json(request, ("invite", "player", "secret", "ask"))
    invite, player = field(body, "invite", str), body.get("player")
    secret, asking = (
        _checked_secret(field(body, "secret", str, "")),
        field(body, "ask", bool, False),
    )
    token = await context.writing.run(
        table, context.host.join, table, invite, player, secret, asking
    )
    context.hub.notify(table)
    return json(Joined(table=table, token=token), 201)


@seated_or_watching
def view(request: Request, session: SeatSession) -> Response:
    head, table, _ = session
    return json(views.table_view(table, head.id))


async def play(request: Request) -> Response:
    context, token = context_of(request), token_of(request)
    key = request.headers.get("idempotency-key")
    if key and len(key) > LONGEST_KEY:
        raise Refusal("invalid", f"An Idempotency-Key holds at most {LONGEST_KEY} characters.")
    context.moves.spend(token or client_of(request))
    table, sent = request.path_params["table"], await read_body(request)

    def make() -> Response:
        session, entry = context.host.play(table, token, parse_object(sent), key)
        return json(log_views.entry_view(session.table.game, entry))

    reply = await context.writing.run(table, make)
    context.hub.notify(table, token, key)
    return reply


@seated
def preview(request: Request, session: SeatSession) -> Response:
    _, table, _ = session
    move = table.game.decode(context_of(request).host.with_uploads(session, received_json(request)))
    return json(views.preview_view(table.preview(move)))


@seated_or_watching
def log(request: Request, session: SeatSession) -> Response:
    _, table, _ = session
    seq = table.state.seq
    after = number(request, "after", 0)
    last = min(after + number(request, "limit", seq), seq)
    query = request.query_params
    wanted = StoryFilter.typed(table.state, query.get("only"), query.get("character"))
    entries = log_views.log_view(table, after, last, wanted)
    return json(LogPage(entries=entries, seq=last))


@seated
def export(request: Request, session: SeatSession) -> Response:
    _, table, _ = session
    return download(export_file.export_pieces(table), table.name, "json", "application/json")


@seated
def markdown(request: Request, session: SeatSession) -> Response:
    _, table, _ = session
    secrets, mechanics = flag(request, "secrets", False), flag(request, "mechanics", True)
    version = downloads.journal(table, secrets, mechanics)
    return download(version.read(), version.name, "md", "text/markdown")


@seated
def spreadsheet(request: Request, session: SeatSession) -> Response:
    _, table, _ = session
    name = request.path_params["name"]
    rows = table.game.rows_of(name, table.state)
    return download(csv_file(rows), f"{table.name} {name}", "csv", "text/csv")


@seated
def character(request: Request, session: SeatSession) -> Response:
    name, secrets = request.path_params["name"], flag(request, "secrets", False)
    version = downloads.character(session.table, name, secrets)
    return download(version.read(), version.name, "json", "application/json")


async def replace_invite(request: Request) -> Response:
    context = context_of(request)
    head, token = (await seat_session_of(request)).head, token_of(request)
    invite = await context.writing.run(head.id, context.host.replace_invite, head.id, token)
    url = urls.invite(address_of(request), head.id, invite)
    return json(Invite(invite=invite, invite_url=url))


async def issue_seat_token(request: Request, body: dict[str, Any]) -> str:
    context = context_of(request)
    head, _, seat = await seat_session_of(request)
    context.joins.spend((client_of(request), head.id))
    player, replace = field(body, "player", str, seat.name), field(body, "replace", bool, False)
    token = await context.writing.run(
        head.id, context.host.token_for, head.id, player, token_of(request), replace
    )
    context.hub.notify(head.id)
    return token


async def link(request: Request) -> Response:
    token = await issue_seat_token(request, await read_json(request, ("player", "replace")))
    url = urls.claim(address_of(request), request.path_params["table"], token)
    return json(Link(token=token, url=url), 201)


async def issue_watcher_token(request: Request, body: dict[str, Any]) -> str:
    context, inviting = context_of(request), field(body, "invite", bool, False)
    head = (await seat_session_of(request)).head
    context.joins.spend((client_of(request), head.id))
    return await context.writing.run(
        head.id, watchers.new_watcher, context.host, head.id, token_of(request), inviting
    )


async def watcher(request: Request) -> Response:
    token = await issue_watcher_token(request, await read_json(request, ("invite",)))
    url = urls.watch(address_of(request), request.path_params["table"], token)
    return json(Link(token=token, url=url), 201)


async def revoke_watchers(request: Request) -> Response:
    context = context_of(request)
    head = (await seat_session_of(request)).head
    await context.writing.run(
        head.id, watchers.revoke_all, context.host, head.id, token_of(request)
    )
    await context.hub.refresh([head.id])
    return json(Deleted(deleted="watchers"))


async def delete(request: Request) -> Response:
    context, table = context_of(request), request.path_params["table"]
    erase = flag(request, "erase", False)
    if erase:
        context.erasures.spend(client_of(request))
    deleting = bin.erase if erase else bin.delete
    until = await context.writing.run(table, deleting, context.host, table, token_of(request))
    await context.hub.refresh([table])
    return json(DeletedTable(deleted=table, until=until.isoformat() if until else None))


async def undelete(request: Request) -> Response:
    context, table = context_of(request), request.path_params["table"]
    await context.writing.run(table, bin.undelete, context.host, table, token_of(request))
    return json(Undeleted(table=table))


async def health(request: Request) -> Response:
    await to_thread(require_health, context_of(request).host.database)
    return json(Health(status="ok", version=__version__))


async def description(request: Request) -> Response:
    return json(openapi.description())


_TABLE = "/api/tables/{table}"
ROUTES = [
    Route(f"{_TABLE}/moves", play, methods=["POST"]),
    Route("/api/tables", open_table, methods=["POST"]),
    Route("/api/imports", import_table, methods=["POST"]),
    Route(_TABLE, view),
    Route(_TABLE, delete, methods=["DELETE"]),
    Route(f"{_TABLE}/undelete", undelete, methods=["POST"]),
    Route(f"{_TABLE}/seats", join, methods=["POST"]),
    Route(f"{_TABLE}/preview", preview, methods=["POST"]),
    Route(f"{_TABLE}/log", log),
    Route(f"{_TABLE}/export", export),
    Route(f"{_TABLE}/journal", markdown),
    Route(f"{_TABLE}/lists/{{name}}.csv", spreadsheet),
    *notebook.ROUTES,
    Route(f"{_TABLE}/characters/{{name:path}}", character),
    Route(f"{_TABLE}/invite", replace_invite, methods=["POST"]),
    Route(f"{_TABLE}/links", link, methods=["POST"]),
    Route(f"{_TABLE}/watchers", watcher, methods=["POST"]),
    Route(f"{_TABLE}/watchers", revoke_watchers, methods=["DELETE"]),
    Route("/health", health),
    Route("/openapi.json", description),
]
