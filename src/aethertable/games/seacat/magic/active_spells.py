"""The spells that stay active: Anchor, Focus, Imbue and Item, and those with a duration."""

from collections import Counter
from typing import Annotated, NamedTuple

from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Refers
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import on_sheet
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.games.seacat.heroes.corruption import risk_corruption
from aethertable.games.seacat.heroes.d20_tests import Test, typed_edges
from aethertable.games.seacat.heroes.inventory import end_active, warn_if_overloaded
from aethertable.games.seacat.magic.danger import Attempt
from aethertable.games.seacat.magic.payments import PaidMove, loss_with_reserve, pay
from aethertable.games.seacat.records.calendar import Time
from aethertable.games.seacat.records.durations import Duration
from aethertable.games.seacat.records.heroes import (
    ActiveSpell,
    Hero,
    HeroMove,
    Points,
    SeacatSettings,
    in_words,
)
from aethertable.games.seacat.records.items import Item
from aethertable.games.seacat.records.spells import Spell
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.phrases import filled


def keep_active(turn: Turn, hero: Hero, spell: Spell, attempt: Attempt, points: Points) -> None:
    """Put a spell that was just cast on the sheet, if its tags or its duration make it last."""
    span, time = Duration.read(spell.duration), turn.state.the(Time)
    item, anchor = spell.tagged("item"), spell.tagged("anchor")
    reserves = item or spell.tagged("imbue") or attempt.imbued_focus
    focus = spell.tagged("focus") and not attempt.imbued_focus
    if not (reserves or focus or anchor or any(span)):
        return
    active = turn.add(
        ActiveSpell(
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
    held = f", and reserves {in_words(turn.state, points)}" if reserves else ""
    turn.say(f"{spell.name} stays active{held}.")
    if anchor:
        name, stones = f"Anchor of {spell.name}"[:200], attempt.rules.number("Stones in an anchor")
        turn.add(Item(character=hero.id, name=name, stones=stones, anchors=active.id))
        warn_if_overloaded(turn, hero)


ActiveSpellOption = Annotated[str, OptionSpec(lookup=on_sheet(ActiveSpell))]


class EndSpell(HeroMove, tag="end-spell"):
    """End an active spell. Its reserved points can then be recovered."""

    spell: ActiveSpellOption

    @classmethod
    def available(cls, state: State) -> bool:
        return any(not active.item for active in state.all(ActiveSpell))

    def decide(self, turn: Turn) -> None:
        hero = self.hero(turn.state)
        active = turn.state.by_ref(ActiveSpell, self.spell)
        if active.item:
            turn.forbid("item", f"{active.name} is locked in an item; disenchant or destroy it.")
        end_active(turn, active, f"{hero.name} ends {active.name}.")


class Disenchant(HeroMove, tag="disenchant"):
    """Free the points in an item spell. Disenchanting takes an action or more."""

    spell: ActiveSpellOption
    destroyed: Annotated[bool, OptionSpec("The item was destroyed instead")] = False

    @classmethod
    def available(cls, state: State) -> bool:
        return any(active.item for active in state.all(ActiveSpell))

    def decide(self, turn: Turn) -> None:
        hero = self.hero(turn.state)
        active = turn.state.by_ref(ActiveSpell, self.spell)
        if not active.item:
            raise Refusal("not-an-item", f"{active.name} is not in an item; just end it.")
        deed = "loses the item of" if self.destroyed else "takes an action to disenchant"
        end_active(turn, active, f"{hero.name} {deed} {active.name}.")


def require_focus(name: str, needs_focus: bool) -> None:
    if not needs_focus:
        raise Refusal("not-focus", f"{name} needs no focus, so there is nothing to imbue.")


class _ImbueCost(NamedTuple):
    price: Points
    reserve: Points
    """The points to reserve: this price plus the cast's."""
    lost: Points
    """The points that the hero loses. They exceed the price if the cast's were recovered."""

    def why_more(self, state: State) -> str:
        if self.lost == self.price:
            return ""
        reserve, lost = in_words(state, self.reserve), in_words(state, self.lost)
        return f"It reserves {reserve} in all, so {lost} is lost."


class Imbue(PaidMove, tag="imbue"):
    """Pay more for a focus spell, so that it lasts with no focus. This is dangerous."""

    spell: ActiveSpellOption

    @classmethod
    def available(cls, state: State) -> bool:
        return any(active.focus for active in state.all(ActiveSpell))

    def _focused(self, state: State) -> ActiveSpell:
        active = state.by_ref(ActiveSpell, self.spell)
        require_focus(active.name, active.focus)
        return active

    def price(self, state: State) -> int:
        return self._focused(state).price * (rules_in(state).number("Imbue multiplier") - 1)

    def cost(self, state: State) -> _ImbueCost:
        hero, active = self.hero(state), self._focused(state)
        price = self.split(state, self.price(state))
        reserve = tuple((Counter(dict(active.paid)) + Counter(dict(price))).items())
        # An item has reserved the cast's points already.
        lost = loss_with_reserve(state, hero, price, price if active.reserves else reserve)
        return _ImbueCost(price, reserve, lost)

    def _test(self, state: State) -> Test:
        """Return the corruption test, which follows the payment and is against the whole price."""
        hero, active = self.hero(state), self._focused(state)
        drained = hero.after_paying(state, self.cost(state).lost)
        attempt = Attempt(
            rules_in(state),
            power=active.power,
            magic_cost=0,  # Unused, since the price is given below.
            level=hero.points(state, "level"),
            skilled=active.skilled,
            corruption_bonuses=(hero.term(drained, "aura"), ("bonus", self.bonus)),
            typed_edges=typed_edges(self.plus, self.minus),
        )
        return attempt.corruption(state.the(SeacatSettings), price=active.price + self.price(state))

    def deed(self, state: State) -> str:
        return f"{self.hero(state).name} imbues {self._focused(state).name}"

    def terms(self, state: State) -> tuple[str, ...]:
        payment = f"pay {in_words(state, self.cost(state).lost)}"
        return (payment,) if self.waive else (payment, self._test(state).working())

    def preview(self, state: State) -> Preview:
        cost, test = self.cost(state), self._test(state)
        headline, warnings = f"Pay {in_words(state, cost.lost)}", filled(cost.why_more(state))
        if self.waive:
            return Preview(f"{headline} · Safe", warnings=warnings)
        chart = test.chart(state)
        return Preview(headline, (("Corruption", test.working()),), warnings, (chart,))

    def decide(self, turn: Turn) -> None:
        hero, active = self.hero(turn.state), self._focused(turn.state)
        cost, test = self.cost(turn.state), self._test(turn.state)
        price = in_words(turn.state, cost.price)
        turn.say(f"{hero.name} imbues {active.name}, paying {price} more.")
        turn.say(cost.why_more(turn.state), "warning")
        pay(turn, hero, cost.lost)
        turn.change(active, paid=cost.reserve, reserves=True, focus=False)
        if not self.waive:
            risk_corruption(turn, hero, test)


class Focus(Question, tag="focus"):
    active: Annotated[str, Refers(ActiveSpell)]

    rule = "tags"

    def _imbue(self) -> Imbue:
        return Imbue(character=f"#{self.character}", spell=f"#{self.active}")

    def prompt(self, state: State) -> str:
        active = state.get(ActiveSpell, self.active)
        return f"Does {self.who(state)} keep focusing on {active.name}?"

    def choices(self, state: State) -> list[Choice]:
        try:
            cost = (
                f"Lose {in_words(state, self._imbue().cost(state).lost)}, and test for corruption"
            )
        except Refusal as refusal:
            cost = refusal.message
        return [
            Choice("keep", "Keep it up", "It takes your action"),
            Choice("drop", "Let it go"),
            Choice("imbue", "Imbue it", cost),
        ]

    def terms(self, state: State, choice: str, text: str) -> tuple[str, ...]:
        return self._imbue().terms(state) if choice == "imbue" else ()

    def why_lapsed(self, state: State) -> str:
        if not state.the(Time).conflict:
            return "The conflict is over."
        return "" if state.get(ActiveSpell, self.active).focus else "It needs no more focus."

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        hero, active = self.about(turn.state, Hero), turn.state.get(ActiveSpell, self.active)
        if choice == "keep":
            turn.say(f"{hero.name} spends an action on {active.name}.")
        elif choice == "drop":
            lose_focus(turn, active, f"{hero.name} lets {active.name} go.")
        else:
            self._imbue().decide(turn)


def lose_focus(turn: Turn, active: ActiveSpell, sentence: str) -> None:
    if active.item:
        turn.say(f"{sentence} Its points stay locked in the item.")
        turn.change(active, focus=False)
    else:
        end_active(turn, active, sentence)


def fade(turn: Turn, active: ActiveSpell) -> None:
    if active.item:
        turn.say(f"{active.name} fades. Its points stay locked in the item.")
        turn.change(active, faded=True, focus=False, last_round=None, last_minute=None)
    else:
        end_active(turn, active, f"{active.name} fades.")
