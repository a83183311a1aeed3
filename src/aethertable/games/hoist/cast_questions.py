"""The questions that follow a Channel roll: complications, the payment, Scars and healing.

A `CastProgress` carries the remaining steps from one question to the next.
"""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from aethertable.engine.model.entries import Outcome
from aethertable.engine.model.options import StoredId, StoredName
from aethertable.engine.model.previews import Chart, number_chart
from aethertable.engine.model.records import is_ref, match_record
from aethertable.engine.model.state import State
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.counters import add_to
from aethertable.games.hoist.bindings import BRASS_HEALS, Price
from aethertable.games.hoist.characters import HoistSettings, Sailor
from aethertable.games.hoist.payments import (
    OVERLOAD_STRESS,
    PaymentResult,
    leaves_scar,
    pay,
    payment_odds,
)
from aethertable.refusal import Refusal
from aethertable.text.phrases import titled
from aethertable.value import Value, tag_of

Step = Literal["complication", "overload", "payment", "reckoning", "scar", "raising", "healing"]
Amount = Annotated[int, Meta(ge=0, le=99)]


class CastProgress(Value):
    steps: Annotated[tuple[Step, ...], Meta(max_length=10)]
    spell: StoredName
    cost: Amount
    harm: Amount
    patient: StoredId = ""
    overload: Amount = 0
    stress: Amount = 0
    share: Amount = 0
    dark_mark: Amount = 0
    victim: StoredId = ""
    victim_stress: Amount = 0

    @classmethod
    def start(cls, spell: str, outcome: str, price: Price, patient: str) -> "CastProgress":
        steps: list[Step] = ["payment", "reckoning"]
        if outcome in ("failure", "partial"):
            steps.insert(0, "complication")
        if spell == "resurrection":
            steps.append("raising")
        casting = cls(tuple(steps), spell, price.stress, price.harm, patient)
        return casting if outcome == "failure" else casting.with_healing()

    def with_healing(self) -> "CastProgress":
        """Add the healing step, if the spell has a patient."""
        if self.patient and "healing" not in self.steps:
            return replace(self, steps=(*self.steps, "healing"))
        return self

    def with_next_step(self, step: Step) -> "CastProgress":
        return replace(self, steps=(step, *self.steps))


def take_next_step(turn: Turn, caster: Sailor, casting: CastProgress) -> None:
    """Ask the cast's next question. The step "reckoning" needs no answer, and is done at once."""
    if not casting.steps:
        return
    step, casting = casting.steps[0], replace(casting, steps=casting.steps[1:])
    if step == "reckoning":
        take_next_step(turn, caster, _apply_cost(turn, caster, casting))
    else:
        turn.ask(QUESTIONS[step](character=caster.id, casting=casting))


def _apply_cost(turn: Turn, caster: Sailor, casting: CastProgress) -> CastProgress:
    """Write the whole cost on the sheets, once every choice about it is made."""
    price = Price(casting.stress + casting.overload, casting.harm)
    overload = f", {casting.overload} of the Stress from Overload" if casting.overload else ""
    turn.say(f"{caster.name} takes {price}{overload}.")
    add_to(turn, caster, stress=price.stress, harm=price.harm, dark_mark=casting.dark_mark)
    if casting.dark_mark:
        turn.say("Draining the living brings a Dark Mark.", "warning")
    if isinstance(victim := turn.state.records.get(casting.victim), Sailor):
        add_to(turn, victim, stress=casting.victim_stress)
    paid = PaymentResult(casting.stress, casting.share)
    return casting.with_next_step("scar") if leaves_scar(paid, casting.overload) else casting


def stress_charts(state: State, caster: Sailor, cost: int, overload: int = 0) -> list[Chart]:
    """Chart the caster's Stress if they resist the cost, and if they pass it on."""
    settings, charts = state.the(HoistSettings), []
    for way, words in (("resist", "resist"), ("pass-object", "pass it on")):
        odds = payment_odds(way, cost, caster.wits, caster.willpower, settings)
        stress = odds.map(lambda paid: paid.stress + overload)
        charts.append(number_chart(f"Stress if you {words}", stress))
    return charts


class CastQuestion(Question, kw_only=True):
    casting: CastProgress

    def stakes(self) -> object:
        return self.casting

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        caster = self.about(turn.state, Sailor)
        take_next_step(turn, caster, self.resolve(turn, caster, choice, text))

    def resolve(self, turn: Turn, caster: Sailor, choice: str, text: str) -> CastProgress:
        """Apply the answer, and return the cast as it then stands."""
        raise NotImplementedError


