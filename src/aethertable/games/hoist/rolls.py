"""Action rolls, with their position and effect."""

from functools import cache
from typing import Annotated, Literal

from aethertable.dice.odds import Odds, odds_of
from aethertable.dice.readers import Best, best_of_pool, lowest
from aethertable.dice.sources import Dice
from aethertable.engine.model.options import UNDER_MORE, Display, OptionSpec
from aethertable.engine.model.previews import Offer, OutcomeLabels, Preview, outcome_chart
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CallableRoll
from aethertable.engine.rules.turn import Turn
from aethertable.games.hoist.characters import Action, Attribute, SailorMove, check_not_lost
from aethertable.text.phrases import dice_count, sum_in_words, titled

OUTCOMES: OutcomeLabels = {
    "failure": ("Failure", "bad"),
    "partial": ("Partial success", "mixed"),
    "success": ("Success", "good"),
    "critical": ("Critical", "great"),
}

NOT_A_SPELL = "This roll works no magic. Magic is cast, and always costs Stress."

Position = Annotated[
    Literal["controlled", "risky", "desperate"],
    OptionSpec(),
    Display(
        hints={"controlled": "No hurry", "risky": "Under pressure", "desperate": "Life at stake"}
    ),
]
Degree = Literal["limited", "standard", "great"]
DEGREES = {"limited": "Slight", "standard": "As usual", "great": "Extra"}
Effect = Annotated[Degree, OptionSpec(), Display(hints=DEGREES)]
ExtraDice = Annotated[int, OptionSpec("From help or circumstance", least=-10, most=10), UNDER_MORE]


def roll_pool(dice: Dice, pool: int, why: str) -> Best:
    """The highest die. With no dice, the lower of two, which is never critical."""
    if pool > 0:
        return dice.roll(pool, 6, best_of_pool, why)
    return Best(dice.roll(2, 6, lowest, why), critical=False)


def outcome(roll: Best) -> str:
    if roll.critical:
        return "critical"
    if roll.face == 6:
        return "success"
    return "partial" if roll.face >= 4 else "failure"


@cache
def outcome_odds(pool: int) -> Odds[str]:
    return odds_of(roll_pool, pool, "").map(outcome)


def pool_in_words(pool: int) -> str:
    return dice_count(pool) if pool > 0 else "no dice, so the lower of two"


class Roll(SailorMove, CallableRoll, tag="roll"):
    """Roll one of the fifteen actions. To work magic, cast instead."""

    action: Annotated[Action, OptionSpec()]
    position: Position = "risky"
    effect: Effect = "standard"
    extra_dice: ExtraDice = 0
    why: Annotated[str, OptionSpec(label="What for", most=2_000, player_adds=True), UNDER_MORE] = ""

    def deed(self, state: State) -> str:
        return f"{self.subject(state).name} rolls {titled(self.action)}"

    def announcement(self, state: State) -> str:
        return f"{self.deed(state)} ({self.position}, {self.effect} effect)."

    def _pool(self, state: State) -> tuple[int, str]:
        dots = self.sailor(state).rating(self.action)
        terms = [(titled(self.action), dots), ("extra", self.extra_dice)]
        return dots + self.extra_dice, sum_in_words(terms)

    def terms(self, state: State) -> tuple[str, ...]:
        return self._pool(state)[1], f"{self.position}, {self.effect} effect"

    def preview(self, state: State) -> Preview:
        pool, working = self._pool(state)
        channels = self.action == "channel"
        instead = Offer("Cast a spell", "cast", (("character", self.character),))
        return Preview(
            titled(pool_in_words(pool)),
            (("Pool", working), ("Stakes", f"{titled(self.position)}, {self.effect} effect")),
            (NOT_A_SPELL,) if channels else (),
            (outcome_chart("Outcome", outcome_odds(pool), OUTCOMES),),
            offers=(instead,) if channels else (),
        )

    def decide(self, turn: Turn) -> None:
        check_not_lost(turn, self.sailor(turn.state))
        pool, working = self._pool(turn.state)
        turn.say(self.announcement(turn.state))
        turn.say(self.why, "prose")
        result = outcome(roll_pool(turn.dice, pool, titled(self.action)))
        turn.outcome(result, OUTCOMES, f"{working}: {pool_in_words(pool)}", "rolling")
        turn.say(NOT_A_SPELL if self.action == "channel" else "", "hint")
        if result in ("failure", "partial"):
            turn.say("The GM brings in a complication.", "hint")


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
        chart = outcome_chart("Outcome", outcome_odds(pool), RESISTED)
        return Preview(titled(pool_in_words(pool)), (("Pool", working),), charts=(chart,))

    def decide(self, turn: Turn) -> None:
        check_not_lost(turn, self.sailor(turn.state))
        pool, working = self._pool(turn.state)
        turn.say(self.announcement(turn.state))
        turn.say(self.why, "prose")
        result = outcome(roll_pool(turn.dice, pool, titled(self.attribute)))
        turn.outcome(result, RESISTED, f"{working}: {pool_in_words(pool)}", "attributes")
        turn.say("Mark the Stress that your book gives for it.", "hint")
