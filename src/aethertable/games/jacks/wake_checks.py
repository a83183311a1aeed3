"""Wake checks, and the moves of the Chaos Scale that call for them."""

from typing import Annotated

from aethertable.dice.odds import odds_of
from aethertable.dice.readers import total
from aethertable.dice.sources import Dice
from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.previews import OutcomeLabels, Preview, outcome_chart
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.records import card_with_role
from aethertable.features.common.counters import add_to
from aethertable.features.fields.records import counter_value
from aethertable.features.seats.presence import is_here, why_unplayed
from aethertable.games.jacks.characters import Jack, JackMove
from aethertable.games.jacks.dream import Dream
from aethertable.games.jacks.targets import terms_as_steps, terms_in_words
from aethertable.refusal import Refusal
from aethertable.text.phrases import listed, signed

CALMEST_CHAOS = 7

WAKE_OUTCOMES: OutcomeLabels = {
    "wakes": ("Wakes up", "bad"),
    "stays": ("Stays in the dream", "good"),
}


def wake_terms(
    chaos: int, permanent: int, lucidity: int, memento: int, halves: bool
) -> list[tuple[str, int]]:
    """Return the terms whose sum a d20 must beat for the Jack to stay in the dream."""
    distance = abs(chaos - CALMEST_CHAOS)
    return [
        (f"chaos {chaos}, away from {CALMEST_CHAOS}", distance),
        ("the Memento halving that", -(distance // 2) if halves else 0),
        ("permanent conditions", permanent),
        (f"Lucidity {signed(lucidity)}", -3 * lucidity),
        ("the Memento", memento),
    ]


def wake_check(dice: Dice, terms: list[tuple[str, int]]) -> str:
    stays = dice.roll(1, 20, total, "Wake check") > sum(number for _, number in terms)
    return "stays" if stays else "wakes"


def why_no_wake_check(state: State, jack: Jack) -> str:
    if jack.awake:
        return f"{jack.name} is already awake."
    if state.of(jack, WakeCheck):
        return f"{jack.name} already owes a wake check."
    return why_unplayed(state, jack)


def call_wake_check(turn: Turn, jack: Jack, why: str) -> None:
    if not why_no_wake_check(turn.state, jack):
        turn.say(f"{jack.name} must make a wake check: {why}.", "warning")
        turn.ask(WakeCheck(character=jack.id))


class WakeCheck(Question, tag="wake-check"):
    rule = "waking"
    banner = "Wake check"

    def _to_beat(self, state: State) -> list[tuple[str, int]]:
        jack, chaos = self.about(state, Jack), state.the(Dream).chaos
        memento = jack.memento_modifier, jack.memento_halves
        return wake_terms(chaos, jack.permanent_conditions, jack.lucidity, *memento)

    def _needs(self, state: State) -> str:
        return f"more than {sum(number for _, number in self._to_beat(state))}"

    def prompt(self, state: State) -> str:
        return f"{self.who(state)} needs {self._needs(state)} on a d20 to stay in the dream."

    def choices(self, state: State) -> list[Choice]:
        return [Choice("roll", "Roll the wake check")]

    def terms(self, state: State, choice: str, text: str) -> tuple[str, ...]:
        return (f"needs {self._needs(state)}",)

    def why_lapsed(self, state: State) -> str:
        jack = self.about(state, Jack)
        return f"{jack.name} is awake." if jack.awake else why_unplayed(state, jack)

    def preview(self, state: State) -> Preview:
        terms = self._to_beat(state)
        chart = outcome_chart("Wake check", odds_of(wake_check, terms), WAKE_OUTCOMES)
        return Preview(steps=tuple(terms_as_steps(terms)), charts=(chart,))

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        jack, terms = self.about(turn.state, Jack), self._to_beat(turn.state)
        turn.say(f"{jack.name} makes a wake check.")
        result = wake_check(turn.dice, terms)
        working = f"Needs {self._needs(turn.state)}: {', '.join(terms_in_words(terms)) or '0'}"
        turn.outcome(result, WAKE_OUTCOMES, working, "waking")
        turn.change(jack, awake=jack.awake or result == "wakes")


def check_chaos_limits(turn: Turn) -> None:
    chaos = turn.state.the(Dream).chaos
    at_limit = [jack for jack in turn.state.all(Jack) if chaos >= jack.chaos_limit]
    present = [jack for jack in at_limit if is_here(turn.state, jack)]
    due = [jack for jack in present if not why_no_wake_check(turn.state, jack)]
    if due:
        names = listed([jack.name for jack in due])
        limits = listed([str(limit) for limit in sorted({jack.chaos_limit for jack in due})], "or")
        why = f"chaos is {chaos}, and their limit {limits}"
        turn.say(f"{names} must make a wake check: {why}.", "warning")
    for jack in due:
        turn.ask(WakeCheck(character=jack.id))
    mark = card_with_role(turn.whole, "mark")
    if mark and 0 < counter_value(turn.whole, mark, "chaos-limit") <= chaos:
        turn.say("Chaos is at the Mark's limit, and they may wake.", "warning")


def move_chaos(turn: Turn, by: int) -> None:
    """Move the Chaos Scale. A rise checks the Jacks' limits, even if the scale is at its top."""
    add_to(turn, turn.state.the(Dream), chaos=by)
    if by > 0:
        check_chaos_limits(turn)


class MoveChaos(Move, tag="chaos"):
    """Move the Chaos Scale by hand: up toward chaos, down toward order."""

    by: Annotated[int, OptionSpec(least=-20, most=20)] = 1

    gm_only = True
    repeatable = True

    def decide(self, turn: Turn) -> None:
        turn.say(f"The dream shifts toward {'chaos' if self.by > 0 else 'order'}.")
        move_chaos(turn, self.by)
        turn.require_change()


class CallWakeCheck(JackMove, tag="wake-check"):
    """Call for a Jack's wake check."""

    gm_only = True

    def decide(self, turn: Turn) -> None:
        jack = self.jack(turn.state)
        if reason := why_no_wake_check(turn.state, jack):
            raise Refusal("no-change", reason)
        call_wake_check(turn, jack, "the GM calls for it")


class BringBack(JackMove, tag="bring-back"):
    """Bring a Jack who woke back into the dream."""

    gm_only = True

    @classmethod
    def available(cls, state: State) -> bool:
        return any(jack.awake for jack in state.all(Jack))

    def decide(self, turn: Turn) -> None:
        jack = self.jack(turn.state)
        if not jack.awake:
            raise Refusal("no-change", f"{jack.name} is still in the dream.")
        turn.say(f"{jack.name} sinks back into the dream.")
        turn.change(jack, awake=False)
