"""What import-linter cannot see."""

import re
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src/aethertable"


def lines_matching(pattern, folders):
    files = [path for folder in folders for path in (SOURCE / folder).rglob("*.*")]
    texts = {path: path.read_text("utf-8") for path in files if path.suffix in (".py", ".html")}
    assert texts
    return [
        f"{path.name}: {line.strip()}"
        for path, text in texts.items()
        for line in text.splitlines()
        if re.search(pattern, line)
    ]


def test_nothing_that_draws_reaches_for_the_whole_table():
    reaching = r"\.(whole|memory|_whole|_table)\b|logs\.entries"
    assert lines_matching(reaching, ["cli", "discord", "web", "present", "reports"]) == []


def test_no_tool_and_nothing_in_the_engine_names_a_game():
    games = "(?i)wands|hoist|jacks|seacat"
    folders = ["engine", "features", "present", "host", "store", "reports", "discord"]
    assert lines_matching(games, folders) == []
