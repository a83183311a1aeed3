"""Adding and removing a hero's skills. A veda is a skill in magic."""

from typing import Annotated

from aethertable.engine.model.options import Name, OptionSpec
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import on_sheet
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.numbers import numbers_in
from aethertable.features.fields.saved_rolls import SavedRoll
from aethertable.games.seacat.library.catalogue import offered_spells
from aethertable.games.seacat.library.core_spells import grant_core_spell
from aethertable.games.seacat.records.heroes import Hero, HeroMove, Skill, skill_called
from aethertable.games.seacat.records.items import Item
from aethertable.refusal import Refusal
from aethertable.text.phrases import signed


def vedas(state: State, _: object = None) -> list[str]:
    return list(dict.fromkeys(spell.skill for spell in offered_spells(state) if spell.skill))


def give_skill(
    turn: Turn, hero: Hero, name: str, bonus: int, besides: tuple[str, ...] = ()
) -> None:
    turn.say(f"{hero.name} has {name} at {signed(bonus)}.")
    if skill := skill_called(turn.state, hero, name):
        turn.change(skill, bonus=bonus)
        return
    turn.add(Skill(character=hero.id, name=name, bonus=bonus))
    grant_core_spell(turn, hero, name, besides)


class AddSkill(HeroMove, tag="add-skill"):
    """Give a hero a skill, or change its bonus. A veda brings its core spell."""

    name: Annotated[Name, OptionSpec(among=vedas, only_suggests=True)]
    bonus: Annotated[int, OptionSpec(least=-20, most=20)] = 0

    def decide(self, turn: Turn) -> None:
        give_skill(turn, self.hero(turn.state), self.name, self.bonus)
        turn.require_change()


class RemoveSkill(HeroMove, tag="remove-skill"):
    """Take a skill off a sheet."""

    skill: Annotated[str, OptionSpec(lookup=on_sheet(Skill))]

    frees_room = True

    def decide(self, turn: Turn) -> None:
        hero = self.hero(turn.state)
        skill = turn.state.by_ref(Skill, self.skill)
        rolls = [(each.name, each.expression) for each in turn.state.of(hero, SavedRoll)]
        weapons = [(each.name, each.damage) for each in turn.state.of(hero, Item) if each.damage]
        for name, dice in rolls + weapons:
            if any(each.name == skill.name for each in numbers_in(turn.state, hero, dice)):
                raise Refusal("in-use", f"{name} uses {skill.name}; change that first.")
        turn.say(f"{hero.name} no longer has {skill.name}.")
        turn.remove(skill)
