"""Wands as a designer might change it."""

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
