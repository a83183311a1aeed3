"""Every name that a program can rely on, one to a line.

At a release: python -m tests.support.public_names > tests/released/names-N.txt
"""

import inspect
import json
import os
import tempfile
from importlib import import_module

import click

import aethertable
from aethertable.cli import main
from aethertable.games import GAMES
from scripts import fixtures
from tests.support.servers.web import in_thread


def _arguments(name, function):
    yield f"python {name}"
    place = 0
    for each in inspect.signature(function).parameters.values():
        if each.name == "self":
            continue
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            place += 1
            yield f"python {name} argument {place} is {each.name}"
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"python {name} takes {each.name}"
        if each.default is not each.empty:
            yield f"python {name} defaults {each.name} to {each.default!r}"


def python():
    for name in aethertable.__all__:
        yield from _arguments(name, getattr(aethertable, name))
    for name, method in vars(aethertable.Table).items():
        if not name.startswith("_"):
            yield from _arguments(f"Table.{name}", method)
    yield from (f"python Rolled.{name}" for name in aethertable.roll("1")._fields)
    for game in GAMES:
        module = import_module(f"aethertable.games.{game}")
        for name in module.__all__:
            yield from _arguments(f"{game}.{name}", getattr(module, name))


def commands(command=main, path="command", parent=None):
    context = click.Context(command, parent)
    yield path
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for place, argument in enumerate(arguments, 1):
        yield f"{path} argument {place} is {argument.name}"
    for option in command.params:
        if option not in arguments:
            yield from (f"{path} {flag}" for flag in (*option.opts, *option.secondary_opts))
    if isinstance(command, click.Group):
        for game in GAMES if command.name == "do" else [""]:
            context.meta["table"] = game
            for name in command.list_commands(context):
                inner = " ".join(filter(None, (path, game, name)))
                yield from commands(command.get_command(context, name), inner, context)


def _schema(path, schema):
    yield path
    for bound in ("type", "minimum", "maximum", "maxLength", "maxItems"):
        if bound in schema:
            yield f"{path} {bound} {schema[bound]}"
    yield from (f"{path} choice {choice}" for choice in schema.get("enum", ()))
    if "items" in schema:
        yield from _schema(f"{path}[]", schema["items"])
    for name, inner in schema.get("properties", {}).items():
        yield from _schema(f"{path} {name}", inner)
        if name not in schema["required"]:
            yield f"{path} {name} optional"


def routes(server):
    described = server.request("GET", "/openapi.json").json()
    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path}"
            yield route
            yield from (f"{route} {each['in']} {each['name']}" for each in operation["parameters"])
            yield from (f"{route} gives {status}" for status in operation["responses"])
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield from _schema(f"{route} body", body["schema"])
    for name, schema in described["components"]["schemas"].items():
        if "." in name or name.endswith("-settings"):
            yield from _schema(f"options {name}", schema)
    for route in server.routes:
        yield from (f"path {method} {route.path}" for method in getattr(route, "methods", ["ANY"]))


def _keys(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _keys(f"{path}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(f"{path}[]", inner)


def replies(server):
    # Seacat's table comes last, and serves for the replies that are alike in every game.
    for game in sorted(GAMES, key=lambda game: game == "seacat"):
        ana = server.open(game, example=True)
        ben = ana.join("Ben")
        ana.join("Cy")
        fixtures.tools(ana, ben)
        fixtures.sheets(ana, ben)
        fixtures.TOURS[game](ana, ben)
        view = ben.view()
        yield from _keys(f"key {game} view", view)
        yield from _keys("key log", ana.get("/log").json())
        for question in ana.view()["questions"]:
            kind = f"question {game} {question['kind']}"
            yield from (f"{kind} choice {choice}" for choice in question["choices"])
    with ana.live("after=0") as stream:
        yield from (f"key live.{key}" for key in json.loads(stream.recv(timeout=30)))
    export = ben.get("/export")
    others = {
        "preview": ana.post("/preview", move="free-roll", expression="1d2"),
        "refusal": ben.post("/moves", move="damage", character="Pike"),
        "links": ana.post("/links"),
        "seats": ana.post("/seats", invite=ana.invite, player="Di"),
        "invite": ana.post("/invite"),
        "sit": server.request("POST", "/sit", json={"table": ana.table, "token": ana.token}),
        "health": server.request("GET", "/health"),
        "delete": ana.request("DELETE", ana.path),
    }
    yield from (f"key export.{key}" for key in export.json())
    small = server.open().get("/export").content
    others["imports"] = server.request("POST", "/api/imports", content=small)
    for name, reply in others.items():
        yield from _keys(f"key {name}", reply.json())


def public_names(address):
    with in_thread(address) as server:
        return {*python(), *commands(), *routes(server), *replies(server)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AETHERTABLE_DATABASE"] = f"{folder}/tables.sqlite"
        print(*sorted(public_names(f"{folder}/tables.sqlite")), sep="\n")
