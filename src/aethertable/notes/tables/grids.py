"""Finds the tables in a grid: columns of numbers to roll on, with columns of results."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from aethertable.dice.notation.scanner import ANY_DICE, DICE, token
from aethertable.notes.markdown.wikilinks import without_links
from aethertable.notes.tables.cells import Grid, GridRow
from aethertable.notes.tables.columns import BLANKS, ROLL_HEADING, Column, columns_of, row_text
from aethertable.notes.tables.labels import label_in, resolve_end_rows
from aethertable.notes.tables.numbered_lists import numbered_listings
from aethertable.notes.tables.rows import (
    Line,
    Listing,
    Reading,
    Row,
    consecutive,
    follows,
    join_wrapped,
    mostly_consecutive,
    unnumbered_rows,
)
from aethertable.notes.tables.table_dice import count_totals
from aethertable.notes.tables.two_dice import crossed_dice, die_per_column, nested_dice
from aethertable.notes.tables.weights import weighted_rows
from aethertable.text.phrases import quoted

_ONLY_DICE = token(rf"[\W_]*(?:roll |dic?e: ?)?[\W_]*{DICE}(?:[-+, /x×]+{DICE})*[\W_]*(?:roll)?\W*")
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = token(rf"\d\d?[-.] ?{_MONTH}|{_MONTH}[- ]\d\d|\d+[-/.]\d+[-/.]\d+")
# In a cell that is already known to be wrong, any three letters may be a month.
_LIKELY_DATE = token(_DATE.pattern + r"|\d\d?[-/. ][a-z]{3}|[a-z]{3}[-/. ]\d\d")
_WEIGHT = token(r"(?:weight|chance|probability|likelihood|frequency|odds|percent)(?: ?\(?%\)?)?|%")
_NUMBER_HEADING = token(r"\W*(?:range|number|no|result|from|min|low|chance|odds|id)?\W*")
_THOUSANDS = token(r"\d\d0\b")


class _ColumnGroup(NamedTuple):
    """Columns of numbers, and the columns of results that go with them."""

    rolled: list[Column]
    results: list[Column]


def listings_in(grid: Grid, reading: Reading) -> list[Listing]:
    """Find a grid's listings. There are none if its cells may be only prose with commas."""
    rows = [row for row in grid.rows if any(row.cells)]
    found = [each for piece in _split_stacked(rows) for each in _listings(piece, grid, reading)]
    blank = [at for row in grid.rows if not any(row.cells) for at in row.used]
    frame = blank + ([] if grid.rule is None else [grid.rule])
    return [each._replace(used=sorted({*each.used, *frame}), layout="grid") for each in found]


def _split_stacked(rows: list[GridRow]) -> Iterator[list[GridRow]]:
    """Split tables that lie one under another in a spreadsheet, each with its own headings."""
    start = 0
    for place, (row, below) in enumerate(pairwise(rows)):
        if place > start and _ONLY_DICE.fullmatch(row.at(0)) and label_in(below.at(0)):
            yield rows[start:place]
            start = place
    yield rows[start:]


