"""The spells that stay active: Anchor, Focus, Imbue and Item, and those with a duration."""

from collections import Counter
from typing import Annotated, NamedTuple

from aethertable.dice.odds import odds_of
from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.previews import Preview, outcome_chart
from aethertable.engine.model.records import Refers
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import on_sheet
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.games.seacat.heroes.d20_tests import CORRUPTION, Test, risk_corruption, typed_edges
from aethertable.games.seacat.heroes.inventory import end_active, warn_if_overloaded
from aethertable.games.seacat.magic.danger import Attempt
from aethertable.games.seacat.magic.payments import PaidMove, pay, with_reserve
from aethertable.games.seacat.records.calendar import Time
from aethertable.games.seacat.records.durations import Span
from aethertable.games.seacat.records.heroes import (
    Active,
    Hero,
    HeroMove,
    Points,
    SeacatSettings,
    in_words,
)
from aethertable.games.seacat.records.items import Item
from aethertable.games.seacat.records.spells import Spell
from aethertable.refusal import Refusal
from aethertable.text.phrases import filled


def keep_active(turn: Turn, hero: Hero, spell: Spell, attempt: Attempt, points: Points) -> None:
    span, time = Span.read(spell.duration), turn.state.the(Time)
    item, anchor = spell.tagged("item"), spell.tagged("anchor")
    reserves = item or spell.tagged("imbue") or attempt.imbued_focus
    focus = spell.tagged("focus") and not attempt.imbued_focus
    if not (reserves or focus or anchor or any(span)):
        return
    active = turn.add(
        Active(
            character=hero.id,
            name=spell.name,
            spell=spell.id,
            power=attempt.power,
            paid=points,
            skilled=attempt.skilled,
            reserves=reserves,
            focus=focus,
            item=item,
            last_round=time.rounds_over + span.rounds if span.rounds else None,
            last_minute=time.minutes + span.minutes if span.minutes else None,
            until=span.condition,
            cast_at=time.minutes,
        )
    )
    held = f", and reserves {in_words(points)}" if reserves else ""
    turn.say(f"{spell.name} stays active{held}.")
    if anchor:
        turn.add(Item(character=hero.id, name=f"Anchor of {spell.name}"[:200], anchors=active.id))
        warn_if_overloaded(turn, hero)


ActiveSpell = Annotated[str, OptionSpec(lookup=on_sheet(Active))]


class EndSpell(HeroMove, tag="end-spell"):
    """End an active spell. Its reserved points can then be recovered."""

    spell: ActiveSpell

    @classmethod
    def available(cls, state: State) -> bool:
        return any(not active.item for active in state.all(Active))

    def decide(self, turn: Turn) -> None:
        hero = self.hero(turn.state)
        active = turn.state.by_ref(Active, self.spell)
        if active.item:
            turn.forbid("item", f"{active.name} is locked in an item; disenchant or destroy it.")
        end_active(turn, active, f"{hero.name} ends {active.name}.")


class Disenchant(HeroMove, tag="disenchant"):
    """Free the points in an item spell. Disenchanting takes an action or more."""

    spell: ActiveSpell
    destroyed: Annotated[bool, OptionSpec("The item was destroyed instead")] = False

    @classmethod
    def available(cls, state: State) -> bool:
        return any(active.item for active in state.all(Active))

    def decide(self, turn: Turn) -> None:
        hero = self.hero(turn.state)
        active = turn.state.by_ref(Active, self.spell)
        if not active.item:
            raise Refusal("not-an-item", f"{active.name} is not in an item; just end it.")
        deed = "loses the item of" if self.destroyed else "takes an action to disenchant"
        end_active(turn, active, f"{hero.name} {deed} {active.name}.")


def _price(active: Active) -> int:
    return sum(number for _, number in active.paid)


def _imbuing_test(state: State, hero: Hero, active: Active, terms: PaidMove) -> Test:
    """Against the doubled price, though only the difference is paid now."""
    attempt = Attempt(
        active.power,
        0,
        hero.level,
        active.skilled,
        corruption_bonuses=(("Aura", hero.aura), ("bonus", terms.bonus)),
        typed_edges=typed_edges(terms.plus, terms.minus),
    )
    return attempt.corruption(state.the(SeacatSettings), price=2 * _price(active))


class _Imbuing(NamedTuple):
    price: Points
    reserve: Points
    """This price and the cast's."""
    lost: Points
    """More than the price, if the cast's points have been recovered since."""

    @property
    def why_more(self) -> str:
        if self.lost == self.price:
            return ""
        return f"It reserves {in_words(self.reserve)} in all, so {in_words(self.lost)} is lost."


