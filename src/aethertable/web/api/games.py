"""Routes that list the games, send a game's file and check a file."""

from asyncio import to_thread

from starlette.requests import Request
from starlette.responses import Response

from aethertable.engine.game import Game
from aethertable.games import KEYS, game_in_file, shipped_game, shipped_games
from aethertable.host.sessions import SeatSession
from aethertable.present.replies.games import game_summary
from aethertable.refusal import Refusal
from aethertable.rulesets.reading.mistakes import BadGameFile
from aethertable.rulesets.saving.saved_games import SavedGame, save_game
from aethertable.rulesets.starter import file_of
from aethertable.value import Reply
from aethertable.web.api.route import TABLE, ApiRoute
from aethertable.web.api.schemas import GAME_FILE, TEXT, object_of
from aethertable.web.context import context_of
from aethertable.web.replies import Mistake, download, mistakes_in
from aethertable.web.requests import client_of, field, read_json

FILE_QUEUE = "/game-files"
"""Files that have no table yet are read one at a time, so a slow one holds up only other files."""
_TOML = "application/toml"
_CHECK_BODY = object_of({"key": TEXT}, game_file=GAME_FILE)


class GameList(Reply):
    """Each game has its `key`, `title`, `blurb`, `credit`, `licence` and `source`."""

    games: list[dict[str, str]]


class CheckedFile(Reply):
    """A file is `ok` if it has no mistakes. Only then does it have a `title`."""

    ok: bool
    mistakes: tuple[Mistake, ...]
    title: str | None


async def game_in_path(request: Request) -> Game:
    if request.path_params["game"] not in KEYS:
        raise Refusal("no-page", "There is no such game here.")
    return await to_thread(shipped_game, request.path_params["game"])


def _download(game: Game) -> Response:
    return download(file_of(game), game.title, "toml", _TOML)


@ApiRoute("GET", "/api/games", caller="anyone")
async def games(request: Request) -> GameList:
    """The games that ship."""
    shipped = await to_thread(shipped_games)
    return GameList(games=[game_summary(game) for game in shipped.values()])


@ApiRoute(
    "GET",
    "/api/games/{game}/game-file",
    caller="anyone",
    in_path={"game": {"enum": list(KEYS)}},
    reply=TEXT,
    media_type=_TOML,
)
async def shipped_file(request: Request) -> Response:
    """A game's file. The open table gives a start for a game of your own."""
    return _download(await game_in_path(request))


@ApiRoute("GET", f"{TABLE}/game-file", reply=TEXT, media_type=_TOML)
def table_file(request: Request, session: SeatSession) -> Response:
    """The game file that the table plays by, or a start for one if it has no rules."""
    return _download(session.table.game)


@ApiRoute("GET", f"{TABLE}/saved-game", query={"title": TEXT})
def saved_game(request: Request, session: SeatSession) -> SavedGame:
    """The table's rules, fields and saved rolls as a game file, and what is in it."""
    return save_game(session.table, request.query_params.get("title", ""))


@ApiRoute("GET", f"{TABLE}/saved-game.toml", query={"title": TEXT}, reply=TEXT, media_type=_TOML)
def saved_game_file(request: Request, session: SeatSession) -> Response:
    """The table's rules, fields and saved rolls as a game file."""
    saved = save_game(session.table, request.query_params.get("title", ""))
    return download(saved.game_file, saved.title, "toml", _TOML)


@ApiRoute("POST", "/api/checks", caller="anyone", body=_CHECK_BODY)
async def check(request: Request) -> CheckedFile:
    """Find every mistake in a game file."""
    context = context_of(request)
    body = await read_json(request, _CHECK_BODY["properties"])
    # A check sets up an example table, so it counts as opening one.
    context.admit_new_table(client_of(request), body.get("key"))
    try:
        game = await context.writing.run(FILE_QUEUE, game_in_file, field(body, "game_file", str))
    except BadGameFile as bad:
        return CheckedFile(ok=False, mistakes=mistakes_in(bad), title=None)
    return CheckedFile(ok=True, mistakes=(), title=game.title)
