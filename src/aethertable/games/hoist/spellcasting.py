"""The move `cast`, up to its Channel roll. The rest of a cast is in `cast_questions`."""

from typing import Annotated, Self

from aethertable.engine.model.options import UNDER_MORE, Display, OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CHARACTERS, CallableRoll
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.counters import add_to
from aethertable.games.hoist import bindings
from aethertable.games.hoist.bindings import CONSUMING, Price, Spell
from aethertable.games.hoist.cast_questions import CastProgress, stress_charts, take_next_step
from aethertable.games.hoist.characters import HoistSettings, Sailor, SailorMove, check_not_lost
from aethertable.games.hoist.payments import SCARRING_ABOVE
from aethertable.games.hoist.rolls import DEGREES, OUTCOMES, Degree, ExtraDice, Pool, Position
from aethertable.refusal import Refusal
from aethertable.text.phrases import filled, titled


class Cast(SailorMove, CallableRoll, tag="cast"):
    """Cast a spell: roll Channel, and then pay the spell's Stress."""

    spell: Annotated[
        Spell | None, OptionSpec(labels=bindings.NAMES), Display(hints=bindings.EXAMPLES)
    ] = None
    patient: Annotated[
        str,
        OptionSpec(
            "Whom to heal; their Harm sets the Binding", lookup=CHARACTERS, player_adds=True
        ),
        UNDER_MORE,
    ] = ""
    why: Annotated[
        str, OptionSpec(label="What you want to happen", most=2_000, player_adds=True), UNDER_MORE
    ] = ""
    twist: Annotated[
        bool,
        OptionSpec(
            "Spend one, for Great effect unless another is named",
            label="Twist of Fate",
            player_adds=True,
        ),
        Display(when=lambda _, sailor: bool(sailor and sailor.twists)),
    ] = False
    position: Position = "risky"
    effect: Annotated[Degree | None, OptionSpec("Standard by default"), Display(hints=DEGREES)] = (
        None
    )
    extra_dice: ExtraDice = 0
    adjust_cost: Annotated[
        int,
        OptionSpec("Stress that the GM adds or takes off", least=-12, most=12, gm=True),
        UNDER_MORE,
    ] = 0

    def resolved(self, state: State, seat: Seat | None) -> Self:
        move = super().resolved(state, seat)
        if self.spell is None and not self.patient:
            raise Refusal("invalid", "Say which spell, or whom to heal.")
        return move

    def _spell(self, state: State) -> Spell:
        return self.spell or bindings.healing_binding(state.by_ref(Sailor, self.patient).harm)

    def _price(self, state: State) -> Price:
        stress, harm = bindings.price(self._spell(state), self.sailor(state).profession)
        return Price(max(1, stress + self.adjust_cost), harm)

    def _pool(self, state: State) -> Pool:
        return Pool("channel", self.sailor(state).channel, self.extra_dice)

    def _stakes(self) -> str:
        effect = self.effect or ("great" if self.twist else "standard")
        return f"{self.position}, {effect} effect"

    def deed(self, state: State) -> str:
        what = bindings.IN_A_SENTENCE[self._spell(state)]
        healing = f" to heal {state.by_ref(Sailor, self.patient).name}" if self.patient else ""
        return f"{self.subject(state).name} casts {what}{healing}"

    def announcement(self, state: State) -> str:
        return f"{self.deed(state)} ({self._stakes()})."

    def terms(self, state: State) -> tuple[str, ...]:
        return self._pool(state).working, f"it costs {self._price(state)}"

    def preview(self, state: State) -> Preview:
        caster, spell, price = self.sailor(state), self._spell(state), self._price(state)
        if spell in CONSUMING:
            return Preview("No roll", warnings=(f"{caster.name} would be lost for ever.",))
        pool, scars = self._pool(state), price.stress > SCARRING_ABOVE
        scar = f"Over {SCARRING_ABOVE} Stress leaves a Scar or a Dark Mark, even if you resist."
        wasted = "The effect has been named, so the Twist of Fate is spent and does not lift it."
        warnings = filled(scar if scars else "", wasted if self.twist and self.effect else "")
        stakes, examples = titled(self._stakes()), bindings.EXAMPLES[spell]
        return Preview(
            f"{titled(str(pool))} · {price}",
            steps=(("Pool", pool.working), ("Stakes", stakes), ("For", examples)),
            warnings=bindings.cautions(spell, caster.profession) + warnings,
            charts=(pool.chart(OUTCOMES), *stress_charts(state, caster, price.stress)),
        )

    def decide(self, turn: Turn) -> None:
        caster, spell = self.sailor(turn.state), self._spell(turn.state)
        self._check(turn, caster, spell)
        if spell in CONSUMING:
            turn.say(f"{caster.name} reaches for {bindings.IN_A_SENTENCE[spell]}.")
            turn.say(self.why, "prose")
            turn.ask(ConfirmFatalSpell(character=caster.id, spell=spell))
            return
        turn.say(self.announcement(turn.state))
        turn.say(self.why, "prose")
        if self.twist:
            add_to(turn, caster, twists=-1)
            lifts = "leaves the effect as it was named" if self.effect else "makes the effect great"
            turn.say(f"A Twist of Fate {lifts}. That is the GM's to change.", "hint")
        price, pool = self._price(turn.state), self._pool(turn.state)
        adjusted = ", as the GM sets it" if self.adjust_cost else ""
        result = pool.roll(turn, OUTCOMES, "casting", f". It costs {price}{adjusted}")
        if result == "critical":
            turn.say("The GM might grant a greater effect.", "hint")
        for caution in bindings.cautions(spell, caster.profession):
            turn.say(caution, "hint")
        patient = turn.state.by_ref(Sailor, self.patient).id if self.patient else ""
        take_next_step(turn, caster, CastProgress.start(spell, result, price, patient))

    def _check(self, turn: Turn, caster: Sailor, spell: Spell) -> None:
        check_not_lost(turn, caster)
        settings = turn.state.the(HoistSettings)
        if reason := bindings.why_forbidden(spell, caster.profession, caster.channel, settings):
            turn.forbid("cannot-cast", reason)
        if self.twist and not caster.twists:
            turn.forbid("no-twist", f"{caster.name} has no Twist of Fate to spend.")
        if turn.state.of(caster, ConfirmFatalSpell):
            raise Refusal("undecided", f"{caster.name} has yet to go on or draw back.")
        if self.patient:
            patient = turn.state.by_ref(Sailor, self.patient)
            check_not_lost(turn, patient)
            needed = bindings.healing_binding(patient.harm)
            if not patient.harm:
                turn.forbid("no-harm", f"{patient.name} has no Harm to heal.")
            elif spell != needed:
                turn.forbid("wrong-binding", f"Healing {patient.harm} Harm is {titled(needed)}.")


class ConfirmFatalSpell(Question, tag="confirm"):
    """Asks the player to confirm a wish or time travel, from which the caster never returns."""

    spell: Spell

    stand_ins = "gm"
    rule = "special-spells"

    def prompt(self, state: State) -> str:
        what = bindings.IN_A_SENTENCE[self.spell]
        return f"If {self.who(state)} attempts {what}, they are lost for ever. Go on?"

    def why_lapsed(self, state: State) -> str:
        return f"{self.who(state)} is already lost." if self.about(state, Sailor).lost else ""

    def choices(self, state: State) -> list[Choice]:
        return [Choice("cancel", "Draw back"), Choice("confirm", "Go on", "The sheet is kept")]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        caster = self.about(turn.state, Sailor)
        if choice == "cancel":
            turn.say(f"{caster.name} draws back.")
        else:
            turn.say(f"The Etherwave takes {caster.name}, for ever.", "warning")
            turn.change(caster, lost=True)
