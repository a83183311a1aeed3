"""Foes: their numbers, defence, damage and morale."""

import dataclasses
from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from aethertable.dice.notation.parser import parse
from aethertable.dice.odds import odds_of
from aethertable.engine.model.options import UNDER_MORE, OptionSpec, StoredCount, StoredName
from aethertable.engine.model.previews import Chart, Preview, outcome_chart
from aethertable.engine.model.records import Refers
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.foes import FOES, NewFoe, foes, require_on_show
from aethertable.features.cards.records import Card
from aethertable.features.fields.records import Clock, Field, field_with_role
from aethertable.features.fields.saved_rolls import SavedRoll
from aethertable.games.seacat.heroes.d20_tests import Test, needed_to_beat
from aethertable.games.seacat.records.heroes import MOST_LIFE, SeacatSettings
from aethertable.games.seacat.records.numbers import Handful
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.play import band_for, band_labels, tell_band
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.phrases import titled

OUT, BROKEN = "Out", "Broken"

STANDING_FOES = dataclasses.replace(
    FOES, offered=lambda foe, hero: FOES.offered(foe, hero) and foe.status != OUT
)


class AddFoe(NewFoe, tag="add-foe"):
    """Bring in a foe. The players see its card, and not its numbers. Any can be left out."""

    life: Annotated[int | None, OptionSpec(least=1, most=MOST_LIFE)] = None
    defence: Annotated[int | None, OptionSpec(most=999)] = None
    bonus: Annotated[int | None, OptionSpec("Added to its attacks", least=-50, most=50)] = None
    damage: Annotated[str, OptionSpec("Dice, such as 1d6", most=500, one_line=True)] = ""
    morale: Annotated[int | None, OptionSpec(most=99)] = None
    level: Annotated[int | None, OptionSpec(most=99), UNDER_MORE] = None
    open_numbers: Annotated[bool, OptionSpec("The players see its numbers"), UNDER_MORE] = False

    def fields(self, state: State) -> Sequence[Field]:
        fields: list[Field] = [
            Clock(name=titled(role), role=role, value=value, most=value if role == "life" else 0)
            for role in ("life", "defence", "bonus", "morale", "level")
            if (value := getattr(self, role)) is not None
        ]
        if self.damage:
            parse(self.damage)  # Refuses dice that cannot be read.
            fields.append(SavedRoll(name="Damage", role="damage", expression=self.damage))
        return [replace(each, own_secret=not self.open_numbers) for each in fields]


def against_defence(state: State, test: Test, foe: Card | None, typed: int | None = None) -> Test:
    """Set a test to beat a typed defence, or else the foe's.

    The story does not say what the test needs if the foe's defence is secret or missing.
    """
    settings = state.the(SeacatSettings)
    if typed is not None:
        return test._replace(needs=needed_to_beat(typed, settings))
    if foe is None:
        return test
    defence = field_with_role(state, foe, Clock, "defence")
    needs = needed_to_beat(defence.value, settings) if defence else test.needs
    is_open = defence and not defence.secret
    return test._replace(needs=needs, against="" if is_open else f"the defence of {foe.name}")


def with_true_defence(turn: Turn, foe: Card | None, test: Test) -> Test:
    """Set a test against the foe's real defence, which the roller may be unable to see."""
    return against_defence(turn.whole, test, foe) if test.against else test


def hit_charts(state: State, foe: Card | None, test: Test) -> tuple[Chart, ...]:
    """Chart the odds of a hit, unless they would give away a defence that the seat cannot see."""
    if foe and test.against and not field_with_role(state, foe, Clock, "defence"):
        return ()
    return (test.chart(state),)


def damage_foe(turn: Turn, foe: Card, amount: int) -> None:
    turn.say(f"{foe.name} takes {amount} damage.")
    if life := field_with_role(turn.whole, foe, Clock, "life"):
        turn.change(life, value=max(life.value - amount, min(life.value, 0)))


