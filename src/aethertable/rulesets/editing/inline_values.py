"""Rewriting a value that follows an `=`, keeping the text of each part that has not changed."""

import re
from collections import defaultdict, deque
from typing import Any, NamedTuple

from aethertable.rulesets.editing import style
from aethertable.rulesets.editing.sources import Source
from aethertable.rulesets.editing.values import is_same
from aethertable.rulesets.model import Path

_COMMA = re.compile(r"(#[^\n]*)|,")
_COMMENT = re.compile(r"(?:[ \t]*#[^\n]*)?")


class _Gap(NamedTuple):
    """What lies between two items of a list, without the comma."""

    beside: str
    """The comment that ends the line of the item before."""
    lead: str
    """The line breaks, comments and spaces that lead to the next item."""


def inline_text(source: Source, path: Path, old: Any, new: Any) -> str:
    piece = source.values.get(path)
    if piece is None:
        return style.value_text(new)
    written = source.text[piece.value : piece.end]
    if is_same(old, new):
        return written
    if isinstance(old, dict) and isinstance(new, dict):
        return style.table_text(
            {key: inline_text(source, (*path, key), old.get(key), new[key]) for key in new}
        )
    if not isinstance(new, list):
        return style.value_text(new)
    old = old if isinstance(old, list) else []
    origins = origins_of(old, new)
    texts = [
        style.value_text(item) if was is None else inline_text(source, (*path, was), old[was], item)
        for was, item in zip(origins, new, strict=True)
    ]
    if written.startswith("[") and "\n" in written and (new or not old):
        return _over_lines(_gaps(source, path, len(old)), origins, texts)
    if piece.form == "line" and len(new) > len(old):
        return style.list_text(path, texts)
    return f"[{', '.join(texts)}]"


def origins_of(old: list[Any], new: list[Any]) -> list[int | None]:
    """The old place of each item of a list: an equal item's, or else that of one that is gone."""
    places: defaultdict[str, deque[int]] = defaultdict(deque)
    kept = {
        place
        for place, (was, item) in enumerate(zip(old, new, strict=False))
        if len(old) == len(new) and is_same(was, item)
    }
    for place, item in enumerate(old):
        if place not in kept:
            places[repr(item)].append(place)
    equals = [
        place if place in kept else same.popleft() if (same := places[repr(item)]) else None
        for place, item in enumerate(new)
    ]
    gone = iter(sorted(place for same in places.values() for place in same))
    return [next(gone, None) if place is None else place for place in equals]


def _gaps(source: Source, path: Path, length: int) -> list[_Gap]:
    """The gap before each item of a list, and the one before its closing bracket."""
    whole, items = source.values[path], [source.values[*path, place] for place in range(length)]
    starts = [whole.value + 1, *(each.end for each in items)]
    ends = [*(each.start for each in items), whole.end - 1]
    gaps = []
    for start, end in zip(starts, ends, strict=True):
        text = _COMMA.sub(r"\1", source.text[start:end])
        lead = _COMMENT.sub("", text, count=1)
        gaps.append(_Gap(text.removesuffix(lead), lead))
    return gaps


def _over_lines(gaps: list[_Gap], origins: list[int | None], texts: list[str]) -> str:
    """Write a list on several lines. Each item that was there keeps its comments."""
    breaks = (gap.lead for gap in gaps[:-1] if "\n" in gap.lead)
    new_line = "\n" + next(breaks, style.INDENT).rpartition("\n")[2]
    parts, beside = ["["], gaps[0].beside
    for was, text in zip(origins, texts, strict=True):
        lead = new_line if was is None else gaps[was].lead
        parts += [beside, new_line if beside and "\n" not in lead else lead, text, ","]
        beside = "" if was is None else gaps[was + 1].beside
    closing = gaps[-1].lead
    if "\n" in closing or beside:
        return "".join((*parts, beside, closing if "\n" in closing else "\n", "]"))
    return "".join(parts).removesuffix(",") + closing + "]"
