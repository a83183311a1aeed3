"""Listing games, and printing, checking and playing game files."""

import tomllib
from html import escape
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete
from click.testing import CliRunner
from markdown_it import MarkdownIt

import aethertable
from aethertable import Refusal, Table
from aethertable.cli import main
from aethertable.games import GAMES, KEYS
from tests.support.samples.game_files import LAMPLIGHTERS, LAMPLIGHTERS_PATH, game_file
from tests.support.samples.remixes import REMIX


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, migrated_sqlite):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def lamps(cli):
    cli("new", LAMPLIGHTERS_PATH, "Lamps", "--player", "Ana")
    cli("do", "Lamps", "create-character", "--name", "Wick", "--legs", 2, "--as", "Ben")


def test_the_games_are_listed_with_the_first_four_first(cli):
    games = cli("games", "--json")["games"]
    assert [each["key"] for each in games][:4] == ["wands", "hoist", "jacks", "seacat"]
    assert games[0]["title"] == "Wands in the Aether"
    assert all(key in cli("games") for key in KEYS)


@pytest.mark.parametrize("game", [key for key in GAMES if key != "open"])
def test_a_built_in_game_prints_a_file_that_can_be_edited_and_played(cli, folder, game):
    printed = cli("game", game)
    assert tomllib.loads(printed)["core"] == game
    (folder / "ours.toml").write_text(printed + "# Ours\n", "utf-8")
    cli("new", "ours.toml", "Ours", "--example")
    assert cli("game", "--table", "Ours") == printed + "# Ours\n"


def test_the_open_table_prints_a_start_for_a_game(cli, folder):
    printed = cli("game", "open")
    assert tomllib.loads(printed)["extends"] == "open"
    (folder / "house.toml").write_text(printed, "utf-8")
    cli("new", "house.toml", "Ours", "--example")
    assert cli("game", "--table", "Ours") == printed

    top, heading, sample = printed.partition("# [")
    uncommented = "\n".join(line[2:] for line in (heading + sample).splitlines())
    (folder / "house.toml").write_text(top + uncommented, "utf-8")
    cli("do", "Ours", "change-rules", "--file", "house.toml")
    assert "try-your-luck" in cli("do", "Ours")


def test_the_start_for_house_rules_lists_the_games_numbers(cli):
    cli("new", "wands", "Plain")
    printed = cli("game", "--table", "Plain")
    assert "Stress" in printed
    assert printed == cli("game", "wands") == cli("game", "wands", "--json")["game_file"]


def test_a_tables_file_is_printed_exactly(cli, folder):
    text = LAMPLIGHTERS + "# [bold]Señor[/bold] :smile: \t" + "long " * 100
    (folder / "long.toml").write_text(text, "utf-8")
    cli("new", "long.toml", "Long")
    assert cli("game", "--table", "Long") == text


def test_a_files_move_is_made_and_undone(cli, lamps):
    said = cli("do", "Lamps", "slip-past", "--knack", "Legs", "--push", "--dice", "3,1")
    assert "Through, at a price" in said
    assert "burn-oil" in said
    cli("undo", "Lamps")
    assert cli("show", "Lamps", "--json")["questions"] == []


def test_check_names_every_mistake_with_its_line(cli, folder):
    assert "no mistakes" in cli("check", LAMPLIGHTERS_PATH)
    assert cli("check", LAMPLIGHTERS_PATH, "--json")["mistakes"] == []
    broken = LAMPLIGHTERS.replace("@Legs + @Hush", "@Lgs").replace('ask = "Price"', 'ask = "Prize"')
    (folder / "bad.toml").write_text(broken, "utf-8")
    said = cli("check", "bad.toml", status=1)
    assert [line.split(":")[0] for line in said.splitlines()] == ["Line 15", "Line 30"]
    assert cli("new", "bad.toml", "Bad", status=1) == said
    assert cli("tables", "--json") == {"tables": []}


