"""The tables in a grid. A column of numbers is rolled, and the cells beside it are told."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from aethertable.dice.notation.scanner import ANY_DICE, DICE, token
from aethertable.notes.markdown.wikilinks import without_links
from aethertable.notes.tables.cells import Cells, Grid
from aethertable.notes.tables.columns import BLANKS, SAYS_TO_ROLL, Column, columns_of, told_in
from aethertable.notes.tables.labels import label_in, with_ends_read
from aethertable.notes.tables.numbered_lists import numbered_listings
from aethertable.notes.tables.rows import (
    Line,
    Listing,
    Reading,
    Row,
    follows,
    in_order,
    joined,
    mostly_runs_on,
    runs_on,
)
from aethertable.notes.tables.table_dice import count_totals
from aethertable.notes.tables.two_dice import a_die_for_each, crossed, nested_in
from aethertable.notes.tables.weights import weighted
from aethertable.text.phrases import quoted

_ONLY_DICE = token(rf"[\W_]*(?:roll |dic?e: ?)?[\W_]*{DICE}(?:[-+, /x×]+{DICE})*[\W_]*(?:roll)?\W*")
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = token(rf"\d\d?[-.] ?{_MONTH}|{_MONTH}[- ]\d\d|\d+[-/.]\d+[-/.]\d+")
# In a cell that is already known to be wrong, any three letters may be a month.
_LIKELY_DATE = token(_DATE.pattern + r"|\d\d?[-/. ][a-z]{3}|[a-z]{3}[-/. ]\d\d")
_WEIGHT = token(r"(?:weight|chance|probability|likelihood|frequency|odds|percent)(?: ?\(?%\)?)?|%")
_OF_NUMBERS = token(r"\W*(?:range|number|no|result|from|min|low|chance|odds|id)?\W*")
_THOUSANDS = token(r"\d\d0\b")


class _Part(NamedTuple):
    """Some columns of numbers, and the columns that go with them."""

    rolled: list[Column]
    told: list[Column]


def listings_in(grid: Grid, reading: Reading) -> list[Listing]:
    """None for cells that may be only prose with commas in it."""
    rows = [row for row in grid.rows if any(row.cells)]
    found = [each for piece in _stacked(rows) for each in _listings(piece, grid, reading)]
    blank = [at for row in grid.rows if not any(row.cells) for at in row.used]
    frame = blank + ([] if grid.rule is None else [grid.rule])
    return [each._replace(used=sorted({*each.used, *frame}), layout="grid") for each in found]


def _stacked(rows: list[Cells]) -> Iterator[list[Cells]]:
    """A spreadsheet's tables may lie one under another, each with its own headings."""
    start = 0
    for place, (row, below) in enumerate(pairwise(rows)):
        if place > start and _ONLY_DICE.fullmatch(row.at(0)) and label_in(below.at(0)):
            yield rows[start:place]
            start = place
    yield rows[start:]


