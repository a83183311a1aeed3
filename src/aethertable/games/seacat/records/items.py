"""The items that a hero carries, including weapons, tomes and anchors."""

from typing import Annotated

from aethertable.dice.expressions.tree import Expression
from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.records import Refers
from aethertable.engine.model.state import State
from aethertable.features.fields.numbers import numbers_in, parse_on_sheet
from aethertable.features.fields.records import Clock
from aethertable.games.seacat.records.heroes import (
    USUAL_NUMBERS,
    ActiveSpell,
    Belonging,
    Hero,
    Skill,
)
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.registry import rules_in

Stones = Annotated[int, OptionSpec(most=99)]
DamageDice = Annotated[str, OptionSpec("For a weapon: dice, such as 1d8", most=500, one_line=True)]
WEAPON_STAT = OptionSpec("Added to a weapon's attacks")
WeaponSkill = Annotated[
    str,
    OptionSpec(
        "Added too, if the hero has it",
        among=lambda state, hero: [skill.name for skill in state.of(hero, Skill)],
        only_suggests=True,
    ),
]


class Item(Belonging, tag="item"):
    stones: Stones = 1
    damage: DamageDice = ""
    stat: Annotated[str, OptionSpec()] = "strength"
    """The role of a stat, which a game's file may have added."""
    skill: WeaponSkill = ""
    tome: bool = False
    anchors: Annotated[str, Refers(ActiveSpell)] = ""
    """The active spell that lasts while this is carried."""

    def check(self, state: State) -> None:
        if self.damage:
            damage_dice(state, state.get(Hero, self.character), self.damage)


def damage_dice(state: State, hero: Hero, dice: str) -> Expression:
    """Parse a weapon's dice. Other counters are refused, since they can go or become secret."""
    allowed = (*USUAL_NUMBERS, *rules_in(state).family)
    for number in numbers_in(state, hero, dice):
        if number.ref and state.by_ref(Clock, number.ref).role not in allowed:
            fault = f"Damage can add a stat or a skill, but not the counter {number.name}"
            raise Refusal("invalid", f"{fault}; use a saved roll for that.")
    return parse_on_sheet(state, hero, dice)
