"""Making a hero, and gaining skills and spells."""

from typing import Annotated, Literal, Self

from msgspec.structs import replace

from aethertable.games.seacat.core_spells import grant_core_spell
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
from aethertable.games.seacat.shelf import give_spell, on_offer, spell_called
from aethertable.games.seacat.spell_library import (
    SpellFields,
    mention_bare_tags,
)
from aethertable.games.seacat.spells import Spell, SpellMove, Study
from aethertable.kit import (
    About,
    Name,
    NewCharacter,
    Seat,
    State,
    Turn,
    editor,
    on_sheet,
)
from aethertable.refusal import Refusal
from aethertable.words import find, fold, signed

VEDA_BONUS = 3


def vedas(state: State, _: object = None) -> list[str]:
    return list(dict.fromkeys(spell.skill for spell in on_offer(state) if spell.skill))


def give_skill(turn: Turn, hero: Hero, name: str, bonus: int) -> None:
    turn.say(f"{hero.name} has {name} at {signed(bonus)}.")
    if skill := skill_called(turn.state, hero, name):
        turn.change(skill, bonus=bonus)
        return
    turn.add(Skill(character=hero.id, name=name, bonus=bonus))
    grant_core_spell(turn, hero, name)


class CreateCharacter(NewCharacter, tag="create-character"):
    """Make a hero."""

    level: Level = 0
    magic_cost: MagicCost = 2
    veda: Annotated[
        str, About(f"A magic skill at +{VEDA_BONUS}, with its core spell", among=vedas, free=True)
    ] = ""
    strength: Score = 0
    endurance: Score = 0
    agility: Score = 0
    charisma: Score = 0
    aura: Score = 0
    thought: Score = 0
    life: Annotated[int | None, About("4 + 4 × level by default", most=MOST_LIFE, place="more")] = (
        None
    )
    capacity: Capacity = None
    spells: Annotated[
        tuple[str, ...], About("Understood spells from the library, one on each line", place="more")
    ] = ()
    traits: Lines = ()
    mutations: Lines = ()
    burdens: Lines = ()

    def decide(self, turn: Turn) -> None:
        life = 4 + 4 * self.level if self.life is None else self.life
        maxima = {f"max_{stat}": getattr(self, stat) for stat in STATS}
        hero = self.add(turn, Hero, life=life, max_life=life, **maxima)
        turn.say(f"{hero.name} sets out.")
        for name in self.spells:
            spell = find(name, on_offer(turn.state), lambda each: each.name, "spell")
            give_spell(turn, hero, spell, "understood")
        if self.veda:
            give_skill(turn, hero, self.veda, VEDA_BONUS)


class AddSkill(HeroMove, tag="add-skill"):
    """Give a hero a skill, or change its bonus. A veda brings its core spell."""

    name: Annotated[Name, About(among=vedas, free=True)]
    bonus: Annotated[int, About(least=-20, most=20)] = 0

    def decide(self, turn: Turn) -> None:
        give_skill(turn, self.hero(turn.state), self.name, self.bonus)
        turn.require_change()


class RemoveSkill(HeroMove, tag="remove-skill"):
    """Take a skill off a sheet."""

    skill: Annotated[str, About(lookup=on_sheet(Skill))]

    def decide(self, turn: Turn) -> None:
        hero = self.hero(turn.state)
        skill = turn.state.picked(Skill, self.skill)
        turn.say(f"{hero.name} no longer has {skill.name}.")
        turn.remove(skill)


class AddSpellBase(HeroMove, SpellFields):
    """Give a hero a spell to carry: one from the library, or a new one that you describe."""

    name: Annotated[
        Name, About(among=lambda state, _: [s.name for s in on_offer(state)], free=True)
    ]
    study: Annotated[Literal["unstudied", "studied", "understood"], About()] = "unstudied"

    def pinned(self, state: State, seat: Seat | None) -> Self:
        move, spell = super().pinned(state, seat), spell_called(state, self.name)
        return replace(move, name=spell.ref) if spell and spell.id else move

    def decide(self, turn: Turn) -> None:
        hero, given = self.hero(turn.state), self.given()
        spell = spell_called(turn.state, self.name)
        differing = [
            n for n, value in given.items() if spell and not _same(getattr(spell, n), value)
        ]
        if spell and spell.id and differing:
            field = differing[0].replace("_", " ")
            raise Refusal("name-taken", f"The library's {spell.name} has a different {field}.")
        if spell is None or differing:
            spell = self.written(turn.state, self.name)
        give_spell(turn, hero, spell, self.study)
        mention_bare_tags(turn, [spell])
        warn_if_overloaded(turn, hero)


def _same(held: object, given: object) -> bool:
    if isinstance(held, tuple) and isinstance(given, tuple):
        return set(held) == set(given)
    return fold(str(held)) == fold(str(given))


AddSpell = editor(AddSpellBase, Spell, "add-spell", tucked=True)


class SetStudy(SpellMove, tag="set-study"):
    """Say how well a hero knows a spell. This is how a misunderstanding is cleared."""

    study: Annotated[Study, About()] = "understood"

    gm_only = True

    def decide(self, turn: Turn) -> None:
        known, spell = self.known(turn.state)
        turn.change(known, study=self.study)
        turn.require_change()
        turn.say(f"{spell.name} is now {self.study} for {self.hero(turn.state).name}.")
