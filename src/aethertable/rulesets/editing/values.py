"""Reading and changing a parsed game file by path. A change makes a copy, and shares the rest."""

from typing import Any

from aethertable.refusal import Refusal
from aethertable.rulesets.model import Path
from aethertable.text.phrases import quoted


def place_in_words(path: Path) -> str:
    return quoted(".".join(str(key + 1) if isinstance(key, int) else key for key in path))


def value_at(value: Any, path: Path) -> Any:
    """The value at a path, or None if there is none."""
    for key in path:
        if isinstance(value, list) and isinstance(key, int) and 0 <= key < len(value):
            value = value[key]
        elif isinstance(value, dict):
            value = value.get(key)
        else:
            return None
    return value


def required(document: Any, path: Path) -> Any:
    value = value_at(document, path) if path else None
    if value is None:
        raise Refusal("not-found", f"The file has nothing at {place_in_words(path)}.")
    return value


def with_value(around: Any, path: Path, value: Any, depth: int = 0) -> Any:
    """Put a value at a path, making any missing tables. None removes what is there."""
    if depth == len(path):
        return value
    key = path[depth]
    # A file writes false for an entry that it removes from the game that it extends.
    if isinstance(key, str) and (around is None or around is False):
        around = {}
    if isinstance(key, str) and isinstance(around, dict):
        table = around | {key: with_value(around.get(key), path, value, depth + 1)}
        return {name: each for name, each in table.items() if each is not None}
    if isinstance(key, int) and isinstance(around, list) and 0 <= key < len(around):
        item = with_value(around[key], path, value, depth + 1)
        return [*around[:key], *([] if item is None else [item]), *around[key + 1 :]]
    raise Refusal("not-found", f"The file has no place for {place_in_words(path)}.")


def is_same(one: Any, other: Any) -> bool:
    """Whether two values would be written alike. So true is not 1, and order matters."""
    return repr(one) == repr(other)
