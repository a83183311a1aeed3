"""Rolls of an action, with position and effect, and rolls of an attribute to resist."""

from functools import cache
from typing import Annotated, Literal, NamedTuple

from aethertable.dice.odds import Odds, odds_of
from aethertable.dice.pools import roll_pool
from aethertable.dice.readers import Best
from aethertable.engine.model.options import UNDER_MORE, Display, OptionSpec
from aethertable.engine.model.previews import Chart, Offer, OutcomeLabels, Preview, outcome_chart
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


def outcome(roll: Best) -> str:
    if roll.critical:
        return "critical"
    if roll.face == 6:
        return "success"
    return "partial" if roll.face >= 4 else "failure"


@cache
def outcome_odds(pool: int) -> Odds[str]:
    return odds_of(roll_pool, pool).map(outcome)


class Pool(NamedTuple):
    """The dice for one roll: the dots in an action or an attribute, and any extra dice."""

    rating: str
    dots: int
    extra: int

    @property
    def size(self) -> int:
        return self.dots + self.extra

    @property
    def working(self) -> str:
        return sum_in_words([(titled(self.rating), self.dots), ("extra", self.extra)])

    def __str__(self) -> str:
        return dice_count(self.size) if self.size > 0 else "no dice, so the lower of two"

    def chart(self, labels: OutcomeLabels) -> Chart:
        return outcome_chart("Outcome", outcome_odds(self.size), labels)

    def roll(self, turn: Turn, labels: OutcomeLabels, rule: str, note: str = "") -> str:
        """Roll the pool, add the outcome to the story, and return its key."""
        result = outcome(roll_pool(turn.dice, self.size, titled(self.rating)))
        turn.outcome(result, labels, f"{self.working}: {self}{note}", rule)
        return result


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

    def _pool(self, state: State) -> Pool:
        return Pool(self.action, self.sailor(state).rating(self.action), self.extra_dice)

    def terms(self, state: State) -> tuple[str, ...]:
        return self._pool(state).working, f"{self.position}, {self.effect} effect"

    def preview(self, state: State) -> Preview:
        pool, channels = self._pool(state), self.action == "channel"
        instead = Offer("Cast a spell", "cast", (("character", self.character),))
        return Preview(
            titled(str(pool)),
            (("Pool", pool.working), ("Stakes", f"{titled(self.position)}, {self.effect} effect")),
            (NOT_A_SPELL,) if channels else (),
            (pool.chart(OUTCOMES),),
            offers=(instead,) if channels else (),
        )

    def decide(self, turn: Turn) -> None:
        check_not_lost(turn, self.sailor(turn.state))
        turn.say(self.announcement(turn.state))
        turn.say(self.why, "prose")
        result = self._pool(turn.state).roll(turn, OUTCOMES, "rolling")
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

    def _pool(self, state: State) -> Pool:
        return Pool(self.attribute, self.sailor(state).rating(self.attribute), self.extra_dice)

    def deed(self, state: State) -> str:
        return f"{self.subject(state).name} resists with {titled(self.attribute)}"

    def terms(self, state: State) -> tuple[str, ...]:
        return (self._pool(state).working,)

    def preview(self, state: State) -> Preview:
        pool = self._pool(state)
        return Preview(titled(str(pool)), (("Pool", pool.working),), charts=(pool.chart(RESISTED),))

    def decide(self, turn: Turn) -> None:
        check_not_lost(turn, self.sailor(turn.state))
        turn.say(self.announcement(turn.state))
        turn.say(self.why, "prose")
        self._pool(turn.state).roll(turn, RESISTED, "attributes")
        turn.say("Mark the Stress that your book gives for it.", "hint")
