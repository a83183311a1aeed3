"""Decisive rolls and Dream Weaving. The file's bands say what follows them."""

from typing import Annotated, ClassVar

from aethertable.engine.model.options import UNDER_MORE, OptionSpec
from aethertable.engine.model.previews import Preview, outcome_chart
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CallableRoll
from aethertable.engine.rules.turn import Turn
from aethertable.games.jacks import targets
from aethertable.games.jacks.characters import JackMove, JacksSettings, require_dreaming
from aethertable.games.jacks.conditions import AETHERS, Aether
from aethertable.games.jacks.dream import Dream
from aethertable.rulesets.cores.play import band_labels
from aethertable.rulesets.cores.registry import rules_in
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

    def challenge(self, state: State) -> targets.Challenge:
        rules, aether = rules_in(state), self.aether or ""
        plain = targets.Challenge(rules, state.the(JacksSettings), self.difficulty or "normal")
        rating = self.jack(state).current(state, aether) if aether else 0
        mark = getattr(state.the(Dream), aether) if aether in AETHERS else 0
        return plain.adjusted(rules.name_of(aether), rating, mark, self.steps)

    def announcement(self, state: State) -> str:
        challenge = self.challenge(state)
        return f"{self.deed(state)} ({challenge.difficulty}, needs {challenge.target}+)."

    def terms(self, state: State) -> tuple[str, ...]:
        return (f"needs {self.challenge(state).target}+",)

    def preview(self, state: State) -> Preview:
        challenge = self.challenge(state)
        target, faces = challenge.target, targets.by_face(challenge.throw)
        steps = [(titled(challenge.difficulty), str(challenge.base))]
        steps += targets.terms_as_steps(challenge.terms)
        if challenge.base + sum(by for _, by in challenge.terms) < target:
            steps.append(("Never below", str(target)))
        labels = band_labels(challenge.rules, targets.DECISIVE)
        return Preview(
            f"Needs {target}+",
            tuple(steps),
            warnings=(f"Only a {len(faces)} works.",) if target >= len(faces) else (),
            charts=(outcome_chart("Outcome", challenge.throw.odds(), labels),),
            faces=tuple(labels[band.key] for band in faces.values()),
        )

    def decide(self, turn: Turn) -> None:
        jack, challenge = self.jack(turn.state), self.challenge(turn.state)
        require_dreaming(turn, jack)
        turn.say(self.announcement(turn.state))
        turn.say(self.why, "prose")
        base = f"Needs {challenge.target}+: {challenge.difficulty} is {challenge.base}"
        working = ", ".join((base, *targets.terms_in_words(challenge.terms)))
        challenge.throw.make(turn, jack, self.name_of_roll, working, self.rule)


class Roll(DecisiveRoll, tag="roll"):
    """Make a decisive roll, for something that could go either way."""

    name_of_roll = "Decisive roll"
    rule = "rolling"

    def deed(self, state: State) -> str:
        using = rules_in(state).name_of(self.aether) if self.aether else "with no Æther"
        return f"{self.subject(state).name} rolls {using}"


class Weave(DecisiveRoll, tag="weave"):
    """Dream Weave: try what could only happen in a dream."""

    specialised: Specialised = False
    ability_level: AbilityLevel = None

    name_of_roll = "Dream Weaving"
    rule = "weaving"

    def deed(self, state: State) -> str:
        using = f" with {rules_in(state).name_of(self.aether)}" if self.aether else ""
        return f"{self.subject(state).name} weaves the dream{using}"

    def challenge(self, state: State) -> targets.Challenge:
        chaos = state.the(Dream).chaos
        return super().challenge(state).woven(self.ability_level, self.specialised, chaos)
