"""Every name that the manual shows exists. People's programs rely on these names."""

import inspect
import json
import re
from functools import cache, reduce
from importlib import import_module
from importlib.util import find_spec

import click
import pytest

import aethertable
from aethertable.cli import main
from aethertable.discord.commands.catalogue import COMMANDS as SLASH_COMMANDS
from aethertable.games import GAMES, shipped_games
from tests.manual.pages import (
    ALL_PAGES,
    ROOT,
    USER_PAGES,
    all_spans,
    column,
    prose_of,
    section,
    spans,
    text_of,
)
from tests.support.servers.web import in_thread

MOVES = {name for game in shipped_games().values() for name in game.moves}
OPTION = r"(?<![\w-])--[a-z][a-z-]*"


@cache
def source():
    files = (ROOT / "src").rglob("*.*")
    kinds = (".py", ".html", ".js", ".toml")
    return "\n".join(f.read_text("utf-8") for f in files if f.suffix in kinds)


def subcommands(group, context):
    if group.name == "do":
        # The games share most of their moves, and building a move's command is slow.
        games = shipped_games().items()
        moves = {move: (key, name) for key, game in games for name, move in game.moves.items()}
        for game, name in moves.values():
            context.meta["table"] = game
            yield group.get_command(context, name)
    else:
        yield from (group.get_command(context, name) for name in group.list_commands(context))
    if group.name == "odds":
        yield group.resolve_command(context, ["2d6"])[1]


def options_of(command):
    """The options of a command and of all its subcommands."""
    found = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    if isinstance(command, click.Group):
        found = found.union(*map(options_of, subcommands(command, click.Context(command))))
    return found | {"--help"}


def test_the_commands_and_their_options_exist():
    context = click.Context(main)
    options = {
        name: options_of(main.get_command(context, name)) for name in main.list_commands(context)
    }
    listed = column(prose_of("docs/command-line.md"))
    assert {usage.split()[0] for usage in listed} | {"completion"} == options.keys()

    quoted = [s.removeprefix("aethertable ") for s in all_spans() if s.startswith("aethertable ")]
    for usage in listed + quoted:
        assert set(re.findall(OPTION, usage)) <= options[usage.split()[0]], usage
    named = {s.split()[0] for s in all_spans() if s.startswith("--")}
    assert named - set().union(*options.values()) == set()


def test_the_moves_exist():
    prose = "\n".join(map(prose_of, USER_PAGES))
    named = set(re.findall(r"[Tt]he\s+move\s+(?:is\s+)?`([a-z-]+)`", prose)) - {"secret"}
    named |= set(column(section("docs/sheets.md", "Add a field"), 2))
    assert named - MOVES == set()


def test_the_odds_have_the_figures_that_are_listed():
    rows = section("docs/odds.md", "Study the odds").splitlines()
    for studies, figures in (row.split(" | ") for row in rows if row.startswith("| `")):
        for study in spans(studies):
            assert aethertable.odds(*study.split()).keys() == set(spans(figures)), study


def test_the_slash_commands_exist():
    for usage in column(section("docs/discord.md", "Commands")):
        words = tuple(re.findall(r"[a-z-]+", usage))
        assert any(path[: len(words)] == words for path in SLASH_COMMANDS), usage


def test_the_routes_and_their_parameters_exist(sqlite):
    with in_thread(sqlite) as server:
        described = server.request("GET", "/openapi.json").json()["paths"]
    parameters = {
        (method.upper(), re.sub(r"{\w+}", "*", path)): {p["name"] for p in operation["parameters"]}
        for path, methods in described.items()
        for method, operation in methods.items()
    }
    rows = re.findall(r"(?m)^\| `(GET|POST|DELETE) ?([^`?]*)(.*)", prose_of("docs/api.md"))
    assert rows
    for method, path, rest_of_row in rows:
        path = re.sub("[A-Z]+", "*", path)
        whole = path if path.startswith(("/api/", "/health")) else f"/api/tables/*{path}"
        assert set(re.findall(r"(\w+)=", rest_of_row)) <= parameters[method, whole], path


