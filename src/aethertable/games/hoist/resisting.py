"""Rolling an attribute, to resist a consequence or to stand up to a dangerous foe."""

from typing import Annotated

from aethertable.engine.model.options import UNDER_MORE, OptionSpec
from aethertable.engine.model.previews import OutcomeLabels, Preview, outcome_chart
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CallableRoll
from aethertable.engine.rules.turn import Turn
from aethertable.games.hoist.actions import ExtraDice, outcome, outcomes, pool_in_words, roll_pool
from aethertable.games.hoist.characters import Attribute, SailorMove, check_not_lost
from aethertable.text.phrases import sum_in_words, titled

RESISTED: OutcomeLabels = {
    "failure": ("Resisted, at the most Stress", "poor"),
    "partial": ("Resisted, at some Stress", "mixed"),
    "success": ("Resisted, at little Stress", "good"),
    "critical": ("Resisted, with a critical", "great"),
}


class RollAttribute(SailorMove, CallableRoll, tag="roll-attribute"):
    """Resist a consequence with Wits, Grit or Willpower. Its Stress is marked by hand."""

    attribute: Annotated[Attribute, OptionSpec()]
    extra_dice: ExtraDice = 0
    why: Annotated[
        str, OptionSpec(label="Against what", most=2_000, player_adds=True), UNDER_MORE
    ] = ""

    def _pool(self, state: State) -> tuple[int, str]:
        dots = self.sailor(state).rating(self.attribute)
        terms = [(titled(self.attribute), dots), ("extra", self.extra_dice)]
        return dots + self.extra_dice, sum_in_words(terms)

    def deed(self, state: State) -> str:
        return f"{self.subject(state).name} resists with {titled(self.attribute)}"

    def announcement(self, state: State) -> str:
        return f"{self.deed(state)}."

    def terms(self, state: State) -> tuple[str, ...]:
        return (self._pool(state)[1],)

    def preview(self, state: State) -> Preview:
        pool, working = self._pool(state)
        chart = outcome_chart("Outcome", outcomes(pool), RESISTED)
        return Preview(titled(pool_in_words(pool)), (("Pool", working),), charts=(chart,))

    def decide(self, turn: Turn) -> None:
        check_not_lost(turn, self.sailor(turn.state))
        pool, working = self._pool(turn.state)
        turn.say(self.announcement(turn.state))
        turn.say(self.why, "prose")
        result = outcome(roll_pool(turn.dice, pool, titled(self.attribute)))
        turn.outcome(result, RESISTED, f"{working}: {pool_in_words(pool)}", "attributes")
        turn.say("Mark the Stress that your book gives for it.", "hint")
