"""Turning a table that was pasted from a book into a game file's rows, and back."""

from math import inf
from typing import NamedTuple

from aethertable.notes.markdown.wikilinks import without_links
from aethertable.notes.tables.random_table import RandomTable
from aethertable.notes.tables.reader import read_tables
from aethertable.notes.tables.rows import Row
from aethertable.refusal import Refusal
from aethertable.rulesets.limits import MOST_ENTRIES
from aethertable.rulesets.model import Blank, MoveRule
from aethertable.text.phrases import filled, first_few, one_line, quoted

_MOST_QUOTED = 3


class Pasted(NamedTuple):
    dice: str
    rows: dict[str, str]
    """Each row's words, by its numbers as a file writes them."""
    warnings: tuple[str, ...]


def read_pasted(blank: Blank, text: str) -> Pasted:
    """Read one table. The game's own dice, if it has any, count as the table's title."""
    is_modified = "@" in blank.dice
    found = read_tables(f"# {blank.dice}\n{text}" if blank.dice and not is_modified else text)
    table, *others = found.tables
    if table.fault:
        raise Refusal("invalid", f"Those rows cannot be rolled on. {table.fault}")
    if others:
        raise Refusal("invalid", f"That is {len(found.tables)} tables; paste only {blank.name}.")
    if len(table.rows) > MOST_ENTRIES:
        raise Refusal("limit", f"A random table has at most {MOST_ENTRIES} rows.")
    rows = _open_ended(table) if is_modified else _covering(table)
    words = {_numbers(row): one_line(without_links(row.text)) for row in rows}
    warnings = list(table.remarks)
    if found.aside:
        left_out = first_few([quoted(each) for each in found.aside], _MOST_QUOTED)
        warnings.append(f"{left_out} will be left out, since only rows are kept.")
    return Pasted(blank.dice or table.dice.typed, words, tuple(warnings))


def _open_ended(table: RandomTable) -> list[Row]:
    """A roll with a sheet's number in it can pass either end, and then takes the nearest row."""
    first, *middle, last = table.rows
    return [first._replace(low=-inf), *middle, last._replace(high=inf)]


def _covering(table: RandomTable) -> list[Row]:
    """A table that runs from 0 has that row for the die's highest face, which shows as 0."""
    top = max(table.dice.totals)
    if top <= table.rows[-1].high:
        return list(table.rows)
    zero, *others = table.rows
    rest = [zero._replace(low=1)] if zero.high > 0 else []
    return [*rest, *others, table.row_for(top)._replace(low=top, high=top)]


def _numbers(row: Row) -> str:
    if row.low == -inf:
        return f"{row.high:.0f}-"
    if row.high == inf:
        return f"{row.low:.0f}+"
    return f"{row.low:.0f}" if row.low == row.high else f"{row.low:.0f}-{row.high:.0f}"


def as_pasted(table: MoveRule) -> str:
    """Write a table's rows so that `read_pasted` reads them back."""
    rows = (f"{row.written.replace(' to ', '-')}: {row.text.outline}" for row in table.outcomes)
    dice = table.blank.filled_dice if table.blank else ""
    # Dice that are read as digits are told by the rows' numbers, and not by a title.
    return "\n".join(filled("" if "*" in dice else dice, *rows))