def update_foe_status(turn: Turn, before: State) -> None:
    """After any move, mark a foe as out if its Life fell to 0, or as back if its Life rose."""
    for id in dict.fromkeys(change.id for change in turn.changes):
        life = turn.whole.find(id)
        foe = turn.whole.find(life.sheet) if isinstance(life, Clock) else None
        if not (isinstance(life, Clock) and isinstance(foe, Card) and foe.kind == "foe"):
            continue
        was = field_with_role(before, foe, Clock, "life")
        is_unchanged = was and was.value == life.value
        if is_unchanged or life != field_with_role(turn.whole, foe, Clock, "life"):
            continue
        if life.value <= 0 and foe.status != OUT:
            turn.change(foe, status=OUT)
            turn.say(f"{foe.name} is out.", "warning")
        elif foe.status == OUT and life.value > max(was.value if was else 0, 0):
            turn.change(foe, status="")
            turn.say(f"{foe.name} is back in the fight.")


class SpellDamage(Question, tag="effect"):
    foe: Annotated[str, Refers(Card)]
    spell: StoredName
    amount: StoredCount

    for_gm = True
    rule = "foes"

    def stakes(self) -> object:
        return self.foe, self.amount

    def prompt(self, state: State) -> str:
        foe = state.get(Card, self.foe)
        return f"{self.spell} hits {foe.name} for {self.amount}. Is that damage?"

    def choices(self, state: State) -> list[Choice]:
        return [Choice("damage", f"{self.amount} damage"), Choice("none", "It does something else")]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        foe = turn.state.get(Card, self.foe)
        if choice == "damage":
            damage_foe(turn, foe, self.amount)
        else:
            turn.say(f"{self.spell} does {foe.name} no damage.")


class FoeMove(Move, kw_only=True):
    foe: Annotated[str, OptionSpec(lookup=STANDING_FOES)]

    gm_only = True

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(foes(state))

    def card(self, state: State) -> Card:
        foe = state.by_ref(Card, self.foe)
        require_on_show(foe)
        return foe

    def require_counter(self, state: State, role: str) -> Clock:
        foe = self.card(state)
        if counter := field_with_role(state, foe, Clock, role):
            return counter
        raise Refusal("not-found", f"{foe.name} needs a counter called {titled(role)}.")

    def require_standing(self, turn: Turn) -> None:
        foe = self.card(turn.state)
        if foe.status == OUT:
            turn.forbid("out", f"{foe.name} is out; give it Life, or clear its status.")


class DamageFoe(FoeMove, tag="damage-foe"):
    """Take life from a foe. At 0 it is out."""

    amount: Annotated[int, OptionSpec(least=1, most=MOST_LIFE)] = 1

    def decide(self, turn: Turn) -> None:
        self.require_counter(turn.state, "life")
        damage_foe(turn, self.card(turn.state), self.amount)


class TestMorale(FoeMove, tag="morale"):
    """See whether a foe breaks: it does on {@Morale dice}d{@Morale die sides} over its morale."""

    def deed(self, state: State) -> str:
        return f"{self.card(state).name} tests morale"

    def terms(self, state: State) -> tuple[str, ...]:
        morale, dice = (
            self.require_counter(state, "morale"),
            Handful.named(rules_in(state), "Morale"),
        )
        return (f"{dice} against {'its morale' if morale.secret else morale.value}",)

    def preview(self, state: State) -> Preview:
        rules, morale = rules_in(state), self.require_counter(state, "morale").value
        rolls = odds_of(Handful.named(rules, "Morale").roll, "Morale")
        odds = rolls.map(lambda roll: band_for(rules, "Morale", roll=roll, morale=morale).key)
        return Preview(charts=(outcome_chart("Morale", odds, band_labels(rules, "Morale")),))

    def decide(self, turn: Turn) -> None:
        self.require_standing(turn)
        turn.say(f"{self.deed(turn.state)}.")
        rules, morale = rules_in(turn.state), self.require_counter(turn.state, "morale")
        roll = Handful.named(rules, "Morale").roll(turn.dice, "Morale")
        band = band_for(rules, "Morale", roll=roll, morale=morale.value)
        # A band's words are for everyone, so they are not given a secret number.
        told = 0 if morale.secret else morale.value
        tell_band(turn, None, band, self.terms(turn.state)[0], "foes", roll=roll, morale=told)
        if band.result == "breaks":
            turn.change(self.card(turn.state), status=BROKEN)
