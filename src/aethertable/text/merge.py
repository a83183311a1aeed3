"""A three-way merge of two edits that were made to one text at the same time.

The merge3 package is not used. It is under the GPL, it takes edits of neighbouring lines for a
conflict, and its default matcher needs many seconds for some texts of a card's length.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

_MOST_COMPARED = 500
"""Diffing is quadratic, so a longer stretch with no anchor in it counts as one change."""
_WORDS = re.compile(r"\[\[[^\[\]\n]{1,600}\]\]|\w+|\s+|.")
"""A link counts as one word, because half of a link could show a name that the whole link hides."""

Pieces = list[str]
Span = tuple[int, int]


class _Edit(NamedTuple):
    start: int
    end: int
    new: Pieces
    mine: bool


class MergeConflict(Exception):
    """Both edits changed the same words."""


def merged(base: str, theirs: str, mine: str, keep_both: bool = True) -> str:
    """Merge two edits of `base`, by lines and then by words.

    Where both changed the same words, the result has their lines and then mine. Without
    `keep_both`, that raises `MergeConflict`.
    """

    def by_words(was: Pieces, their_lines: Pieces, my_lines: Pieces) -> Pieces:
        if was and their_lines and my_lines:
            with suppress(MergeConflict):
                words = _merge_pieces(
                    _words(was), _words(their_lines), _words(my_lines), _raise_conflict
                )
                return ["".join(words)]
        if was and not keep_both:
            raise MergeConflict
        shorter, longer = sorted((their_lines, my_lines), key=len)
        return longer if longer[: len(shorter)] == shorter else their_lines + my_lines

    if theirs in (base, mine):
        return mine
    return "\n".join(_merge_pieces(_lines(base), _lines(theirs), _lines(mine), by_words))


def moved_spans(base: str, now: str, spans: list[Span]) -> list[Span | None]:
    """Find where each span of `base` lies in `now`. A span that was edited gives None."""
    before, after = _WORDS.findall(base), _WORDS.findall(now)
    starts = [0, *accumulate(map(len, before))]
    edits = [
        (starts[edit.start], starts[edit.end], sum(map(len, edit.new)))
        for edit in _edits(before, after, True)
    ]
    found: list[Span | None] = []
    shift = passed = 0
    for start, end in spans:
        while passed < len(edits) and edits[passed][1] <= start:
            first, last, length = edits[passed]
            shift, passed = shift + length - (last - first), passed + 1
        touched = passed < len(edits) and edits[passed][0] < end
        found.append(None if touched else (start + shift, end + shift))
    return found


def _lines(text: str) -> Pieces:
    return text.split("\n") if text else []


def _words(lines: Pieces) -> Pieces:
    return _WORDS.findall("\n".join(lines))


def _raise_conflict(*_: Pieces) -> Pieces:
    raise MergeConflict


def _common_prefix_length(one: Pieces, other: Pieces) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _anchors(base: Pieces, now: Pieces) -> list[tuple[int, int]]:
    """Pair up the pieces that occur once in each text, as many as stay in order (patience diff)."""
    counts = Counter(base), Counter(now)
    places = {
        piece: at for at, piece in enumerate(now) if counts[0][piece] == counts[1][piece] == 1
    }
    # For each length of chain, the earliest place in `now` at which such a chain ends.
    ends: list[int] = []
    lengths = []
    for at, piece in enumerate(base):
        if piece in places:
            length = bisect_left(ends, places[piece])
            ends[length : length + 1] = [places[piece]]
            lengths.append((length, at, places[piece]))
    chain: list[tuple[int, int]] = []
    for length, at, there in reversed(lengths):
        if length == len(ends) - len(chain) - 1:
            chain.append((at, there))
    return chain[::-1]


def _edits(base: Pieces, now: Pieces, mine: bool) -> list[_Edit]:
    anchors = [(-1, -1), *_anchors(base, now), (len(base), len(now))]
    return [
        edit
        for (a, c), (b, d) in pairwise(anchors)
        for edit in _diff_gap(a + 1, base[a + 1 : b], now[c + 1 : d], mine)
    ]


def _diff_gap(at: int, base: Pieces, now: Pieces, mine: bool) -> list[_Edit]:
    """Find the edits between two anchors. `at` is where the gap starts in the whole base."""
    if base == now:
        return []
    start = _common_prefix_length(base, now)
    end = _common_prefix_length(base[start:][::-1], now[start:][::-1])
    at, base, now = at + start, base[start : len(base) - end], now[start : len(now) - end]
    if max(len(base), len(now)) > _MOST_COMPARED:
        return [_Edit(at, at + len(base), now, mine)]
    steps = SequenceMatcher(None, base, now).get_opcodes()
    return [_Edit(at + a, at + b, now[c:d], mine) for tag, a, b, c, d in steps if tag != "equal"]


def _overlapping_groups(edits: list[_Edit]) -> Iterator[tuple[int, int, list[_Edit]]]:
    """Group the edits that overlap or insert at the same place, with the span of each group."""
    start, end, group = 0, 0, list[_Edit]()
    for edit in sorted(edits):
        if group and (edit.start < end or start == end == edit.end):
            end, group = max(end, edit.end), [*group, edit]
            continue
        if group:
            yield start, end, group
        start, end, group = edit.start, edit.end, [edit]
    if group:
        yield start, end, group


def _apply(base: Pieces, start: int, end: int, edits: list[_Edit]) -> Pieces:
    pieces: Pieces = []
    for edit in edits:
        pieces += base[start : edit.start] + edit.new
        start = edit.end
    return pieces + base[start:end]


def _merge_pieces(
    base: Pieces, theirs: Pieces, mine: Pieces, resolve: Callable[[Pieces, Pieces, Pieces], Pieces]
) -> Pieces:
    resolved = []
    for start, end, group in _overlapping_groups(
        _edits(base, theirs, False) + _edits(base, mine, True)
    ):
        was = base[start:end]
        their_part = _apply(base, start, end, [each for each in group if not each.mine])
        my_part = _apply(base, start, end, [each for each in group if each.mine])
        if their_part in (was, my_part):
            new = my_part
        else:
            new = their_part if my_part == was else resolve(was, their_part, my_part)
        resolved.append(_Edit(start, end, new, True))
    return _apply(base, 0, len(base), resolved)
