from fractions import Fraction

from tests.support.tables import parts


def test_the_example_is_a_game_made_of_fields(cli):
    cli("new", "open", "Post", "--example")
    roll = ("do", "Post", "roll-saved", "--on", "Orlo", "--name", "Sweet-talk")
    odds = cli(*roll, "--preview", "--json")["odds"]["Outcome"]
    assert list(map(Fraction, odds.values())) == [Fraction(n, 36) for n in (15, 15, 6)]
    (outcome,) = parts(cli(*roll, "--dice", "4,4", "--json"), "outcome")
    assert outcome["text"].startswith("Clean away")


def test_a_sheet_is_built_and_rolled_from_the_menus(cli):
    cli("new", "open", "Post", "--example")
    choices = ("Tamsin", "Counter", "Luck", "Start it", "Tamsin", "Luck Change", "Remove")
    played = cli(
        "play", "Post", typed="\n".join((*choices, "Tamsin", "Dash Roll", "Roll", "Quit\n"))
    )
    assert "Luck is removed" in played and "Tamsin rolls Dash" in played
