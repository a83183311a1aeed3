"""The templates, and the few functions that they use."""

from collections.abc import Callable
from functools import cache
from typing import Any

import jinja2
import msgspec
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from aethertable.dice import percent
from aethertable.dice.sources import die_name
from aethertable.engine.display import Offer
from aethertable.engine.game import Game
from aethertable.engine.options import options_of
from aethertable.games import GAMES
from aethertable.value import tag_of
from aethertable.words import counted, listed


def _json(value: object) -> str:
    """JSON as plain text, which the template then escapes like any other."""
    return msgspec.json.encode(value).decode()


def _offered(offer: Offer, game: Game, character: str) -> dict[str, Any]:
    """The move that an offer stands for, on the sheet of `character` if it is on one."""
    whose = character and "character" in options_of(game.moves[offer.move])
    return (
        {"move": offer.move}
        | ({"character": f"#{character}"} if whose else {})
        | dict(offer.options)
    )


templates = jinja2.Environment(
    loader=jinja2.PackageLoader("aethertable.web.pages"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
templates.filters |= {
    "json": _json,
    "offered": _offered,
    "percent": percent,
    "listed": listed,
    "counted": counted,
    "tag": lambda value: tag_of(type(value)),
    "kind": lambda value: type(value).__name__,
}
templates.globals |= {"as_set": frozenset, "die_name": die_name, "games": GAMES}


@cache
def macro(template: str, name: str) -> Callable[..., str]:
    draw = getattr(templates.get_template(f"parts/{template}.html").module, name)
    return lambda *values, **named: str.strip(draw(*values, **named))


def root_of(connection: HTTPConnection) -> str:
    """Every link is relative, so that the site works under any sub-path."""
    return "../" * (str(connection.scope["path"]).count("/") - 1) or "./"


def page(connection: HTTPConnection, name: str, status: int = 200, /, **values: object) -> Response:
    template = templates.get_template(f"{name}.html")
    return HTMLResponse(template.render(root=root_of(connection), **values), status)
