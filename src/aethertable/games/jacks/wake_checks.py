"""Wake checks, and the moves of the Chaos Scale that call for them."""

from typing import Annotated

from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.previews import Preview, outcome_chart
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.records import card_with_role
from aethertable.features.common.counters import add_to
from aethertable.features.fields.records import counter_value
from aethertable.features.fields.roles import number_of
from aethertable.features.seats.presence import is_here, why_unplayed
from aethertable.games.jacks import targets
from aethertable.games.jacks.characters import Jack, conditions_of
from aethertable.games.jacks.conditions import count_permanent
from aethertable.games.jacks.dream import Dream
from aethertable.rulesets.cores.play import band_labels
from aethertable.rulesets.cores.registry import rules_in
from aethertable.rulesets.model import Rules
from aethertable.text.phrases import listed, signed


def wake_terms(
    rules: Rules, chaos: int, permanent: int, lucidity: int, memento: int, halves: bool
) -> targets.Terms:
    """Return the terms whose sum the die must beat for the Jack to stay in the dream."""
    calmest, weight = rules.number("Calmest chaos"), rules.number("Weight of the starting Æther")
    distance, own = abs(chaos - calmest), f"the {rules.name_of('memento')}"
    return [
        (f"chaos {chaos}, away from {calmest}", distance),
        (f"{own} halving that", -(distance // 2) if halves else 0),
        ("permanent conditions", permanent * rules.number("Weight of a permanent condition")),
        (f"{rules.name_of('lucidity')} {signed(lucidity)}", -weight * lucidity),
        (own, memento),
    ]


def wake_throw(rules: Rules, terms: targets.Terms) -> targets.Throw:
    return targets.Throw(rules, targets.WAKE_CHECK, sum(number for _, number in terms))


def why_no_wake_check(state: State, jack: Jack) -> str:
    if jack.awake:
        return f"{jack.name} is already awake."
    if state.of(jack, WakeCheck):
        return f"{jack.name} already owes a wake check."
    return why_unplayed(state, jack)


def call_wake_check(turn: Turn, jack: Jack, why: str = "") -> None:
    if not why_no_wake_check(turn.state, jack):
        turn.say(f"{jack.name} must make a wake check{f': {why}' if why else ''}.", "warning")
        turn.ask(WakeCheck(character=jack.id))


class WakeCheck(Question, tag="wake-check"):
    rule = "waking"
    banner = "Wake check"

    def _to_beat(self, state: State) -> targets.Terms:
        rules, jack, chaos = rules_in(state), self.about(state, Jack), state.the(Dream).chaos
        permanent = count_permanent(rules, conditions_of(state, jack))
        roles = ("lucidity", "memento-modifier", "memento-halves")
        lucidity, memento, halves = (number_of(state, jack, role) for role in roles)
        return wake_terms(rules, chaos, permanent, lucidity, memento, bool(halves))

    def _needs(self, state: State) -> str:
        return f"more than {sum(number for _, number in self._to_beat(state))}"

    def prompt(self, state: State) -> str:
        die = f"d{rules_in(state).number(targets.DIE)}"
        return f"{self.who(state)} needs {self._needs(state)} on a {die} to stay in the dream."

    def choices(self, state: State) -> list[Choice]:
        return [Choice("roll", "Roll the wake check")]

    def terms(self, state: State, choice: str, text: str) -> tuple[str, ...]:
        return (f"needs {self._needs(state)}",)

    def why_lapsed(self, state: State) -> str:
        jack = self.about(state, Jack)
        return f"{jack.name} is awake." if jack.awake else why_unplayed(state, jack)

    def preview(self, state: State) -> Preview:
        rules, terms = rules_in(state), self._to_beat(state)
        labels = band_labels(rules, targets.WAKE_CHECK)
        chart = outcome_chart("Wake check", wake_throw(rules, terms).odds(), labels)
        return Preview(steps=tuple(targets.terms_as_steps(terms)), charts=(chart,))

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        jack, terms = self.about(turn.state, Jack), self._to_beat(turn.state)
        turn.say(f"{jack.name} makes a wake check.")
        sums = ", ".join(targets.terms_in_words(terms)) or "0"
        working = f"Needs {self._needs(turn.state)}: {sums}"
        wake_throw(rules_in(turn.state), terms).make(turn, jack, "Wake check", working, self.rule)


def check_chaos_limits(turn: Turn) -> None:
    state, chaos = turn.state, turn.state.the(Dream).chaos
    at_limit = [jack for jack in state.all(Jack) if chaos >= jack.chaos_limit(state)]
    due = [jack for jack in at_limit if is_here(state, jack) and not why_no_wake_check(state, jack)]
    if due:
        names = listed([jack.name for jack in due])
        limits = listed([str(n) for n in sorted({jack.chaos_limit(state) for jack in due})], "or")
        why = f"chaos is {chaos}, and their limit {limits}"
        turn.say(f"{names} must make a wake check: {why}.", "warning")
    for jack in due:
        turn.ask(WakeCheck(character=jack.id))
    mark = card_with_role(turn.whole, "mark")
    usual = rules_in(state).number("Usual limit of a Mark")
    if mark and 0 < (counter_value(turn.whole, mark, "chaos-limit") or usual) <= chaos:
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
