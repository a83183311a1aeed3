"""The commands of a built-in game, at a table that has changed its file."""

from aethertable.discord.actions import Draft, Play
from aethertable.discord.commands.old_buttons import made_current
from aethertable.games import game_in_file
from tests.support.samples.remixes import REMIX, edited

OURS = edited(
    ("[character.Stress]", 'Hex = { kind = "rating", most = 4 }\n\n[character.Stress]'),
    ("[moves.Flashback]", "[moves.Remember]"),
    ("options.Way =", "options.Means ="),
    ('{ kind = "number", hint', '{ kind = "number", least = -30, most = 30, hint'),
    text=REMIX,
)


def test_the_games_commands_follow_the_tables_rules(party):
    ana, _, _ = party(OURS)
    offered = ana.suggestions("wands roll", action="")
    assert {"Prowl", "Hex"} <= offered.keys() and "Sneak" not in offered

    ana.command("wands roll", action="Prowl", character="Vex", faces="6 6")
    assert "A triumph" in ana.sees("Vex rolls Prowl").text
    ana.command("wands roll", action=offered["Hex"], character="Vex", modifier=-25, faces="6 6")
    ana.sees("Vex rolls Hex")
    ana.command("wands roll", action="sneak", character="Bram", faces="6")
    ana.sees("Bram rolls Prowl")
    # Two dice both show 6 in one way of 36.
    assert "2.78%" in ana.command("wands odds roll", pool="2").text

    assert "rules have no move Flashback; /move" in ana.command("wands flashback").text
    assert ana.suggestions("wands flashback", character="") == {}
    assert {"Remember", "Bribe: Prowl"} <= {
        title for typed in ("rem", "bri") for title in ana.suggestions("move", move=typed)
    }
    assert "/wands or /move" in ana.command("guide").text

    assert "Take a breath" in ana.command("wands heal", character="Vex", way="habit").labels
    ana.sees("At this table, Heal has no option How.")


def test_a_button_follows_a_renamed_rating():
    game = game_in_file(REMIX)
    assert made_current(game, Play({"move": "roll", "action": "sneak"})) == Play(
        {"move": "roll", "action": "prowl"}
    )
    assert made_current(game, Draft({"move": "roll", "action": "flirt"})) == Draft(
        {"move": "roll", "action": "charm"}
    )
    assert made_current(game, Draft({"move": "correct"}, entered={"sneak": 2})) == Draft(
        {"move": "correct"}, entered={"prowl": 2}
    )
