"""Rolling a pool, and the Consequences of failing."""

from typing import Annotated, Literal, Self

from msgspec.structs import replace

from aethertable.dice.odds import odds_of
from aethertable.dice.pools import roll_pool
from aethertable.dice.readers import highest
from aethertable.dice.sources import Dice
from aethertable.engine.model.entries import Entry, Outcome
from aethertable.engine.model.options import UNDER_MORE, Display, OptionSpec, StoredName
from aethertable.engine.model.previews import OutcomeLabels, Preview, outcome_chart
from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Addendum
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.seats.presence import seats_here
from aethertable.games.wands.characters import USES, Criminal, helper_names
from aethertable.games.wands.cost_ideas import cost_ideas
from aethertable.games.wands.endings import CriminalMove
from aethertable.games.wands.stress import mark_stress, stress_warnings
from aethertable.refusal import Refusal
from aethertable.text.phrases import dice_count, sum_in_words, titled

OUTCOMES: OutcomeLabels = {
    "fail-cost": ("Failure, at a cost", "bad"),
    "fail-advantage": ("Failure, with an advantage", "poor"),
    "success-cost": ("Success, at a cost", "mixed"),
    "success-advantage": ("Success, with an advantage", "great"),
}
CONSEQUENCES = ("stress", "entanglement", "loss")


def roll_outcome(dice: Dice, pool: int, why: str = "") -> str:
    face = roll_pool(dice, pool, why, criticals=False).face
    if face == 1:
        return "fail-cost"
    if face <= 3:
        return "fail-advantage"
    return "success-cost" if face <= 5 else "success-advantage"


class Roll(CriminalMove, tag="roll"):
    """Roll an Action or an Attribute, for anything brave, foolish, risky or scary."""

    action: Annotated[
        Literal["fight", "flee", "flirt", "sneak", "steal", "summon", "toil", "trouble"],
        OptionSpec(),
        Display(hints=USES),
    ]
    push: Annotated[bool, OptionSpec("Mark 1 Stress for 1 more die")] = False
    companion: Annotated[
        bool,
        OptionSpec("1 more die, if this serves your demon's desires"),
        Display(when=lambda _, criminal: bool(criminal and criminal.companions)),
    ] = False
    modifier: Annotated[
        int, OptionSpec("Dice that the table agrees to add or take", least=-20, most=20), UNDER_MORE
    ] = 0
    why: Annotated[str, OptionSpec(label="What for", most=2_000), UNDER_MORE] = ""

    takes_a_turn = True

    def deed(self, state: State) -> str:
        return f"{self.subject(state).name} rolls {titled(self.action)}"

    def _pool(self, state: State) -> list[tuple[str, int]]:
        criminal, action = self.criminal(state), titled(self.action)
        if self.companion and self.action not in criminal.companions:
            raise Refusal("no-companion", f"{criminal.name} has no demon for {action}.")
        return [
            (action, criminal.rating(self.action)),
            ("push", int(self.push)),
            *((f"help from {helper}", 1) for helper in helper_names(state, criminal)),
            ("demon", criminal.companions.count(self.action) if self.companion else 0),
            ("modifier", self.modifier),
        ]

    def terms(self, state: State) -> tuple[str, ...]:
        return (sum_in_words(self._pool(state)),)

    def preview(self, state: State) -> Preview:
        terms = self._pool(state)
        pool = sum(dice for _, dice in terms)
        return Preview(
            _pool_in_words(pool),
            steps=(("Pool", sum_in_words(terms)),),
            warnings=stress_warnings(state, self.criminal(state)) if self.push else (),
            charts=(outcome_chart("Outcome", odds_of(roll_outcome, pool), OUTCOMES),),
        )

    def decide(self, turn: Turn) -> None:
        criminal = self.actor(turn)
        terms = self._pool(turn.state)
        pool = sum(dice for _, dice in terms)
        turn.say(f"{self.deed(turn.state)}{', pushing' if self.push else ''}.")
        turn.say(self.why, "prose")
        result = roll_outcome(turn.dice, pool, titled(self.action))
        working = f"{sum_in_words(terms)}: {_pool_in_words(pool).lower()}"
        turn.outcome(result, OUTCOMES, working, "rolling")
        turn.change(criminal, helpers=())
        if result.startswith("fail"):
            turn.ask(Consequence(character=criminal.id, action=self.action))
        if self.push:
            mark_stress(turn, criminal)


def _pool_in_words(pool: int) -> str:
    if pool <= 0:
        return "No dice, so the lower of two"
    return dice_count(pool) + (", the highest counts" if pool > 1 else "")


class Consequence(Question, tag="consequence"):
    action: StoredName

    text_label = "What happens"
    rule = "consequences"

    def _others(self, state: State) -> list[Seat]:
        owner = self.about(state, Criminal).owner
        return [seat for seat in seats_here(state) if seat.id != owner]

    def asked_seats(self, state: State) -> list[Seat]:
        return self._others(state) or seats_here(state) or state.seats

    def prompt(self, state: State) -> str:
        return f"{self.who(state)} failed at {titled(self.action)}. Choose the Consequence."

    def choices(self, state: State) -> list[Choice]:
        warnings = stress_warnings(state, self.about(state, Criminal))
        return [
            Choice("stress", "Stress", " ".join(("They mark 1 Stress.", *warnings))),
            Choice("entanglement", "Entanglement", "Someone here makes things harder"),
            Choice("loss", "Loss", "A thing, a chance or a bond is gone"),
            *([] if self._others(state) else [Choice("roll", "Roll for it")]),
        ]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        criminal, chooser = self.about(turn.state, Criminal), turn.seat.name
        if choice == "roll":
            face = turn.dice.roll(1, 6, highest, "Consequence")
            choice, chooser = CONSEQUENCES[(face - 1) // 2], "The die"
        turn.say(f"{chooser} chooses {titled(choice)} for {criminal.name}.")
        turn.say(text, "prose")
        if choice == "stress":
            mark_stress(turn, criminal)


def _cost_or_advantage(entry: Entry) -> str:
    """Return "cost" or "advantage" for a roll's entry, and "" for any other entry."""
    keys = (beat.key for beat in entry.story if isinstance(beat, Outcome))
    return next((key.partition("-")[2] for key in keys if key in OUTCOMES), "")


class Agree(Addendum, tag="agree"):
    """Write down the cost or the advantage that the group agreed on, for a roll."""

    text: Annotated[str, OptionSpec(label="What you agreed", most=2_000)]
    kind: Annotated[
        Literal["cost", "advantage"] | None,
        OptionSpec("What the roll brought, by default", label="It is a"),
        UNDER_MORE,
    ] = None

    about = "a roll"

    @classmethod
    def invitation(cls, entry: Entry) -> str:
        brought = _cost_or_advantage(entry)
        return brought and f"Note the {brought}"

    @classmethod
    def prompts(cls, state: State, entry: Entry) -> tuple[str, ...]:
        roller, brought = state.find(entry.character), _cost_or_advantage(entry)
        if brought and isinstance(roller, Criminal):
            return cost_ideas(state, roller, brought, entry.seq)
        return ()

    def belonging_to(self, entry: Entry) -> Self:
        return replace(self, entry=entry.seq, kind=self.kind or _cost_or_advantage(entry))

    def decide(self, turn: Turn) -> None:
        turn.say(f"The group agrees on the {self.kind or 'cost'}.")
        turn.say(self.text, "prose")
