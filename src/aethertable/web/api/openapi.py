"""The OpenAPI description, made from the declared routes, the moves' options and the replies."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, compile_path

from aethertable import __version__
from aethertable.games import GAMES
from aethertable.present.replies.shapes import view_type
from aethertable.web.api.route import ApiRoute
from aethertable.web.api.routes import API_ROUTES
from aethertable.web.api.schemas import BYTES, TEXT, Schema, move_schemas, options_schema, ref
from aethertable.web.replies import Refused, json


def _reply_types(route: ApiRoute) -> tuple[Any, ...]:
    """Return the Structs that a route's reply may be, or none if the route gives a schema."""
    return () if isinstance(route.reply, dict) else get_args(route.reply) or (route.reply,)


def _reply_schema(route: ApiRoute) -> Schema:
    if isinstance(route.reply, dict):
        return route.reply
    refs = [ref(kind.__name__) for kind in _reply_types(route)]
    return refs[0] if len(refs) == 1 else {"anyOf": refs}


def _schemas() -> dict[str, Schema]:
    moves, views = move_schemas(), [view_type(game.as_shipped) for game in GAMES.values()]
    kinds = [Refused, *views, *(kind for route in API_ROUTES for kind in _reply_types(route))]
    _, replies = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    return {
        **moves,
        **{f"{game.key}-settings": options_schema(game.settings) for game in GAMES.values()},
        **replies,
        "Move": {"anyOf": [ref(name) for name in moves]},
        "View": {"anyOf": [ref(view.__name__) for view in views]},
    }


def _content(schema: Schema, media_type: str = "application/json") -> Schema:
    return {"content": {media_type: {"schema": schema}}}


def _parameters(route: ApiRoute) -> Iterator[Schema]:
    _, _, names = compile_path(route.path)
    in_path = {name: route.in_path.get(name, TEXT) for name in names}
    for place, schemas in (("path", in_path), ("query", route.query), ("header", route.headers)):
        for name, schema in schemas.items():
            yield {"name": name, "in": place, "required": place == "path", "schema": schema}


def _operation(route: ApiRoute) -> Schema:
    done = {"description": "Done."} | _content(_reply_schema(route), route.media_type)
    refusal = {"description": "A refusal. Nothing has changed."} | _content(ref(Refused.__name__))
    operation = {
        "summary": route.summary,
        "parameters": list(_parameters(route)),
        "security": [] if route.caller == "anyone" else [{"seat": []}],
        "responses": {str(route.status): done, "4XX": refusal, "503": refusal},
    }
    if route.body == BYTES:
        operation["requestBody"] = _content(BYTES, "application/octet-stream")
    elif route.body:
        operation["requestBody"] = {"required": True} | _content(route.body)
    return operation


@cache
def description() -> Schema:
    paths: dict[str, Schema] = {}
    for route in API_ROUTES:
        _, path, _ = compile_path(route.path)
        paths.setdefault(path, {})[route.method.lower()] = _operation(route)
    about = "The WebSocket at /api/tables/{table}/live?after=SEQ sends each entry and the new view."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Aethertable", "version": __version__, "description": about},
        "servers": [{"url": "."}],
        "paths": paths,
        "components": {
            "schemas": _schemas(),
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
        },
    }


async def openapi(request: Request) -> Response:
    return json(description())


ROUTES = [Route("/openapi.json", openapi)]
