"""Writing, changing and removing the spells and tags in the table's library."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from aethertable.engine.model.options import Lookup, Name, OptionSpec, options_of
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Record, match_record
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.edits import Edit, make_edit_move
from aethertable.games.seacat.library import catalogue, removed_spells
from aethertable.games.seacat.library.catalogue import offered_spells
from aethertable.games.seacat.library.core_spells import grant_new_core_spells
from aethertable.games.seacat.library.digests import digests, starter_called
from aethertable.games.seacat.library.effects import read_effect
from aethertable.games.seacat.library.starter import STARTER
from aethertable.games.seacat.records.heroes import ActiveSpell, Hero
from aethertable.games.seacat.records.spells import (
    TAGS,
    KnownSpell,
    Spell,
    Tag,
    author_of,
    require_author,
)
from aethertable.refusal import Refusal
from aethertable.text.names import fold
from aethertable.text.phrases import filled, listed


def tidy_tags(tags: tuple[str, ...]) -> tuple[str, ...]:
    """Fold tags and drop repeats. "Focus Imbue" is two tags, since both words are the book's."""
    parts = filter(None, (fold(part) for tag in tags for part in re.split(r"[/|]| [+&] ", tag)))
    split = (
        words if set(words := re.findall(r"[^\s+&]+", part)) <= TAGS.keys() else [part]
        for part in parts
    )
    tidied = list(dict.fromkeys(tag for words in split for tag in words))
    # Check again, because splitting can take the tags past their limit.
    checked: tuple[str, ...] = options_of(Spell)["tags"].check(tidied)
    return checked


def with_values(held: Spell, values: Mapping[str, Any]) -> Spell:
    """Return the spell with the typed values set. An effect's words move to the description."""
    spell = replace(held, **values)
    if "tags" in values:
        spell = replace(spell, tags=tidy_tags(spell.tags))
    if "effect" in values:
        dice, words, _ = read_effect(spell.effect)
        among_words = bool(words)
        # An exported list has the dice alone, and the words in the description.
        stale = spell.effect_words if spell.effect != held.effect else ""
        description = spell.description.removesuffix(stale).rstrip("\n")
        description = "\n".join(filled(description, "" if words in description else words))
        words = words or ("" if stale else held.effect_words)
        # An effect with no words stays as typed, which reads better than its notation.
        effect = dice if among_words else spell.effect
        spell = replace(spell, effect=effect, description=description, effect_words=words)
    return spell


def effect_warnings(values: Mapping[str, Any]) -> tuple[str, ...]:
    return filled(read_effect(values.get("effect", "")).warning)


def change_spell(turn: Turn, before: Spell, after: Spell) -> None:
    """Change a spell for everyone who has it."""
    require_author(turn, before)
    renamed = fold(after.name) != fold(before.name)
    if renamed:
        catalogue.require_unused(turn.state, after.name)
    values = {name: getattr(after, name) for name in (*options_of(Spell), "own", "effect_words")}
    if renamed and not before.listed and (starter := starter_called(before.name)):
        # Keep the starter's digests, so that a file with its old name still finds this spell.
        values["listed"] = tuple(digests(starter, [*options_of(Spell)]).items())
    spell = turn.change(catalogue.add_to_library(turn, before), **values, author=author_of(turn))
    if renamed:
        removed_spells.restore_history(turn, spell)
        removed_spells.retire_name(turn, before.name)
    for active in turn.state.all(ActiveSpell):
        if active.spell == spell.id:
            turn.change(active, name=spell.name)


def mention_bare_tags(turn: Turn, spells: list[Spell]) -> None:
    """Point out tags that have no description, in case they are misspelt."""
    described = TAGS.keys() | {fold(tag.name) for tag in turn.state.all(Tag)}
    bare = sorted({fold(tag) for spell in spells for tag in spell.tags} - described)
    if bare:
        turn.say(f"No rule goes with the tag {listed(bare[:20], 'or')}.", "hint")


