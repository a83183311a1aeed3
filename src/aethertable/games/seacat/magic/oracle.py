"""Dice as oracles: how many does a spell catch?"""

from typing import Annotated, Literal

from aethertable.dice.expressions.rolls import roll_expression
from aethertable.dice.expressions.tree import Expression
from aethertable.dice.notation.parser import parse
from aethertable.engine.model.entries import Outcome
from aethertable.engine.model.options import Display, OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move, Secret
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.totals import Notation, preview_of_dice
from aethertable.games.seacat.heroes.d20_tests import Minus, Plus
from aethertable.games.seacat.records.numbers import Handful
from aethertable.rulesets.cores.registry import rules_in

_SCALES = {"as-rolled": "", "double": ", doubled", "halve": ", halved"}


def usual_dice(state: State) -> str:
    return str(Handful.named(rules_in(state), "Oracle"))


class Oracle(Move, tag="oracle"):
    """Let dice say how many targets a spell catches."""

    expression: Notation = ""
    present: Annotated[int | None, OptionSpec(label="How many are there", most=999_999)] = None
    scale: Annotated[
        Literal["as-rolled", "double", "halve"],
        OptionSpec(),
        Display(hints={"double": "They are packed together", "halve": "They are large"}),
    ] = "as-rolled"
    plus: Plus = 0
    minus: Minus = 0
    secret: Secret = False

    def _expression(self, state: State) -> Expression:
        return parse(self.expression or usual_dice(state)).with_edge(self.plus - self.minus)

    def _caught(self, rolled: int) -> int:
        caught = max({"double": rolled * 2, "halve": rolled // 2}.get(self.scale, rolled), 0)
        return caught if self.present is None else min(caught, self.present)

    def preview(self, state: State) -> Preview:
        return preview_of_dice(self._expression(state), "Caught", self._caught)

    def decide(self, turn: Turn) -> None:
        expression = self._expression(turn.state)
        turn.keep_to_self(self.secret)
        about = f": {expression.label}" if expression.label else "."
        turn.say(f"{turn.seat.name} asks the oracle{about}")
        rolled = roll_expression(turn.dice, expression, "Oracle")
        caught, present = self._caught(rolled.total), self.present
        working = f"{expression}: {rolled.working}{_SCALES[self.scale]}"
        text = f"{caught}{'' if present is None else f' of {present}'} caught"
        turn.tell(Outcome("caught", text, "plain", working, "oracle", caught))
