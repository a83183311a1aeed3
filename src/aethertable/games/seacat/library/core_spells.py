"""The spell that comes free with a veda."""

from aethertable.engine.model.options import StoredIds, StoredName
from aethertable.engine.model.state import State
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.games.seacat.library.catalogue import give_spell, offered_spells
from aethertable.games.seacat.records.heroes import Hero, skill_called
from aethertable.games.seacat.records.spells import Spell, own_copy, spells_of
from aethertable.text.names import same_name


def _core_spells_of(state: State, skill: str) -> list[Spell]:
    return [each for each in offered_spells(state) if each.core and same_name(each.skill, skill)]


def _core_spell_choices(
    state: State, hero: Hero, skill: str, besides: tuple[str, ...]
) -> list[Spell]:
    """List the core spells to choose from. There are none once the hero understands one."""
    core = [each for each in _core_spells_of(state, skill) if each.id not in besides]
    understood = (spell for known, spell in spells_of(state, hero) if known.study == "understood")
    return [] if any(spell in core for spell in understood) else core


def _give_core_spell(turn: Turn, hero: Hero, spell: Spell) -> None:
    known = own_copy(turn.state, hero, spell)
    if known is None:
        give_spell(turn, hero, spell, "understood")
    elif known.study == "misunderstood":
        turn.say(f"{hero.name} still misunderstands {spell.name}.")
    else:
        turn.say(f"{hero.name} now understands {spell.name}.")
        turn.change(known, study="understood")


def grant_core_spell(turn: Turn, hero: Hero, skill: str, besides: tuple[str, ...] = ()) -> None:
    core = _core_spell_choices(turn.state, hero, skill, besides)
    if not core or any(each.skill == skill for each in turn.state.of(hero, CoreSpell)):
        return
    if len(_core_spells_of(turn.state, skill)) == 1:
        _give_core_spell(turn, hero, core[0])
    else:
        turn.ask(CoreSpell(character=hero.id, skill=skill, besides=besides))


def grant_new_core_spells(turn: Turn, before: State) -> None:
    """Give each core spell that this move added to the heroes who already have its veda."""
    known = {(each.skill, each.name) for each in offered_spells(before) if each.core}
    known |= {(each.skill, each.id) for each in before.all(Spell) if each.core}
    vedas = dict.fromkeys(
        each.skill
        for each in turn.state.all(Spell)
        if each.core and known.isdisjoint([(each.skill, each.name), (each.skill, each.id)])
    )
    for hero in turn.state.all(Hero):
        for veda in vedas:
            if skill := skill_called(turn.state, hero, veda):
                grant_core_spell(turn, hero, skill.name)


class CoreSpell(Question, tag="core-spell"):
    skill: StoredName
    besides: StoredIds = ()
    """The spells that the hero was made with, which do not count as the free one."""

    rule = "spells"

    def _candidates(self, state: State) -> list[Spell]:
        return _core_spell_choices(state, self.about(state, Hero), self.skill, self.besides)

    def prompt(self, state: State) -> str:
        return f"{self.skill} brings {self.who(state)} one core spell. Which?"

    def why_lapsed(self, state: State) -> str:
        hero = self.about(state, Hero)
        if not skill_called(state, hero, self.skill):
            return f"{hero.name} no longer has {self.skill}."
        return "" if self._candidates(state) else "There is none left to choose."

    def choices(self, state: State) -> list[Choice]:
        spells = [Choice(s.name, s.name, s.description[:120]) for s in self._candidates(state)]
        return [*spells, Choice("none", "None")]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        hero = self.about(turn.state, Hero)
        if chosen := [spell for spell in self._candidates(turn.state) if spell.name == choice]:
            _give_core_spell(turn, hero, chosen[0])
        else:
            turn.say(f"{hero.name} takes no core spell.")
