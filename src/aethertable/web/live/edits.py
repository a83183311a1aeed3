"""The differences between a region's new HTML and the HTML that the page already has."""

from aethertable.web.pages.templating import Pieces

Edit = str | tuple[int, int]
"""A new line, or the start and end of a run of old lines."""


def line_edits(was: Pieces, now: Pieces) -> list[Edit]:
    """Describe `now` as new lines and runs of `was`'s lines. Unchanged pieces are skipped."""
    if len(was) != len(now):
        was, now = ("\n".join(was),), ("\n".join(now),)
    found: list[Edit] = []
    at = 0
    for old, new in zip(was, now, strict=True):
        length = old.count("\n") + 1
        for edit in [(0, length)] if old == new else _edits_within(old, new):
            if isinstance(edit, str):
                found.append(edit)
            elif found and isinstance(last := found[-1], tuple) and last[1] == at + edit[0]:
                found[-1] = last[0], at + edit[1]
            else:
                found.append((at + edit[0], at + edit[1]))
        at += length
    return found


def _edits_within(was: str, now: str) -> list[Edit]:
    """Compare greedily. difflib would find fewer edits, but takes far longer."""
    old = was.split("\n")
    places = dict(zip(reversed(old), range(len(old) - 1, -1, -1), strict=True))
    found: list[Edit] = []
    start = end = 0
    for line in now.split("\n"):
        if end < len(old) and old[end] == line:
            end += 1
            continue
        if start < end:
            found.append((start, end))
        if line in places:
            start = places[line]
            end = start + 1
        else:
            found.append(line)
            # A new line most likely replaces one old line.
            start = end = end + 1
    if start < end:
        found.append((start, end))
    return found
