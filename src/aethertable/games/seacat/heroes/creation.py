"""The move that makes a hero. The game's file adds an option for each field."""

from typing import Annotated

from aethertable.engine.model.options import UNDER_MORE, OptionSpec
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.creation import MakeCharacter
from aethertable.features.fields.roles import set_number
from aethertable.games.seacat.heroes.pools import FOLLOWS, typed
from aethertable.games.seacat.heroes.skills import give_skill, vedas
from aethertable.games.seacat.library.catalogue import give_spell, nameable_spells
from aethertable.games.seacat.records.heroes import STATS, Hero
from aethertable.games.seacat.records.spells import KnownSpell
from aethertable.rulesets.cores.play import work_out_again
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.names import find


class CreateCharacter(MakeCharacter, tag="create-character"):
    """Make a hero. Their Life follows their level, unless you give it."""

    veda: Annotated[
        str, OptionSpec("A magic skill, with its core spell", among=vedas, only_suggests=True)
    ] = ""
    spells: Annotated[
        tuple[str, ...], OptionSpec("Understood spells from the library"), UNDER_MORE
    ] = ()

    def decide(self, turn: Turn) -> None:
        turn.say(f"{self.add(turn, Hero).name} sets out.")

    def finish(self, turn: Turn, hero: Hero) -> None:
        def given(role: str) -> int | None:
            """A number that was typed, even 0, or else one on which the file starts it."""
            return hero.points(turn.whole, role) or typed(self, turn.state, role)

        def fill(pool: str, usual: int = 0) -> None:
            points, full = given(pool), given(f"max-{pool}")
            full = next(each for each in (full, points, usual) if each is not None)
            set_number(turn, hero, f"max-{pool}", full)
            set_number(turn, hero, pool, full if points is None else points)

        for stat in STATS:
            fill(stat)
        work_out_again(turn, hero)
        if given("life") is not None or given("max-life") is not None:
            set_number(turn, hero, FOLLOWS, 0)
        fill("life", hero.points(turn.whole, "life-by-level"))
        for name in self.spells:
            spell = find(name, nameable_spells(turn.state), lambda each: each.name, "spell")
            give_spell(turn, hero, spell, "understood")
        if self.veda:
            chosen = tuple(known.spell for known in turn.state.of(hero, KnownSpell))
            give_skill(turn, hero, self.veda, rules_in(turn.state).number("Veda bonus"), chosen)
