"""The rows of a CSV spell list: written from the library, or read and compared with it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from aethertable.engine.model.options import PROSE_LENGTH, decode, options_of
from aethertable.engine.model.state import State
from aethertable.games.seacat.library.catalogue import offered_spells
from aethertable.games.seacat.library.csv_columns import Header
from aethertable.games.seacat.library.digests import NAME, changed_keys, digest, digests, own_key
from aethertable.games.seacat.library.moves import effect_warnings, with_values
from aethertable.games.seacat.library.removed_spells import RemovedSpell
from aethertable.games.seacat.records.spells import OWN_COLUMNS, Spell
from aethertable.refusal import Refusal
from aethertable.text.names import fold
from aethertable.text.phrases import quoted

_SUM = r"(grand |sub-?)?totals?( spells)?:?( \(?\d+( spells?)?\)?)?|(sum|count):?"

_SECTION = re.compile(r"(?i)^[-=#*—–]+ |:$|\bspells$|^(?:level|power|tier|circle) \d+$")


def spell_rows(spells: Sequence[Spell]) -> list[list[object]]:
    options = options_of(Spell)
    own = list(dict.fromkeys(heading for spell in spells for heading, _ in spell.own))

    def cell(value: object, name: str) -> object:
        return value if type(value) in (int, str) else options[name].show(value) if value else ""

    rows: list[list[object]] = [[*(option.label for option in options.values()), *own]]
    for spell in spells:
        cells = (cell(getattr(spell, name), name) for name in options)
        rows.append([*cells, *(dict(spell.own).get(heading, "") for heading in own)])
    return rows


class Difference(NamedTuple):
    """A spell that is in both the library (`held`) and the file, with each way to merge them."""

    held: Spell
    listed: Spell
    """The spell with every value from the file."""
    merged: Spell
    """The spell with the values that changed only in the file."""
    with_clashes: Spell
    """The merged spell, also with the file's side of each value that changed in both."""
    remembered: dict[str, str]
    """The digests of the file's values."""
    clashing: list[str]


class Comparison(NamedTuple):
    new: list[Spell]
    changed: list[Difference]
    same: list[Difference]
    removed: list[Spell]
    """The spells that were imported before, and then removed from the library."""
    passed_over: list[str]
    warnings: list[str]


def differences(held: Spell, listed: Spell) -> list[tuple[str, Any, Any]]:
    """List the label of each field or column that differs, with both of its values."""
    found = [
        (option.label, option.show(getattr(held, name)), option.show(getattr(listed, name)))
        for name, option in options_of(Spell).items()
        if getattr(held, name) != getattr(listed, name)
    ]
    was, now = dict(held.own), dict(listed.own)
    cells = ((each, was.get(each, "none"), now.get(each, "none")) for each in was | now)
    return found + [cell for cell in cells if cell[1] != cell[2]]


def _is_no_spell(cells: list[str], header: Header) -> bool:
    """Whether a row is a total, a code fence pasted from a chat, or a repeat of the header."""
    first, *others = (fold(cell[:50]) for cell in cells if cell.strip())
    if re.fullmatch(_SUM, first):
        fields = (at for at, _, reading in header.columns if reading not in ("keep", "skip"))
        read = [fold(cells[at][:50]) for at in fields if at < len(cells)]
        return all(cell[:1].isdecimal() or cell in ("", first) for cell in read)
    return cells == header.row[1] or (first.startswith("```") and not others)


def _is_a_section(cells: list[str], rows: Sequence[list[str]]) -> bool:
    """Whether a row is a one-cell heading, such as NECROMANCY, among the fuller `rows`."""
    words, *others = _filled_cells(cells)
    if others or not rows:
        return False
    are_capitals = words.isupper() and not any(_filled_cells(row)[0].isupper() for row in rows[:20])
    is_a_value = any(fold(words) in map(fold, _filled_cells(row)[1:]) for row in rows)
    return are_capitals or is_a_value or bool(_SECTION.search(words))


def _filled_cells(cells: list[str]) -> list[str]:
    return [cell.strip()[:200] for cell in cells if cell.strip()]


