"""Dice that no rule covers."""

from collections.abc import Callable
from typing import Annotated, Self

from msgspec.structs import replace

from aethertable.dice.expressions.figures import exact
from aethertable.dice.expressions.rolls import roll_subexpression
from aethertable.dice.expressions.sums import Budget
from aethertable.dice.expressions.tree import Expression
from aethertable.dice.notation.limits import MOST_CHARACTERS
from aethertable.dice.notation.parser import parse
from aethertable.engine.model.entries import Outcome
from aethertable.engine.model.options import UNDER_MORE, OptionSpec
from aethertable.engine.model.previews import OutcomeLabels, Preview, number_chart, outcome_chart
from aethertable.engine.model.records import Character, Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CHARACTERS, Move, Secret, likely_character
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields import numbers
from aethertable.refusal import Refusal
from aethertable.text.phrases import titled

MOST_BARS = 120
PREVIEW_STEPS = 100_000
"""A table must not wait on a chart. The lab has a larger budget."""

_VERDICTS: OutcomeLabels = {"failure": ("Failure", "bad"), "success": ("Success", "good")}

Notation = Annotated[
    str,
    OptionSpec(
        "Such as 2d6+1, 4d6kh3 or d20 [+]", label="Dice", most=MOST_CHARACTERS, one_line=True
    ),
]


def preview_of_dice(
    expression: Expression, title: str, read: Callable[[int], int] = int
) -> Preview:
    """With a chart of what the total is `read` as, if that is quick to count and fits a screen."""
    try:
        figures = exact(expression, Budget(PREVIEW_STEPS))
    except Refusal:
        return Preview(str(expression))
    charts, totals = [], figures["total"].map(read)
    if successes := figures.get("successes"):
        if expression.separate_rolls == 1:
            verdicts = successes.map(lambda made: "success" if made else "failure")
            charts.append(outcome_chart("Outcome", verdicts, _VERDICTS))
        else:
            charts.append(number_chart("Successes", successes))
    if len(totals) <= MOST_BARS:
        charts.append(number_chart(title, totals))
    return Preview(str(expression), charts=tuple(charts))


def tell_total(turn: Turn, expression: Expression, why: str = "") -> int:
    """Roll, and tell each separate roll and then the total."""
    totals, alone = [], expression.separate_rolls == 1
    for part in expression.parts:
        for _ in range(part.times):
            result = roll_subexpression(turn.dice, part, why)
            totals.append(result.total)
            reading = expression if alone else part._replace(times=1)
            working = f"{reading}: {result.working}" if result.has_working else str(reading)
            if alone:
                turn.tell(_total("total", why or "Total", result.total, working))
            else:
                name = titled(part.label) or f"Roll {len(totals)}:"
                turn.tell(_total("part", name, result.total, working))
            if result.success is not None:
                turn.outcome(result.verdict, _VERDICTS, f"Needs {part.needs}", "free-dice")
    if not alone:
        working = " + ".join(map(str, totals))
        turn.tell(_total("total", why or "Total", sum(totals), working))
    return sum(totals)


def _total(key: str, name: str, total: int, working: str) -> Outcome:
    return Outcome(key, f"{name} {total}", "plain", working, "free-dice", total)


def _names_a_number(expression: str) -> bool:
    try:
        parse(expression)
    except Refusal:
        return "@" in expression.replace("\uff20", "@")
    return False


class FreeRoll(Move, tag="free-roll"):
    """Roll any dice, in the usual notation."""

    expression: Notation
    secret: Secret = False
    character: Annotated[
        str,
        OptionSpec(
            "Whose numbers @Name stands for; yours, if you have one sheet",
            label="Sheet",
            lookup=CHARACTERS,
        ),
        UNDER_MORE,
    ] = ""

    def resolved(self, state: State, seat: Seat | None) -> Self:
        move = super().resolved(state, seat)
        if not _names_a_number(self.expression):
            return move
        sheet = state.by_ref(Character, move.character) if move.character else None
        sheet = sheet or likely_character(state, seat)
        expression = numbers.with_refs(state, sheet, self.expression)
        return replace(move, character=sheet.ref, expression=expression)

    def _parsed(self, state: State) -> Expression:
        if self.character:
            return numbers.parsed(state, state.by_ref(Character, self.character), self.expression)
        return parse(self.expression)

    def terms(self, state: State) -> tuple[str, ...]:
        return (str(self._parsed(state)),) if _names_a_number(self.expression) else ()

    def preview(self, state: State) -> Preview:
        return preview_of_dice(self._parsed(state), "Total")

    def decide(self, turn: Turn) -> None:
        expression, who = self._parsed(turn.state), turn.seat.name
        if _names_a_number(self.expression):
            sheet = turn.state.by_ref(Character, self.character)
            who += f", for {sheet.name},"
            turn.keep_within(numbers.audience_of(turn.state, sheet, self.expression))
        turn.keep_to_self(self.secret)
        turn.say(f"{who} rolls{f': {expression.label}' if expression.label else '.'}")
        tell_total(turn, expression)
