"""The groups of sheets that a file describes together, and the fields that each has in common."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from aethertable.engine.model.records import Character, Sheet
from aethertable.engine.model.state import State
from aethertable.features.cards.records import KIND_HEADINGS, Card
from aethertable.features.fields.records import (
    CHARACTER_TEMPLATE,
    CharacterTemplate,
    Checklist,
    Clock,
    Field,
    Text,
    fields_on,
)
from aethertable.features.fields.saved_rolls import SavedRoll
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.model import Layout, Rules
from aethertable.rulesets.sheets.scope import kind_of

H = TypeVar("H", bound=Hashable)
_ORDINARY = (Clock, Text, Checklist, SavedRoll)

Namesakes = list[Field]
"""The fields of one name and kind, from each sheet that has one. The template's comes first."""


class Group(NamedTuple):
    """The characters, the table, or the cards of one kind."""

    at: tuple[str, ...]
    """The keys under which a file has the group's sections."""
    label: str
    sheets: list[Sheet | None]
    ruled: Layout
    """The fields that the present rules give these sheets."""

    @property
    def card_kind(self) -> str:
        return self.at[1] if self.at[0] == "cards" else ""


def groups_of(rules: Rules, state: State) -> Iterator[Group]:
    characters: list[Sheet | None] = [state.the(CharacterTemplate), *state.all(Character)]
    yield Group(("character",), "Characters", characters, rules.any_character)
    yield Group(("table",), "The table", [None], rules.table)
    kinds = defaultdict[str, list[Sheet | None]](list)
    for card in state.all(Card):
        kinds[kind_of(card)].append(card)
    for key, cards in kinds.items():
        if kind := rules.cards.get(key):
            yield Group(("cards", kind.name), f"{kind.name} cards", cards, kind.fields)
        else:
            name = key.capitalize()
            yield Group(("cards", name), KIND_HEADINGS.get(key, f"{name} cards"), cards, {})


def added_by_hand(state: State, sheet: Sheet | None) -> list[Field]:
    """A sheet's fields, but for those that its game gave it or that only its game can use."""
    fields = fields_on(state, sheet)
    return [each for each in fields if type(each) in _ORDINARY and not (each.key or each.role)]


def namesakes_in(state: State, group: Group) -> list[Namesakes]:
    """Gather a group's fields by name and kind. The commoner of two with one name comes first."""
    found = defaultdict[str, dict[type, Namesakes]](dict)
    for sheet in group.sheets:
        for field in added_by_hand(state, sheet):
            found[key_of(field.name)].setdefault(type(field), []).append(field)
    return [each for kinds in found.values() for each in sorted(kinds.values(), key=_rarity)]


def _rarity(fields: Namesakes) -> tuple[bool, int]:
    return not for_new_characters(fields), -len(fields)


def for_new_characters(fields: Namesakes) -> Field | None:
    return fields[0] if fields[0].sheet == CHARACTER_TEMPLATE.id else None


def why_not_common(group: Group, fields: Namesakes, builders: int) -> str:
    """Say why a field is one sheet's or the story's. `builders` is how many sheets have any."""
    holders = len({each.sheet for each in fields})
    is_clock = isinstance(fields[0], Clock) and fields[0].segments
    if group.card_kind:
        is_common = holders > 1 and 2 * holders > len(group.sheets)
        return "" if is_common else "A kind of card gets only what most of two or more cards have."
    if holders > 1 or for_new_characters(fields):
        return ""
    if builders > 1:
        return "Only one character has it. To keep it, copy it to every character."
    return "A clock belongs to the story, unless each character has one." if is_clock else ""


def commonest(values: Iterable[H]) -> H:
    """The value that comes most often, or the first of several such."""
    return Counter(values).most_common(1)[0][0]
