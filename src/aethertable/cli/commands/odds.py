"""The `odds` command: the odds lab in a terminal."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from inspect import cleandoc
from pathlib import Path
from typing import Any, TypeVar

import click
from rich.progress import track

from aethertable.cli import common, output
from aethertable.cli.game_arguments import game_typed
from aethertable.cli.options import LOOSE_NAMES, click_options
from aethertable.dice.notation.scanner import DICE
from aethertable.engine.game import Game
from aethertable.engine.rules.queries import Query
from aethertable.game_files import names_a_file
from aethertable.games import KEYS, shipped_key, titles
from aethertable.refusal import Refusal
from aethertable.reports.lab import charts, data_files, grids, studies
from aethertable.rulesets.shipped import OPEN
from aethertable.text.names import did_you_mean
from aethertable.text.phrases import quoted
from aethertable.value import tag_of

F = TypeVar("F", bound=Callable[..., None])

_WIDEST_HEADING = 16
_SWEEPS = "Sweep any option or setting with a range (0..5), a list (brass,gold) or `all`."


def _outputs(command: F) -> F:
    csv = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
    svg = click.option("--svg", type=common.FILE, metavar="FILE", help="Also write a chart.")
    return common.json_flag(csv(svg(common.force_flag(command))))


def _run(study: studies.Study, as_json: bool, as_csv: bool, svg: Path | None, force: bool) -> None:
    if svg:
        common.writable_path(svg, force)
    errors = output.console(stderr=True)
    cells = track(
        study.cells, "Counting", console=errors, transient=True, disable=not errors.is_terminal
    )
    report = studies.report(study, [studies.compute(cell) for cell in cells])
    if svg:
        common.write_file(svg, [charts.as_svg(report).encode()], force=force, private=False)
    if as_json:
        common.print_json(data_files.as_json(report))
    elif as_csv:
        click.echo(data_files.as_csv(report).encode(), nl=False)
    else:
        output.show(output.text(study.title, "bold"), *map(output.text, study.notes))
        for grid in grids.grids(report):
            _draw(grid)


def _draw(grid: grids.Grid) -> None:
    output.show("", output.text(grid.title, "bold magenta"))
    for part, columns in enumerate(_column_groups(grid, output.console().width)):
        if part:
            output.show("")
        head = [grid.head[column] for column in columns]
        rows = [[output.text(row[column]) for column in columns] for row in grid.rows]
        if grid.shares:
            head.append("")
            for row, share, tone in zip(rows, grid.shares, grid.tones, strict=True):
                row.append(output.bar(share / max(grid.shares), tone))
        output.show(output.grid(head, rows))
    if grid.note:
        output.show(output.text(grid.note, "dim"))


def _column_groups(grid: grids.Grid, room: int) -> list[list[int]]:
    """Split a grid's columns into groups that each fit, since a terminal would squeeze them."""
    if grid.shares:
        return [list(range(len(grid.head)))]
    widths = [
        2 + max(min(len(title), _WIDEST_HEADING), *map(len, cells))
        for title, *cells in zip(grid.head, *grid.rows, strict=True)
    ]
    keys = list(range(grid.keys))
    parts = [keys]
    for first in range(grid.keys, len(grid.head), grid.together):
        series = list(range(first, first + grid.together))
        if parts[-1] != keys and sum(widths[column] for column in parts[-1] + series) > room:
            parts.append(keys)
        parts[-1] = parts[-1] + series
    return parts


def _other_options(kind: type[Query]) -> Iterator[click.Option]:
    for name, label in kind.other_options.items():
        yield click.Option([f"--{name.replace('_', '-')}"], metavar="N", help=f"{label}.")


