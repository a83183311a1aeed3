"""Turning the saved rolls that a group of sheets has in common into moves of a file."""

from typing import NamedTuple

from aethertable.dice.bands import Band, read_bands
from aethertable.engine.model.records import Sheet
from aethertable.features.fields.numbers import ids_in, numbers_in
from aethertable.features.fields.saved_rolls import SavedRoll
from aethertable.refusal import Refusal
from aethertable.rulesets import limits
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.reading.documents import Document
from aethertable.rulesets.reading.rules import is_built_in_move
from aethertable.rulesets.saving.drafts import NAMES_SOMEONE, Draft, Part, free_name
from aethertable.rulesets.saving.groups import Group, commonest, for_new_characters
from aethertable.rulesets.sheets import saved_moves
from aethertable.text.phrases import first_few

_MOST_NAMED = 12


class _Version(NamedTuple):
    """What one sheet's roll comes to. Rolls that were only typed differently are equal."""

    dice: str
    bands: tuple[Band, ...]


class _Words(NamedTuple):
    """The names of a move's roll and options, none of which may hide a field."""

    roll: str
    modifier: str
    card: str


def refs_rolled_by(draft: Draft, roll: SavedRoll) -> list[str]:
    sheet = draft.state.get(Sheet, roll.sheet)
    return [each.ref for each in numbers_in(draft.state, sheet, roll.expression)]


def add_move(draft: Draft, group: Group, rolls: list[SavedRoll]) -> None:
    """Add a move to the draft, or note why these rolls of one name are left out."""
    try:
        if not saved_moves.replacing_move(draft.rules, draft.state, rolls[0]):
            draft.add(_move(draft, group, rolls))
    except Refusal as refusal:
        draft.leave_out(group, rolls[0].name, refusal.message)


def _move(draft: Draft, group: Group, rolls: list[SavedRoll]) -> Part:
    fields = [*group.ruled, *draft.rules.numbers, *(each.name for each in draft.fields_of(group))]
    card = group.card_kind and free_name(group.card_kind, ("Roll", "Modifier"))
    words = _Words(free_name("Roll", fields), free_name("Modifier", fields), card)
    roll, others = _usual_roll(draft, rolls, words)
    dice, label = _dice(draft, roll, words)
    outcomes = saved_moves.written_outcomes(roll, words.roll)
    if draft.names_someone(roll.name, label, dice, *(each["text"] for each in outcomes)):
        raise Refusal("invalid", NAMES_SOMEONE)
    value = _heading(draft, group, roll, label) | {"options": _options(group, words)}
    value |= {"dice": {words.roll: dice}} | ({"outcomes": outcomes} if outcomes else {})
    name = _move_name(draft, roll.name)
    notes = [f"{roll.name} is called {name}, since that name is taken."] * (name != roll.name)
    if others:
        sheets = first_few(
            [draft.state.get(Sheet, each.sheet).name for each in others], _MOST_NAMED
        )
        notes.append(f"{roll.name} differs on {sheets}, where it stays as a saved roll.")
    needs = (draft.places[ref] for ref in refs_rolled_by(draft, roll) if ref in draft.places)
    return Part(("moves", name), value, group, frozenset(needs), tuple(notes))


def _usual_roll(
    draft: Draft, rolls: list[SavedRoll], words: _Words
) -> tuple[SavedRoll, list[SavedRoll]]:
    """The roll of New characters, or else the commonest, and the rolls that differ from it."""
    versions: dict[SavedRoll, _Version] = {}
    faults = []
    for roll in rolls:
        try:
            versions[roll] = _Version(_dice(draft, roll, words)[0], read_bands(roll.bands))
        except Refusal as refusal:
            faults.append(refusal)
    if not versions:
        raise faults[0]
    is_given = for_new_characters(list(versions))
    usual = next(iter(versions.values())) if is_given else commonest(versions.values())
    chosen = next(each for each in versions if versions[each] == usual)
    return chosen, [each for each in rolls if versions.get(each) != usual]


def _dice(draft: Draft, roll: SavedRoll, words: _Words) -> tuple[str, str]:
    state = draft.state
    if not all(map(state.find, ids_in(roll.expression))):
        raise Refusal("invalid", "It uses a number that is secret, or has gone.")
    names = saved_moves.ruled_names(draft.rules, state, state.get(Sheet, roll.sheet))
    used = (ref for ref in refs_rolled_by(draft, roll) if ref in draft.places)
    names |= {ref: draft.places[ref][-1] for ref in used}
    return saved_moves.written_dice(state, roll, names, words.card, words.modifier)


def _heading(draft: Draft, group: Group, roll: SavedRoll, label: str) -> Document:
    """The keys that say what a move is for, who makes it and where its button goes."""
    keys: Document = {"help": label} if label else {}
    if group.card_kind:
        is_gms = draft.rules.gm_title and draft.state.get(Sheet, roll.sheet).belongs_to_gm
        return keys | ({"for": "gm"} if is_gms else {})
    # A move that names no number of a character's would otherwise go among the table's.
    sections = [each.at[-2] for each in draft.fields_of(group)]
    return keys | ({"under": sections[0]} if sections else {})


def _options(group: Group, words: _Words) -> Document:
    card = {words.card: {"kind": "card", "of": group.card_kind}} if words.card else {}
    return card | {words.modifier: {"kind": "number", "for": "player"}}


def _move_name(draft: Draft, wanted: str) -> str:
    taken = [*draft.rules.moves, *(each.name for each in draft.parts.values() if each.is_move)]
    if len(taken) >= limits.MOST_ENTRIES:
        raise Refusal("limit", f"A file has at most {limits.MOST_ENTRIES} moves.")
    key = key_of(wanted)
    is_taken = key in map(key_of, taken) or is_built_in_move(draft.base, key)
    return free_name(f"{wanted} roll", [*taken, *draft.base.moves]) if is_taken else wanted
