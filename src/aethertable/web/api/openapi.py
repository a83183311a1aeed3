"""The OpenAPI description. Moves' schemas come from their options, and replies' from Structs."""

from functools import cache
from typing import Any

import msgspec

from aethertable import __version__
from aethertable.engine.model.options import NAME_LENGTH, Option, help_of, options_of
from aethertable.engine.rules.answers import Answer
from aethertable.engine.rules.moves import Move
from aethertable.games import GAMES
from aethertable.present.recap import Recap
from aethertable.present.replies import EntryView, PreviewView, WholeCard, view_type
from aethertable.present.search import Results
from aethertable.value import Value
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
    Undeleted,
    Upload,
    UploadProgress,
)
from aethertable.web.replies import Refused

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_NAME: Schema = {"type": "string", "minLength": 1, "maxLength": NAME_LENGTH}
_BYTES: Schema = {"type": "string", "format": "binary"}
_FLAG: Schema = {"type": "boolean"}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _object(optional: Schema | None = None, /, **required: Schema) -> Schema:
    properties = required | (optional or {})
    return {"type": "object", "properties": properties, "required": list(required)}


_FILE = [
    _TEXT,
    _object(upload=_TEXT),
    _object(name=_TEXT, text=_TEXT),
    _object(name=_TEXT, base64=_TEXT),
]


def _option(option: Option) -> Schema:
    spec = option.spec
    kinds: dict[str, Schema] = {
        "number": {"type": "integer", "minimum": spec.least, "maximum": spec.most},
        "flag": _FLAG,
        "choice": {"type": "string", "enum": list(option.choices)},
    }
    if spec.files:
        kinds["files"] = {"anyOf": [*_FILE, _list({"anyOf": _FILE})]}
    schema = kinds.get(option.kind) or {"type": "string", "maxLength": option.longest}
    if option.many:
        schema = _list(schema) | {"maxItems": spec.most_entries}
    return schema | ({"description": spec.help} if spec.help else {})


def _options(kind: type[Value], **fixed: Schema) -> Schema:
    options = options_of(kind).values()
    optional = {each.name: _option(each) for each in options if not each.required}
    required = {each.name: _option(each) for each in options if each.required}
    return _object(optional, **fixed, **required) | {"additionalProperties": False}


def _moves() -> dict[str, Schema]:
    named: dict[type[Move], tuple[str, list[str]]] = {Answer: ("answer", list(GAMES))}
    for game in GAMES.values():
        for name, kind in game.moves.items():
            named.setdefault(kind, (name, []))[1].append(game.key)
    return {
        f"{games[0] if len(games) == 1 else 'table'}.{name}": _options(kind, move={"const": name})
        | {"description": help_of(kind)}
        for kind, (name, games) in named.items()
    }


@cache
def _replies() -> tuple[dict[type, Schema], dict[str, Schema]]:
    """A reference to each reply's schema, and the schemas by name."""
    kinds: list[type] = [Refused, OpenedTable, ImportedTable, Joined, Invite, Link, Deleted, Health]
    kinds += [WholeCard, EntryView, LogPage, PreviewView, *map(view_type, GAMES.values())]
    kinds += [Upload, UploadProgress, Results, Recap, DeletedTable, Undeleted]
    references, schemas = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    return dict(zip(kinds, references, strict=True)), schemas


def _reply(kind: type) -> Schema:
    return _replies()[0][kind]


def _schemas() -> dict[str, Schema]:
    moves = _moves()
    return moves | {
        **{f"{game.key}-settings": _options(game.settings) for game in GAMES.values()},
        **_replies()[1],
        "Move": {"anyOf": [_ref(name) for name in moves]},
        "View": {"anyOf": [_reply(view_type(game)) for game in GAMES.values()]},
        # The first release gave these their names.
        "Refusal": _reply(Refused),
        "Opened": _reply(OpenedTable),
        "Entry": _reply(EntryView),
    }


def _content(schema: Schema, media_type: str = "application/json") -> Schema:
    return {"content": {media_type: {"schema": schema}}}


def _parameter(name: str, place: str, schema: Schema) -> Schema:
    return {"name": name, "in": place, "required": place == "path", "schema": schema}


def _operation(
    summary: str,
    reply: Schema,
    *parameters: Schema,
    body: Schema | None = None,
    status: int = 200,
    seated: bool = True,
    media_type: str = "application/json",
) -> Schema:
    refusal = {"description": "A refusal. Nothing has changed."} | _content(_ref("Refusal"))
    done = {"description": "Done."} | _content(reply, media_type)
    return {
        "summary": summary,
        "parameters": list(parameters),
        "security": [{"seat": []}] if seated else [],
        "responses": {str(status): done, "4XX": refusal, "503": refusal},
    } | ({"requestBody": {"required": True} | _content(body)} if body else {})


