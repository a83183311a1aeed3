"""Making a text say something else, by changing only the places that differ."""

from collections.abc import Iterator
from typing import Any

from aethertable.refusal import Refusal
from aethertable.rulesets.editing import style
from aethertable.rulesets.editing.inline_values import inline_text, origins_of
from aethertable.rulesets.editing.sources import Source, Splice, Statement
from aethertable.rulesets.editing.values import is_same
from aethertable.rulesets.model import Path
from aethertable.rulesets.reading.documents import Document


def rewritten(source: Source, wanted: Document) -> Source:
    """The text that says `wanted`. The keys under a heading keep the order that they had."""
    result = Source(source.spliced(_table_changes(source, (), source.document, wanted)))
    if _essence(result.document) != _essence(wanted):
        raise unwritable()
    return result


def unwritable() -> Refusal:
    return Refusal("invalid", "That change does not fit the file's layout; make it in the text.")


def _essence(value: Any) -> Any:
    """A value without its empty tables, which are not always written."""
    if isinstance(value, dict):
        return {key: kept for key, each in value.items() if (kept := _essence(each)) != {}}
    return [_essence(each) for each in value] if isinstance(value, list) else repr(value)


def _table_changes(source: Source, path: Path, old: Document, new: Document) -> Iterator[Splice]:
    kept = {
        key for key in old if key in new and _can_stay(source, (*path, key), old[key], new[key])
    }
    for key in old:
        if key not in kept:
            yield from source.cuts((*path, key))
        elif not is_same(old[key], new[key]):
            yield from _changes(source, (*path, key), old[key], new[key])
    added = {key: value for key, value in new.items() if key not in kept}
    headed = {key: each for key, each in added.items() if style.has_heading((*path, key), each)}
    lines = {key: each for key, each in added.items() if key not in headed}
    # A kind of card is still there when its last section has gone.
    if lines or (not new and len(path) > 1 and style.has_heading(path, new)):
        yield from _new_lines(source, path, lines)
    for key, value in headed.items():
        yield _new_blocks(_place_for_heading(source, (*path, key)), (*path, key), value)


def _can_stay(source: Source, path: Path, old: Any, new: Any) -> bool:
    """Whether a new value can be written where the old one is, and in the same way."""
    if path in source.values:
        return type(old) is type(new) or not style.has_heading(path, new)
    if isinstance(old, list) and isinstance(new, list):
        return all(isinstance(each, dict) for each in new) and bool(new)
    return isinstance(old, dict) and isinstance(new, dict)


def _changes(source: Source, path: Path, old: Any, new: Any) -> Iterator[Splice]:
    if piece := source.values.get(path):
        yield Splice(piece.value, piece.end, inline_text(source, path, old, new))
    elif isinstance(old, dict):
        yield from _table_changes(source, path, old, new)
    else:
        yield from _list_changes(source, path, old, new)


def _list_changes(
    source: Source, path: Path, old: list[Document], new: list[Document]
) -> Iterator[Splice]:
    """Change a list whose items have headings, such as `[[guide]]`."""
    last, origins = -1, origins_of(old, new)
    place = source.beneath(path)[0].start
    kept = set()
    for was, item in zip(origins, new, strict=True):
        if was is not None and was > last:
            yield from _table_changes(source, (*path, was), old[was], item)
            last, place = was, source.block_end(source.beneath((*path, was))[-1])
            kept.add(was)
        elif kept:
            yield _new_blocks(place, (*path, 0), item)
        else:
            yield Splice(place, place, "\n".join((*style.blocks((*path, 0), item), "")), True)
    for was in range(len(old)):
        if was not in kept:
            yield from source.cuts((*path, was))


def _new_blocks(place: int, path: Path, value: Any) -> Splice:
    return Splice(place, place, "".join(f"\n{each}" for each in style.blocks(path, value)), True)


def _place_for_heading(source: Source, path: Path) -> int:
    """After the last thing of its sort, or else after the parts that usually come before it."""
    around = source.beneath(path[:-1])
    if len(path) == 1:
        around = [each for each in around if style.rank(each.piece.path[:1]) <= style.rank(path)]
    return source.block_end(around[-1]) if around else len(source.text)


def _new_lines(source: Source, path: Path, values: Document) -> Iterator[Splice]:
    """Add keys to a table, under its heading or beside its dotted keys."""
    beneath = source.beneath(path)
    heading = next((each for each in beneath if each.piece.path == path), None)
    lines = [e for e in beneath if e.piece.form == "line" and len(e.piece.within) <= len(path)]
    if path and not heading and not lines:
        # So far the table has been named only in the headings of what it holds.
        text = "".join(style.lines_text(path, (*path, key), each) for key, each in values.items())
        start = beneath[0].start
        yield Splice(start, start, f"{style.heading_text(path)}{text}\n", True)
        return
    within = lines[0].piece.within if lines else path
    first = lines[0].start if lines else heading.end if heading else 0
    ends = _ends_by_rank(lines, len(path) + 1)
    for key, value in values.items():
        rank = style.rank((*path, key))
        place = max((end for other, end in ends.items() if other <= rank), default=first)
        yield Splice(place, place, style.lines_text(within, (*path, key), value))


def _ends_by_rank(lines: list[Statement], depth: int) -> dict[int, int]:
    return {style.rank(each.piece.path[:depth]): each.end for each in lines}
