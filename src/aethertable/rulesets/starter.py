"""The file that a game gives out: its own or, for the open table, a start for one."""

from aethertable.engine.game import Game
from aethertable.rulesets.reading.rules import text_of

_STARTER = """\
# A start for a game of your own.
format = 1
title = "Our game"
extends = "open"

# To try the rules below, remove the # and the space from the start of each line.

# [character.Fortune]
# "Lucky breaks" = { kind = "counter", start = 2, most = 3 }
#
# [moves."Try your luck"]
# when = "@Lucky breaks > 0"
# needs = "a lucky break"
# dice.Roll = "1d6 + @Lucky breaks"
# outcomes = [
#   { when = "@Roll >= 6", text = "Your luck holds", tone = "good" },
#   { text = "Your luck turns", tone = "bad", then = [{ add = -1, to = "Lucky breaks" }] },
# ]
"""


def file_of(game: Game) -> str:
    return text_of(game.base or game, game.ruleset) or _STARTER