class Complication(CastQuestion, tag="complication"):
    for_gm = True
    text_label = "What happens"
    rule = "complications"

    def prompt(self, state: State) -> str:
        return f"What goes wrong with {self.who(state)}'s spell?"

    def choices(self, state: State) -> list[Choice]:
        return [
            Choice("backlash", "Backlash", "It catches the caster or an ally too"),
            Choice("interference", "Interference", "Something dark takes notice"),
            Choice("overload", "Overload", "They pick 3 more Stress, or 1 Harm"),
            Choice("unstable", "Unstable Effect", "The spell goes off, with a second, wild effect"),
            Choice("other", "Something else"),
            Choice("none", "Nothing"),
        ]

    def resolve(self, turn: Turn, caster: Sailor, choice: str, text: str) -> CastProgress:
        label = next(each.label for each in self.choices(turn.state) if each.key == choice)
        turn.say(f"The complication for {caster.name}: {label}.")
        turn.say(text, "prose")
        if choice == "unstable":
            turn.say("The spell goes off, and so does something wild.")
            return self.casting.with_healing()
        return self.casting.with_next_step("overload") if choice == "overload" else self.casting


class Overload(CastQuestion, tag="overload"):
    rule = "complications"

    def prompt(self, state: State) -> str:
        return f"The power overloads {self.who(state)}. What does it cost?"

    def choices(self, state: State) -> list[Choice]:
        return [
            Choice("stress", f"{OVERLOAD_STRESS} more Stress", "Never resisted or passed on"),
            Choice("harm", "1 Harm"),
        ]

    def resolve(self, turn: Turn, caster: Sailor, choice: str, text: str) -> CastProgress:
        turn.say(f"{caster.name} takes the Overload as {titled(choice)}.")
        if choice == "harm":
            return replace(self.casting, harm=self.casting.harm + 1)
        return replace(self.casting, overload=self.casting.overload + OVERLOAD_STRESS)


class Payment(CastQuestion, tag="payment"):
    text_label = "If you pass it: to whom?"
    rule = "paying"

    def prompt(self, state: State) -> str:
        overload = f", and {self.casting.overload} for Overload" if self.casting.overload else ""
        return f"The spell costs {self.who(state)} {self.casting.cost} Stress{overload}. Pay how?"

    def choices(self, state: State) -> list[Choice]:
        caster, cost, overload = self.about(state, Sailor), self.casting.cost, self.casting.overload
        resisting, passing = stress_charts(state, caster, cost, overload)
        always = state.the(HoistSettings).drain_mark == "always"
        mark = "A Dark Mark" if always else "A Dark Mark, unless you roll a 6"
        choices = [
            Choice("resist", "Resist", _average("Wits", resisting), chart=resisting),
            Choice(
                "pass-object", "Pass it to a thing", _average("Willpower", passing), chart=passing
            ),
            Choice("accept", "Accept", f"Take {cost + overload} Stress"),
            Choice("pass-living", "Pass it to the living", mark),
        ]
        for mate in _crew(state):
            if mate.id != self.character:
                label, short = f"Pass it to {mate.name}", f"To {mate.name}"
                choices.append(Choice("pass-living", label, mark, mate.ref, short=short))
        return choices

    def resolved_text(self, state: State, choice: str, text: str) -> str:
        """Return the victim's ref, or the typed name if it matches no sheet."""
        if not (choice.startswith("pass") and text):
            return text
        try:
            victim = match_record(text, _crew(state), "crewmate")
        except Refusal as refusal:
            if refusal.code == "not-found" and not is_ref(text):
                return text
            raise
        if victim.id == self.character:
            raise Refusal("invalid", f"{victim.name} cannot pass the cost to themselves.")
        if choice == "pass-object":
            raise Refusal(
                "invalid",
                f"{victim.name} is a crewmate, and not a thing; choose “Pass it to {victim.name}”"
                ", or name the thing more fully.",
            )
        return victim.ref

    def _victim(self, state: State, choice: str, text: str) -> Sailor | None:
        return state.by_ref(Sailor, text) if choice == "pass-living" and is_ref(text) else None

    def terms(self, state: State, choice: str, text: str) -> tuple[str, ...]:
        if choice == "accept":
            return ()
        attribute = "wits" if choice == "resist" else "willpower"
        rating = f"{titled(attribute)} {self.about(state, Sailor).rating(attribute)}"
        if state.the(HoistSettings).resist_dice == "bonus":
            rating += ", added to the higher die"
        victim = self._victim(state, choice, text)
        terms = rating, f"it costs {self.casting.cost} Stress"
        return (*terms, f"to {victim.name}") if victim else terms

    def resolve(self, turn: Turn, caster: Sailor, choice: str, text: str) -> CastProgress:
        victim, cost = self._victim(turn.state, choice, text), self.casting.cost
        unnamed = "a living victim" if choice == "pass-living" else "a thing"
        target = victim.name if victim else text or unnamed
        deeds = {"accept": "accepts the cost", "resist": "resists"}
        turn.say(f"{caster.name} {deeds.get(choice, f'passes the cost to {target}')}.")
        if choice in deeds:
            turn.say(text, "prose")
        if choice == "pass-living" and text and not victim:
            turn.say(f"{text} is a stranger, with no sheet here to pay from.", "hint")
        settings = turn.state.the(HoistSettings)
        paid = pay(turn.dice, choice, cost, caster.wits, caster.willpower, settings)
        if paid.roll:
            turn.tell(_payment_outcome(paid, choice, cost, target, settings))
        casting = replace(
            self.casting,
            stress=paid.stress,
            share=paid.share,
            dark_mark=paid.dark_mark,
            victim=victim.id if victim else "",
            victim_stress=paid.victim,
        )
        return casting.with_next_step("complication") if paid.complication else casting


