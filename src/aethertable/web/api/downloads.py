"""Routes that send a file: the export, the journal, the notebook, a list or a character."""

from starlette.requests import Request
from starlette.responses import Response

from aethertable.games import GAMES
from aethertable.host.sessions import SeatSession
from aethertable.reports import downloads
from aethertable.store.exports.export_file import export_pieces
from aethertable.text.spreadsheets import csv_file
from aethertable.web.api.route import TABLE, ApiRoute
from aethertable.web.api.schemas import BYTES, FLAG, NAME, TEXT
from aethertable.web.replies import download
from aethertable.web.requests import flag


@ApiRoute("GET", f"{TABLE}/export", reply={"type": "object"})
def export(request: Request, session: SeatSession) -> Response:
    """The whole table."""
    return download(export_pieces(session.table), session.table.name, "json", "application/json")


@ApiRoute(
    "GET",
    f"{TABLE}/journal",
    query={"secrets": FLAG, "mechanics": FLAG},
    reply=TEXT,
    media_type="text/markdown",
)
def journal(request: Request, session: SeatSession) -> Response:
    """The story, to share; with secrets=true, with this seat's secrets."""
    secrets, mechanics = flag(request, "secrets", False), flag(request, "mechanics", True)
    version = downloads.journal(session.table, secrets, mechanics)
    return download(version.read(), version.name, "md", "text/markdown")


@ApiRoute(
    "GET",
    f"{TABLE}/lists/{{name}}.csv",
    in_path={"name": {"enum": [name for game in GAMES.values() for name in game.screens.lists]}},
    reply=TEXT,
    media_type="text/csv",
)
def spreadsheet(request: Request, session: SeatSession) -> Response:
    """One of the game's lists."""
    table, name = session.table, request.path_params["name"]
    rows = table.game.rows_of(name, table.state)
    return download(csv_file(rows), f"{table.name} {name}", "csv", "text/csv")


@ApiRoute(
    "GET",
    f"{TABLE}/characters/{{name:path}}",
    in_path={"name": NAME},
    query={"secrets": FLAG},
    reply={"type": "object"},
)
def character(request: Request, session: SeatSession) -> Response:
    """One character, as a file to share; with secrets=true, with this seat's secrets."""
    name, secrets = request.path_params["name"], flag(request, "secrets", False)
    version = downloads.character(session.table, name, secrets)
    return download(version.read(), version.name, "json", "application/json")


@ApiRoute(
    "GET", f"{TABLE}/notebook", query={"secrets": FLAG}, reply=BYTES, media_type="application/zip"
)
def notebook(request: Request, session: SeatSession) -> Response:
    """The cards and the journal, as a zip of Markdown."""
    version = downloads.notebook(session.table, flag(request, "secrets", False))
    return download(version.chunks, f"{version.name} notebook", "zip", "application/zip")
