import os
import re
import sqlite3
import subprocess
from contextlib import closing

import pytest
from click.shell_completion import ShellComplete

from aethertable import Refusal, __version__
from aethertable.cli import main
from aethertable.games import GAMES
from tests.support.quick import skip_if_quick
from tests.support.samples.pictures import picture
from tests.support.servers.web import COMMAND
from tests.support.shared_moves import moves_to_check

VEX = ("--name", "Vex", "--sneak", 2, "--steal", 2, "--flee", 1)


@pytest.fixture
def night(cli):
    table = cli("new", "wands", "Night Job", "--player", "Ana", "--set", "mode=campaign", "--json")[
        "table"
    ]
    cli("do", table, "create-character", *VEX)
    return table


def test_an_option_given_twice_is_refused_and_nothing_is_played(night, cli):
    before = cli("log", night)
    said = cli("do", night, "roll", "--action", "sneak", "--action", "steal", status=1)
    assert "Give --action only once." in said
    assert cli("log", night) == before


def test_an_evening_from_the_command_line(address, night, cli):
    cli("do", "night job", "note", "--text", "Hello", "--as", "Ben")
    assert "Fail" in cli(
        "do", night, "roll", "--character", "vex", "--action", "sneak", "--dice", "1,2"
    )
    (question,) = cli("show", night, "--json")["questions"]
    cli("do", night, "answer", "--question", question["id"], "--choice", "stress")
    assert cli("show", night, "--json")["characters"][0]["stress"] == 1
    assert "Stress 0 → 1" in cli("log", night)
    cli("undo", night)
    assert cli("show", night, "--json")["characters"][0]["stress"] == 0
    assert "Night Job" in cli("tables")


def test_a_refusal_is_one_sentence_and_seats_nobody(night, cli):
    before = cli("show", night, "--json")
    said = cli("do", night, "roll", "--action", "sneak", "--dice", "9,9", "--as", "New", status=1)
    assert said.count("\n") == 1
    assert cli("show", night, "--json") == before


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (("shwo",), "show"),
        (("do", "Night Job", "rol"), "roll"),
        (("do", "Night Job", "roll", "--acton", "x"), "--action"),
    ],
)
def test_bad_usage_suggests_what_was_meant(night, cli, arguments, saying):
    assert re.search(f"(?i)did you mean .*{saying}", cli(*arguments, status=2))


@pytest.mark.parametrize("game", GAMES)
def test_every_move_has_help(cli, game):
    cli("new", game, "Night", "--example")
    listing = cli("do", "Night", "--help")
    for move in GAMES[game].moves:
        assert move in listing
    for move in moves_to_check(GAMES[game]):
        assert "--as" in cli("do", "Night", move, "--help")


def test_piped_output_is_plain_and_names_are_not_markup(cli):
    name = "[red]Ж[/red] :smile:"
    cli("new", "wands", name, "--player", name)
    for output in (cli("show", name), cli("log", name), cli("tables")):
        assert name in output
        assert "\x1b" not in output


def test_a_preview_changes_nothing(night, cli):
    assert "31%" in cli("do", night, "roll", "--action", "sneak", "--preview")
    assert cli("log", night, "--json")["entries"][-1]["move"] == "create-character"


def test_export_and_import_make_a_second_table(address, night, cli, tmp_path):
    cli("export", night, tmp_path / "night.json")
    copy = cli("import", tmp_path / "night.json", "--json")["table"]
    assert cli("show", copy, "--json") == cli("show", night, "--json") | {"table": copy}
    assert "use an id" in cli("show", "Night Job", status=1)


def test_a_spell_list_goes_out_and_comes_in(cli, tmp_path):
    cli("new", "seacat", "Old", "--example")
    cli("new", "seacat", "New")
    cli("export", "Old", tmp_path / "spells.csv", "--list", "spells")
    cli("do", "New", "import-spells", "--csv", tmp_path / "spells.csv")
    assert cli("show", "New", "--json")["spells"] == cli("show", "Old", "--json")["spells"] != []


def test_an_invite_and_a_seat_link_open_the_table(server, cli):
    ana = server.open()
    assert server.request(
        "GET", cli("invite", ana.table, "--json")["url"].removeprefix(server.url)
    ).is_success
    token = cli("invite", ana.table, "--seat", "ana", "--json")["url"].partition("#")[2]
    assert ana.using(token).view()["you"] == "Ana"


def test_the_journal_tells_the_story_and_keeps_text_as_text(night, cli):
    cli("do", night, "scene", "--name", "The vault")
    cli(
        "do",
        night,
        "roll",
        "--action",
        "steal",
        "--why",
        "the *big* lock",
        "--push",
        "--dice",
        "6,2,1",
    )
    cli("do", night, "note", "--text", "# Not a heading\n<script>")
    cli("do", night, "note", "--text", "Unseen", "--secret")
    cli("do", night, "flashback", "--text", "Unsaid")
    cli("undo", night)
    journal = cli("journal", night)
    assert re.search(
        r"(?ms)^#+ The vault$.*the \\\*big\\\* lock.*6.*Stress 0 → 1.*Not a heading", journal
    )
    assert not re.search(r"(?m)^(> )?# Not|(?<!\\)<script|Unseen|Unsaid", journal)


