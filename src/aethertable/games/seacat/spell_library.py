"""Writing, changing and removing the spells and tags in the table's library."""

from typing import Annotated, Any

from aethertable.games.seacat.heroes import Active, Hero
from aethertable.games.seacat.removed_spells import recall, remember
from aethertable.games.seacat.shelf import shelve
from aethertable.games.seacat.spells import TAGS, Known, Spell, Tag
from aethertable.kit import (
    About,
    Edit,
    Lookup,
    Move,
    Name,
    Record,
    State,
    Turn,
    editor,
    options_of,
)
from aethertable.refusal import Refusal
from aethertable.words import fold, listed


def tidy_tags(tags: tuple[str, ...]) -> tuple[str, ...]:
    """Lower case, with no repeats. "Focus Imbue" is two tags, since both words are the book's."""
    split = (
        words if set(words := fold(tag).split()) <= TAGS.keys() else [fold(tag)] for tag in tags
    )
    tidied = list(dict.fromkeys(tag for words in split for tag in words))
    # Splitting can take them past the limit that they met as typed.
    checked: tuple[str, ...] = options_of(Spell)["tags"].check(tidied)
    return checked


def _tidied(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | ({"tags": tidy_tags(fields["tags"])} if "tags" in fields else {})


def mention_bare_tags(turn: Turn, spells: list[Spell]) -> None:
    """A misspelt tag would otherwise pass for one of the table's own."""
    described = TAGS.keys() | {fold(tag.name) for tag in turn.state.all(Tag)}
    bare = sorted({fold(tag) for spell in spells for tag in spell.tags} - described)
    if bare:
        turn.say(f"No rule goes with the tag {listed(bare[:20], 'or')}.", "hint")


class SpellFields(Move, kw_only=True):
    """A subclass from `editor` has an option for each field of a spell."""

    def given(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in options_of(Spell) if name != "name"}
        return _tidied({name: value for name, value in values.items() if value is not None})

    def written(self, state: State, name: str) -> Spell:
        spell = Spell(name=name, **self.given())
        spell.check(state)
        return spell


class WriteSpellBase(SpellFields):
    """Add a spell to the table's library."""

    name: Name

    def decide(self, turn: Turn) -> None:
        spell = shelve(turn, self.written(turn.state, self.name))
        turn.say(f"{turn.seat.name} adds {spell.name} to the library.")
        mention_bare_tags(turn, [spell])


Shelved = Annotated[str, About(lookup=Lookup("spell", lambda state, _: state.all(Spell)))]


class EditSpellBase(Edit):
    """Change a spell in the library, for everyone who has it."""

    spell: Shelved

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(state.all(Spell))

    def target(self, state: State) -> Spell:
        return state.picked(Spell, self.spell)

    def sentence(self, turn: Turn, record: Record) -> str:
        return f"{turn.seat.name} changes {record.title}."

    def values(self) -> dict[str, Any]:
        return _tidied(super().values())

    def decide(self, turn: Turn) -> None:
        super().decide(turn)
        spell = self.target(turn.state)
        recall(turn, spell)
        for active in turn.state.all(Active):
            if active.spell == spell.id:
                turn.change(active, name=spell.name)


WriteSpell = editor(WriteSpellBase, Spell, "write-spell")
EditSpell = editor(EditSpellBase, Spell, "edit-spell")


class RemoveSpell(Move, tag="remove-spell"):
    """Take a spell that nobody has out of the library."""

    spell: Shelved

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(state.all(Spell))

    def decide(self, turn: Turn) -> None:
        spell = turn.state.picked(Spell, self.spell)
        for known in turn.state.all(Known):
            if known.spell == spell.id:
                holder = turn.state.get(Hero, known.character)
                raise Refusal("in-use", f"{holder.name} still has {spell.name}.")
        turn.say(f"{turn.seat.name} takes {spell.name} out of the library.")
        remember(turn, spell)
        turn.remove(spell)


class DescribeTag(Move, tag="add-tag"):
    """Describe a spell modifier of the table's own, or change what one says."""

    name: Name
    text: Annotated[str, About(label="What it means", most=2_000)] = ""

    def _described(self, state: State) -> list[Tag]:
        return [tag for tag in state.all(Tag) if fold(tag.name) == fold(self.name)]

    def terms(self, state: State) -> tuple[str, ...]:
        return tuple(f"{tag.name} now means “{tag.text}”" for tag in self._described(state))

    def decide(self, turn: Turn) -> None:
        if fold(self.name) in TAGS:
            raise Refusal("name-taken", f"The tag {self.name} is one of the book's.")
        if same := self._described(turn.state):
            turn.change(same[0], text=self.text)
        else:
            turn.add(Tag(name=self.name, text=self.text))
        turn.require_change()
        turn.say(f"{turn.seat.name} describes the tag {self.name}.")
        turn.say(self.text, "prose")
