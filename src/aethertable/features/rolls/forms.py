"""The move for free dice, with its form."""

from aethertable.engine.game import Game
from aethertable.engine.ui.forms import Form
from aethertable.features.rolls.free_rolls import FreeRoll

_COMMON_DICE = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d%")


def roll_forms(game: Game) -> list[Form]:
    return [
        Form(
            FreeRoll,
            "Free dice",
            verb="Roll",
            rule="free-dice",
            suggestions=lambda _: {"expression": _COMMON_DICE},
        )
    ]