def test_the_odds_of_a_files_move_are_swept(cli):
    cells = cli("odds", LAMPLIGHTERS_PATH, "slip-past", "--knack", "0..1", "--json")["cells"]
    # Of the 36 throws of 2d6, 6 make 10 or more, and 10 make 9 or more.
    assert [each["outcome"]["Clean away"] for each in cells] == ["1/6", "5/18"]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("marked.toml", LAMPLIGHTERS.encode("utf-8-sig")),
        ("windows.toml", LAMPLIGHTERS.replace("\n", "\r\n").encode()),
        ("My Game.TOML", LAMPLIGHTERS.encode()),
        ("lamps.txt", LAMPLIGHTERS.encode()),
        ("lamps", LAMPLIGHTERS.encode()),
        ("./wands", LAMPLIGHTERS.encode()),
        ("2d6.toml", LAMPLIGHTERS.encode()),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_is_the_same_game_however_it_was_saved(cli, folder, name, data):
    (folder / name).write_bytes(data)
    assert cli("game", name) == Table(name).game_file() == LAMPLIGHTERS
    cli("new", name, "Lamps")
    assert cli("game", "--table", "Lamps") == LAMPLIGHTERS
    assert cli("odds", name, "trip", "--legs", 2, "--json")["outcome"]["Flat on his back"] == "1/36"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (LAMPLIGHTERS.encode("utf-16"), "save the file as UTF-8"),
        (LAMPLIGHTERS.encode("utf-16-le"), "save the file as UTF-8"),
        (LAMPLIGHTERS.replace("Our own", "Zoë").encode("cp1252"), "Line 3 of odd.toml"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is not UTF-8 text"),
        (b"#" * 900_000, "more than 200,000 characters"),
        (b"", "The file is empty"),
        (None, "Is a directory"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_is_no_game_file_gets_one_sentence(cli, folder, data, words):
    path = folder / "odd.toml"
    path.mkdir() if data is None else path.write_bytes(data)
    cli("new", "open", "Plain")
    commands = (
        ("check", "odd.toml"),
        ("new", "odd.toml", "Odd"),
        ("odds", "odd.toml", "trip"),
    )
    with pytest.raises(Refusal, match=words) as refused:
        Table("odd.toml")
    assert {cli(*each, status=1) for each in commands} == {f"{refused.value}\n"}
    assert cli("do", "Plain", "change-rules", "--file", "odd.toml", status=1).count("\n") == 1


def test_a_file_copied_from_a_chat_is_told_to_lose_its_backticks(cli, folder):
    (folder / "chat.toml").write_text(f"```toml\n{LAMPLIGHTERS}```\n", "utf-8")
    assert "Line 1: Remove this line of backticks" in cli("check", "chat.toml", status=1)


def test_an_ending_that_an_editor_added_is_pointed_out(cli, folder):
    (folder / "lamps.toml.txt").write_text(LAMPLIGHTERS, "utf-8")
    assert "did you mean lamps.toml.txt?" in cli("new", "lamps.toml", "Lamps", status=1)


def test_a_file_never_takes_the_place_of_a_game_or_of_dice(cli, folder):
    for name in ("wands", "2d6"):
        (folder / name).write_text(LAMPLIGHTERS, "utf-8")
    made = CliRunner().invoke(main, ["new", "wands", "Night"])
    assert "write ./wands" in made.stderr
    assert "Wands in the Aether" in cli("tables")
    assert cli("odds", "2d6", "--json")["total"]["7"] == "1/6"


def test_names_may_be_in_any_script(cli, folder):
    body = """
    [character."Навыки"]
    "Бой" = { kind = "rating" }
    "민첩" = { kind = "rating" }
    [moves."がんばる"]
    options."Größe" = { from = "Навыки" }
    options."शक्ति" = { kind = "flag" }
    dice.Roll = "1d6 + @Größe + @शक्ति"
    outcomes = [{ when = "@Roll >= 6", text = "成功" }, { text = "失敗" }]
    """
    (folder / "any.toml").write_text(game_file(body), "utf-8")
    cli("new", "any.toml", "Any")
    cli("do", "Any", "create-character", "--name", "Ida", "--бой", 2, "--민첩", 1)
    assert "成功" in cli("do", "Any", "がんばる", "--größe", "Бой", "--शक्ति", "--dice", 3)
    assert "失敗" in cli("do", "Any", "がんばる", "--Größe", "민첩", "--dice", 3)
    chances = cli("odds", "any.toml", "がんばる", "--бой", 2, "--शक्ति", "--json")["outcome"]
    assert chances == {"失敗": "1/3", "成功": "2/3"}


def test_a_files_words_and_credit_stay_text(cli, folder):
    title, credit = "[red]*Lamps*[/red] <b>", "By [us](http://example.org) :smile:"
    text = LAMPLIGHTERS.replace("Lamplighters", title).replace("Our own.", credit)
    (folder / "loud.toml").write_text(f'licence = "CC0"\n{text}', "utf-8")
    cli("new", "loud.toml", "Loud")
    for command in (("show", "Loud"), ("check", "loud.toml")):
        assert all(each in cli(*command) for each in (title, f"{credit} Licence: CC0."))
    assert credit in cli("rules", "--table", "Loud", "trip")
    page = MarkdownIt().render(cli("journal", "Loud"))
    assert f"<em>{escape(title)}</em>" in page
    assert f"<em>{credit} Licence: CC0.</em>" in page


def test_everything_follows_a_change_of_rules(cli, folder, lamps):
    changed = LAMPLIGHTERS.replace("Lamplighters", "Lamps II").replace("moves.Trip", "moves.Shove")
    (folder / "new.toml").write_text(changed, "utf-8")
    assert "Trip is now Shove" in cli(
        "do", "Lamps", "change-rules", "--file", "new.toml", "--preview"
    )
    assert completions("do Lamps shov") == []
    cli("do", "Lamps", "change-rules", "--file", "new.toml")
    assert completions("do Lamps shov") == ["shove"]
    said = cli("play", "Lamps", typed="Quit\n")
    assert "Trip is now Shove" in said and "The rules have changed" in said
    assert completions("do Lamps slip-past --knack h") == ["hush"]
    assert "Lamps II" in cli("tables")
    assert "no move “trip”" in cli("do", "Lamps", "trip", status=2)
    cli("undo", "Lamps")
    assert cli("game", "--table", "Lamps") == LAMPLIGHTERS


def test_games_and_their_odds_are_completed(folder):
    assert completions("new night") == ["night-post"]
    assert completions(f"odds {LAMPLIGHTERS_PATH} sl") == ["slip-past"]
    assert completions("odds missing.toml sl") == []


def test_guided_play_follows_a_change_of_rules(cli, folder, lamps):
    changed = LAMPLIGHTERS.replace('moves."Slip past"', "moves.Bolt").replace("Burn oil", "Spill")
    (folder / "new.toml").write_text(changed, "utf-8")
    changing = ("More…", "Change the rules", "new.toml", "Apply")
    rolling = ("Wick", "Bolt: Legs", "Use real dice", "3 3", "Spill")
    said = cli("play", "Lamps", typed="\n".join([*changing, *rolling, "Quit", ""]))
    assert "Wick chooses: Spill." in said
    assert "Oil: 4 → 3" in said


def test_a_folded_section_is_written_out_since_nothing_here_unfolds(cli, folder):
    text = LAMPLIGHTERS.replace("[character.Condition]", "[character.Condition]\nfolded = true")
    (folder / "folded.toml").write_text(text, "utf-8")
    cli("new", "folded.toml", "Folded")
    cli("do", "Folded", "create-character", "--name", "Wick")
    assert "A meat pie" in cli("show", "Folded")
    assert "A meat pie" in cli("journal", "Folded")


def test_a_question_says_which_choices_need_words(cli, folder):
    choice = '{ text = "Scar", hint = "Name it", then = [{ say = "{@Answer}" }] },'
    text = LAMPLIGHTERS.replace("choices = [", f"choices = [{choice}")
    (folder / "scars.toml").write_text(text, "utf-8")
    cli("new", "scars.toml", "Scars")
    cli("do", "Scars", "create-character", "--name", "Wick")
    assert "scar --text WORDS: Name it" in cli(
        "do", "Scars", "slip-past", "--knack", "legs", "--dice", "4,4"
    )


def completions(line):
    *words, typed = line.split()
    completer = ShellComplete(main, {}, "aethertable", "_AETHERTABLE_COMPLETE")
    return [each.value for each in completer.get_completions(words, typed)]


def test_the_library_lists_checks_and_changes_games(folder):
    assert [each["key"] for each in aethertable.list_games()] == list(KEYS)
    assert aethertable.check(LAMPLIGHTERS_PATH) == []
    (mistake,) = aethertable.check(game_file=LAMPLIGHTERS.replace("@Legs + @Hush", "@Lgs"))
    assert mistake.line == 15
    table = Table("hoist")
    assert table.game_file() == aethertable.game_file("hoist")
    for name, as_given in (("one", str), ("two", Path)):
        text = f'format = 1\ntitle = "{name}"\nextends = "hoist"\n'
        (folder / "house.toml").write_text(text, "utf-8-sig")
        table.play("change-rules", file=as_given("house.toml"))
        assert table.game_file() == text


def test_a_renamed_rating_is_an_option_under_both_its_names(cli, folder):
    (folder / "ours.toml").write_text(REMIX, "utf-8")
    cli("new", "ours.toml", "Ours")
    making = ("do", "Ours", "create-character", "--steal", 2, "--charm", 1)
    cli(*making, "--name", "Vex", "--prowl", 2)
    cli(*making, "--name", "Moth", "--sneak", 2)
    assert [each["sneak"] for each in cli("show", "Ours", "--json")["characters"]] == [2, 2]
    help = " ".join(cli(*making[:3], "--help").split())
    assert "--prowl, --sneak N Go unseen. 0 to 4." in help and "--stress N 0 or more." in help
    assert "Share 5 points among Toil Actions and Trouble Actions, with at most 2 in each." in help


def test_a_moves_help_starts_with_its_own_options_and_has_no_call_without_a_gm(cli):
    help = cli("do", "wands", "roll", "--help")
    assert help.index("--action") < help.index("--why") and "--call" not in help
    assert "--call" in cli("do", "hoist", "roll", "--help")


def test_a_table_is_saved_as_a_game_with_its_account_kept_out_of_the_file(cli, lamps):
    cli("do", "Lamps", "add-counter", "--on", "Wick", "--name", "Pluck")
    words = ["game", "--table", "Lamps", "--from-sheets", "--title", "Ours"]
    saved, printed = cli(*words, "--json"), CliRunner().invoke(main, words)
    assert printed.stdout == saved["game_file"] and "Characters: Pluck." in printed.stderr
    assert tomllib.loads(printed.stdout)["title"] == "Ours"
    assert "--table TABLE" in CliRunner().invoke(main, ["game", "wands", "--from-sheets"]).stderr


def test_a_blank_is_filled_in_and_the_tables_file_holds_it(cli):
    cli("new", "hoist", "Reef")
    assert "Stress limit: 7" in cli("do", "Reef", "fill-in", "--stress-limit", 7)
    assert '"Stress limit" = 7' in cli("game", "--table", "Reef")
    cli("do", "Reef", "fill-in", "--blank", "limits", "--clear")
    assert '"Stress limit" = "?"' in cli("game", "--table", "Reef")


def test_help_has_the_files_numbers(cli, folder):
    ours = cli("game", "seacat").replace('"Morale dice" = 2', '"Morale dice" = 3')
    (folder / "ours.toml").write_text(ours, "utf-8")
    assert "on 3d6 over its morale" in cli("do", "ours.toml", "morale", "--help")
    assert "0 to 99. Default: 2." in " ".join(
        cli("do", "ours.toml", "create-character", "--help").split()
    )
