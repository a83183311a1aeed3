"""The moves that give a hero a spell, and that store, carry or drop it."""

import dataclasses
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from aethertable.engine.model.options import Name, OptionSpec, options_of
from aethertable.engine.model.previews import Offer, Preview
from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import on_sheet
from aethertable.engine.rules.questions import remove_with_dependents
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.edits import make_edit_move
from aethertable.games.seacat.heroes.inventory import warn_if_overloaded
from aethertable.games.seacat.library.catalogue import give_spell, spell_called, spell_names
from aethertable.games.seacat.library.core_spells import grant_new_core_spells
from aethertable.games.seacat.library.moves import SpellFields, effect_warnings, with_values
from aethertable.games.seacat.records.heroes import HeroMove
from aethertable.games.seacat.records.items import Item
from aethertable.games.seacat.records.spells import Spell, SpellMove, StudyState
from aethertable.refusal import Refusal
from aethertable.text.names import closest_name, fold
from aethertable.text.phrases import filled


class AddSpellBase(HeroMove, SpellFields):
    """Give a hero a spell to carry: one from the library, or a new one that you describe."""

    name: Annotated[Name, OptionSpec(among=spell_names, only_suggests=True)]
    study: Annotated[Literal["unstudied", "studied", "understood"], OptionSpec()] = "unstudied"

    def resolved(self, state: State, seat: Seat | None) -> Self:
        move, spell = super().resolved(state, seat), spell_called(state, self.name)
        return replace(move, name=spell.ref) if spell and spell.id else move

    def _spell(self, state: State) -> Spell:
        held = spell_called(state, self.name) or Spell(name=self.name)
        spell = with_values(held, self.given())
        differing = [n for n in options_of(Spell) if not _same(getattr(held, n), getattr(spell, n))]
        if held.id and differing:
            field = differing[0].replace("_", " ")
            raise Refusal("name-taken", f"The library's {held.name} has a different {field}.")
        return spell if differing else held

    def preview(self, state: State) -> Preview:
        warnings = effect_warnings(self.given())
        if held := spell_called(state, self.name):
            if self._spell(state) != held:
                warnings += (f"This changes {held.name} for the whole table.",)
            return Preview(f"{held.name}, from the library", warnings=warnings)
        near = closest_name(self.name, spell_names(state))
        options = (("character", self.character), ("name", near))
        instead = Offer(f"Take {near}", "add-spell", options)
        hints = filled(near and f"The library has {near}.", *warnings)
        return Preview(f"{self.name} is a new spell", (), hints, offers=(instead,) if near else ())

    def decide(self, turn: Turn) -> None:
        before, hero, spell = turn.state, self.hero(turn.state), self._spell(turn.state)
        give_spell(turn, hero, spell, self.study)
        if not spell_called(before, self.name):
            near = closest_name(self.name, spell_names(before))
            also = f", which also has {near}" if near else ""
            turn.say(f"It is new to the library{also}.", "hint")
        self.warn_about(turn, spell)
        grant_new_core_spells(turn, before)
        warn_if_overloaded(turn, hero)


def _same(held: object, given: object) -> bool:
    if isinstance(held, tuple) and isinstance(given, tuple):
        return set(held) == set(given)
    return fold(str(held)) == fold(str(given))


AddSpell = make_edit_move(AddSpellBase, Spell, "add-spell", under_more=True)


class SetStudy(SpellMove, tag="set-study"):
    """Say how well a hero knows a spell. This is how a misunderstanding is cleared."""

    study: Annotated[StudyState, OptionSpec()] = "understood"

    gm_only = True

    def decide(self, turn: Turn) -> None:
        known, spell = self.known(turn.state)
        turn.change(known, study=self.study)
        turn.require_change()
        turn.say(f"{spell.name} is now {self.study} for {self.hero(turn.state).name}.")


_TOMES = dataclasses.replace(on_sheet(Item), offered=lambda item, _: item.tome)


class StoreSpell(SpellMove, tag="store-spell"):
    """Leave a spell somewhere. It weighs nothing, and cannot be cast."""

    def decide(self, turn: Turn) -> None:
        known, spell = self.known(turn.state)
        turn.change(known, stored=True, tome="")
        turn.require_change()
        turn.say(f"{self.hero(turn.state).name} stores {spell.name}.")


class CarrySpell(SpellMove, tag="carry-spell"):
    """Carry a spell, by itself or in a tome."""

    tome: Annotated[str, OptionSpec("A tome to keep it in", lookup=_TOMES)] = ""

    def decide(self, turn: Turn) -> None:
        hero, (known, spell) = self.hero(turn.state), self.known(turn.state)
        tome = turn.state.by_ref(Item, self.tome) if self.tome else None
        if tome and not tome.tome:
            raise Refusal("not-a-tome", f"{tome.name} is not a tome.")
        turn.change(known, stored=False, tome=tome.id if tome else "")
        turn.require_change()
        turn.say(f"{hero.name} carries {spell.name}{f' in {tome.name}' if tome else ''}.")
        warn_if_overloaded(turn, hero)


class DropSpell(SpellMove, tag="drop-spell"):
    """Take a spell off a sheet for good. It stays in the library."""

    frees_room = True

    def decide(self, turn: Turn) -> None:
        hero, (known, spell) = self.hero(turn.state), self.known(turn.state)
        turn.say(f"{hero.name} gives up {spell.name}.")
        if known.study == "misunderstood":
            turn.change(hero, misunderstood=(*hero.misunderstood, spell.id))
        remove_with_dependents(turn, known, "The spell was given up.")
