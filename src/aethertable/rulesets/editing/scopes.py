"""What a name means at one point of a game file, found without trusting the file to be right."""

from collections.abc import Iterable
from typing import NamedTuple

from aethertable.rulesets.editing import definitions
from aethertable.rulesets.editing.definitions import (
    BUILT_IN,
    CHARACTER,
    TABLE,
    fields_of,
    sections_of,
)
from aethertable.rulesets.editing.mentions import Family, Mentions, Place, Thing
from aethertable.rulesets.editing.nodes import Node, short_key
from aethertable.rulesets.editing.spellings import Reference
from aethertable.rulesets.model import ME, NUMBER_KINDS, Path


class Meaning(NamedTuple):
    things: tuple[Thing, ...] = ()
    sheets: tuple[str, ...] = ()
    """The kinds of sheet that it can name."""
    picks_from: tuple[str, ...] = ()
    """The kinds of sheet that have the field which it picks."""


class Scope(NamedTuple):
    """The names of a move or a question, and the kinds of sheet that can be moving."""

    own: dict[str, Meaning] = {}
    sheets: tuple[str, ...] = (CHARACTER,)

    def adding(self, names: dict[str, Meaning]) -> "Scope":
        return self._replace(own=self.own | names)


class Resolver:
    """Looks names up as a move does, and notes each as a mention."""

    def __init__(self, top: Node, mentions: Mentions) -> None:
        self._mentions = mentions
        self._template = Thing(fields_of(CHARACTER), definitions.template_word(top))

    def _things(self, families: Iterable[Family], key: str) -> tuple[Thing, ...]:
        things = (Thing(family, key) for family in families)
        return tuple(each for each in things if each in self._mentions.defined)

    def look_up(self, key: str, scope: Scope) -> tuple[Meaning, set[Family]]:
        """What a key means, and the families that are searched before it is found."""
        passed = {thing.family for each in scope.own.values() for thing in each.things}
        if key in scope.own:
            return scope.own[key], passed
        for families in (
            [*map(fields_of, scope.sheets)],
            [fields_of(TABLE)],
            [definitions.NUMBERS],
        ):
            passed.update(families)
            if things := self._things(families, key):
                return Meaning(things), passed
        me = Meaning((Thing(BUILT_IN, ME),), scope.sheets)
        return me if key == ME else Meaning(), passed

    def reference(self, path: Path, reference: Reference, scope: Scope) -> Meaning:
        first = reference.holder or reference.name
        meaning, passed = self.look_up(short_key(first.name), scope)
        self._mentions.spend(len(scope.own) // 10)
        self._mentions.note(Place(path, first), meaning.things, passed)
        if reference.holder:
            families = [fields_of(each) for each in meaning.sheets]
            meaning = Meaning(self._things(families, short_key(reference.name.name)))
            self._mentions.note(Place(path, reference.name), meaning.things, families)
        if reference.word:
            self.word(Place(path, reference.word), meaning)
        return meaning

    def word(self, place: Place, choice: Meaning) -> None:
        """Note one of a choice's words, or the name of a field that an option picks."""
        families = [
            definitions.TEMPLATES if each == self._template else definitions.words_of(each)
            for each in choice.things
        ]
        self._mentions.refer(place, *families, *map(fields_of, choice.picks_from))

    def field_or_section(self, place: Place, *, only_numbers: bool) -> None:
        """Note a name in `from`, `among` or `under`. A field comes before a section."""
        key, sheets = short_key(place.spelling.name), (CHARACTER, TABLE)
        families = [fields_of(each) for each in sheets]
        fields = [
            each
            for each in self._things(families, key)
            if not only_numbers or self._mentions.defined[each]["kind"].text in NUMBER_KINDS
        ]
        self._mentions.note(place, fields or self._things(map(sections_of, sheets), key), families)
