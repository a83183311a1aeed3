"""The built-in games as a designer might change them."""

from aethertable import game_file

_CRITICAL = '  { when = "count(@Roll, 6) >= 2 and @Pool > 0", text = "A triumph" },\n'
_BRIBE = """
[moves.Bribe]
options.Action = { from = "Trouble Actions" }
dice.Roll = "pool(@Action)"
outcomes = [{ when = "@Roll >= 4", text = "Bought" }, { text = "No", then = [{ ask = "Price" }] }]

[questions.Price]
choices = [{ text = "Sweat it out", then = [{ add = 2, to = "Stress" }] }, { text = "Walk away" }]
"""


def edited(*changes, text=None):
    """Wands' file, or another text, with each pair's first words replaced by its second."""
    text = text or game_file("wands")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


REMIX = (
    edited(
        ("Sneak", "Prowl"),
        ("Flirt", "Charm"),
        ('"Stress limit" = 5', '"Stress limit" = 3'),
        ('  { when = "@Roll >= 6"', f'{_CRITICAL}  {{ when = "@Roll >= 6"'),
    )
    + _BRIBE
)

REMIXES = {
    "wands": REMIX,
    "hoist": edited(
        ("Channel", "Attune"),
        ('"Stress limit" = "?"', '"Stress limit" = 3'),
        ('"XP for an advance" = "?"', '"XP for an advance" = 2'),
        text=game_file("hoist"),
    ),
    "jacks": edited(
        ("Empathy", "Heart"),
        ('least = -3, most = 3, role = "lucidity"', 'least = -1, most = 6, role = "lucidity"'),
        ('"Usual chaos limit" = 17', '"Usual chaos limit" = 12'),
        text=game_file("jacks"),
    ),
    "seacat": edited(
        ("Agility", "Grace"),
        ('"Life per level" = 4', '"Life per level" = 2'),
        ('most = 20, role = "aura"', 'most = 3, role = "aura"'),
        text=game_file("seacat"),
    ),
}
"""Each game's whole file, with a rating renamed and a limit changed."""
