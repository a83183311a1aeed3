"""A group's spell list as rows: written from the library, and compared with it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from aethertable.games.seacat.shelf import on_offer
from aethertable.games.seacat.spell_columns import Header
from aethertable.games.seacat.spell_library import amended, effect_warnings
from aethertable.games.seacat.spells import OWN_COLUMNS, Spell
from aethertable.kit import PROSE_LENGTH, State, decode, options_of
from aethertable.refusal import Refusal
from aethertable.words import fold, quoted

_SUM = r"(grand |sub-?)?totals?( spells)?:?( \(?\d+( spells?)?\)?)?|(sum|count):?"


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


class Comparison(NamedTuple):
    new: list[Spell]
    changed: list[tuple[Spell, Spell]]
    """Each as the library has it, and as the list would make it."""
    same: list[Spell]
    passed_over: list[str]
    warnings: list[str]


def differences(held: Spell, listed: Spell) -> list[tuple[str, Any, Any]]:
    """The label of each field or column that differs, with both of its values."""
    found = [
        (option.label, option.show(getattr(held, name)), option.show(getattr(listed, name)))
        for name, option in options_of(Spell).items()
        if getattr(held, name) != getattr(listed, name)
    ]
    was, now = dict(held.own), dict(listed.own)
    cells = ((each, was.get(each, "none"), now.get(each, "none")) for each in was | now)
    return found + [cell for cell in cells if cell[1] != cell[2]]


def _is_no_spell(cells: list[str], header: Header) -> bool:
    """A sum, the fence that ends a chat's block of code, or the header again."""
    first, *others = (fold(cell[:50]) for cell in cells if cell.strip())
    if re.fullmatch(_SUM, first):
        fields = (at for at, _, reading in header.columns if reading not in ("keep", "skip"))
        read = [fold(cells[at][:50]) for at in fields if at < len(cells)]
        return all(cell[:1].isdecimal() or cell in ("", first) for cell in read)
    return cells == header.row[1] or (first.startswith("```") and not others)


def _given(cells: list[str], header: Header) -> tuple[dict[str, Any], dict[str, str]]:
    """A row's fields, and its own cells. A blank cell gives its field the default."""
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
    """What has no column stays as it is."""
    spellings = {fold(heading): heading for heading, _ in held.own}
    cells = dict(held.own) | {spellings.get(fold(each), each): text for each, text in own.items()}
    kept = tuple((heading, text) for heading, text in cells.items() if text)
    if len(kept) > OWN_COLUMNS:
        raise Refusal("limit", f"A spell holds at most {OWN_COLUMNS} columns of your own.")
    spell = amended(held, values | {"name": held.name, "own": kept})
    options_of(Spell)["description"].check(spell.description)
    return amended(spell, {"tags": held.tags}) if set(spell.tags) == set(held.tags) else spell


def compared(text: str, header: Header, state: State) -> Comparison:
    header.check()
    found = Comparison([], [], [], [], [])
    library, met = {fold(spell.name): spell for spell in on_offer(state)}, dict[str, Spell]()
    headless: set[int] = set()
    for number, cells in header.below(text):
        if _is_no_spell(cells, header):
            found.passed_over.append(f"row {number}, {quoted(' '.join(cells))}")
            continue
        try:
            if len(met) >= Spell.limit:
                raise Refusal("limit", f"A table holds at most {Spell.limit:,} spells.")
            values, own = _given(cells, header)
            name = fold(values["name"])
            held = library.get(name)
            spell = _as_listed(held or Spell(name=values["name"]), values, own)
            if met.get(name, spell) != spell:
                raise Refusal("name-taken", f"An earlier row has a different {spell.name}.")
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Row {number}: {refusal.message}") from None
        if name in met:
            continue
        met[name] = spell
        headless.update(header.headless(cells))
        found.warnings.extend(f"Row {number}: {each}" for each in effect_warnings(values))
        if held is None:
            found.new.append(spell)
        elif not differences(held, spell):
            found.same.append(held)
        else:
            found.changed.append((held, spell))
    found.passed_over.extend(f"column {at + 1}, which has no heading" for at in sorted(headless))
    return found
