"""The `play` command."""

import click

from aethertable.cli.common import json_flag, open_host, print_json, table_argument, warn
from aethertable.cli.play.menus import Menus
from aethertable.cli.play.session import PlaySession
from aethertable.host.auto_backups import backing_up
from aethertable.present.replies.table import table_view


@click.command("play")
@table_argument
@click.option("--as", "player", metavar="PLAYER", help="Play one seat, and not the whole table.")
@json_flag
def play_command(table: str, player: str | None, as_json: bool) -> None:
    """Play in the terminal, with menus. Every move is saved as it is made."""
    host = open_host()
    session = PlaySession(host, host.find(table).id, player)
    if as_json:
        print_json(table_view(session.table))
        return
    try:
        with backing_up(host.database, warn):
            Menus(session).run()
    except (KeyboardInterrupt, EOFError, click.Abort):
        click.echo()
    session.unsent.show()
    click.echo("Everything else is saved." if session.unsent else "Everything is saved.")
