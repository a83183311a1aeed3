"""A random table: the dice that fit its rows, and what is wrong with it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import isfinite
from typing import NamedTuple

from aethertable.dice.notation.scanner import DICE, DIE, token
from aethertable.dice.odds import Odds
from aethertable.notes.markdown.wikilinks import without_links
from aethertable.notes.tables.labels import resolve_end_rows
from aethertable.notes.tables.rows import Listing, Row
from aethertable.notes.tables.table_dice import (
    TableDice,
    count_totals,
    dice_named_in,
    digit_dice,
    implied_dice,
    table_dice,
)
from aethertable.refusal import Refusal
from aethertable.text.phrases import listed, quoted

MOST_ROWS = 2_000
_PLUS_SOMETHING = token(rf"{DICE} ?\+ ?(?!\d|{DIE})[^\d\s]|{DICE}\+$")
_ROLL_INSTRUCTION = token(rf"\broll(?: an?| on)?:? [*`\[]{{0,2}}(?:dice: ?)?{DICE}")


class RandomTable(NamedTuple):
    """A table's rows and dice. If it has a `fault`, which is a sentence, it cannot be rolled."""

    rows: tuple[Row, ...]
    dice: TableDice
    fault: str = ""
    remarks: tuple[str, ...] = ()
    """Sentences about likely mistakes that do not stop the table from being rolled."""
    names_its_dice: bool = False
    title: str = ""
    names: tuple[str, ...] = ()
    """Other names by which a link can refer to the table, such as its block id."""
    is_in_doubt: bool = False

    def row_for(self, total: int) -> Row:
        """Find the row for a total, or the nearest row if a modifier led outside every row."""
        return _row_covering(self.rows, total, self.dice.totals) or min(
            self.rows, key=lambda row: min(abs(row.low - total), abs(row.high - total))
        )

    def chances(self, modifier: int = 0) -> list[tuple[Row, Fraction]]:
        ways, totals = Counter[Row](), self.dice.totals
        for total, count in totals.ways.items():
            ways[self.row_for(total + modifier)] += count
        return [(row, Fraction(ways[row], totals.total)) for row in self.rows]

    @property
    def never_rolled(self) -> list[Row]:
        return [row for row, chance in self.chances() if not chance]


def _row_covering(rows: Sequence[Row], total: int, totals: Odds[int]) -> Row | None:
    """Find the row that includes a total. `rows` must be sorted."""
    if total == len(totals) in (10, 100, 1_000) and rows[0].low == 0 and rows[-1].high < total:
        # The table runs from 0, which is how these dice show their highest face.
        total = 0
    at = bisect_right(rows, float(total), key=lambda row: row.low)
    return rows[at - 1] if at and total <= rows[at - 1].high else None


def quoted_row(row: Row) -> str:
    return quoted(f"{row.label} {without_links(row.text)}".strip())


def unreadable(fault: str) -> RandomTable:
    return RandomTable((), table_dice("d2"), fault)


def fit_dice(listing: Listing, titles: Sequence[str], prose: Sequence[str]) -> RandomTable:
    """Make a table with the dice in its heading or `titles`, or else those in `prose` that fit."""
    titles = [listing.heading, *titles]
    if listing.fault or not 2 <= len(listing.rows) <= MOST_ROWS:
        count = len(listing.rows)
        too_many = f"A table has at most {MOST_ROWS:,} rows, not {count:,}."
        fault = listing.fault or (too_many if count > 1 else "It needs two rows or more.")
        names_its_dice = count > 1 and bool(count_totals(listing.heading))
        return unreadable(fault)._replace(names_its_dice=names_its_dice)
    try:
        fit = _fit_numbered if listing.is_numbered else _fit_unnumbered
        table = fit(listing, titles, prose)
    except Refusal as refusal:
        return unreadable(refusal.message)
    remarks = list(table.remarks)
    if listing.stray:
        mark = "number" if listing.is_numbered else "bullet"
        remarks.append(f"{quoted(without_links(listing.stray))} has no {mark}, so it is not a row.")
    if not table.fault and (never := table.never_rolled):
        row = quoted_row(never[0])
        remarks.append(f"{table.dice.name} reaches the row {row} only with a modifier.")
    return table._replace(remarks=tuple(remarks), is_in_doubt=listing.is_in_doubt)