def _paths() -> dict[str, Schema]:
    table = _parameter("table", "path", _TEXT)
    count = {"type": "integer", "minimum": 0, "maximum": 10**12 - 1}
    settings = {"anyOf": [_ref(f"{key}-settings") for key in GAMES]}
    opening = _object(
        {"settings": settings, "example": _FLAG, "key": _TEXT, "secret": _TEXT},
        game={"enum": list(GAMES)},
        name=_NAME,
        player=_NAME,
    )
    lists = {"enum": [name for game in GAMES.values() for name in game.screens.lists]}
    at = "/api/tables/{table}"
    operations = {
        ("/api/tables", "post"): _operation(
            "Open a table", _ref("Opened"), body=opening, status=201, seated=False
        ),
        ("/api/imports", "post"): _operation(
            "Make a new table from an export",
            _reply(ImportedTable),
            _parameter("Aethertable-Key", "header", _TEXT),
            _parameter("Aethertable-Secret", "header", _TEXT),
            body={"type": "object"},
            status=201,
            seated=False,
        ),
        (f"{at}/seats", "post"): _operation(
            "Join",
            _reply(Joined),
            table,
            body=_object({"secret": _TEXT, "ask": _FLAG}, invite=_TEXT, player=_NAME),
            status=201,
            seated=False,
        ),
        (at, "get"): _operation("This seat's view", _ref("View"), table),
        (at, "delete"): _operation(
            "Put the table in the bin for 30 days; with erase=true, erase it for good",
            _reply(DeletedTable),
            table,
            _parameter("erase", "query", _FLAG),
        ),
        (f"{at}/undelete", "post"): _operation(
            "Bring the table back from the bin", _reply(Undeleted), table
        ),
        (f"{at}/moves", "post"): _operation(
            "Make a move",
            _ref("Entry"),
            table,
            _parameter("Idempotency-Key", "header", {"type": "string", "maxLength": 200}),
            body=_ref("Move"),
        ),
        (f"{at}/preview", "post"): _operation(
            "What a move would do, and its odds",
            _reply(PreviewView),
            table,
            body=_ref("Move"),
        ),
        (f"{at}/log", "get"): _operation(
            "The log, oldest first",
            _reply(LogPage),
            table,
            _parameter("after", "query", count),
            _parameter("limit", "query", count),
            _parameter("only", "query", {"enum": ["all", "story", "rolls"]}),
            _parameter("character", "query", _NAME),
        ),
        (f"{at}/export", "get"): _operation("The whole table", {"type": "object"}, table),
        (f"{at}/journal", "get"): _operation(
            "The story, to share; with secrets=true, with this seat's secrets",
            _TEXT,
            table,
            _parameter("secrets", "query", _FLAG),
            _parameter("mechanics", "query", _FLAG),
            media_type="text/markdown",
        ),
        (f"{at}/lists/{{name}}.csv", "get"): _operation(
            "One of the game's lists",
            _TEXT,
            table,
            _parameter("name", "path", lists),
            media_type="text/csv",
        ),
        (f"{at}/cards/{{name}}", "get"): _operation(
            "One card, whole", _reply(WholeCard), table, _parameter("name", "path", _NAME)
        ),
        (f"{at}/characters/{{name}}", "get"): _operation(
            "One character, as a file to share; with secrets=true, with this seat's secrets",
            {"type": "object"},
            table,
            _parameter("name", "path", _NAME),
            _parameter("secrets", "query", _FLAG),
        ),
        (f"{at}/uploads", "post"): _operation(
            "Send a file ahead of the move that takes it; with wait=false, do not wait for it",
            {"anyOf": [_reply(Upload), _reply(UploadProgress)]},
            table,
            _parameter("name", "query", _TEXT),
            _parameter("option", "query", {"enum": ["markdown", "picture"]}),
            _parameter("wait", "query", _FLAG),
            status=201,
        )
        | {"requestBody": _content(_BYTES, "application/octet-stream")},
        (f"{at}/uploads/{{upload}}", "get"): _operation(
            "How far a file has been read",
            _reply(UploadProgress),
            table,
            _parameter("upload", "path", _TEXT),
        ),
        (f"{at}/pictures/{{digest}}", "get"): _operation(
            "The picture of a sheet",
            _BYTES,
            table,
            _parameter("digest", "path", _TEXT),
            _parameter("small", "query", _FLAG),
            media_type="image/webp",
        ),
        (f"{at}/search", "get"): _operation(
            "Search the cards and the story",
            _reply(Results),
            table,
            _parameter("q", "query", _NAME),
        ),
        (f"{at}/recap", "get"): _operation("Where things stand", _reply(Recap), table),
        (f"{at}/notebook", "get"): _operation(
            "The cards and the journal, as a zip of Markdown",
            _BYTES,
            table,
            _parameter("secrets", "query", _FLAG),
            media_type="application/zip",
        ),
        (f"{at}/invite", "post"): _operation("Replace the invite", _reply(Invite), table),
        (f"{at}/links", "post"): _operation(
            "Another token for a seat",
            _reply(Link),
            table,
            body=_object({"player": _NAME, "replace": _FLAG}),
            status=201,
        ),
        (f"{at}/watchers", "post"): _operation(
            "A token that sees what is public; with invite, its screen shows the invite",
            _reply(Link),
            table,
            body=_object({"invite": _FLAG}),
            status=201,
        ),
        (f"{at}/watchers", "delete"): _operation(
            "Revoke every watcher's token", _reply(Deleted), table
        ),
        ("/health", "get"): _operation(
            "Whether the database can take a move", _reply(Health), seated=False
        ),
    }
    paths: dict[str, Schema] = {}
    for (path, method), operation in operations.items():
        paths.setdefault(path, {})[method] = operation
    return paths


@cache
def description() -> Schema:
    about = "The WebSocket at /api/tables/{table}/live?after=SEQ sends each entry and the new view."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Aethertable", "version": __version__, "description": about},
        "servers": [{"url": "."}],
        "paths": _paths(),
        "components": {
            "schemas": _schemas(),
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
        },
    }
