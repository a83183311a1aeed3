"""Reading a random table, as a move with one roll and an outcome for each row."""

import re
from collections.abc import Iterator

from aethertable.dice.bands import Band, read_bands
from aethertable.refusal import Refusal
from aethertable.rulesets import limits
from aethertable.rulesets.language.dice import parse_amount
from aethertable.rulesets.model import BLANK, Blank, MoveRule, NamedRoll
from aethertable.rulesets.reading.branches import ROW, read_outcome, with_own_keys
from aethertable.rulesets.reading.documents import Document
from aethertable.rulesets.reading.entries import Entry
from aethertable.rulesets.reading.moves import read_description
from aethertable.text.phrases import quoted

_PERCENTILE = re.compile(r"1?[dw](?:100|%)", re.IGNORECASE)
_LAST_00 = re.compile(r"(?<!\d)00\s*$")
"""Percentile dice show 100 as 00, and printed tables follow them."""


def read_random_table(entry: Entry) -> MoveRule:
    entry.require("rows", '["Rain", "Fog"]')
    is_blank = entry.get("rows") == BLANK
    read_rows = _numbered_rows if isinstance(entry.get("rows"), dict) else _listed_rows
    rows = [] if is_blank else list(read_rows(entry))
    if not isinstance(entry.get("rows"), dict | None) and not (rows or is_blank):
        entry.note("rows", 'Give some rows, as in rows = ["Rain", "Fog"].')
    amount = entry.parsed("dice", parse_amount)
    if isinstance(entry.get("rows"), dict):
        entry.require("dice", '"2d6"')
    roll = NamedRoll(
        (*entry.at, "dice"), ROW.key, entry.name, amount or parse_amount(f"1d{len(rows) or 1}")
    )
    outcomes = with_own_keys(read_outcome(row, band) for band, row in rows)
    table = read_description(entry)._replace(dice=(roll,), outcomes=outcomes, is_random_table=True)
    table = table._replace(blank=_read_blank(entry, table, is_blank))
    entry.finish()
    return table


def _read_blank(entry: Entry, table: MoveRule, is_blank: bool) -> Blank | None:
    when, after = entry.formula("when"), entry.label("after")
    filled = entry.texts("filled", 2)
    if not (is_blank or filled or after or when is not None):
        return None
    about = (table.at, table.key, table.name, table.help, table.rule)
    blank, dice = Blank(*about, when, after, not is_blank), str(entry.get("dice") or "")
    return blank._replace(filled_dice=dice) if "dice" in filled else blank._replace(dice=dice)


def _listed_rows(table: Entry) -> Iterator[tuple[Band, Entry]]:
    for place, value in enumerate(table.values("rows", limits.MOST_ENTRIES)):
        yield Band(place + 1, place + 1, ""), _row(table, place, value)


def _numbered_rows(table: Entry) -> Iterator[tuple[Band, Entry]]:
    rows: Document = table.get("rows")
    if len(rows) > limits.MOST_ENTRIES:
        table.note("rows", f"A random table has at most {limits.MOST_ENTRIES} rows.")
    is_percentile = _PERCENTILE.fullmatch(table.written("dice"))
    for numbers, value in list(rows.items())[: limits.MOST_ENTRIES]:
        row = _row(table, numbers, value)
        span = _LAST_00.sub("100", numbers[:40]) if is_percentile else numbers[:40]
        try:
            (band,) = read_bands(f"{span}: row")
        except (Refusal, ValueError):
            row.note(None, f'Number a row as in "7", "2-6", "6-" or "10+", not {quoted(numbers)}.')
        else:
            yield band, row


def _row(table: Entry, place: str | int, value: object) -> Entry:
    data = value if isinstance(value, dict) else {"text": value}
    return Entry(data, (*table.at, "rows", place), table.reading)
