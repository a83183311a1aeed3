"""Initiative, which decides which side goes first in a round."""

from typing import Annotated

from aethertable.dice.odds import odds_of
from aethertable.dice.readers import total
from aethertable.dice.sources import Dice
from aethertable.engine.model.options import UNDER_MORE, OptionSpec
from aethertable.engine.model.previews import OutcomeLabels, Preview, outcome_chart
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CallableRoll
from aethertable.engine.rules.turn import Turn
from aethertable.games.seacat.records.calendar import Side, Time
from aethertable.games.seacat.records.heroes import HeroMove
from aethertable.refusal import Refusal
from aethertable.text.phrases import added_terms

WHO_GOES_FIRST: OutcomeLabels = {
    "foes": ("The foes go first", "poor"),
    "both": ("Both sides act at once", "mixed"),
    "heroes": ("The heroes go first", "good"),
}


def _roll_initiative(dice: Dice, agility: int, theirs: int) -> tuple[int, int]:
    ours = dice.roll(2, 6, total, "The heroes' initiative") + agility
    return ours, dice.roll(2, 6, total, "The foes' initiative") + theirs


def _winner(totals: tuple[int, int]) -> Side:
    ours, theirs = totals
    return "both" if ours == theirs else "heroes" if ours > theirs else "foes"


class Initiative(HeroMove, CallableRoll, tag="initiative"):
    """One hero rolls 2d6 and Agility for their side, against the foes' 2d6, for this round."""

    foes_add: Annotated[
        int, OptionSpec(label="The foes add", least=-20, most=20, gm=True), UNDER_MORE
    ] = 0

    @classmethod
    def available(cls, state: State) -> bool:
        return super().available(state) and state.the(Time).conflict

    def deed(self, state: State) -> str:
        return f"{self.subject(state).name} rolls initiative"

    def terms(self, state: State) -> tuple[str, ...]:
        ours, theirs = [("Agility", self.hero(state).agility)], [("their bonus", self.foes_add)]
        return (f"2d6{added_terms(ours)}, against 2d6{added_terms(theirs)}",)

    def preview(self, state: State) -> Preview:
        odds = odds_of(_roll_initiative, self.hero(state).agility, self.foes_add).map(_winner)
        chart = outcome_chart("Initiative", odds, WHO_GOES_FIRST)
        return Preview(self.terms(state)[0], charts=(chart,))

    def decide(self, turn: Turn) -> None:
        time = turn.state.the(Time)
        if not time.conflict:
            raise Refusal("no-conflict", "No conflict is on; the top cat starts one.")
        if time.first:
            turn.forbid("already-rolled", "Initiative has been rolled for this round.")
        turn.say(self.announcement(turn.state))
        totals = _roll_initiative(turn.dice, self.hero(turn.state).agility, self.foes_add)
        working = f"{totals[0]} against {totals[1]}: {self.terms(turn.state)[0]}"
        turn.outcome(_winner(totals), WHO_GOES_FIRST, working, "attacks")
        turn.change(time, first=_winner(totals))
