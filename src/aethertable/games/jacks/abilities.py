"""Abilities, whose uses come back by round, scene or dream, and the levels that add to them."""

from typing import Annotated, Literal, Self

from aethertable.engine.model.options import Name, OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import on_sheet
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.records import (
    Checklist,
    Clock,
    FieldText,
    add_field,
    field_with_role,
    rewrite_field,
)
from aethertable.games.jacks.characters import Jack, JackMove, require_dreaming
from aethertable.games.jacks.conditions import Aether
from aethertable.games.jacks.dream import Rounds, mark_acted
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.phrases import counted

Period = Literal["round", "scene", "dream"]
Per = Annotated[Period, OptionSpec(label="Uses come back each")]


class Ability(Clock, tag="ability"):
    """An ability is stored as a counter of its remaining uses."""

    per: Per = "scene"
    text: FieldText = ""

    heading = "Abilities"

    @property
    def type_name(self) -> str:
        return "ability"

    def caption(self) -> str:
        return f"Each {self.per}. {self.text}".strip()

    def for_new_character(self) -> Self:
        return self.for_card_copy()


def restore_uses(turn: Turn, *periods: Period) -> None:
    for ability in turn.whole.all(Ability):
        if ability.per in periods and ability.most:
            turn.change(ability, value=ability.most)


class AddAbility(JackMove, tag="add-ability"):
    """Give a Jack an ability from your book."""

    name: Name
    uses: Annotated[int, OptionSpec(least=1, most=99)] = 1
    per: Per = "scene"
    text: Annotated[str, OptionSpec(label="What it does", most=10_000)] = ""

    def decide(self, turn: Turn) -> None:
        jack, uses = self.jack(turn.state), self.uses
        ability = Ability(name=self.name, value=uses, most=uses, per=self.per, text=self.text)
        add_field(turn, jack, ability)
        turn.say(f"{jack.name} has {self.name}, with {counted(uses, 'use')} each {self.per}.")


class UseAbility(JackMove, tag="use-ability"):
    """Spend a use of an ability."""

    ability: Annotated[str, OptionSpec(lookup=on_sheet(Ability))]

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(state.all(Ability))

    def decide(self, turn: Turn) -> None:
        jack, ability = self.jack(turn.state), turn.state.by_ref(Ability, self.ability)
        turn.keep_within(ability.audience)
        require_dreaming(turn, jack)
        if ability.per != "round" or turn.state.the(Rounds).number:
            if ability.value < 1:
                turn.forbid("used-up", f"{ability.name} is used up until the next {ability.per}.")
            turn.change(ability, value=max(ability.value - 1, 0))
        turn.say(f"{jack.name} uses {ability.name}.")
        turn.say(ability.text, "hint")
        mark_acted(turn, jack)


def _experience_cost(state: State, level: int) -> int:
    number = rules_in(state).number
    later = (level - 2) * number("Extra cost of each later level")
    return max(number("Cost of the second level") + later, 0)


class LevelUp(JackMove, tag="level-up"):
    """Spend experience on a level: a use for each ability, an augment, and 1 to an Æther."""

    aether: Annotated[Aether | None, OptionSpec("The one that rises", label="Æther")] = None
    augment: Annotated[str, OptionSpec("From your book", most=500, one_line=True)] = ""

    def _counters(self, state: State) -> tuple[Clock, Clock]:
        jack = self.jack(state)
        level = field_with_role(state, jack, Clock, "level")
        experience = field_with_role(state, jack, Clock, "experience")
        if level is None or experience is None:
            raise Refusal("not-found", f"{jack.name} needs counters called Level and Experience.")
        return level, experience

    def preview(self, state: State) -> Preview:
        level, experience = self._counters(state)
        cost = f"{_experience_cost(state, level.value + 1)} experience, of {experience.value}"
        return Preview(f"Level {level.value + 1}", (("Cost", cost),))

    def decide(self, turn: Turn) -> None:
        jack, (level, experience) = self.jack(turn.state), self._counters(turn.state)
        turn.keep_within(level.audience)
        reached, cost = level.value + 1, _experience_cost(turn.state, level.value + 1)
        if experience.value < cost:
            turn.keep_within(experience.audience)
            has = f"{jack.name} has {experience.value}"
            turn.forbid("cannot-pay", f"Level {reached} costs {cost} experience, and {has}.")
        turn.say(f"{jack.name} reaches level {reached}.")
        self._raise_aether(turn, jack)
        rewrite_field(turn, level, {"value": reached})
        turn.change(experience, value=max(experience.value - cost, 0))
        for ability in turn.state.of(jack, Ability):
            turn.change(ability, value=ability.value + 1, most=ability.most and ability.most + 1)
        augments = field_with_role(turn.state, jack, Checklist, "augments")
        if self.augment and augments:
            turn.change(augments, lines=(*augments.lines, self.augment))
            turn.keep_options_within(augments.audience)
        elif self.augment:
            raise Refusal("not-found", f"{jack.name} needs a list called Augments.")

    def _raise_aether(self, turn: Turn, jack: Jack) -> None:
        state = turn.state
        aethers = (each for each in state.of(jack, Clock) if each.role in rules_in(state).family)
        can_rise = {each.role: each for each in aethers if each.value != each.top(state)}
        if self.aether in can_rise:
            rewrite_field(turn, can_rise[self.aether], {"value": can_rise[self.aether].value + 1})
        elif self.aether:
            name = rules_in(state).name_of(self.aether)
            raise Refusal("invalid", f"{name} is at its highest; pick another.")
        elif can_rise:
            raise Refusal("invalid", "Say which Æther rises.")
