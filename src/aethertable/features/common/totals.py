"""Rolling a dice expression into the story, and previewing its odds."""

from collections.abc import Callable
from typing import Annotated

from aethertable.dice.expressions.figures import exact
from aethertable.dice.expressions.rolls import roll_subexpression
from aethertable.dice.expressions.sums import Budget
from aethertable.dice.expressions.tree import Expression
from aethertable.dice.notation.limits import MOST_CHARACTERS
from aethertable.dice.odds import Odds
from aethertable.engine.model.entries import Outcome
from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.previews import OutcomeLabels, Preview, number_chart, outcome_chart
from aethertable.engine.rules.turn import Turn
from aethertable.refusal import Refusal
from aethertable.text.phrases import titled

_MOST_BARS = 120
_PREVIEW_STEPS = 100_000
"""The work allowed for a chart, since a table must not wait on one. The lab allows more."""


_VERDICTS: OutcomeLabels = {"failure": ("Failure", "bad"), "success": ("Success", "good")}


Notation = Annotated[
    str,
    OptionSpec(
        "Such as 2d6+1, 4d6kh3 or d20 [+]", label="Dice", most=MOST_CHARACTERS, one_line=True
    ),
]


def quick_odds(expression: Expression) -> dict[str, Odds[int]]:
    """The odds of each of a roll's figures, such as "total". It is empty if they take too long."""
    try:
        return exact(expression, Budget(_PREVIEW_STEPS))
    except Refusal:
        return {}


def preview_of_dice(
    expression: Expression, title: str, read: Callable[[int], int] = int
) -> Preview:
    """Chart the odds of `read(total)`, if they are quick to count and fit a screen."""
    figures = quick_odds(expression)
    if not figures:
        return Preview(str(expression))
    charts, totals = [], figures["total"].map(read)
    if successes := figures.get("successes"):
        if expression.separate_rolls == 1:
            verdicts = successes.map(lambda made: "success" if made else "failure")
            charts.append(outcome_chart("Outcome", verdicts, _VERDICTS))
        else:
            charts.append(number_chart("Successes", successes))
    if len(totals) <= _MOST_BARS:
        charts.append(number_chart(title, totals))
    return Preview(str(expression), charts=tuple(charts))


def roll_and_tell(turn: Turn, expression: Expression, why: str = "") -> int:
    """Roll the dice, add each separate roll and the total to the story, and return the total."""
    totals, alone = [], expression.separate_rolls == 1
    for part in expression.parts:
        for _ in range(part.times):
            result = roll_subexpression(turn.dice, part, why)
            totals.append(result.total)
            reading = expression if alone else part._replace(times=1)
            working = f"{reading}: {result.working}" if result.has_working else str(reading)
            if alone:
                turn.tell(_total_outcome("total", why or "Total", result.total, working))
            else:
                name = titled(part.label) or f"Roll {len(totals)}:"
                turn.tell(_total_outcome("part", name, result.total, working))
            if result.success is not None:
                turn.outcome(result.verdict, _VERDICTS, f"Needs {part.needs}", "free-dice")
    if not alone:
        working = " + ".join(map(str, totals))
        turn.tell(_total_outcome("total", why or "Total", sum(totals), working))
    return sum(totals)


def _total_outcome(key: str, name: str, total: int, working: str) -> Outcome:
    return Outcome(key, f"{name} {total}", "plain", working, "free-dice", total)
