"""A group's spell list, to and from a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from aethertable.games.seacat.core_spells import grant_new_core_spells
from aethertable.games.seacat.shelf import shelve
from aethertable.games.seacat.spell_library import amended, mention_bare_tags
from aethertable.games.seacat.spells import Spell
from aethertable.kit import About, Move, State, Turn, decode, options_of
from aethertable.refusal import Refusal
from aethertable.spreadsheet import unguarded
from aethertable.words import counted, fold, listed, plain_spelling, quoted

MOST_CHARACTERS = 500_000
_COLUMNS = {name.replace("_", " "): name for name in options_of(Spell)} | {
    "spell": "name",
    "spell name": "name",
    "spell power": "power",
    "veda": "skill",
    "tag": "tags",
    "modifiers": "tags",
    "effect dice": "effect",
    "dice": "effect",
    "stones": "burden",
    "core spell": "core",
}

Row = tuple[int, list[str]]


def spell_rows(state: State) -> list[list[object]]:
    options = options_of(Spell)

    def cell(value: object, name: str) -> object:
        return value if type(value) in (int, str) else options[name].show(value) if value else ""

    spells = ([cell(getattr(spell, name), name) for name in options] for spell in state.all(Spell))
    return [[option.label for option in options.values()], *spells]


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that hold anything, numbered as a spreadsheet numbers them."""
    number = 0
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, 1):
            if any(cell.strip() for cell in cells):
                yield number, cells
    except csv.Error:
        raise Refusal(
            "bad-file", f"Row {number + 1} has a quotation mark out of place, or a huge cell."
        ) from None


def _header(text: str) -> tuple[Row, Iterator[Row]]:
    """The row near the top that names the most columns, and the rows below it."""
    best: tuple[int, str, Row] | None = None
    for delimiter in ",;\t":
        try:
            for _, row in zip(range(20), _rows(text, delimiter), strict=False):
                named = {_COLUMNS.get(plain_spelling(cell[:50])) for cell in row[1]} - {None}
                if "name" in named and (best is None or len(named) > best[0]):
                    best = len(named), delimiter, row
        except Refusal:
            continue  # Quoting looks wrong under the wrong delimiter; the right one reports it.
    if best is None:
        raise Refusal("bad-file", "No row near the top has a column headed Name.")
    _, delimiter, header = best
    return header, (row for row in _rows(text, delimiter) if row[0] > header[0])


def read_spells(text: str, state: State) -> tuple[list[tuple[int, Spell]], list[str]]:
    """Each spell with its row, and the headings that were passed over."""
    (top, headings), rows = _header(text.removeprefix("\ufeff"))
    fields = [_COLUMNS.get(plain_spelling(heading[:50])) for heading in headings]
    for field in filter(None, fields):
        if fields.count(field) > 1:
            raise Refusal("bad-file", f"Row {top} has two columns for {field.replace('_', ' ')}.")
    spells: list[tuple[int, Spell]] = []
    for number, cells in rows:
        try:
            if any(cell.strip() for cell in cells[len(fields) :]):
                raise Refusal("bad-file", "There are more cells than headings.")
            if len(spells) >= Spell.limit:
                raise Refusal("limit", f"A table holds at most {Spell.limit:,} spells.")
            pairs = zip(fields, cells, strict=False)
            given = {field: unguarded(cell) for field, cell in pairs if field and cell.strip()}
            spell = decode(Spell, given, "a spell")
            spell = amended(spell, {"tags": spell.tags, "effect": spell.effect})
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Row {number}: {refusal.message}") from None
        spells.append((number, spell))
    unread = [
        quoted(h) for h, field in zip(headings, fields, strict=True) if h.strip() and not field
    ]
    return spells, unread


class ImportSpells(Move, tag="import-spells"):
    """Add spells to the library from a CSV file. If any row is wrong, none is added."""

    csv: Annotated[
        str,
        About("It needs a Name column", label="CSV file", most=MOST_CHARACTERS, from_file=True),
    ]

    def decide(self, turn: Turn) -> None:
        before = turn.state
        spells, unread = read_spells(self.csv, turn.state)
        held = {fold(spell.name): spell for spell in turn.state.all(Spell)}
        added: list[Spell] = []
        for row, spell in spells:
            same = held.get(fold(spell.name))
            if same is None:
                added.append(held.setdefault(fold(spell.name), spell))
            elif replace(same, id="") != spell:
                where = "the library" if same.id else "an earlier row"
                raise Refusal("name-taken", f"Row {row}: {where} has a different {spell.name}.")
        if not added:
            raise Refusal("no-change", "That file holds no spell that the library lacks.")
        for spell in added:
            shelve(turn, spell)
        known = len(spells) - len(added)
        turn.say(f"{turn.seat.name} imports {counted(len(added), 'spell')}.")
        names = ", ".join(spell.name for spell in added[:50])
        turn.say(f"{names}…" if len(added) > 50 else names, "hint")
        turn.say(f"The library already had {known} more." if known else "", "hint")
        turn.say(f"Columns not read: {listed(unread[:20])}." if unread else "", "hint")
        mention_bare_tags(turn, added)
        grant_new_core_spells(turn, before)
