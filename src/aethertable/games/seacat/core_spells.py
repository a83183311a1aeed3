"""The spell that comes free with a veda."""

from aethertable.games.seacat.heroes import Hero, skill_called
from aethertable.games.seacat.shelf import give_spell, on_offer
from aethertable.games.seacat.spells import Known, Spell, spells_of
from aethertable.kit import Choice, Question, State, StoredName, Turn
from aethertable.words import plain_spelling


def _core_spells(state: State, hero: Hero, skill: str) -> list[Spell]:
    """The core spells to choose from: none, once the hero understands one."""
    core = [
        s for s in on_offer(state) if s.core and plain_spelling(s.skill) == plain_spelling(skill)
    ]
    understood = (spell for known, spell in spells_of(state, hero) if known.study == "understood")
    return [] if any(spell in core for spell in understood) else core


def _give_core_spell(turn: Turn, hero: Hero, spell: Spell) -> None:
    for known in turn.state.of(hero, Known):
        if known.spell == spell.id:
            if known.study == "misunderstood":
                turn.say(f"{hero.name} still misunderstands {spell.name}.")
                return
            turn.say(f"{hero.name} now understands {spell.name}.")
            turn.change(known, study="understood")
            return
    give_spell(turn, hero, spell, "understood")


def grant_core_spell(turn: Turn, hero: Hero, skill: str) -> None:
    core = _core_spells(turn.state, hero, skill)
    if len(core) == 1:
        _give_core_spell(turn, hero, core[0])
    elif core:
        turn.ask(CoreSpell(character=hero.id, skill=skill))


class CoreSpell(Question, tag="core-spell"):
    skill: StoredName

    rule = "spells"

    def prompt(self, state: State) -> str:
        return f"{self.skill} brings {self.who(state)} one core spell. Which?"

    def lapsed(self, state: State) -> str:
        hero = self.about(state, Hero)
        if not skill_called(state, hero, self.skill):
            return f"{hero.name} no longer has {self.skill}."
        return "" if _core_spells(state, hero, self.skill) else "There is none left to choose."

    def choices(self, state: State) -> list[Choice]:
        core = _core_spells(state, self.about(state, Hero), self.skill)
        return [
            *(Choice(s.name, s.name, s.description[:120]) for s in core),
            Choice("none", "None"),
        ]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        hero = self.about(turn.state, Hero)
        chosen = [s for s in _core_spells(turn.state, hero, self.skill) if s.name == choice]
        if chosen:
            _give_core_spell(turn, hero, chosen[0])
        else:
            turn.say(f"{hero.name} takes no core spell.")
