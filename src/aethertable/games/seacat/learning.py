"""Making a hero, and gaining skills and spells."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from aethertable.engine.model.options import UNDER_MORE, Name, OptionSpec, options_of
from aethertable.engine.model.previews import Offer, Preview
from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import on_sheet
from aethertable.engine.rules.turn import Turn
from aethertable.engine.ui.panels import filled
from aethertable.features.characters import MakeCharacter
from aethertable.features.fields.numbers import named_in
from aethertable.features.fields.records import Clock, Field
from aethertable.features.rolls.saved_rolls import SavedRoll
from aethertable.features.sheets.edits import editor
from aethertable.games.seacat.core_spells import grant_core_spell, grant_new_core_spells
from aethertable.games.seacat.hero_dice import HeroDice
from aethertable.games.seacat.heroes import (
    MOST_LIFE,
    STATS,
    Capacity,
    Hero,
    HeroMove,
    Level,
    Lines,
    MagicCost,
    Score,
    Skill,
    skill_called,
)
from aethertable.games.seacat.inventory import warn_if_overloaded
from aethertable.games.seacat.shelf import give_spell, nameable, on_offer, spell_called
from aethertable.games.seacat.spell_library import (
    SpellFields,
    amended,
    effect_warnings,
)
from aethertable.games.seacat.spells import Item, Known, Spell, SpellMove, Study
from aethertable.refusal import Refusal
from aethertable.text.names import closest_name, find, fold
from aethertable.text.phrases import signed

VEDA_BONUS = 3


def vedas(state: State, _: object = None) -> list[str]:
    return list(dict.fromkeys(spell.skill for spell in on_offer(state) if spell.skill))


def give_skill(
    turn: Turn, hero: Hero, name: str, bonus: int, besides: tuple[str, ...] = ()
) -> None:
    turn.say(f"{hero.name} has {name} at {signed(bonus)}.")
    if skill := skill_called(turn.state, hero, name):
        turn.change(skill, bonus=bonus)
        return
    turn.add(Skill(character=hero.id, name=name, bonus=bonus))
    grant_core_spell(turn, hero, name, besides)


class CreateCharacter(MakeCharacter, tag="create-character"):
    """Make a hero."""

    level: Level = 0
    magic_cost: MagicCost = 2
    veda: Annotated[
        str,
        OptionSpec(
            f"A magic skill at +{VEDA_BONUS}, with its core spell", among=vedas, only_suggests=True
        ),
    ] = ""
    strength: Score = 0
    endurance: Score = 0
    agility: Score = 0
    charisma: Score = 0
    aura: Score = 0
    thought: Score = 0
    life: Annotated[
        int | None, OptionSpec("4 + 4 × level by default", most=MOST_LIFE), UNDER_MORE
    ] = None
    capacity: Capacity = None
    spells: Annotated[
        tuple[str, ...], OptionSpec("Understood spells from the library"), UNDER_MORE
    ] = ()
    traits: Lines = ()
    mutations: Lines = ()
    burdens: Lines = ()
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
        maxima = {f"max_{stat}": getattr(self, stat) for stat in STATS}
        hero = self.add(turn, Hero, life=life, max_life=life, **maxima)
        turn.say(f"{hero.name} sets out.")
        for name in self.spells:
            spell = find(name, nameable(turn.state), lambda each: each.name, "spell")
            give_spell(turn, hero, spell, "understood")
        if self.veda:
            listed = tuple(known.spell for known in turn.state.of(hero, Known))
            give_skill(turn, hero, self.veda, VEDA_BONUS, besides=listed)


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
            if any(each.name == skill.name for each in named_in(turn.state, hero, dice)):
                raise Refusal("in-use", f"{name} uses {skill.name}; change that first.")
        turn.say(f"{hero.name} no longer has {skill.name}.")
        turn.remove(skill)


class AddSpellBase(HeroMove, SpellFields):
    """Give a hero a spell to carry: one from the library, or a new one that you describe."""

    name: Annotated[
        Name,
        OptionSpec(among=lambda state, _: [s.name for s in on_offer(state)], only_suggests=True),
    ]
    study: Annotated[Literal["unstudied", "studied", "understood"], OptionSpec()] = "unstudied"

    def resolved(self, state: State, seat: Seat | None) -> Self:
        move, spell = super().resolved(state, seat), spell_called(state, self.name)
        return replace(move, name=spell.ref) if spell and spell.id else move

    def _meant(self, state: State) -> Spell:
        held = spell_called(state, self.name) or Spell(name=self.name)
        spell = amended(held, self.given())
        differing = [n for n in options_of(Spell) if not _same(getattr(held, n), getattr(spell, n))]
        if held.id and differing:
            field = differing[0].replace("_", " ")
            raise Refusal("name-taken", f"The library's {held.name} has a different {field}.")
        return spell if differing else held

    def _near(self, state: State) -> str:
        """The spell that a new one's name may be a slip for."""
        return closest_name(self.name, [spell.name for spell in on_offer(state)])

    def preview(self, state: State) -> Preview:
        warnings = effect_warnings(self.given())
        if held := spell_called(state, self.name):
            if self._meant(state) != held:
                warnings += (f"This changes {held.name} for the whole table.",)
            return Preview(f"{held.name}, from the library", warnings=warnings)
        near = self._near(state)
        instead = Offer(
            f"Take {near}", "add-spell", (("character", self.character), ("name", near))
        )
        hints = filled(near and f"The library has {near}.", *warnings)
        return Preview(f"{self.name} is a new spell", (), hints, offers=(instead,) if near else ())

    def decide(self, turn: Turn) -> None:
        before, hero, spell = turn.state, self.hero(turn.state), self._meant(turn.state)
        give_spell(turn, hero, spell, self.study)
        if not spell_called(before, self.name):
            also = f", which also has {near}" if (near := self._near(before)) else ""
            turn.say(f"It is new to the library{also}.", "hint")
        self.tell_of(turn, spell)
        grant_new_core_spells(turn, before)
        warn_if_overloaded(turn, hero)


def _same(held: object, given: object) -> bool:
    if isinstance(held, tuple) and isinstance(given, tuple):
        return set(held) == set(given)
    return fold(str(held)) == fold(str(given))


AddSpell = editor(AddSpellBase, Spell, "add-spell", tucked=True)


class SetStudy(SpellMove, tag="set-study"):
    """Say how well a hero knows a spell. This is how a misunderstanding is cleared."""

    study: Annotated[Study, OptionSpec()] = "understood"

    gm_only = True

    def decide(self, turn: Turn) -> None:
        known, spell = self.known(turn.state)
        turn.change(known, study=self.study)
        turn.require_change()
        turn.say(f"{spell.name} is now {self.study} for {self.hero(turn.state).name}.")