def test_statistics_count_each_face_beside_chance(night, cli):
    cli("do", night, "free-roll", "--expression", "6d6", "--dice", "1,1,1,2,3,6")
    assert re.search(r"(?m)^\s*1\s+3\s+1\.0", cli("stats", night))


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion_scripts(cli, shell):
    assert "_AETHERTABLE_COMPLETE" in cli("completion", shell)


def test_tables_and_moves_are_completed(night):
    complete = ShellComplete(main, {}, "aethertable", "_AETHERTABLE_COMPLETE").get_completions
    assert [each.value for each in complete(["show"], "nig")] == [night]
    assert [each.value for each in complete(["do", night], "ro")] == [
        "roll",
        "roll-factors",
        "roll-saved",
        "roll-table",
    ]


def test_output_is_utf8_whatever_the_locale(cli):
    skip_if_quick()
    cli("new", "wands", "Zoë 🌲")
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert "Zoë 🌲".encode() in subprocess.check_output([*COMMAND, "tables"], env=narrow)


def test_version(cli):
    assert __version__ in cli("--version")


def test_a_right_to_left_override_reaches_no_further_than_its_name(cli):
    cli("new", "wands", "Night", "--example")
    cli("do", "Night", "correct", "--character", "Vex", "--name", "Vex\u202exeV")
    cli("do", "Night", "note", "--text", "Back\u2067wards")
    printed = cli("show", "Night") + cli("log", "Night")
    assert "VexxeV" in printed and "Backwards" in printed
    assert cli("show", "Night", "--json")["characters"][0]["name"] == "VexxeV"


def test_the_notebook_is_written_read_searched_and_moved(cli, tmp_path):
    cli("new", "open", "Night", "--player", "GM")
    (tmp_path / "Mirél.md").write_text("A fence at [[The quay]] [red]", "utf-8")
    (tmp_path / "sky.md").write_text("# Sky\n\nd2\tSky\n1\tRain\n2\tFog", "utf-8")
    (tmp_path / "face.png").write_bytes(picture())
    files = ("--markdown", tmp_path / "Mirél.md", "--markdown", tmp_path / "sky.md")
    assert "2 new cards" in cli("do", "Night", "import-cards", *files, "--preview")
    cli("do", "Night", "import-cards", *files)
    cli("do", "Night", "set-picture", "--on", "mirel", "--picture", tmp_path / "face.png")
    cli("do", "Night", "write-card", "--name", "The quay", "--text", "xyzzy", "--secret")
    cli("do", "Night", "whisper", "--to", "GM", "--text", "Psst", "--as", "Ben")
    assert "Fog" in cli("do", "Night", "roll-table", "--card", "sky", "--dice", "2")
    assert "Mentioned in Mirél" in cli("notebook", "Night", "quay")
    assert "50%" in cli("notebook", "Night", "sky")
    assert "Mirél" not in cli("notebook", "Night", "--kind", "tables")
    assert "Mirél  A fence at The quay [red]" in cli("search", "Night", "FENCE")
    assert cli("search", "Night", "xyzzy", "--as", "Ben", "--json")["results"] == []
    assert "Mirél, Sky, The quay" in cli("recap", "Night")
    assert "Psst" not in cli("log", "Night", "--only", "rolls")
    cli("export", "Night", tmp_path / "vault.zip", "--notebook", "--secrets")
    cli("new", "wands", "Other")
    cli("do", "Other", "import-cards", "--markdown", tmp_path / "vault.zip")
    assert cli("notebook", "Other", "mirel", "--json")["picture"]
    assert "Rain" in cli("play", "Other", typed="Notebook\nSky\nBack\nQuit\n")


def test_a_watchers_link_is_made_and_revoked(cli, host):
    table = cli("new", "wands", "Night", "--json")["table"]
    made = cli("watch", "Night", "--json")
    assert made["url"].endswith(f"/watch/{table}#{made['token']}")
    assert host.viewer_session(table, made["token"]).table.is_watcher
    cli("watch", "Night", "--revoke")
    with pytest.raises(Refusal, match="opens no seat"):
        host.viewer_session(table, made["token"])


def test_a_removed_player_is_not_said_to_play_their_sheet(night, cli):
    cli("do", night, "create-character", *VEX[2:], "--name", "Moth", "--as", "Ben")
    assert "played by Ben" in cli("show", night)
    cli("do", night, "remove-seat", "--player", "Ben")
    shown = cli("show", night)
    assert "Moth" in shown
    assert "played by Ben" not in shown


def test_a_table_of_a_game_that_this_version_lacks_is_listed_and_refused_by_name(cli, sqlite):
    cli("new", "wands", "Night")
    with closing(sqlite3.connect(sqlite)) as connection, connection:
        connection.execute("UPDATE tables SET game = 'moths'")
    assert "moths" in cli("tables")
    for command in (("show", "Night"), ("do", "Night", "pause"), ("log", "Night")):
        assert "“moths”, a game that this version lacks" in cli(*command, status=1)
