"""Grids that take two dice, read one after the other."""

from collections.abc import Iterator, Sequence
from itertools import product, zip_longest
from math import prod

from aethertable.dice.notation.scanner import token
from aethertable.notes.tables.columns import Column
from aethertable.notes.tables.labels import Label, label_in
from aethertable.notes.tables.random_table import MOST_ROWS
from aethertable.notes.tables.rows import Listing, Row, consecutive
from aethertable.notes.tables.table_dice import place_value

_SEVERAL_DICE = token(r"\W*(?:([2-4])d(\d+)|d(\d+)(?:[-+, /x×]+d\3){1,3})\W*")


def _two_dice_rows(first: Label, second: Label, sides: int, text: str) -> Iterator[Row]:
    step, span = place_value(sides), first.span
    for face in range(int(span.low), int(span.high) + 1):
        for row in second.rows:
            yield Row(face * step + row.low, face * step + row.high, f"{face}, {row.label}", text)


def _are_faces(*columns: Sequence[Row]) -> bool:
    """Whether each column runs from 1 to a die's size, and together they give few enough rows."""
    if prod(len(each) for each in columns) > 5 * MOST_ROWS:
        return False
    ends = [(min(r.low for r in each), max(r.high for r in each)) for each in columns if each]
    return len(ends) == len(columns) and all(low == 1 < high <= 100 for low, high in ends)


def nested_dice(first: Column, second: Column, texts: list[str]) -> Listing | None:
    """Read a grid whose second column of numbers starts again for each number in the first."""
    restarts = sum(span.low == 1 for span in second.spans)
    restarts_for_each = restarts > 1 and restarts == len(set(first.spans))
    if not (restarts_for_each and _are_faces(first.spans, second.spans)):
        return None
    rows, outer = list[Row](), None
    for label, inner, text in zip_longest(first.labels, second.labels, texts, fillvalue=None):
        outer = label or outer
        if not (outer and inner):
            return None
        rows += _two_dice_rows(outer, inner, int(second.top), text or "")
    heading = f"{first.heading} {second.heading}"
    return Listing(rows, [], heading, sides=(int(first.top), int(second.top)))


def crossed_dice(first: Column, results: list[Column]) -> Listing | None:
    """Read a grid in which one die picks the row and another picks the column."""
    across = [label for column in results if (label := label_in(column.heading))]
    spans = [label.span for label in across]
    if len(across) < len(results) or not (consecutive(spans) and _are_faces(first.spans, spans)):
        return None
    rows = [
        row
        for place, down in enumerate(first.labels)
        for label, column in zip(across, results, strict=True)
        if down
        for row in _two_dice_rows(down, label, int(spans[-1].high), column.cells[place])
    ]
    return Listing(rows, [], first.heading, sides=(int(first.top), int(spans[-1].high)))


def die_per_column(first: Column, results: list[Column]) -> Listing | None:
    """Read a grid headed 2d6 with rows 1 to 6, where each of two columns gets its own die."""
    found = _SEVERAL_DICE.fullmatch(first.heading)
    if not (found and len(results) == 2 and _are_faces(first.spans)):
        return None
    sides = int(found[2] or found[3])
    if first.top != sides or sides * sides > MOST_ROWS:
        return None
    numbered = [(place, label) for place, label in enumerate(first.labels) if label]
    rows: list[Row] = []
    for (left, one), (right, other) in product(numbered, repeat=2):
        text = f"{results[0].cells[left]} · {results[1].cells[right]}"
        rows += _two_dice_rows(one, other, sides, text)
    return Listing(rows, [], first.heading, sides=(sides, sides))
