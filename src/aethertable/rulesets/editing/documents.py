"""The plain edits of a game file. Each takes a text and returns one, or raises a refusal.

A path has keys as they are written, and places in lists, counted from 0.
"""

from typing import Any

from aethertable.refusal import Refusal
from aethertable.rulesets.editing.rewriting import rewritten, unwritable
from aethertable.rulesets.editing.sources import DEEPEST, Source, Splice
from aethertable.rulesets.editing.values import place_in_words, required, value_at, with_value
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.limits import MOST_CHARACTERS
from aethertable.rulesets.model import Path
from aethertable.text.phrases import quoted

_LARGEST = 10**15


def set_value(text: str, path: Path, value: object) -> str:
    """Give a key a value, making any tables that are missing on the way to it."""
    source = Source(text)
    return _with(source, path, _writable(value, path)).text


def remove(text: str, path: Path) -> str:
    """Remove a key or an item, with the comments that are on it. What is not there stays away."""
    source = Source(text)
    if not path or value_at(source.document, path) is None:
        return source.text
    return _with(source, path, None).text


def insert(text: str, list_path: Path, place: int, value: object) -> str:
    """Put an item into a list, which is made if it is missing. A place past the end is the end."""
    source = Source(text)
    found = value_at(source.document, list_path)
    # A game file can write a list of one as that one value.
    items = [] if found is None else [*found] if isinstance(found, list) else [found]
    items.insert(place, _writable(value, (*list_path, place)))
    return _with(source, list_path, items).text


def reorder(text: str, path: Path, by: int) -> str:
    """Move an item or a named entry some places later, or earlier if `by` is below 0."""
    source = Source(text)
    required(source.document, path)
    parent, moved = path[:-1], path[-1]
    around = value_at(source.document, parent)
    keys: list[Any] = [*range(len(around))] if isinstance(around, list) else [*around]
    peers = [key for key in keys if key == moved or not _is_a_setting(parent, key)]
    order = [key for key in peers if key != moved]
    order.insert(max(peers.index(moved) + by, 0), moved)
    swaps = {old: new for old, new in zip(peers, order, strict=True) if old != new}
    keys = [swaps.get(key, key) for key in keys]
    wanted = [around[k] for k in keys] if isinstance(around, list) else {k: around[k] for k in keys}
    if not source.beneath(path):
        return _with(source, parent, wanted).text
    result = Source(source.spliced(_swapped(source, parent, swaps)))
    if result.document != with_value(source.document, parent, wanted):
        raise unwritable()
    return result.text


def move_field(text: str, path: Path, section: str) -> str:
    """Move a field, with its comments, to the end of another section of the same sheet."""
    source = Source(text)
    field, sheet = required(source.document, path), value_at(source.document, path[:-2])
    if len(path) < 3 or not isinstance(sheet, dict) or not key_of(section):
        raise Refusal("invalid", "Only a field can be moved, and only to a section with a name.")
    section = next((each for each in sheet if key_of(each) == key_of(section)), section)
    target = (*path[:-2], section, path[-1])
    if target == path:
        return source.text
    if value_at(source.document, target) is not None:
        raise Refusal("name-taken", f"{quoted(section)} already has {quoted(path[-1])}.")
    result = rewritten(source, with_value(with_value(source.document, path, None), target, field))
    old, new = source.beneath(path), result.beneath(target)
    if not (old and new):
        return result.text
    above, beside = source.comments_on(old[0])
    line = result.text[new[0].piece.start : new[0].piece.end]
    return result.spliced([Splice(new[0].piece.start, new[0].piece.end, above + line + beside)])


def _with(source: Source, path: Path, value: Any) -> Source:
    if len(path) > DEEPEST or (not path and not isinstance(value, dict)):
        raise Refusal("not-found", f"The file has no place for {place_in_words(path)}.")
    return rewritten(source, with_value(source.document, path, value))


def _is_a_setting(parent: Path, key: str | int) -> bool:
    """Whether a key, such as `folded`, stands among a sheet's sections or fields but is not one."""
    is_on_sheet = parent[:1] in (("character",), ("table",), ("cards",), ("templates",))
    return is_on_sheet and key in ("folded", "like", "about", "start", "was")


def _swapped(source: Source, parent: Path, swaps: dict[Any, Any]) -> list[Splice]:
    """Deal some entries' headings and lines out again, to the places that they had between them."""
    places = sorted(each for key in swaps for each in source.stretches((*parent, key)))
    texts = [each for key in swaps.values() for each in source.stretches((*parent, key))]
    if len({each.has_heading for each in places}) > 1:
        raise unwritable()
    return [place._replace(text=each.text) for place, each in zip(places, texts, strict=True)]


def _writable(value: object, path: Path) -> Any:
    """Check that a game file could hold a value, and make its tuples lists."""
    left = MOST_CHARACTERS

    def checked(each: object, depth: int) -> Any:
        nonlocal left
        left -= 1 + (len(each) if isinstance(each, str) else 0)
        if left < 0 or depth > DEEPEST:
            raise Refusal("limit", "That is too long or too deep for a game file.")
        if isinstance(each, dict) and all(isinstance(key, str) for key in each):
            return {checked(key, depth): checked(item, depth + 1) for key, item in each.items()}
        if isinstance(each, list | tuple):
            return [checked(item, depth + 1) for item in each]
        if isinstance(each, str) or (isinstance(each, int) and abs(each) <= _LARGEST):
            return each
        raise Refusal("invalid", "A game file holds only words, whole numbers, lists and tables.")

    checked(path, 0)
    return checked(value, len(path))
