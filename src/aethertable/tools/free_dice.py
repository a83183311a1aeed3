"""Dice that no rule covers."""

from collections.abc import Callable
from typing import Annotated

from aethertable.dice.counting import exact
from aethertable.dice.expressions import Expression
from aethertable.dice.notation import MOST_CHARACTERS, parse
from aethertable.dice.rolling import roll_expression
from aethertable.dice.sums import Budget
from aethertable.engine.display import Preview, number_chart
from aethertable.engine.entries import Outcome
from aethertable.engine.moves import Move, Secret
from aethertable.engine.options import About
from aethertable.engine.state import State
from aethertable.engine.turn import Turn
from aethertable.refusal import Refusal

MOST_BARS = 120
PREVIEW_STEPS = 100_000
"""A table must not wait on a chart. The lab has a larger budget."""

Notation = Annotated[
    str,
    About("Such as 2d6+1, 4d6kh3 or d20 [+]", label="Dice", most=MOST_CHARACTERS, one_line=True),
]


def preview_of_dice(
    expression: Expression, title: str, read: Callable[[int], int] = int
) -> Preview:
    """With a chart of what the total is `read` as, if that is quick to count and fits a screen."""
    try:
        odds = exact(expression, Budget(PREVIEW_STEPS)).map(read)
    except Refusal:
        return Preview(str(expression))
    if len(odds) > MOST_BARS:
        return Preview(str(expression))
    return Preview(str(expression), charts=(number_chart(title, odds),))


def tell_total(turn: Turn, expression: Expression, why: str = "") -> int:
    total = roll_expression(turn.dice, expression, why)
    working = f"{expression}" + (f": {total.working}" if total.working != str(total.value) else "")
    shown = f"{why or 'Total'} {total.value}"
    turn.tell(Outcome("total", shown, "plain", working, "free-dice", total.value))
    return total.value


class FreeRoll(Move, tag="free-roll"):
    """Roll any dice, in the usual notation."""

    expression: Notation
    secret: Secret = False

    def preview(self, state: State) -> Preview:
        return preview_of_dice(parse(self.expression), "Total")

    def decide(self, turn: Turn) -> None:
        expression = parse(self.expression)
        turn.keep_to_self(self.secret)
        turn.say(f"{turn.seat.name} rolls{f': {expression.label}' if expression.label else '.'}")
        tell_total(turn, expression)
