"""Fetching a table's game file, and giving the table a new one."""

from aethertable.discord.actions import Button, Play
from aethertable.discord.caller import Caller
from aethertable.discord.render import rules, story_and_sheets
from aethertable.discord.render.messages import Message
from aethertable.refusal import Refusal
from aethertable.rulesets.saving.saved_games import save_game


def fetch(caller: Caller) -> Message:
    game = caller.seen_table().game
    _require_attachments(caller)
    return rules.game_file(game)


def save(caller: Caller, title: str) -> Message:
    table = caller.seen_table()
    _require_attachments(caller, " --from-sheets")
    return rules.saved_game(save_game(table, title))


def _require_attachments(caller: Caller, options: str = "") -> None:
    if not caller.may_attach:
        raise Refusal(
            "discord",
            "The bot needs the permission Attach Files here; or the host can run:"
            f" aethertable game --table {caller.linked.table}{options}",
        )


def preview_change(caller: Caller, text: str) -> Message:
    """Say what a file would change. Nothing changes until the message's button is pressed."""
    table = caller.session().table
    data = {"move": "change-rules", "file": text, "seen": table.seq}
    preview = table.preview(table.game.decode(data))
    applying = Button(table.game.form(data["move"]).button, Play(data), style="primary")
    return Message(story_and_sheets.preview(preview), [(applying,)])
