"""Reading a draft's document, in which any value may be missing or of the wrong kind."""

from collections.abc import Iterator
from typing import Any

from aethertable.refusal import Refusal
from aethertable.rulesets.language.dice import parse_amount, refs_of
from aethertable.rulesets.language.formulas import Ref
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.limits import LONGEST_FORMULA
from aethertable.rulesets.reading.documents import Document, laid_over

_LONGEST_LIKENESS = 5


def table_in(value: object, *keys: str) -> Document:
    """The table at the end of some keys, or else an empty one."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def tables_in(value: object, *keys: str) -> dict[str, Document]:
    return {name: each for name, each in table_in(value, *keys).items() if isinstance(each, dict)}


def as_list(value: object) -> list[Any]:
    """One value alone is a list of one."""
    return [] if value is None else value if isinstance(value, list) else [value]


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if isinstance(value, dict | list | None) else str(value)


def spelling_in(table: Document, name: object) -> str | None:
    """The key of a table that a name stands for, however the name is spelt."""
    key = key_of(as_text(name))
    return next((each for each in table if key and key_of(each) == key), None)


def unused_name(table: Document, name: str) -> str:
    taken = set(map(key_of, table))
    names = (f"{name} {count}" if count > 1 else name for count in range(1, len(table) + 2))
    return next(each for each in names if key_of(each) not in taken)


def values_under(value: object, key: str) -> Iterator[Any]:
    """Every value that has this key, however deep it is."""
    if isinstance(value, dict) and key in value:
        yield value[key]
    for each in value.values() if isinstance(value, dict) else as_list(value):
        if isinstance(each, dict | list):
            yield from values_under(each, key)


def refs_written(value: object) -> list[Ref]:
    """The names in a formula or a roll. One that cannot be read has none."""
    try:
        return list(refs_of(parse_amount(as_text(value)[:LONGEST_FORMULA])))
    except Refusal:
        return []


def taken_from_like(document: Document, move: Document) -> Document:
    """All that a move could take from the moves that it is `like`."""
    moves, taken = tables_in(document, "moves"), Document()
    for _ in range(_LONGEST_LIKENESS):
        if name := spelling_in(moves, move.get("like")):
            move = moves[name]
            taken = laid_over(move, taken)
    return taken
