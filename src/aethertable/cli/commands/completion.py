"""The `completion` command."""

import click
from click.shell_completion import get_completion_class

from aethertable.cli.common import json_flag, reply


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@json_flag
@click.pass_context
def completion_command(context: click.Context, shell: str, as_json: bool) -> None:
    """Print the script that completes commands, tables and moves.

    For bash, put this in ~/.bashrc: eval "$(aethertable completion bash)"
    """
    completer = get_completion_class(shell)
    assert completer
    script = completer(context.find_root().command, {}, "aethertable", "_AETHERTABLE_COMPLETE")
    reply(as_json, {"script": script.source()}, script.source())
