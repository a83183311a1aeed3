"""A grid's columns, and the numbers in them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from aethertable.dice.notation.scanner import ANY_DICE, token
from aethertable.notes.tables.cells import GridRow
from aethertable.notes.tables.labels import Label, join_dice_pairs, label_in, resolve_end_rows
from aethertable.notes.tables.rows import Row, consecutive

ROLL_HEADING = token(r"[\W_]*(?:(?:dic?e )?roll|die|dice|d%|%)[\W_]*")
BLANKS = ("", "-", "--", "---", "–", "—", "n/a")


class Column(NamedTuple):
    heading: str
    cells: list[str]
    labels: list[Label | None]

    @property
    def spans(self) -> list[Row]:
        return [label.span for label in self.labels if label]

    @property
    def has_numbers(self) -> bool:
        return 2 * len(self.spans) >= max(sum(cell not in BLANKS for cell in self.cells), 1)

    @property
    def top(self) -> float:
        return max(span.high for span in resolve_end_rows(self.spans))

    @property
    def is_headed_as_a_roll(self) -> bool:
        return bool(ANY_DICE.search(self.heading) or ROLL_HEADING.fullmatch(self.heading))


def columns_of(headings: list[str], body: list[GridRow]) -> list[Column]:
    columns = []
    for at in range(max([len(headings), *(len(row.cells) for row in body)])):
        cells = [row.at(at) for row in body]
        labels = [label_in(cell) for cell in join_dice_pairs(cells)]
        columns.append(Column(headings[at] if at < len(headings) else "", cells, labels))
    for at, (lows, highs) in enumerate(pairwise(columns)):
        if ranges := _as_ranges(lows, highs):
            return [*columns[:at], ranges, *columns[at + 2 :]]
    return columns


def _as_ranges(lows: Column, highs: Column) -> Column | None:
    """Join two columns such as From and To into one column of ranges, if they form one."""
    cells = [
        f"{low}-{high}" if high not in ("", low) else low
        for low, high in zip(lows.cells, highs.cells, strict=True)
    ]
    if cells == lows.cells or not all(label and label.is_one_number for label in lows.labels):
        return None
    column = Column(lows.heading, cells, [label_in(cell) for cell in cells])
    is_sound = all(each and each.span.low <= each.span.high for each in column.labels)
    return column if is_sound and consecutive(column.spans) else None


def row_text(columns: Sequence[Column], place: int, between: str = " · ") -> str:
    """Join one row's cells into a result. Each cell after the first gets its heading."""
    pairs = ((each.heading if at else "", each.cells[place]) for at, each in enumerate(columns))
    return between.join(f"{head}: {cell}" if head else cell for head, cell in pairs if cell)