def _crew(state: State) -> list[Sailor]:
    return [each for each in state.all(Sailor) if not each.lost]


def _average(attribute: str, chart: Chart) -> str:
    mean = sum(int(bar.label) * bar.chance for bar in chart.bars)
    return f"{attribute}: {float(mean):.1f} Stress on average"


def _payment_outcome(
    paid: PaymentResult, way: str, cost: int, target: str, settings: HoistSettings
) -> Outcome:
    assert paid.roll
    face = paid.roll.face
    attribute = "Wits" if way == "resist" else "Willpower"
    bonus = f" with {attribute}" if settings.resist_dice == "bonus" else ""
    if way == "resist":
        floor = ", but never less than 1" if cost - face < 1 else ""
        working = "A critical" if paid.roll.critical else f"Cost {cost} − {face}{bonus}{floor}"
        return Outcome("resisted", f"The cost falls to {paid.stress}", "good", working, "paying")
    working = f"{face}{bonus}: the caster bears {paid.stress} and {target} {paid.victim}"
    if not paid.complication:
        return Outcome("passed", "The cost passes on", "good", working, "passing")
    if face >= 4:
        return Outcome("split", "The cost is split", "mixed", working, "passing")
    return Outcome("kept", "The cost stays", "bad", working, "passing")


class Scar(CastQuestion, tag="scar"):
    for_gm = True
    text_label = "Name the Scar"
    rule = "scars"
    banner = "Scarred by the wave"

    def prompt(self, state: State) -> str:
        return f"The spell cost {self.who(state)} over 10 Stress. What does it leave?"

    def choices(self, state: State) -> list[Choice]:
        return [Choice("scar", "A Scar"), Choice("dark-mark", "A Dark Mark")]

    def resolve(self, turn: Turn, caster: Sailor, choice: str, text: str) -> CastProgress:
        if choice == "scar":
            turn.say(f"{caster.name} takes a Scar.")
            turn.change(caster, scars=(*caster.scars, text or "Scarred by the Etherwave"))
        else:
            turn.say(f"{caster.name} takes a Dark Mark.")
            turn.say(text, "prose")
            add_to(turn, caster, dark_mark=1)
        return self.casting


class Raising(CastQuestion, tag="raising"):
    for_gm = True
    rule = "special-spells"

    def prompt(self, state: State) -> str:
        return f"Does raising the dead bring {self.who(state)} a Dark Mark?"

    def choices(self, state: State) -> list[Choice]:
        return [Choice("dark-mark", "A Dark Mark"), Choice("none", "Not this time")]

    def resolve(self, turn: Turn, caster: Sailor, choice: str, text: str) -> CastProgress:
        marked = choice == "dark-mark"
        turn.say(f"Raising the dead brings {caster.name} {'a' if marked else 'no'} Dark Mark.")
        add_to(turn, caster, dark_mark=int(marked))
        return self.casting


class Healing(CastQuestion, tag="healing"):
    for_gm = True
    rule = "healing"

    def _patient(self, state: State) -> Sailor | None:
        patient = state.records.get(self.casting.patient)
        return patient if isinstance(patient, Sailor) else None

    def prompt(self, state: State) -> str:
        patient = self._patient(state)
        return f"How much Harm does the spell heal{f' for {patient.name}' if patient else ''}?"

    def choices(self, state: State) -> list[Choice]:
        patient = self._patient(state)
        reach = BRASS_HEALS if self.casting.spell == "brass" else 20
        most = min(patient.harm, reach) if patient else 0
        return [Choice(str(harm), f"{harm} Harm") for harm in range(most, -1, -1)]

    def resolve(self, turn: Turn, caster: Sailor, choice: str, text: str) -> CastProgress:
        patient = self._patient(turn.state)
        turn.say(f"The spell heals {choice} Harm{f' for {patient.name}' if patient else ''}.")
        if patient:
            add_to(turn, patient, harm=-int(choice))
        return self.casting


QUESTIONS: dict[str, type[CastQuestion]] = {
    tag_of(kind): kind for kind in (Complication, Overload, Payment, Scar, Raising, Healing)
}
"""The question for each step of a cast."""
