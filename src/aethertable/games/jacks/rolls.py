"""Decisive rolls, Dream Weaving, and the GM's questions after a complication or a failure."""

from typing import Annotated, ClassVar

from aethertable.dice.odds import odds_of
from aethertable.engine.model.options import UNDER_MORE, OptionSpec, StoredCount
from aethertable.engine.model.previews import Preview, outcome_chart
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CallableRoll
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.games.jacks import targets
from aethertable.games.jacks.characters import Jack, JackMove, JacksSettings, require_dreaming
from aethertable.games.jacks.condition_moves import add_conditions
from aethertable.games.jacks.conditions import ALL_SIX, Aether, effect_of
from aethertable.games.jacks.dream import Dream
from aethertable.games.jacks.wake_checks import call_wake_check, move_chaos, why_no_wake_check
from aethertable.refusal import Refusal
from aethertable.text.phrases import titled

AbilityLevel = Annotated[
    int | None,
    OptionSpec("Imitate an ability, in place of a difficulty", least=1, most=20),
    UNDER_MORE,
]
Specialised = Annotated[bool, OptionSpec("It is close to your specialisation", player_adds=True)]
Steps = Annotated[
    int,
    OptionSpec("The GM's adjustment: above 0 is harder", least=-10, most=10, gm=True),
    UNDER_MORE,
]


class DecisiveRoll(JackMove, CallableRoll, kw_only=True):
    difficulty: Annotated[targets.Difficulty | None, OptionSpec("Normal by default")] = None
    aether: Annotated[
        Aether | None, OptionSpec("The Æther that helps, if any", label="Æther", player_adds=True)
    ] = None
    steps: Steps = 0
    why: Annotated[
        str, OptionSpec(label="What you try", most=2_000, player_adds=True), UNDER_MORE
    ] = ""

    name_of_roll: ClassVar[str]
    rule: ClassVar[str]

    def deed(self, state: State) -> str:
        raise NotImplementedError

    def challenge(self, state: State) -> targets.Challenge:
        difficulty, aether = self.difficulty or "normal", self.aether or ""
        rating = self.jack(state).current(aether) if aether else 0
        mark = getattr(state.the(Dream), aether, 0)
        return targets.decisive_challenge(difficulty, (titled(aether), rating), mark, self.steps)

    def announcement(self, state: State) -> str:
        challenge = self.challenge(state)
        target = challenge.target(state.the(JacksSettings))
        return f"{self.deed(state)} ({challenge.difficulty}, needs {target}+)."

    def terms(self, state: State) -> tuple[str, ...]:
        return (f"needs {self.challenge(state).target(state.the(JacksSettings))}+",)

    def preview(self, state: State) -> Preview:
        challenge, settings = self.challenge(state), state.the(JacksSettings)
        target, terms = challenge.target(settings), challenge.terms(settings)
        steps = [(titled(challenge.difficulty), str(challenge.base))]
        steps += targets.terms_as_steps(terms)
        if challenge.base + sum(by for _, by in terms) < target:
            steps.append(("Never below", str(targets.LOWEST_TARGET)))
        odds = odds_of(targets.decisive_roll, target)
        return Preview(
            f"Needs {target}+",
            tuple(steps),
            warnings=("Only a 20 works.",) if target >= 20 else (),
            charts=(outcome_chart("Outcome", odds, targets.OUTCOMES),),
            faces=tuple(targets.OUTCOMES[targets.outcome(face, target)] for face in range(1, 21)),
        )

    def decide(self, turn: Turn) -> None:
        jack, settings = self.jack(turn.state), turn.state.the(JacksSettings)
        require_dreaming(turn, jack)
        challenge = self.challenge(turn.state)
        target = challenge.target(settings)
        turn.say(self.announcement(turn.state))
        turn.say(self.why, "prose")
        result = targets.decisive_roll(turn.dice, target, self.name_of_roll)
        base = f"Needs {target}+: {challenge.difficulty} is {challenge.base}"
        working = ", ".join((base, *targets.terms_in_words(challenge.terms(settings))))
        turn.outcome(result, targets.OUTCOMES, working, self.rule)
        move_chaos(turn, targets.CHAOS_SHIFTS.get(result, 0))
        if result == "complication":
            turn.ask(Complication(character=jack.id))
        elif result.endswith("failure"):
            turn.ask(Failure(character=jack.id, target=target))


class Roll(DecisiveRoll, tag="roll"):
    """Make a decisive roll, for something that could go either way."""

    name_of_roll = "Decisive roll"
    rule = "rolling"

    def deed(self, state: State) -> str:
        using = titled(self.aether) if self.aether else "with no Æther"
        return f"{self.subject(state).name} rolls {using}"


class Weave(DecisiveRoll, tag="weave"):
    """Dream Weave: try what could only happen in a dream."""

    specialised: Specialised = False
    ability_level: AbilityLevel = None

    name_of_roll = "Dream Weaving"
    rule = "weaving"

    def deed(self, state: State) -> str:
        using = f" with {titled(self.aether)}" if self.aether else ""
        return f"{self.subject(state).name} weaves the dream{using}"

    def challenge(self, state: State) -> targets.Challenge:
        plain, chaos = super().challenge(state), state.the(Dream).chaos
        return targets.weave_challenge(plain, self.ability_level, self.specialised, chaos)


class Setback(Question, kw_only=True):
    for_gm = True
    text_label = "Another condition, or what happens"
    rule = "setbacks"

    def choices(self, state: State) -> list[Choice]:
        return [
            Choice("none", "Nothing more"),
            Choice("custom", "Something else", "A danger of your own"),
            *(Choice("condition", name, effect_of(name), name) for name in map(titled, ALL_SIX)),
            Choice("condition", "Another condition", "Such as Cold", needs_text=True),
        ]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        jack = self.about(turn.state, Jack)
        if choice == "condition":
            if not text:
                raise Refusal("invalid", "That choice needs text: name the condition.")
            add_conditions(turn, jack, text)
            return
        if choice == "wake-check":
            turn.say(why_no_wake_check(turn.state, jack))
            call_wake_check(turn, jack, "the failure jolts them")
        if not turn.story:
            turn.say(f"{'Trouble' if choice == 'custom' else 'Nothing more'} comes to {jack.name}.")
        turn.say(text, "prose")


class Complication(Setback, tag="complication"):
    def prompt(self, state: State) -> str:
        return f"{self.who(state)} only just succeeds. What is the complication?"


class Failure(Setback, tag="failure"):
    target: StoredCount

    def prompt(self, state: State) -> str:
        stakes = " The target was high, so it can cost more." if self.target >= 12 else ""
        return f"{self.who(state)} fails.{stakes} What follows?"

    def choices(self, state: State) -> list[Choice]:
        nothing, *others = super().choices(state)
        owed = why_no_wake_check(state, self.about(state, Jack))
        return [nothing, Choice("wake-check", "A wake check", owed), *others]