def _instructed_dice(prose: Sequence[str]) -> list[TableDice]:
    """List the dice that the prose tells the reader to roll."""
    dice: list[TableDice] = []
    for line in prose:
        if found := _ROLL_INSTRUCTION.search(line[:500]):
            dice += dice_named_in(line[found.start() : 500])
    return dice


def _fit_unnumbered(listing: Listing, titles: Sequence[str], prose: Sequence[str]) -> RandomTable:
    named = [dice for title in titles for dice in dice_named_in(title)] + _instructed_dice(prose)
    fitting = next((dice for dice in named if len(dice.totals) == len(listing.rows)), None)
    dice = fitting or table_dice(f"1d{len(listing.rows)}", f"1d{len(listing.rows)}")
    pairs = zip(sorted(dice.totals), listing.rows, strict=True)
    rows = tuple(Row(total, total, str(total), row.text) for total, row in pairs)
    if fitting or not named:
        return RandomTable(rows, dice, names_its_dice=bool(fitting))
    misfit = f"It says {named[0].name}, but it has {len(rows):,} rows and no numbers"
    return RandomTable(rows, dice, remarks=(f"{misfit}, so it takes {dice.name}.",))


def _fit_numbered(listing: Listing, titles: Sequence[str], prose: Sequence[str]) -> RandomTable:
    rows = tuple(sorted(resolve_end_rows(listing.rows), key=lambda row: row.low))
    is_modified = any(_PLUS_SOMETHING.search(line[:500]) for line in (*titles, *prose))

    def table_with(dice: TableDice, is_named: bool = True) -> RandomTable:
        fault = next(_faults(rows, dice, is_modified), "")
        return RandomTable(rows, dice, fault, names_its_dice=is_named)

    if listing.sides:
        return table_with(digit_dice(listing.sides))
    named = [table_with(dice) for title in titles for dice in dice_named_in(title)]
    instructed = [table_with(dice) for dice in _instructed_dice(prose)]
    mentioned = [table_with(dice, False) for line in prose for dice in dice_named_in(line)]
    for table in (*named, *instructed, *mentioned):
        if not (table.fault or table.never_rolled):
            return table
    if named:
        return next((table for table in named if not table.fault), named[0])
    implied = table_with(implied_dice(rows), False)
    if not instructed:
        return implied
    if implied.fault or rows[0].low != 1 or not isfinite(rows[-1].high):
        return instructed[0]
    remark = f"It says {instructed[0].dice.name}, but its numbers are those of {implied.dice.name}."
    return implied._replace(remarks=(remark,))


def _faults(rows: Sequence[Row], dice: TableDice, is_modified: bool) -> Iterator[str]:
    """Yield each fault as a sentence. Dice that are always modified may lack their lowest rows."""
    for row in rows:
        if row.low > row.high:
            yield f"The row {quoted_row(row)} runs backwards."
        if not row.text:
            yield f"The row {row.label} is empty."
    for lower, higher in pairwise(rows):
        if higher.low <= lower.high:
            yield f"The rows {quoted_row(lower)} and {quoted_row(higher)} overlap."
    totals = (total for total in sorted(dice.totals) if not is_modified or total > rows[0].low)
    missing = [total for total in totals if not _row_covering(rows, total, dice.totals)]
    if missing:
        before = [row for row in rows if row.high < missing[0]]
        side, row = ("after the row", before[-1]) if before else ("before", rows[0])
        numbers = [str(total) for total in missing[:4]] + (["more"] if missing[4:] else [])
        yield f"There is a gap {side} {quoted_row(row)}: {dice.name} can give {listed(numbers)}."