def _read_row(cells: list[str], header: Header) -> tuple[dict[str, Any], dict[str, str]]:
    """Return a row's fields and its extra columns. A blank cell gives its field the default."""
    if any(cell.strip() for cell in cells[len(header.row[1]) :]):
        raise Refusal("bad-file", "There are more cells than headings.")
    padded = cells + [""] * (len(header.row[1]) - len(cells))
    typed, own = {}, {}
    for place, heading, reading in header.columns:
        if reading == "keep":
            own[heading] = padded[place].strip()
            if len(own[heading]) > PROSE_LENGTH:
                raise Refusal("invalid", f"{heading} holds at most {PROSE_LENGTH:,} characters.")
        elif reading != "skip":
            # An earlier import may have kept this column, before it was matched to a field.
            typed[reading], own[heading] = padded[place], ""
    spell = decode(Spell, {name: cell for name, cell in typed.items() if cell.strip()}, "a spell")
    return {name: getattr(spell, name) for name in typed}, own


def _as_listed(held: Spell, values: dict[str, Any], own: dict[str, str]) -> Spell:
    """Return the spell with a row's values. A field that has no column keeps its value."""
    spellings = {fold(heading): heading for heading, _ in held.own}
    cells = dict(held.own) | {spellings.get(fold(each), each): text for each, text in own.items()}
    kept = tuple((heading, text) for heading, text in cells.items() if text)
    if len(kept) > OWN_COLUMNS:
        raise Refusal("limit", f"A spell holds at most {OWN_COLUMNS} columns of your own.")
    spell = with_values(held, values | {"name": held.name, "own": kept})
    options_of(Spell)["description"].check(spell.description)
    return with_values(spell, {"tags": held.tags}) if set(spell.tags) == set(held.tags) else spell


def _difference(held: Spell, values: dict[str, Any], own: dict[str, str]) -> Difference:
    """Compare a row with a spell. The library's name is kept, because it may be a renaming."""
    listed = _as_listed(held, values, own)
    keys = [*(name for name in values if name != NAME), *map(own_key, own)]

    def taking(taken: list[str]) -> Spell:
        cells = {heading: own[heading] for heading in own if own_key(heading) in taken}
        return _as_listed(held, {name: values[name] for name in values if name in taken}, cells)

    in_the_file, clashing = changed_keys(held, listed, keys)
    remembered = digests(listed, keys) | {NAME: digest(fold(values[NAME]))}
    merged, with_clashes = taking(in_the_file), taking(in_the_file + clashing)
    return Difference(held, listed, merged, with_clashes, remembered, clashing)


def _spells_by_name(state: State) -> dict[str, Spell]:
    """Index the spells by digests of their imported and current names. Current names win."""
    spells = offered_spells(state)
    imported = {dict(each.listed)[NAME]: each for each in spells if NAME in dict(each.listed)}
    return imported | {digest(fold(each.name)): each for each in spells}


def compare(text: str, header: Header, state: State) -> Comparison:
    header.check()
    found, library = Comparison([], [], [], [], [], []), _spells_by_name(state)
    removed = {each.listed_as for each in state.all(RemovedSpell)}
    rows, seen, unheaded = list(header.rows_below(text)), dict[str, Spell](), set[int]()
    fuller = [cells for _, cells in rows if _filled_cells(cells)[1:]][: Spell.limit]
    for number, cells in rows:
        if _is_no_spell(cells, header) or _is_a_section(cells, fuller):
            found.passed_over.append(f"row {number}, {quoted(' '.join(cells))}")
            continue
        try:
            if len(seen) >= Spell.limit:
                raise Refusal("limit", f"A table holds at most {Spell.limit:,} spells.")
            values, own = _read_row(cells, header)
            name = digest(fold(values[NAME]))
            held = library.get(name)
            difference = _difference(held or Spell(name=values[NAME]), values, own)
            spell = difference.listed
            # A renamed spell may be in the file under both of its names.
            name = digest(fold(spell.name))
            if seen.get(name, spell) != spell:
                raise Refusal("name-taken", f"An earlier row has a different {spell.name}.")
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Row {number}: {refusal.message}") from None
        if name in seen:
            continue
        seen[name] = spell
        unheaded.update(header.unheaded(cells))
        found.warnings.extend(f"Row {number}: {each}" for each in effect_warnings(values))
        if held:
            (found.changed if differences(held, spell) else found.same).append(difference)
            continue
        if not _filled_cells(cells)[1:] and 2 * len(fuller) > len(rows):
            warning = f"Row {number} has only a name, {spell.name}, and becomes a spell."
            found.warnings.append(warning)
        spell = replace(spell, listed=tuple(difference.remembered.items()))
        (found.removed if name in removed else found.new).append(spell)
    found.passed_over.extend(f"column {at + 1}, which has no heading" for at in sorted(unheaded))
    return found
