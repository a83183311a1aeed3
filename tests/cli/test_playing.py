import os
import pty
import re
import subprocess

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from aethertable.cli import prompts
from tests.support.serving import COMMAND


@pytest.fixture
def play(cli):
    """Open an example table, type lines at `play`, and give the table as it ends."""

    def typing(game, *lines):
        cli("new", game, "Night", "--example")
        said = cli("play", "Night", typed="\n".join([*lines, "Quit", ""]))
        assert not re.findall("There is no.*|.*could be.*", said)
        return cli("show", "Night", "--json")

    return typing


def test_a_wands_roll_with_real_dice(play):
    table = play("wands", "Vex", "Sneak", "Push", "Use real dice", "1 2 2", "Stress")
    assert table["characters"][0]["stress"] == 2


def test_a_hoist_cast_from_start_to_end(play):
    table = play(
        "hoist", "Isaura", "Gold", "Use real dice", "4 1 1", "Overload", "1 Harm", "Accept"
    )
    assert [table["characters"][0][key] for key in ("stress", "harm")] == [6, 1]


def test_a_jacks_weave_moves_the_scale(play):
    assert play("jacks", "Wren", "Weave with Empathy", "Use real dice", "20")["chaos"] == 9


def test_a_seacat_cast_is_paid_for(play):
    ilo = play("seacat", "Ilo", "Pocket Dawn: Cast", "1")["characters"][0]
    assert ilo["max_life"] - ilo["life"] == 1


@pytest.mark.parametrize(("setting", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_told_not_to(cli, setting, coloured):
    cli("new", "wands", "Night")
    reading, writing = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | setting
    subprocess.run([*COMMAND, "show", "Night"], stdout=writing, env=environment, check=True)
    shown = os.read(reading, 10_000)
    os.close(reading), os.close(writing)
    assert (b"\x1b[" in shown) == coloured


def test_a_typo_at_an_arrow_key_menu_chooses_nothing(monkeypatch, capsys):
    monkeypatch.setattr(prompts, "_on_a_terminal", lambda: True)
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("zzz\rlat\r")
        assert prompts.choose("Well?", [("Roll", "roll"), ("Later", "later")]) == "later"
    assert "no choice called “zzz”" in capsys.readouterr().out


def test_help_explains_a_rule_without_leaving_the_table(cli):
    cli("new", "wands", "Night")
    said = cli("play", "Night", typed="help\nReal dice\nQuit\n")
    assert cli("rules", "wands", "real dice").split("\n\n")[0] in said
