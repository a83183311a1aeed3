"""The move that makes a hero."""

from collections.abc import Sequence
from typing import Annotated

from aethertable.engine.model.options import UNDER_MORE, OptionSpec
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.creation import MakeCharacter
from aethertable.features.fields.records import Clock, Field
from aethertable.games.seacat.heroes.hero_dice import HeroDice
from aethertable.games.seacat.heroes.skills import give_skill, vedas
from aethertable.games.seacat.library.catalogue import give_spell, nameable_spells
from aethertable.games.seacat.records import heroes
from aethertable.games.seacat.records.heroes import Hero
from aethertable.games.seacat.records.spells import KnownSpell
from aethertable.refusal import Refusal
from aethertable.text.names import find

VEDA_BONUS = 3


class CreateCharacter(MakeCharacter, tag="create-character"):
    """Make a hero."""

    level: heroes.Level = 0
    magic_cost: heroes.MagicCost = 2
    veda: Annotated[
        str,
        OptionSpec(
            f"A magic skill at +{VEDA_BONUS}, with its core spell", among=vedas, only_suggests=True
        ),
    ] = ""
    strength: heroes.Score = 0
    endurance: heroes.Score = 0
    agility: heroes.Score = 0
    charisma: heroes.Score = 0
    aura: heroes.Score = 0
    thought: heroes.Score = 0
    life: Annotated[
        int | None, OptionSpec("4 + 4 × level by default", most=heroes.MOST_LIFE), UNDER_MORE
    ] = None
    capacity: heroes.Capacity = None
    spells: Annotated[
        tuple[str, ...], OptionSpec("Understood spells from the library"), UNDER_MORE
    ] = ()
    traits: heroes.Lines = ()
    mutations: heroes.Lines = ()
    burdens: heroes.Lines = ()
    armour: Annotated[int, OptionSpec("Added to defence", most=99), UNDER_MORE] = 0
    defence_bonus: Annotated[
        int, OptionSpec("From a skill, or anything else", least=-99, most=99), UNDER_MORE
    ] = 0
    hero_dice: Annotated[int, OptionSpec("Stored, up to the level", most=99), UNDER_MORE] = 0
    cash: Annotated[int, OptionSpec(most=999_999), UNDER_MORE] = 0
    experience: Annotated[int, OptionSpec(most=999_999), UNDER_MORE] = 0

    def fields(self) -> Sequence[Field]:
        return (
            HeroDice(name="Hero dice", role="hero-dice", value=self.hero_dice),
            Clock(name="Armour", role="armour", value=self.armour),
            Clock(name="Defence bonus", role="defence-bonus", value=self.defence_bonus),
            Clock(name="Cash", role="cash", value=self.cash),
            Clock(name="Experience", role="experience", value=self.experience),
        )

    def decide(self, turn: Turn) -> None:
        if self.hero_dice > self.level:
            raise Refusal("invalid", f"A hero stores hero dice up to their level, {self.level}.")
        life = 4 + 4 * self.level if self.life is None else self.life
        maxima = {f"max_{stat}": getattr(self, stat) for stat in heroes.STATS}
        hero = self.add(turn, Hero, life=life, max_life=life, **maxima)
        turn.say(f"{hero.name} sets out.")
        for name in self.spells:
            spell = find(name, nameable_spells(turn.state), lambda each: each.name, "spell")
            give_spell(turn, hero, spell, "understood")
        if self.veda:
            chosen = tuple(known.spell for known in turn.state.of(hero, KnownSpell))
            give_skill(turn, hero, self.veda, VEDA_BONUS, besides=chosen)
