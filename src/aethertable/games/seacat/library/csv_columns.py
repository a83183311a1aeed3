"""The header row of a CSV spell list. A column's reading is a spell's field, "keep" or "skip"."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from aethertable.engine.model.options import LIST_LENGTH, options_of
from aethertable.games.seacat.records.spells import OWN_COLUMNS, Spell
from aethertable.refusal import Refusal
from aethertable.text.names import did_you_mean, fold, plain_spelling, unused_name
from aethertable.text.phrases import listed, quoted
from aethertable.text.spreadsheets import Row, rows_in

READINGS = {name: option.label for name, option in options_of(Spell).items()} | {
    "keep": "Kept as it is",
    "skip": "Passed over",
}
_FIELDS = {name.replace("_", " "): name for name in options_of(Spell)} | {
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
_LONGEST_HEADING = 100

Readings = Mapping[str, str]
"""The reading that the table has picked for each folded heading."""


class Column(NamedTuple):
    place: int
    heading: str
    reading: str


class Header(NamedTuple):
    row: Row
    delimiter: str
    columns: list[Column]

    def rows_below(self, text: str) -> Iterator[Row]:
        return (row for row in rows_in(text, self.delimiter) if row[0] > self.row[0])

    def unheaded(self, cells: list[str]) -> set[int]:
        """Return the indexes of the row's filled cells that have no heading."""
        filled = {place for place, cell in enumerate(cells) if cell.strip()}
        return filled - {column.place for column in self.columns}

    def read_as(self, reading: str) -> list[str]:
        return [column.heading for column in self.columns if column.reading == reading]

    def check(self) -> None:
        if not self.read_as("name"):
            raise Refusal("bad-file", "No row near the top has a column headed or read as Name.")
        for field in options_of(Spell):
            if len(headings := self.read_as(field)) > 1:
                both = listed([quoted(each) for each in headings[:2]])
                fault = f"two columns for {READINGS[field]}: {both}"
                raise Refusal("bad-file", f"Row {self.row[0]} has {fault}.")


def usual_reading(heading: str) -> str:
    return _FIELDS.get(plain_spelling(heading), "keep")


def parse_readings(lines: Sequence[str]) -> dict[str, str]:
    """Parse lines such as "Level = power"."""
    chosen = {}
    for line in lines:
        heading, _, typed = line.rpartition("=")
        reading = (_FIELDS | {"keep": "keep", "skip": "skip"}).get(plain_spelling(typed))
        if not fold(heading) or reading is None:
            hint = did_you_mean(typed, READINGS) if heading else "."
            raise Refusal(
                "invalid", f"Write Heading = a field, keep or skip, not {quoted(line)}{hint}"
            )
        chosen[fold(heading)] = reading
    return chosen


def _columns(cells: list[str], chosen: Readings) -> list[Column]:
    columns: list[Column] = []
    for place, cell in enumerate(cells[:LIST_LENGTH]):
        typed = " ".join(cell.split())[:_LONGEST_HEADING].strip()
        if not fold(typed):
            continue
        heading = unused_name(typed, [column.heading for column in columns])
        reading = chosen.get(fold(heading)) or usual_reading(typed)
        full = sum(column.reading == "keep" for column in columns) >= OWN_COLUMNS
        columns.append(Column(place, heading, "skip" if reading == "keep" and full else reading))
    return columns


def header_of(text: str, chosen: Readings) -> Header:
    """Find the header: the early row that names the most fields, or else has the most cells."""

    def merit(row: Row) -> tuple[int, int]:
        cells = [cell[:_LONGEST_HEADING] for cell in row[1][:LIST_LENGTH] if cell.strip()]
        fields = {chosen.get(fold(cell)) or usual_reading(cell) for cell in cells} - {"keep"}
        return len(fields) if "name" in fields else 0, len(cells)

    candidates: list[tuple[Row, str]] = [((1, []), ",")]
    for delimiter in ",;\t":
        # Quotes look broken under a wrong delimiter. Real faults are reported with the rows.
        with suppress(Refusal):
            for row in islice(rows_in(text[:100_000], delimiter), 20):
                candidates.append((row, delimiter))
    row, delimiter = max(candidates, key=lambda each: merit(each[0]))
    return Header(row, delimiter, _columns(row[1], chosen))