def _listings(rows: list[Cells], grid: Grid, reading: Reading) -> list[Listing]:
    is_markdown = grid.rule is not None
    if not is_markdown:
        # A title above a spreadsheet's table comes with empty cells beside it.
        rows = rows[next((n for n, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0) :]
    if len(rows) < 2:
        return []
    used = [at for row in rows for at in row.used]
    if on_its_side := _on_its_side(rows):
        rows = on_its_side
    has_headings = _has_headings(rows, grid)
    headings = [cell.strip("*_ ") for cell in rows[0].cells] if has_headings else []
    body = [row for row in rows if row.cells != rows[0].cells] if has_headings else rows
    columns = columns_of(headings, _unwrapped(body) if grid.divider != "|" else body)
    if special := _as_dates(columns) or _by_weight(columns, reading):
        return [special._replace(used=used)]
    if parts := _parts(columns, is_sure=grid.divider in "|\t"):
        if grid.divider in ",;" and not _is_csv(parts[0].rolled[0], body):
            return []
        between = f"{grid.divider} " if grid.divider in ",;" and not headings else " · "
        found = _merged([each for part in parts for each in _rolled(part, between)])
        if _may_be_data(parts, columns):
            plain = found if reading == "prose" else [_each_row(columns)]
            found = [each._replace(is_in_doubt=True) for each in plain]
        return [each._replace(used=used) for each in found]
    if not (is_markdown or (headings and ANY_DICE.search(headings[0]) and grid.divider in "|\t")):
        return []
    lines = [Line(row.used[0], cell) for row in body for cell in row.cells if cell]
    numbered = numbered_listings(lines, "prose")
    if numbered and len(numbered[0].rows) == len(lines):
        return [numbered[0]._replace(used=used, heading=headings[0] if headings else "")]
    return [_each_row(columns)._replace(used=used)]


def _each_row(columns: list[Column]) -> Listing:
    texts = [told_in(columns, place, " · ") for place in range(len(columns[0].cells))]
    return Listing(in_order(texts), [], columns[0].heading)


def _may_be_data(parts: list[_Part], columns: list[Column]) -> bool:
    """After the results, numbers under a heading such as Level need not be for rolling."""
    column, *others = (each for part in parts for each in part.rolled)
    is_for_rolling = column.is_headed_as_a_roll or _OF_NUMBERS.fullmatch(column.heading)
    return not (others or is_for_rolling or column.cells == columns[0].cells)


def _as_dates(columns: list[Column]) -> Listing | None:
    """A spreadsheet turns 1-2 into a date as soon as it is typed."""
    first = columns[0]
    dates = [place for place, cell in enumerate(first.cells) if _DATE.fullmatch(cell)]
    if not dates or len(dates) + len(first.spans) < len(first.cells):
        return None
    if not (first.is_headed_as_a_roll or first.spans):
        return None
    fault = _no_number(first.cells[dates[0]], told_in(columns[1:], dates[0], " · "))
    return Listing([], [], first.heading, fault=fault)


def _by_weight(columns: list[Column], reading: Reading) -> Listing | None:
    """After the results, a column headed Weight may only say how heavy each is."""
    column = next((each for each in columns if _WEIGHT.fullmatch(each.heading)), None)
    others = [each for each in columns if each is not column]
    if not (column and others) or any(each.is_headed_as_a_roll for each in others):
        return None
    weights = [int(span.low) for span in column.spans if 0 < span.low == span.high]
    is_a_die = weights[:1] == [1] and runs_on(column.spans) and column.heading.lower() != "weight"
    if len(weights) < len(column.cells) or is_a_die or runs_on(others[0].spans):
        return None
    is_in_doubt = column is not columns[0] and sum(weights) != 100
    if is_in_doubt and len(others) > 1 and column.heading.lower() == "weight":
        return None
    if is_in_doubt and reading != "prose":
        return _each_row(columns)._replace(is_in_doubt=True)
    texts = [told_in(others, place, " · ") for place in range(len(weights))]
    return Listing(weighted(weights, texts), [], is_in_doubt=is_in_doubt)


def _is_csv(column: Column, body: list[Cells]) -> bool:
    """Prose has commas too, and so do thousands."""
    if column.is_headed_as_a_roll and len(column.heading) < 20:
        return True
    return all(column.labels) and not all(_THOUSANDS.match(row.at(1)) for row in body)


def _has_headings(rows: list[Cells], grid: Grid) -> bool:
    """Whatever Markdown says, they may be missing, or be in the first row under empty ones."""
    first, second = rows[:2]
    numbers = [at for at, cell in enumerate(first.cells) if label_in(cell)]
    if any(
        _ONLY_DICE.fullmatch(cell) and label_in(second.at(n)) for n, cell in enumerate(first.cells)
    ):
        return True
    if any(label_in(second.at(at)) for at in numbers[:1]) or numbers[:1] == [0]:
        return False
    if SAYS_TO_ROLL.fullmatch(first.at(0)):
        return True
    is_above_the_rule = grid.rule is not None and first.used[0] < grid.rule
    is_stressed = all(cell.startswith("**") for cell in first.cells) and second.at(0)[:2] != "**"
    return is_above_the_rule or is_stressed or any(map(label_in, second.cells))


def _on_its_side(rows: list[Cells]) -> list[Cells] | None:
    """One whose numbers run along its top."""
    top, side = rows[0].cells, [row.at(0) for row in rows[1:]]
    labels = [label_in(cell) for cell in (top if label_in(top[0]) else top[1:])]
    spans = [label.span for label in labels if label]
    if len(spans) < len(labels) or not runs_on(spans) or any(map(label_in, side)):
        return None
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    return [Cells(list(cells), rows[0].used) for cells in columns]


def _unwrapped(body: list[Cells]) -> list[Cells]:
    """A line with one cell is the rest of the row above it, unless it has a number of its own."""
    rows: list[Cells] = []
    for row in body:
        number, _, words = row.at(0).partition(" ")
        if len(row.cells) == 1 and words and label_in(number) and not words[0].islower():
            rows.append(row._replace(cells=[number, words]))
        elif len(row.cells) == 1 and rows and not label_in(row.at(0)):
            *others, last = rows[-1].cells
            rows[-1] = row._replace(cells=[*others, joined(last, row.at(0))])
        else:
            rows.append(row)
    return rows


def _parts(columns: list[Column], is_sure: bool) -> list[_Part]:
    """Where it is not sure to be a grid, its numbers must run on, or be headed by dice alone."""
    parts: list[_Part] = []
    leading: list[Column] = []
    for column in columns:
        is_first = is_sure and not (leading or parts)
        if column.has_numbers and (
            _starts(column, columns) if is_first else _is_rolled(column, parts)
        ):
            if parts and not parts[-1].told:
                parts[-1].rolled.append(column)
            else:
                parts.append(_Part([column], []))
        else:
            (parts[-1].told if parts else leading).append(column)
    if len(parts) == 1:
        parts[0].told[:0] = leading
    while parts and not parts[-1].told:
        # Its results are themselves numbers.
        rolled = parts.pop().rolled
        if len(rolled) > 1:
            parts.append(_Part(rolled[:1], rolled[1:]))
        elif parts:
            parts[-1].told.extend(rolled)
    return parts


def _starts(first: Column, columns: list[Column]) -> bool:
    """Whether the first column is rolled. Its numbers may run across to a later one."""
    goes_across = (
        each.spans and all(map(follows, first.spans, each.spans)) for each in columns[2:]
    )
    return first.is_headed_as_a_roll or mostly_runs_on(sorted(first.spans)) or any(goes_across)


def _is_rolled(column: Column, parts: list[_Part]) -> bool:
    spans, dice = column.spans, _ONLY_DICE.fullmatch(column.heading)
    if not parts:
        return bool(dice) or (runs_on(spans) and (spans[0].low <= 3 or spans[0].low == 11))
    earlier = parts[-1].rolled[-1]
    if dice or (column.heading and column.heading == earlier.heading):
        return column.heading == earlier.heading or column.top <= count_totals(column.heading) + 3
    if not parts[-1].told:
        # Several columns can be rolled for the same results, or one can follow another.
        is_alike = runs_on(spans) and column.top == earlier.top and spans != earlier.spans
        return is_alike or bool(nested_in(earlier, column, []))
    goes_down = follows(earlier.spans[-1], spans[0])
    goes_across = all(map(follows, earlier.spans, spans))
    return not column.heading and (goes_down or goes_across or spans == earlier.spans)


def _rolled(part: _Part, between: str) -> list[Listing]:
    first, name = part.rolled[0], part.told[0].heading
    texts = [told_in(part.told, place, between) for place in range(len(first.cells))]
    if len(part.rolled) == 1 and (groups := _grouped(first, part.told, between)):
        return groups
    if len(part.rolled) == 1:
        is_a_die = runs_on(first.spans)
        two_dice = is_a_die and (crossed(first, part.told) or a_die_for_each(first, part.told))
        return [two_dice or _one_die(first, texts, is_alone=True)._replace(name=name)]
    if len(part.rolled) == 2 and (nested := nested_in(first, part.rolled[1], texts)):
        return [nested]
    return [
        _one_die(each, texts, is_alone=False)._replace(name=each.heading) for each in part.rolled
    ]


def _grouped(rolled: Column, told: list[Column], between: str) -> list[Listing]:
    """Its numbers start again for each of another column's values, such as each level."""
    if not (len(told) > 1 and all(rolled.labels)):
        return []
    spans, group = rolled.spans, told[0]
    starts = [place for place, span in enumerate(spans) if span.low == spans[0].low]
    if len(starts) < 2:
        return []
    listings = []
    for start, end in pairwise([*starts, len(spans)]):
        name = group.cells[start]
        if not (name and runs_on(spans[start:end]) and {*group.cells[start:end]} <= {name, ""}):
            return []
        rows = [spans[at]._replace(text=told_in(told[1:], at, between)) for at in range(start, end)]
        name = name if name[0].isalpha() else f"{group.heading} {name}"
        listings.append(Listing(rows, [], rolled.heading, name))
    return listings


def _one_die(column: Column, texts: list[str], is_alone: bool) -> Listing:
    """Beside another column of numbers, a blank is a row that this one never gives."""
    rows, others = list[Row](), list[tuple[str, str]]()
    for cell, label, text in zip(column.cells, column.labels, texts, strict=True):
        if label:
            rows += label.with_text(text)
        elif cell == "" and is_alone and rows:
            rows[-1] = rows[-1]._replace(text=joined(rows[-1].text, text))
        elif text and (cell not in BLANKS or (is_alone and not cell)):
            others.append((cell, text))
    listing = Listing(rows, [], column.heading)
    if not others:
        return listing
    # Where the numbers are whole without it, a row such as "Total" is only a remark.
    if runs_on(rows) and not any(char.isdecimal() for cell, _ in others for char in cell):
        return listing._replace(stray=" ".join(others[0]).strip())
    return listing._replace(fault=_no_number(*others[0]))


def _no_number(cell: str, text: str) -> str:
    row = quoted(without_links(f"{cell} {text}".strip()))
    if _LIKELY_DATE.fullmatch(cell):
        return f"The row {row} starts with no number; a spreadsheet has turned it into a date."
    if cell[:1].isdecimal():
        return f"The row {row} starts with {quoted(cell)}, which is not a number or a range."
    return f"The row {row} starts with no number."


def _merged(listings: list[Listing]) -> list[Listing]:
    """A long table is often printed in halves, side by side."""
    rows = sorted(with_ends_read([row for each in listings for row in each.rows]))
    if len(listings) < 2 or any(one.high >= other.low for one, other in pairwise(rows)):
        return listings
    fault = next((each.fault for each in listings if each.fault), "")
    return [listings[0]._replace(rows=rows, fault=fault)]
