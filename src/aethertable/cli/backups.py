"""Backing up and restoring."""

from pathlib import Path

import click

from aethertable.cli.common import FILE, json_flag, open_host, reply
from aethertable.store import restoring, upgrading
from aethertable.store.database import configured_address
from aethertable.words import counted, listed


@click.command("backup")
@click.argument("file", type=FILE)
@json_flag
def backup_command(file: Path, as_json: bool) -> None:
    """Copy every table into a new file. It is safe while serving."""
    database = open_host().database
    count = upgrading.copy(database, file.expanduser())
    line = f"Backed up {counted(count, 'table')} from {database.name} in {file}."
    if not count:
        line = (
            f"There are no tables in {database.name}, so {file} holds none. If your server keeps"
            " them elsewhere, set AETHERTABLE_DATABASE as it does."
        )
    reply(as_json, {"file": str(file), "source": database.name, "tables": count}, line)


@click.command("restore")
@click.argument("file", type=FILE)
@click.option("--replace", is_flag=True, help="Also put back tables that are still here.")
@json_flag
def restore_command(file: Path, replace: bool, as_json: bool) -> None:
    """Bring back the tables in a backup. Their links work as they did."""
    restored, kept, aside = restoring.restore(configured_address(), file.expanduser(), replace)
    lines = [f"Restored {counted(len(restored), 'table')}."]
    if kept:
        lines.append(f"Still here, and left alone without --replace: {listed(kept)}.")
    if aside:
        lines.append(f"The damaged database is now {aside}. Restart any server that was using it.")
    data = {"restored": restored, "kept": kept, "damaged": str(aside) if aside else None}
    reply(as_json, data, *lines)