def _listings(rows: list[GridRow], grid: Grid, reading: Reading) -> list[Listing]:
    is_markdown = grid.rule is not None
    if not is_markdown:
        # A title above a spreadsheet's table comes with empty cells beside it.
        rows = rows[next((n for n, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0) :]
    if len(rows) < 2:
        return []
    used = [at for row in rows for at in row.used]
    rows = _upright(rows)
    has_headings = _has_headings(rows, grid)
    headings = [cell.strip("*_ ") for cell in rows[0].cells] if has_headings else []
    body = [row for row in rows if row.cells != rows[0].cells] if has_headings else rows
    columns = columns_of(headings, _join_wrapped_rows(body) if grid.divider != "|" else body)
    if special := _date_fault(columns) or _by_weight(columns, reading):
        return [special._replace(used=used)]
    if groups := _column_groups(columns, is_sure=grid.divider in "|\t"):
        if grid.divider in ",;" and not _is_csv(groups[0].rolled[0], body):
            return []
        between = f"{grid.divider} " if grid.divider in ",;" and not headings else " · "
        found = _join_halves([each for group in groups for each in _group_listings(group, between)])
        if _may_be_data(groups, columns):
            plain = found if reading == "prose" else [_unnumbered_listing(columns)]
            found = [each._replace(is_in_doubt=True) for each in plain]
        return [each._replace(used=used) for each in found]
    if not (is_markdown or (headings and ANY_DICE.search(headings[0]) and grid.divider in "|\t")):
        return []
    lines = [Line(row.used[0], cell) for row in body for cell in row.cells if cell]
    numbered = numbered_listings(lines, "prose")
    if numbered and len(numbered[0].rows) == len(lines):
        return [numbered[0]._replace(used=used, heading=headings[0] if headings else "")]
    return [_unnumbered_listing(columns)._replace(used=used)]


def _unnumbered_listing(columns: list[Column]) -> Listing:
    texts = [row_text(columns, place) for place in range(len(columns[0].cells))]
    return Listing(unnumbered_rows(texts), [], columns[0].heading)


def _may_be_data(groups: list[_ColumnGroup], columns: list[Column]) -> bool:
    """Whether the numbers may not be for rolling, as in a column Level after the results."""
    column, *others = (each for group in groups for each in group.rolled)
    is_for_rolling = column.is_headed_as_a_roll or _NUMBER_HEADING.fullmatch(column.heading)
    return not (others or is_for_rolling or column.cells == columns[0].cells)


def _date_fault(columns: list[Column]) -> Listing | None:
    """Return a faulty listing if a spreadsheet has turned labels such as 1-2 into dates."""
    first = columns[0]
    dates = [place for place, cell in enumerate(first.cells) if _DATE.fullmatch(cell)]
    if not dates or len(dates) + len(first.spans) < len(first.cells):
        return None
    if not (first.is_headed_as_a_roll or first.spans):
        return None
    fault = _bad_label_fault(first.cells[dates[0]], row_text(columns[1:], dates[0]))
    return Listing([], [], first.heading, fault=fault)


def _by_weight(columns: list[Column], reading: Reading) -> Listing | None:
    """Read weights as chances. A column Weight after the results may only say how heavy each is."""
    column = next((each for each in columns if _WEIGHT.fullmatch(each.heading)), None)
    others = [each for each in columns if each is not column]
    if not (column and others) or any(each.is_headed_as_a_roll for each in others):
        return None
    weights = [int(span.low) for span in column.spans if 0 < span.low == span.high]
    is_headed_weight = column.heading.lower() == "weight"
    is_a_die = weights[:1] == [1] and consecutive(column.spans) and not is_headed_weight
    if len(weights) < len(column.cells) or is_a_die or consecutive(others[0].spans):
        return None
    is_in_doubt = column is not columns[0] and sum(weights) != 100
    if is_in_doubt and len(others) > 1 and is_headed_weight:
        return None
    if is_in_doubt and reading != "prose":
        return _unnumbered_listing(columns)._replace(is_in_doubt=True)
    texts = [row_text(others, place) for place in range(len(weights))]
    return Listing(weighted_rows(weights, texts), [], is_in_doubt=is_in_doubt)


def _is_csv(column: Column, body: list[GridRow]) -> bool:
    """Whether the commas divide cells, and are not those of prose or of thousands."""
    if column.is_headed_as_a_roll and len(column.heading) < 20:
        return True
    return all(column.labels) and not all(_THOUSANDS.match(row.at(1)) for row in body)


def _has_headings(rows: list[GridRow], grid: Grid) -> bool:
    """Whether the first row holds headings. Markdown's may be missing, or under an empty row."""
    first, second = rows[:2]
    numbers = [at for at, cell in enumerate(first.cells) if label_in(cell)]
    dice = [at for at, cell in enumerate(first.cells) if _ONLY_DICE.fullmatch(cell)]
    if any(label_in(second.at(at)) for at in dice):
        return True
    if numbers and (numbers[0] == 0 or label_in(second.at(numbers[0]))):
        return False
    if ROLL_HEADING.fullmatch(first.at(0)):
        return True
    is_above_the_rule = grid.rule is not None and first.used[0] < grid.rule
    is_stressed = all(cell.startswith("**") for cell in first.cells) and second.at(0)[:2] != "**"
    return is_above_the_rule or is_stressed or any(map(label_in, second.cells))


def _upright(rows: list[GridRow]) -> list[GridRow]:
    """Transpose a grid if its numbers run along its top."""
    top, side = rows[0].cells, [row.at(0) for row in rows[1:]]
    labels = [label_in(cell) for cell in (top if label_in(top[0]) else top[1:])]
    spans = [label.span for label in labels if label]
    if len(spans) < len(labels) or not consecutive(spans) or any(map(label_in, side)):
        return rows
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    return [GridRow(list(cells), rows[0].used) for cells in columns]


def _join_wrapped_rows(body: list[GridRow]) -> list[GridRow]:
    """Join each line with one cell to the row above, unless the line has its own number."""
    rows: list[GridRow] = []
    for row in body:
        number, _, words = row.at(0).partition(" ")
        if len(row.cells) == 1 and words and label_in(number) and not words[0].islower():
            rows.append(row._replace(cells=[number, words]))
        elif len(row.cells) == 1 and rows and not label_in(row.at(0)):
            *others, last = rows[-1].cells
            rows[-1] = row._replace(cells=[*others, join_wrapped(last, row.at(0))])
        else:
            rows.append(row)
    return rows


def _column_groups(columns: list[Column], is_sure: bool) -> list[_ColumnGroup]:
    """Group columns of numbers with their results. The tests are stricter unless `is_sure`."""
    groups: list[_ColumnGroup] = []
    leading: list[Column] = []
    for column in columns:
        is_first = is_sure and not (leading or groups)
        if column.has_numbers and (
            _is_first_rolled(column, columns) if is_first else _is_rolled(column, groups)
        ):
            if groups and not groups[-1].results:
                groups[-1].rolled.append(column)
            else:
                groups.append(_ColumnGroup([column], []))
        else:
            (groups[-1].results if groups else leading).append(column)
    if len(groups) == 1:
        groups[0].results[:0] = leading
    while groups and not groups[-1].results:
        # The last columns of numbers are really results.
        rolled = groups.pop().rolled
        if len(rolled) > 1:
            groups.append(_ColumnGroup(rolled[:1], rolled[1:]))
        elif groups:
            groups[-1].results.extend(rolled)
    return groups


def _is_first_rolled(first: Column, columns: list[Column]) -> bool:
    """Whether the first column is rolled on. Its numbers may run across to a later column."""
    if first.is_headed_as_a_roll or mostly_consecutive(sorted(first.spans)):
        return True
    return any(each.spans and all(map(follows, first.spans, each.spans)) for each in columns[2:])


def _is_rolled(column: Column, groups: list[_ColumnGroup]) -> bool:
    spans, dice = column.spans, _ONLY_DICE.fullmatch(column.heading)
    if not groups:
        return bool(dice) or (consecutive(spans) and (spans[0].low <= 3 or spans[0].low == 11))
    earlier = groups[-1].rolled[-1]
    if dice or (column.heading and column.heading == earlier.heading):
        return column.heading == earlier.heading or column.top <= count_totals(column.heading) + 3
    if not groups[-1].results:
        # Several columns can be rolled for the same results, or one can follow another.
        is_alike = consecutive(spans) and column.top == earlier.top and spans != earlier.spans
        return is_alike or bool(nested_dice(earlier, column, []))
    goes_down = follows(earlier.spans[-1], spans[0])
    goes_across = all(map(follows, earlier.spans, spans))
    return not column.heading and (goes_down or goes_across or spans == earlier.spans)


def _group_listings(group: _ColumnGroup, between: str) -> list[Listing]:
    (first, *others), results = group
    texts = [row_text(results, place, between) for place in range(len(first.cells))]
    if len(others) == 1 and (nested := nested_dice(first, others[0], texts)):
        return [nested]
    if others:
        return [_one_die(x, texts, is_alone=False)._replace(name=x.heading) for x in group.rolled]
    if by_key := _listings_by_key(first, results, between):
        return by_key
    is_a_die = consecutive(first.spans)
    two_dice = is_a_die and (crossed_dice(first, results) or die_per_column(first, results))
    return [two_dice or _one_die(first, texts, is_alone=True)._replace(name=results[0].heading)]


def _listings_by_key(rolled: Column, results: list[Column], between: str) -> list[Listing]:
    """Split a table whose numbers start again for each value of a column such as Level."""
    if not (len(results) > 1 and all(rolled.labels)):
        return []
    spans, key = rolled.spans, results[0]
    starts = [place for place, span in enumerate(spans) if span.low == spans[0].low]
    if len(starts) < 2:
        return []
    listings = []
    for start, end in pairwise([*starts, len(spans)]):
        name = key.cells[start]
        if not (name and consecutive(spans[start:end]) and {*key.cells[start:end]} <= {name, ""}):
            return []
        rows = [
            spans[at]._replace(text=row_text(results[1:], at, between)) for at in range(start, end)
        ]
        name = name if name[0].isalpha() else f"{key.heading} {name}"
        listings.append(Listing(rows, [], rolled.heading, name))
    return listings


def _one_die(column: Column, texts: list[str], is_alone: bool) -> Listing:
    """Read one column of numbers. Unless it `is_alone`, a blank is a row that it never gives."""
    rows, others = list[Row](), list[tuple[str, str]]()
    for cell, label, text in zip(column.cells, column.labels, texts, strict=True):
        if label:
            rows += label.with_text(text)
        elif cell == "" and is_alone and rows:
            rows[-1] = rows[-1]._replace(text=join_wrapped(rows[-1].text, text))
        elif text and (cell not in BLANKS or (is_alone and not cell)):
            others.append((cell, text))
    listing = Listing(rows, [], column.heading)
    if not others:
        return listing
    # If the numbers are complete without it, a row such as "Total" is only a remark.
    if consecutive(rows) and not any(char.isdecimal() for cell, _ in others for char in cell):
        return listing._replace(stray=" ".join(others[0]).strip())
    return listing._replace(fault=_bad_label_fault(*others[0]))


def _bad_label_fault(cell: str, text: str) -> str:
    row = quoted(without_links(f"{cell} {text}".strip()))
    if _LIKELY_DATE.fullmatch(cell):
        return f"The row {row} starts with no number; a spreadsheet has turned it into a date."
    if cell[:1].isdecimal():
        return f"The row {row} starts with {quoted(cell)}, which is not a number or a range."
    return f"The row {row} starts with no number."


def _join_halves(listings: list[Listing]) -> list[Listing]:
    """Join listings whose numbers do not overlap: a long table is often printed in halves."""
    rows = sorted(resolve_end_rows([row for each in listings for row in each.rows]))
    if len(listings) < 2 or any(one.high >= other.low for one, other in pairwise(rows)):
        return listings
    fault = next((each.fault for each in listings if each.fault), "")
    return [listings[0]._replace(rows=rows, fault=fault)]