class _QueryCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Add to a mistake that may come from a number with a name such as Force."""
        flags = {flag for each in self.params for flag in each.opts}
        renamed = [f"--the-{word[2:]}" for word in args if f"--the-{word[2:]}" in flags]
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            if not renamed:
                raise
            fault = error.format_message().rstrip(".")
            raise click.UsageError(f"{fault}; did you mean {renamed[0]}?") from None


def _query_command(game: Game, kind: type[Query]) -> click.Command:
    @click.command(
        tag_of(kind),
        cls=_QueryCommand,
        params=[*click_options(kind, sweeps=True), *_other_options(kind)],
        help=cleandoc(kind.__doc__ or ""),
        epilog=_SWEEPS,
        context_settings=LOOSE_NAMES,
    )
    @common.settings_option
    @_outputs
    def command(
        settings: dict[str, str],
        as_json: bool,
        as_csv: bool,
        svg: Path | None,
        force: bool,
        **typed: Any,
    ) -> None:
        given = {name: text for name, text in typed.items() if text is not None}
        study = studies.of_query(game, tag_of(kind), given, settings)
        _run(study, as_json, as_csv, svg, force)

    return command


def _expressions(words: Iterable[str]) -> list[str]:
    """Join the words that the shell split out of one dice expression."""
    texts: list[str] = []
    for word in words:
        if texts and _continues(texts[-1], word):
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    return texts


def _continues(text: str, word: str) -> bool:
    if re.match(r"[+*/×÷#<>=,;)]|\[(?!\[)|[-−]$", word):
        return True
    if re.search(r"(?i)(?:[-−+*/×÷(<>=,;]|(?<![a-z])(?:x|times|plus|minus|vs))$", text):
        return True
    follows_words = word.isdecimal() and re.search(r"(?i)[a-z]{2}$", text)
    return bool(follows_words or word[:1].isalpha()) and not re.search(DICE, word, re.IGNORECASE)


@click.command("", context_settings={"ignore_unknown_options": True})
@click.argument("expression", nargs=-1, required=True)
@click.option("--simulate", is_flag=True, help="Estimate, where exact odds would take too long.")
@_outputs
def _of_expressions(expression: tuple[str, ...], simulate: bool, **outputs: Any) -> None:
    """The odds of any dice, or of several side by side."""
    common.refuse_options(expression)
    if re.fullmatch(r"[a-z]{4,}", first := expression[0], re.IGNORECASE):
        raise click.UsageError(
            f"{quoted(first)} is neither dice nor a game{did_you_mean(first, KEYS)}"
        )
    _run(studies.of_expressions(_expressions(expression), simulate), **outputs)


class _Queries(click.Group):
    """The moves of one game or file. It is read only when they are asked for."""

    @cached_property
    def game(self) -> Game:
        return game_typed(str(self.name))

    def list_commands(self, ctx: click.Context) -> list[str]:
        try:
            return [tag_of(kind) for kind in self.game.queries]
        except Refusal:
            if ctx.resilient_parsing:
                return []
            raise

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if ctx.resilient_parsing and cmd_name not in self.list_commands(ctx):
            return None
        game = self.game
        try:
            return _query_command(game, game.query(cmd_name))
        except Refusal as refusal:
            ctx.fail(refusal.message)


class _Subjects(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [key for key in KEYS if key != OPEN]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        key = shipped_key(cmd_name)
        if not (key or names_a_file(cmd_name)):
            return None
        title = titles()[key] if key else "A game file"
        return _Queries(cmd_name, help=f"{title}.", subcommand_metavar="MOVE [OPTIONS]")

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = self.get_command(ctx, args[0])
        return (args[0], command, args[1:]) if command else ("", _of_expressions, args)


@click.group(
    "odds",
    cls=_Subjects,
    subcommand_metavar="EXPRESSION... | GAME MOVE | FILE MOVE",
    epilog=_SWEEPS,
    context_settings={"ignore_unknown_options": True},
)
def odds_command() -> None:
    """Print exact odds, with no table.

    \b
      aethertable odds 4d6kh3 3d6
      aethertable odds wands roll --pool 0..4
      aethertable odds hoist cast --payment resist --set resist-dice=all
      aethertable odds lamplighters.toml trip --legs 0..3

    Each takes --json, --csv and --svg FILE; --force lets that replace a file.
    """
