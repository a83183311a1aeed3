"""The commands that list the games, print a game's file, and check a file."""

from pathlib import Path

import click

from aethertable.cli import common, output
from aethertable.cli.game_arguments import complete_game, game_or_table, table_option
from aethertable.game_files import read_game_file
from aethertable.games import game_in_file, shipped_games
from aethertable.present.replies.games import game_summary
from aethertable.rulesets.reading.mistakes import BadGameFile
from aethertable.rulesets.saving.saved_games import SavedGame, save_game
from aethertable.rulesets.starter import file_of
from aethertable.text.phrases import filled


@click.command("games")
@common.json_flag
def games_command(as_json: bool) -> None:
    """List the games that ship."""
    games = shipped_games().values()
    if as_json:
        common.print_json({"games": [game_summary(game) for game in games]})
        return
    rows = ((game.key, game.title, game.blurb) for game in games)
    output.show(output.grid(("Game", "Title", "About"), rows, numbers=False))


@click.command("game")
@click.argument("game_name", metavar="[GAME]", required=False, shell_complete=complete_game)
@table_option
@click.option("--from-sheets", is_flag=True, help="Add the table's own fields and saved rolls.")
@click.option("--title", default="", help="The title of the game that --from-sheets makes.")
@common.json_flag
def game_command(
    game_name: str | None, table: str | None, from_sheets: bool, title: str, as_json: bool
) -> None:
    """Print a game's file, to edit and to give to `new`.

    The open table has no rules, so it gives a start for a game of your own.
    """
    if from_sheets or title:
        if not from_sheets or table is None or game_name is not None:
            raise click.UsageError("To save a table as a game, give --table TABLE --from-sheets.")
        _print_saved(save_game(common.open_table(table), title), as_json)
        return
    game = game_or_table(game_name, table)
    if as_json:
        common.print_json(game_summary(game) | {"game_file": file_of(game)})
    else:
        common.print_file(file_of(game))


def _print_saved(saved: SavedGame, as_json: bool) -> None:
    """The account goes to standard error, so that the file can be redirected."""
    if as_json:
        common.print_json(saved)
        return
    common.print_file(saved.game_file)
    for heading, sentences in saved.account:
        common.warn("\n  ".join([f"{heading}:", *sentences]))


@click.command("check")
@click.argument("file", type=common.FILE)
@common.json_flag
@click.pass_context
def check_command(context: click.Context, file: Path, as_json: bool) -> None:
    """Find every mistake in a game file. The status is 1 if there is any."""
    try:
        game = game_in_file(read_game_file(file))
    except BadGameFile as bad:
        if not as_json:
            raise
        common.print_json({"ok": False, "mistakes": [each._asdict() for each in bad.mistakes]})
        context.exit(1)
    data = {"ok": True, "mistakes": []} | game_summary(game)
    lines = filled(f"{file} has no mistakes. Its game is {game.title}.", game.attribution)
    common.reply(as_json, data, *lines)