def _imbuing(state: State, hero: Hero, active: Active, terms: PaidMove) -> _Imbuing:
    price = terms.split(hero, _price(active))
    reserve = tuple((Counter(dict(active.paid)) + Counter(dict(price))).items())
    # An item has reserved the cast's points already.
    lost = with_reserve(state, hero, price, price if active.reserves else reserve)
    return _Imbuing(price, reserve, lost)


def imbue(turn: Turn, hero: Hero, active: Active, terms: PaidMove) -> None:
    imbuing = _imbuing(turn.state, hero, active, terms)
    turn.say(f"{hero.name} imbues {active.name}, paying {in_words(imbuing.price)} more.")
    turn.say(imbuing.why_more, "warning")
    hero = pay(turn, hero, imbuing.lost)
    turn.change(active, paid=imbuing.reserve, reserves=True, focus=False)
    if not terms.waive:
        risk_corruption(turn, hero, _imbuing_test(turn.state, hero, active, terms))


class Imbue(PaidMove, tag="imbue"):
    """Pay a focus spell's price again, so that it lasts with no focus. This is dangerous."""

    spell: ActiveSpell

    @classmethod
    def available(cls, state: State) -> bool:
        return any(active.focus for active in state.all(Active))

    def _focused(self, state: State) -> Active:
        active = state.by_ref(Active, self.spell)
        if not active.focus:
            raise Refusal(
                "not-focus", f"{active.name} needs no focus, so there is nothing to imbue."
            )
        return active

    def price(self, state: State) -> int:
        return _price(self._focused(state))

    def announcement(self, state: State) -> str:
        return f"{self.hero(state).name} imbues {self._focused(state).name}."

    def terms(self, state: State) -> tuple[str, ...]:
        hero, active = self.hero(state), self._focused(state)
        lost = _imbuing(state, hero, active, self).lost
        test = _imbuing_test(state, hero.after_paying(lost), active, self)
        return filled(f"pay {in_words(lost)}", "" if self.waive else test.working())

    def preview(self, state: State) -> Preview:
        hero, active = self.hero(state), self._focused(state)
        imbuing = _imbuing(state, hero, active, self)
        headline, warnings = f"Pay {in_words(imbuing.lost)}", filled(imbuing.why_more)
        if self.waive:
            return Preview(f"{headline} · Safe", warnings=warnings)
        test = _imbuing_test(state, hero.after_paying(imbuing.lost), active, self)
        odds = odds_of(test.made, state.the(SeacatSettings))
        chart = outcome_chart("Corruption", odds, CORRUPTION)
        return Preview(headline, (("Corruption", test.working()),), warnings, (chart,))

    def decide(self, turn: Turn) -> None:
        hero, active = self.hero(turn.state), self._focused(turn.state)
        imbue(turn, hero, active, self)


class Focus(Question, tag="focus"):
    active: Annotated[str, Refers(Active)]

    rule = "tags"

    def prompt(self, state: State) -> str:
        return f"Does {self.who(state)} keep focusing on {state.get(Active, self.active).name}?"

    def choices(self, state: State) -> list[Choice]:
        hero, active = self.about(state, Hero), state.get(Active, self.active)
        try:
            lost = _imbuing(state, hero, active, Imbue(spell=active.ref)).lost
            cost = f"Lose {in_words(lost)}, and test for corruption"
        except Refusal as refusal:
            cost = refusal.message
        return [
            Choice("keep", "Keep it up", "It takes your action"),
            Choice("drop", "Let it go"),
            Choice("imbue", "Imbue it", cost),
        ]

    def terms(self, state: State, choice: str, text: str) -> tuple[str, ...]:
        if choice != "imbue":
            return ()
        hero, active = self.about(state, Hero), state.get(Active, self.active)
        return Imbue(character=hero.ref, spell=active.ref).terms(state)

    def why_lapsed(self, state: State) -> str:
        if not state.the(Time).conflict:
            return "The conflict is over."
        return "" if state.get(Active, self.active).focus else "It needs no more focus."

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        hero, active = self.about(turn.state, Hero), turn.state.get(Active, self.active)
        if choice == "keep":
            turn.say(f"{hero.name} spends an action on {active.name}.")
        elif choice == "drop":
            lose_focus(turn, active, f"{hero.name} lets {active.name} go.")
        else:
            imbue(turn, hero, active, Imbue(spell=active.ref))


def lose_focus(turn: Turn, active: Active, sentence: str) -> None:
    if active.item:
        turn.say(f"{sentence} Its points stay locked in the item.")
        turn.change(active, focus=False)
    else:
        end_active(turn, active, sentence)


def fade(turn: Turn, active: Active) -> None:
    if active.item:
        turn.say(f"{active.name} fades. Its points stay locked in the item.")
        turn.change(active, faded=True, focus=False, last_round=None, last_minute=None)
    else:
        end_active(turn, active, f"{active.name} fades.")
