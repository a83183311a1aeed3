import re
import runpy
import shlex
from pathlib import Path

import pytest

from aethertable.games import GAMES
from scripts.rules_pages import pages

ROOT = Path(__file__).parents[2]


def test_the_library_example(capsys):
    runpy.run_path(str(ROOT / "examples/heist.py"))
    best, outcome, _, stress, refusal = capsys.readouterr().out.splitlines()
    assert best == f"Best outcome: {6**3 - 5**3}/{6**3}"
    assert (outcome, stress, refusal) == ("Failure, with an advantage", "Stress: 2", "heist-on")
    assert (ROOT / "examples/heist.py").read_text("utf-8") in (ROOT / "docs/library.md").read_text(
        "utf-8"
    )


def test_the_rules_pages_are_current():
    assert {path: path.read_text("utf-8") for path in pages()} == pages()


@pytest.mark.parametrize(
    "page", ["README.md", "docs/command-line.md", "docs/odds.md", "docs/notebook.md"]
)
def test_the_commands_on_a_page_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text("utf-8").replace("\\\n", "")
    commands = re.findall(r'(?m)^aethertable ((?:"[^"]*"|.)*)', text)
    assert commands
    for command in commands:
        assert cli(*shlex.split(command), typed="Quit\n")


def test_the_commands_that_move_a_file_between_tables_run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for table in ("TABLE", "OTHER"):
        cli("new", "seacat", table)
    cli("do", "TABLE", "create-character", "--name", "Dusk")
    for page in ("spell-lists", "sheets", "export-format"):
        text = (ROOT / f"docs/{page}.md").read_text("utf-8").replace("\\\n", "")
        for rows in re.findall(r"(?s)```csv\n(.*?)```", text):
            Path("spells.csv").write_text(rows, "utf-8")
        for command in re.findall(r"(?m)^aethertable (.*)", text):
            assert cli(*shlex.split(command))
    assert "Hailstone" in Path("library.csv").read_text("utf-8")


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for target in re.findall(r'(?:\]\(|src=")(?!https:)([^)#"]+)', page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page}: {target}"


@pytest.mark.parametrize(
    ("game", "words", "origin"),
    [
        ("seacat", "its effect dice included", "printed"),
        ("seacat", "Most spells can be ended", "printed"),
        ("seacat", "Any spell but an item is ended at will", "ruling"),
        ("seacat", "an action every turn", "printed"),
        ("seacat", "Each round asks", "ruling"),
        ("seacat", "unless the spell says otherwise", "printed"),
        ("hoist", "often marks the caster out", "printed"),
        ("wands", "oracle", "ruling"),
    ],
)
def test_a_rule_has_the_origin_that_its_book_gives_it(game, words, origin):
    statements = (each for rule in GAMES[game].screens.reference for each in rule.statements)
    assert {said for said, statement in statements if words in statement} == {origin}
