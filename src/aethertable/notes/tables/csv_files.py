"""Converts a CSV file to the Markdown text of a card."""

from aethertable.notes.tables.labels import label_in
from aethertable.notes.tables.plain_lists import is_column_heading
from aethertable.notes.tables.table_dice import count_totals
from aethertable.refusal import Refusal
from aethertable.text.names import same_name
from aethertable.text.spreadsheets import rows_in


def csv_as_markdown(text: str, name: str) -> str:
    rows = _rows(text)
    if not rows:
        raise Refusal("bad-file", "It has no rows.")
    wide = next((at for at, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    titles, (first, *others) = [" ".join(row) for row in rows[:wide]], rows[wide:]
    is_headed = any(
        is_column_heading(cell) or same_name(cell, name) or (count_totals(cell) and " " not in cell)
        for cell in first
        if len(cell.split()) <= 3
    )
    has_numbers = any(label_in(cell) for row in others for cell in row)
    if has_numbers and any(len(row) > 1 for row in others):
        is_headed = not any(map(label_in, first))
    elif not is_headed:
        # The first row may or may not hold headings, so write lines that are read as in doubt.
        lines = [" · ".join(filter(None, row)) for row in rows]
        if len(first) > 1:
            lines.insert(1, "")
        return "\n".join(lines)
    if is_headed and not others:
        raise Refusal("bad-file", "It has no rows under its headings.")
    width = max(map(len, rows))
    headings, body = (first, others) if is_headed else ([], [first, *others])
    headings = headings + [""] * (width - len(headings))
    lines = [_between_bars(row) for row in (headings, ["---"] * width, *body)]
    return "\n\n".join([*titles, "\n".join(lines)])


def _rows(text: str) -> list[list[str]]:
    """Parse with the delimiter that divides the most rows. One that divides few is just text."""
    found, faults = [], []
    for delimiter in "\t;,":
        try:
            found.append([_cleaned(cells) for _, cells in rows_in(text, delimiter)])
        except Refusal as refusal:
            # Quoting looks wrong under the wrong delimiter.
            faults.append(refusal)
    if not found:
        raise faults[-1]
    best = max(found, key=lambda rows: sum(len(row) > 1 for row in rows))
    is_divided = 4 * sum(len(row) > 1 for row in best) >= 3 * len(best)
    rows = best if is_divided else min(found, key=lambda rows: sum(map(len, rows)))
    # A table that does not start in the first column has empty cells before it.
    margin = min((next(at for at, cell in enumerate(row) if cell) for row in rows), default=0)
    return [row[margin:] for row in rows]


def _cleaned(cells: list[str]) -> list[str]:
    return [" ".join(cell.split()) for cell in cells]


def _between_bars(cells: list[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
