"""Initiative, which decides which side goes first in a round."""

from typing import Annotated

from aethertable.dice.odds import odds_of
from aethertable.dice.sources import Dice
from aethertable.engine.model.options import UNDER_MORE, OptionSpec
from aethertable.engine.model.previews import Preview, outcome_chart
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CallableRoll
from aethertable.engine.rules.turn import Turn
from aethertable.games.seacat.records.calendar import Time
from aethertable.games.seacat.records.heroes import HeroMove
from aethertable.games.seacat.records.numbers import Handful
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.play import band_for, band_labels, tell_band
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.phrases import added_terms


def who_goes_first(state: State) -> str:
    bands, first = rules_in(state).bands["initiative"].outcomes, state.the(Time).first
    return next((f"{each.text.outline}." for each in bands if each.result == first), "")


class Initiative(HeroMove, CallableRoll, tag="initiative"):
    """One hero rolls {@Initiative dice}d{@Initiative die sides} for their side, and adds a stat.
    The foes roll too, to see who goes first this round.
    """

    foes_add: Annotated[
        int, OptionSpec(label="The foes add", least=-20, most=20, gm=True), UNDER_MORE
    ] = 0

    @classmethod
    def available(cls, state: State) -> bool:
        return super().available(state) and state.the(Time).conflict

    def deed(self, state: State) -> str:
        return f"{self.subject(state).name} rolls initiative"

    def terms(self, state: State) -> tuple[str, ...]:
        ours, theirs = [self.hero(state).term(state, "agility")], [("their bonus", self.foes_add)]
        dice = Handful.named(rules_in(state), "Initiative")
        return (f"{dice}{added_terms(ours)}, against {dice}{added_terms(theirs)}",)

    def _roll(self, dice: Dice, handful: Handful, agility: int) -> tuple[int, int]:
        ours = handful.roll(dice, "The heroes' initiative") + agility
        return ours, handful.roll(dice, "The foes' initiative") + self.foes_add

    def preview(self, state: State) -> Preview:
        rules, agility = rules_in(state), self.hero(state).points(state, "agility")
        odds = odds_of(self._roll, Handful.named(rules, "Initiative"), agility).map(
            lambda totals: band_for(rules, "Initiative", heroes=totals[0], foes=totals[1]).key
        )
        chart = outcome_chart("Initiative", odds, band_labels(rules, "Initiative"))
        return Preview(self.terms(state)[0], charts=(chart,))

    def decide(self, turn: Turn) -> None:
        time = turn.state.the(Time)
        if not time.conflict:
            raise Refusal("no-conflict", "No conflict is on; the top cat starts one.")
        if time.first:
            turn.forbid("already-rolled", "Initiative has been rolled for this round.")
        turn.say(self.announcement(turn.state))
        rules, hero = rules_in(turn.state), self.hero(turn.state)
        dice, agility = Handful.named(rules, "Initiative"), hero.points(turn.state, "agility")
        heroes, foes = self._roll(turn.dice, dice, agility)
        band = band_for(rules, "Initiative", heroes=heroes, foes=foes)
        working = f"{heroes} against {foes}: {self.terms(turn.state)[0]}"
        turn.change(time, first=band.result)
        tell_band(turn, hero, band, working, "attacks", heroes=heroes, foes=foes)
