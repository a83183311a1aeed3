"""What is kept of a spell that has left the library."""

from aethertable.games.seacat.heroes import Hero
from aethertable.games.seacat.spells import Spell
from aethertable.games.seacat.starter import STARTER
from aethertable.kit import Named, StoredId, Turn
from aethertable.words import same_name

_MEMORIES = ("barred", "insights", "misunderstood")


class RemovedSpell(Named, tag="removed-spell"):
    """The id that a spell had, kept under its name in case it is written again.

    It also keeps a starter spell of that name from being offered.
    """

    spell: StoredId

    limit = 1_000

    @property
    def scope(self) -> object:
        return self.id


def remember(turn: Turn, spell: Spell) -> None:
    heroes = turn.state.all(Hero)
    if any(spell.id in getattr(hero, memory) for hero in heroes for memory in _MEMORIES):
        turn.add(RemovedSpell(name=spell.name, spell=spell.id))
    else:
        retire_name(turn, spell.name)


def retire_name(turn: Turn, name: str) -> None:
    if any(same_name(name, starter.name) for starter in STARTER):
        turn.add(RemovedSpell(name=name, spell=""))


def recall(turn: Turn, spell: Spell) -> None:
    """A spell that takes a removed one's name is that spell, to those who remember it."""
    for removed in turn.state.all(RemovedSpell):
        if not same_name(removed.name, spell.name):
            continue
        turn.remove(removed)
        for hero in turn.state.all(Hero):
            for memory in _MEMORIES:
                ids = (spell.id if id == removed.spell else id for id in getattr(hero, memory))
                turn.change(hero, **{memory: tuple(dict.fromkeys(ids))})
