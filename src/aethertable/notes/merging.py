"""Two edits of one text, made at once, as one."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from typing import NamedTuple

_MOST_COMPARED = 1_500
"""Comparing is quadratic, so a longer stretch counts as one change."""
_WORDS = re.compile(r"\w+|\s+|.")

Pieces = list[str]


class _Edit(NamedTuple):
    start: int
    end: int
    new: Pieces
    mine: bool


class _Clash(Exception):
    pass


def merged(base: str, theirs: str, mine: str, keep_both: bool = True) -> str:
    """Where both changed the same words, it has their lines and then mine, or else only mine."""

    def by_words(was: Pieces, their_lines: Pieces, my_lines: Pieces) -> Pieces:
        if was and their_lines and my_lines:
            with suppress(_Clash):
                words = _merged(_words(was), _words(their_lines), _words(my_lines), _give_up)
                return ["".join(words)]
        if was and not keep_both:
            return my_lines
        return their_lines + [line for line in my_lines if not line or line not in their_lines]

    if theirs in (base, mine):
        return mine
    return "\n".join(_merged(_lines(base), _lines(theirs), _lines(mine), by_words))


def _lines(text: str) -> Pieces:
    return text.split("\n") if text else []


def _words(lines: Pieces) -> Pieces:
    return _WORDS.findall("\n".join(lines))


def _give_up(*_: Pieces) -> Pieces:
    raise _Clash


def _alike_for(one: Pieces, other: Pieces) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _edits(base: Pieces, now: Pieces, mine: bool) -> list[_Edit]:
    start = _alike_for(base, now)
    end = _alike_for(base[start:][::-1], now[start:][::-1])
    base, now = base[start : len(base) - end], now[start : len(now) - end]
    if max(len(base), len(now)) > _MOST_COMPARED:
        return [_Edit(start, start + len(base), now, mine)]
    steps = SequenceMatcher(None, base, now).get_opcodes()
    return [
        _Edit(start + a, start + b, now[c:d], mine) for tag, a, b, c, d in steps if tag != "equal"
    ]


def _groups(edits: list[_Edit]) -> Iterator[tuple[int, int, list[_Edit]]]:
    """The stretches of the base in which edits overlap, or add at the same place."""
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


def _applied(base: Pieces, start: int, end: int, edits: list[_Edit]) -> Pieces:
    pieces: Pieces = []
    for edit in edits:
        pieces += base[start : edit.start] + edit.new
        start = edit.end
    return pieces + base[start:end]


def _merged(
    base: Pieces, theirs: Pieces, mine: Pieces, settle: Callable[[Pieces, Pieces, Pieces], Pieces]
) -> Pieces:
    settled = []
    for start, end, group in _groups(_edits(base, theirs, False) + _edits(base, mine, True)):
        was = base[start:end]
        their_part = _applied(base, start, end, [each for each in group if not each.mine])
        my_part = _applied(base, start, end, [each for each in group if each.mine])
        if their_part in (was, my_part):
            new = my_part
        else:
            new = their_part if my_part == was else settle(was, their_part, my_part)
        settled.append(_Edit(start, end, new, True))
    return _applied(base, 0, len(base), settled)