def test_the_keys_of_views_entries_and_files_exist(cli, tmp_path):
    def keys(page, heading):
        """The keys in the section's first table."""
        return set(column(re.search(r"(?m)(^\|.*\n)+", section(f"docs/{page}.md", heading))[0]))

    cli("new", "seacat", "Night", "--example")
    view = cli("show", "Night", "--json")
    assert keys("api", "The view") <= view.keys()
    assert keys("api", "An entry") == cli("log", "Night", "--json")["entries"][-1].keys()
    for game, title in (("wands", "Wands"), ("jacks", "Æther Jacks"), ("seacat", "Seacat")):
        row = re.search(rf"\| {title} \|.*", section("docs/api.md", "The view"))[0]
        assert set(spans(row)) <= aethertable.Table(game).view().keys()

    def exported(*options):
        cli("export", "Night", file := tmp_path / "export.json", "--force", *options)
        return json.loads(file.read_bytes()).keys()

    assert keys("export-format", "The file") - {"pictures"} <= exported()
    assert keys("sheets", "The character file") - {"picture"} <= exported("--character", "Pike")


def test_the_librarys_functions_take_the_listed_arguments():
    calls = (re.fullmatch(r"([\w.]+)\((.*)\)", s) for s in column(prose_of("docs/library.md")))
    for name, listed in (call.groups() for call in calls if call):
        function = reduce(getattr, name.split("."), aethertable)
        parameters = inspect.signature(function).parameters
        actual = [each for key, each in parameters.items() if key != "self"]
        # The name of a positional-only argument is not part of the promise.
        by_position = sum(each.kind is each.POSITIONAL_ONLY for each in actual)
        assert set(re.findall(r"\w+", listed)[by_position:]) <= parameters.keys(), name


def test_the_librarys_classes_and_attributes_exist():
    page = prose_of("docs/library.md")
    rows = re.findall(r"(?m)^\| `(aethertable\.games\.\w+)` \|(.*)", page)
    assert len(rows) == len(GAMES)
    for module, classes in rows:
        for name in spans(classes):
            assert inspect.isclass(getattr(import_module(module), name))
            assert name in dir(import_module(module)) and name in import_module(module).__all__
    rolled = aethertable.roll("1d6")
    for attribute in (each for each in column(page) if each.startswith(".")):
        assert hasattr(rolled, attribute[1:])
    with pytest.raises(aethertable.Refusal) as raised:
        aethertable.roll("nonsense")
    for attribute in spans(section("docs/library.md", "Handle a refusal"))[1:]:
        assert hasattr(raised.value, attribute[1:])


def test_every_other_name_is_in_the_source():
    """A loose check of keys, codes, choices and variables, which no single list holds."""
    words = set(re.findall(r"[\w-]+", source())) | MOVES
    names = {s for s in all_spans() if re.fullmatch(r"[a-z][a-z_-]*|AETHERTABLE_\w+", s)}
    assert names - words == set()


@pytest.mark.parametrize("page", ["first-evening", "glossary", "playing", "sheets"])
def test_the_buttons_in_bold_are_in_the_source(page):
    bold = re.findall(r"(?s)\*\*(.+?)\*\*", prose_of(f"docs/{page}.md"))
    labels = {label for each in bold for label in " ".join(each.split()).split(" → ")}
    everything = source().lower()
    assert {label for label in labels if label.lower() not in everything} == set()


def test_the_make_targets_and_python_modules_exist():
    manual = "\n".join(map(text_of, ALL_PAGES))
    targets = set(re.findall(r"(?m)(?:^|`)make ([a-z]+)(?=`| +[#A-Z]|$)", manual))
    assert targets - set(re.findall(r"(?m)^([a-z]+):", text_of("Makefile"))) == set()
    for module in re.findall(r"python -m ([\w.]+)", manual):
        assert find_spec(module), module
