"""Reading an entry of a file's rules reference."""

from typing import get_args

from aethertable.engine.rules.reference import Origin, Rows, Rule
from aethertable.rulesets import limits
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.model import MoveRule, Rules
from aethertable.rulesets.reading.entries import Entry, shown

_MOST_STATEMENTS = 30
_MOST_COLUMNS = 8


def read_entry(rules: Rules, entry: Entry) -> Rule:
    origins: tuple[Origin, ...] = get_args(Origin)
    statements = tuple(
        (origin, rules.with_numbers(text))
        for origin in origins
        for text in entry.texts(origin, _MOST_STATEMENTS, limits.LONGEST_TEXT)
    )
    title, table = entry.label("title") or entry.name, _read_table(rules, entry)
    entry.finish()
    return Rule(entry.key, title, statements, table)


def _read_table(rules: Rules, entry: Entry) -> Rows:
    name = entry.get("table")
    key = key_of(name[: limits.LONGEST_NAME]) if isinstance(name, str) else ""
    if move := rules.bands.get(key) or rules.moves.get(key):
        return table_of_outcomes(move)
    rows = entry.values("table", limits.MOST_ENTRIES)
    if not all(
        isinstance(row, list) and 0 < len(row) == len(rows[0]) <= _MOST_COLUMNS for row in rows
    ):
        fault = f"A table is rows of the same length, with at most {_MOST_COLUMNS} columns"
        entry.note(
            "table", f'{fault}, as in [["Roll", "Result"], ["6", "Hit"]], or a move\'s name.'
        )
        return ()
    return tuple(tuple(_cell(rules, entry, cell) for cell in row) for row in rows)


def _cell(rules: Rules, entry: Entry, cell: object) -> str:
    return (
        shown(cell) if type(cell) is int else rules.with_numbers(entry.as_text("table", cell, 300))
    )


def table_of_outcomes(move: MoveRule) -> Rows:
    rows = [(each.written or "Otherwise", each.text.outline) for each in move.outcomes]
    return (("When", "Outcome"), *rows) if rows else ()