class SpellFields(Move, kw_only=True):
    """The base of a move to which `make_edit_move` adds an option for each field of a spell."""

    def given(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in options_of(Spell) if name != "name"}
        return {name: value for name, value in values.items() if value is not None}

    def warn_about(self, turn: Turn, spell: Spell) -> None:
        for warning in effect_warnings(self.given()):
            turn.say(warning, "warning")
        mention_bare_tags(turn, [spell])


class WriteSpellBase(SpellFields):
    """Add a spell to the table's library."""

    name: Name

    def _basis(self, state: State) -> Spell:
        starters = (each for each in offered_spells(state) if not each.id)
        return catalogue.find_namesake(self.name, starters) or Spell(name=self.name)

    def preview(self, state: State) -> Preview:
        warnings = effect_warnings(self.given())
        if (basis := self._basis(state)) in STARTER:
            warnings += (f"{basis.name} is a starter spell, and changes only in what you fill in.",)
        return Preview(warnings=warnings)

    def decide(self, turn: Turn) -> None:
        before = turn.state
        spell = catalogue.add_to_library(turn, with_values(self._basis(before), self.given()))
        turn.say(f"{turn.seat.name} adds {spell.name} to the library.")
        self.warn_about(turn, spell)
        grant_new_core_spells(turn, before)


SpellOption = Annotated[
    str, OptionSpec(lookup=Lookup("spell", lambda state, _: offered_spells(state)))
]


class EditSpellBase(Edit):
    """Change a spell for everyone who has it. It must be yours, unless you are the top cat."""

    spell: SpellOption

    def target(self, state: State) -> Spell:
        return match_record(self.spell, offered_spells(state), "spell")

    def sentence(self, turn: Turn, record: Record) -> str:
        return f"{turn.seat.name} changes {record.title}."

    def preview(self, state: State) -> Preview:
        return Preview(warnings=effect_warnings(self.values()))

    def set_values(self, turn: Turn) -> None:
        before, spell = turn.state, self.target(turn.state)
        if (changed := with_values(spell, self.values())) != spell:
            change_spell(turn, spell, changed)
        for warning in effect_warnings(self.values()):
            turn.say(warning, "warning")
        grant_new_core_spells(turn, before)


WriteSpell = make_edit_move(WriteSpellBase, Spell, "write-spell")
EditSpell = make_edit_move(EditSpellBase, Spell, "edit-spell")


class RemoveSpell(Move, tag="remove-spell"):
    """Take a spell that nobody has out of the library."""

    spell: SpellOption

    frees_room = True

    def decide(self, turn: Turn) -> None:
        spell = match_record(self.spell, offered_spells(turn.state), "spell")
        require_author(turn, spell)
        for known in turn.state.all(KnownSpell):
            if known.spell == spell.id:
                holder = turn.state.get(Hero, known.character)
                raise Refusal("in-use", f"{holder.name} still has {spell.name}.")
        turn.say(f"{turn.seat.name} takes {spell.name} out of the library.")
        removed_spells.record_removal(turn, spell)
        if spell.id:
            turn.remove(spell)


class DescribeTag(Move, tag="add-tag"):
    """Describe a spell modifier of the table's own, or change what one says."""

    name: Name
    text: Annotated[str, OptionSpec(label="What it means", most=2_000)] = ""

    def _existing(self, state: State) -> list[Tag]:
        return [tag for tag in state.all(Tag) if fold(tag.name) == fold(self.name)]

    def terms(self, state: State) -> tuple[str, ...]:
        return tuple(f"{tag.name} now means “{tag.text}”" for tag in self._existing(state))

    def decide(self, turn: Turn) -> None:
        if fold(self.name) in TAGS:
            raise Refusal("name-taken", f"The tag {self.name} is one of the book's.")
        if same := self._existing(turn.state):
            require_author(turn, same[0])
            if self.text != same[0].text:
                turn.change(same[0], text=self.text, author=author_of(turn))
        else:
            turn.add(Tag(name=self.name, text=self.text, author=author_of(turn)))
        turn.require_change()
        turn.say(f"{turn.seat.name} describes the tag {self.name}.")
        turn.say(self.text, "prose")
