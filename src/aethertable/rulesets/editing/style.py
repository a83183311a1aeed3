"""Writing new TOML in the style of the games that ship."""

from collections.abc import Iterator, Sequence
from typing import Any

from aethertable.rulesets.model import Path
from aethertable.rulesets.reading.documents import Document

INDENT = "  "
_WIDEST_LIST = 100
_PARTS = (
    *("character", "table", "cards", "numbers", "creation", "templates", "ready", "bands"),
    *("moves", "questions", "triggers", "random", "reference", "guide", "example"),
)
"""The parts of a file that have headings, in their usual order."""
_LAST_KEYS = ("options", "before", "dice", "after", "choices", "rows", "outcomes", "then")
_ONE_A_LINE = ("outcomes", "after", "choices")
_DOTTED = (("moves", "options"), ("moves", "dice"), ("random", "rows"))


def key_text(*keys: str | int) -> str:
    # tomlkit is slow to import, and most commands edit no file.
    import tomlkit

    return ".".join(tomlkit.key(key).as_string() for key in keys if isinstance(key, str))


def value_text(value: Any) -> str:
    """Write a value on one line."""
    import tomlkit

    if isinstance(value, dict):
        return table_text({key: value_text(each) for key, each in value.items()})
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    return str(tomlkit.item(value).as_string())


def table_text(texts: dict[str, str]) -> str:
    pairs = ", ".join(f"{key_text(key)} = {text}" for key, text in texts.items())
    return f"{{ {pairs} }}" if pairs else "{}"


def list_text(path: Path, texts: Sequence[str]) -> str:
    """Write a list that has a line to itself. Outcomes and long lists get a line for each item."""
    flat = f"[{', '.join(texts)}]"
    is_branches = path[-1] in _ONE_A_LINE and any(text.startswith("{") for text in texts)
    if is_branches or len(flat) > _WIDEST_LIST:
        return "[\n" + "".join(f"{INDENT}{text},\n" for text in texts) + "]"
    return flat


def has_heading(path: Path, value: Any) -> bool:
    """Whether a value goes under headings of its own, as a move does and a field does not."""
    if isinstance(value, list):
        is_tables = bool(value) and all(isinstance(each, dict) for each in value)
        return is_tables and path in (("guide",), ("example",))
    if not isinstance(value, dict) or path[0] not in _PARTS:
        return False
    if path[0] in ("cards", "templates"):
        return len(path) <= 3 and path[2:] != ("start",)
    return len(path) <= 2


def rank(path: Path) -> int:
    """Where a key goes among those beside it. A new key follows the others of its rank."""
    order = _PARTS if len(path) == 1 else _LAST_KEYS
    if path[-1] in order:
        return order.index(path[-1]) + 1
    return -1 if path[-1] in ("format", "folded") else 0


def lines_text(within: Path, path: Path, value: Any) -> str:
    """Write a value as one or more lines of the table `within`."""
    if isinstance(value, dict) and value and len(path) == 3 and path[::2] in _DOTTED:
        return "".join(lines_text(within, (*path, key), each) for key, each in value.items())
    is_list = isinstance(value, list)
    text = list_text(path, [value_text(each) for each in value]) if is_list else value_text(value)
    return f"{key_text(*path[len(within) :])} = {text}\n"


def heading_text(path: Path) -> str:
    return f"[[{key_text(*path)}]]\n" if isinstance(path[-1], int) else f"[{key_text(*path)}]\n"


def blocks(path: Path, value: Document | list[Document]) -> Iterator[str]:
    """Write a value that has headings, as each heading with its lines."""
    if isinstance(value, list):
        for place, each in enumerate(value):
            yield from blocks((*path, place), each)
        return
    inner = {key: each for key, each in value.items() if has_heading((*path, key), each)}
    own = (lines_text(path, (*path, key), each) for key, each in value.items() if key not in inner)
    if (lines := "".join(own)) or (not inner and len(path) > 1):
        yield heading_text(path) + lines
    for key, each in inner.items():
        yield from blocks((*path, key), each)
