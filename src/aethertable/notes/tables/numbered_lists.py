"""Tables whose lines start with their numbers. A row may be wrapped over several lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from aethertable.dice.notation.scanner import plain_signs, token
from aethertable.notes.tables.labels import Label, join_dice_pairs, label_at, label_in
from aethertable.notes.tables.plain_lists import BULLET, continues_row, is_title, row_per_line
from aethertable.notes.tables.rows import (
    Line,
    Listing,
    Reading,
    consecutive,
    follows,
    join_wrapped,
    mostly_consecutive,
    tidy_row_text,
)
from aethertable.notes.tables.weights import by_percentage

_OPENING = re.compile(rf"(?P<bullet>{BULLET.pattern})?(?P<stress>[*_`]{{0,2}})(?P<bracket>[(\[#])?")
_CLOSING = re.compile(
    r"(?P<stress>[*_`]{0,2})(?:"
    r"(?P<mark> ?(?:[:)\]|\t=、．：]|\.{3,})|"
    r"[,;](?= ?[^\s\d])|\\?\.(?!\d)\)?| ?(?:-+>?|→) |-(?=[A-Z]))"
    r"(?P<later>[*_]{1,2}(?=\s))?| |$|(?=[A-Z][a-z]|[A-Z]{2,3}['’]s))\s*(?:- )?"
)
_A_PERCENTAGE = re.compile(r"\W*\d+%")
_DASHED = re.compile(r"^(\d{1,6}) - (?!\d+ - )(.?)")
_FOOTER = token(r"\d{1,4}|(?:\d{1,4}\W{1,3})?(?:chapter|page) \d.{0,80}")
_NEXT_COLUMN = re.compile(
    r"(?<=\S)[,;]?(?:\s+(?=\d{1,3}(?:[-–]\d{1,3})?[.:)]\s+\S)|\s+(?=\d{1,3}(?:[-–]\d{1,3})?\s+[A-Z]))"
)


class _Start(NamedTuple):
    """A line that starts with a number, and so may start a row."""

    place: int
    label: Label
    text: str
    is_marked: bool
    """Whether a sign after the number, as in "3.", shows that it does not begin a sentence."""
    is_aside: bool
    """Whether the number looks like a count or a footnote, as in "- 2 wolves" or "[1] A rule"."""

    @property
    def may_be_a_count(self) -> bool:
        return not self.is_marked and self.text[:1].islower()

    def follows(self, before: "_Start") -> bool:
        return follows(before.label.span, self.label.span)


def numbered_listings(lines: Sequence[Line], reading: Reading) -> list[Listing]:
    """Find the numbered listings. There are none if the numbers belong to the rows' words."""
    texts = join_dice_pairs([line.text for line in lines])
    lines = [line._replace(text=text) for line, text in zip(lines, texts, strict=True)]
    lines = _unstack_columns(lines) or _pair_numbers_with_results(lines) or lines
    starts = _rows_among(_starts(lines), lines)
    runs = [run for run in _runs(starts) if _is_a_table(run, lines)]
    if runs and _are_not_labels(runs, lines):
        return []
    listings, start = [], 0
    for run, end in zip(runs, [*(run[0].place for run in runs[1:]), len(lines)], strict=False):
        own = [each._replace(place=each.place - start) for each in run]
        listing = _listing(own, lines[start:end], reading)
        is_the_next_title = end < len(lines) and listing.stray == lines[end - 1].text
        listings.append(listing._replace(stray="") if is_the_next_title else listing)
        start = run[-1].place + 1
    return listings


def _are_not_labels(runs: list[list[_Start]], lines: Sequence[Line]) -> bool:
    starts = list(chain(*runs))
    texts = [lines[each.place].text for each in starts]
    if all(_A_PERCENTAGE.match(text) for text in texts) and by_percentage(texts):
        return True
    # Nothing comes between "3 days" and "1 week", so no other table starts there.
    is_one_block = starts[-1].place - starts[0].place < len(starts)
    return len(runs) > 1 and is_one_block and _are_counts(starts)


def _are_counts(starts: list[_Start]) -> bool:
    return all(each.may_be_a_count and each.label.is_one_number for each in starts)


def _starts(lines: Sequence[Line]) -> list[_Start]:
    texts = [plain_signs(line.text[:120]) for line in lines]
    if not all(found[2].isdecimal() for found in map(_DASHED.match, texts) if found):
        # Beside "1 - Rain", the dash of "2 - 3 wolves" makes no range.
        texts = [_DASHED.sub(r"\1 : \2", text) for text in texts]
    found = (_start_of(place, texts[place], line.text) for place, line in enumerate(lines))
    starts = [each for each in found if each]
    spans = [each.label.span for each in starts]
    if any(x.label[0] == "+" for x in spans) and not any(x.low <= 0 <= x.high for x in spans):
        # With no row for 0, "+1 sword" and "-1 Wisdom" are results and not labels.
        starts = [each for each in starts if each.label.span.label[0] not in "+-"]
    if sure := [each for each in starts if not each.is_aside]:
        return sure
    bullets = {place for place, line in enumerate(lines) if BULLET.match(line.text)}
    is_whole = bullets <= {each.place for each in starts} and _are_consecutive(starts)
    return starts if is_whole and not _are_counts(starts) else []


def _are_consecutive(starts: list[_Start]) -> bool:
    return consecutive([each.label.span for each in starts])


def _start_of(place: int, plain: str, text: str) -> _Start | None:
    opening = _OPENING.match(plain)
    label = opening and label_at(plain, opening.end())
    closing = label and _CLOSING.match(plain, label.end)
    if not (opening and label and closing):
        return None
    is_emphasised = bool(opening["stress"] and (closing["stress"] or closing["later"]))
    # In "**1. Rain**", the emphasis belongs to the words.
    words = ("" if is_emphasised else opening["stress"]) + text[closing.end() :]
    is_marked = bool(closing["mark"]) or is_emphasised
    is_aside = bool(opening["bracket"] or (opening["bullet"] and not is_marked))
    return _Start(place, label, words, is_marked, is_aside)


def _rows_among(starts: list[_Start], lines: Sequence[Line]) -> list[_Start]:
    """Keep the starts that begin rows, and not those such as "10 feet wide" in a wrapped row."""
    bare_is_usual = 2 * sum(each.is_marked for each in starts) <= len(starts)
    lower_is_usual = 2 * sum(each.text[:1].islower() for each in starts) > len(starts)
    rows_so_far: list[_Start] = []
    for each, after in zip(starts, [*starts[1:], None], strict=False):
        line, low = lines[each.place], each.label.span.low
        before = rows_so_far[-1] if rows_so_far else None
        if before and line.indent >= lines[before.place].indent + 2:
            continue
        is_next = bool(before and each.follows(before))
        leads = bool(after and after.follows(each))
        is_ordered = (not before or before.label.span.high < low) and (
            not after or low < after.label.span.low
        )
        is_capital = bool(each.text) and not each.text[0].islower()
        is_usual = bare_is_usual and (is_capital or (lower_is_usual and is_ordered))
        fits = is_usual or (is_next and (is_ordered or not leads)) or (leads and not is_next)
        if before and not leads and not lines[each.place - 1].text:
            # After a blank line it may be prose, or the number of a page.
            is_near = low <= before.label.span.high + 10
            fits = fits and is_near and (is_capital or bare_is_usual)
        if before and after and after.follows(before) and not each.is_marked:
            fits = is_next
        elif each.is_marked or not each.label.is_one_number:
            fits = True
        if fits and (is_next or leads or not _FOOTER.fullmatch(line.text)):
            rows_so_far.append(each)
    return rows_so_far


def _runs(starts: list[_Start]) -> Iterator[list[_Start]]:
    """Split the starts into tables, wherever the numbers start again."""
    run: list[_Start] = []
    for each, after in zip(starts, [*starts[1:], None], strict=False):
        if run and after and after.follows(each) and not each.follows(run[-1]):
            starts_again = each.label.span.low <= max(run[0].label.span.low, 2)
            if starts_again and (len(run) > 1 or each.place > run[0].place + 1):
                yield run
                run = []
        run.append(each)
    yield run


def _is_a_table(run: list[_Start], lines: Sequence[Line]) -> bool:
    spans = [each.label.span for each in run]
    if len(run) < 2:
        return False
    if 2 * sum(each.is_marked for each in run) > len(run):
        return True
    if not any(map(str.isalpha, "".join(x.text for x in lines[run[0].place : run[-1].place + 2]))):
        # Lines with no letters are results that happen to be numbers.
        return False
    if 2 * sum(each.may_be_a_count for each in run) <= len(run):
        return mostly_consecutive(sorted(spans)) or _has_only_rows(run, lines)
    rises = all(one.low < other.low for one, other in pairwise(spans))
    has_ranges = not all(each.label.is_one_number for each in run)
    is_whole = rises and _has_only_rows(run, lines) and spans[0].low <= 3
    return mostly_consecutive(spans) or (is_whole and has_ranges)


def _has_only_rows(run: list[_Start], lines: Sequence[Line]) -> bool:
    return sum(bool(line.text) for line in lines[run[0].place : run[-1].place + 1]) == len(run)


def _listing(run: list[_Start], lines: Sequence[Line], reading: Reading) -> Listing:
    """Build a run's listing. `lines` are all the lines between the tables before and after it."""
    titles = {line.text for line in lines[: run[0].place]}
    rows, used = [], []
    for each, after in pairwise(run):
        # A page's number and its running title come between the rows of a PDF.
        below = [
            line
            for line in lines[each.place + 1 : after.place]
            if line.text and line.text not in titles and not _FOOTER.fullmatch(line.text)
        ]
        rows += each.label.with_text(_text_of(each, below))
        used += [line.at for line in (lines[each.place], *below)]
    last = run[-1]
    all_go_on = all(after.place > each.place + 1 for each, after in pairwise(run))
    below = _rest_of_last_row(
        [*(row.text for row in rows), last.text],
        lines[last.place :],
        has_paragraphs=all_go_on and len(used) >= 2 * (len(run) - 1),
    )
    rows += last.label.with_text(_text_of(last, below))
    used += [line.at for line in (lines[last.place], *below)]
    end = max(used)
    rest = [line for line in lines[last.place :] if line.at > end]
    stray = rest[0].text if rest and not is_title(rest[0].text) else ""
    listing = Listing(rows, sorted(set(used)), stray=stray)
    return _check_for_counts(listing, run, lines, reading)


def _text_of(start: _Start, below: Sequence[Line]) -> str:
    text = start.text
    for line in below:
        text = join_wrapped(text, line.text)
    return tidy_row_text(text)


def _rest_of_last_row(texts: list[str], lines: Sequence[Line], has_paragraphs: bool) -> list[Line]:
    """Find the lines that continue the last row. If all other rows have some, so does the last."""
    first, *others = lines
    rest: list[Line] = []
    is_apart = False
    for line in others:
        if not line.text:
            is_apart = True
            continue
        is_expected = not rest and (has_paragraphs or not texts[-1]) and not is_title(line.text)
        if not (
            line.indent > first.indent
            or is_expected
            or (not is_apart and continues_row(texts, line.text))
        ):
            break
        rest.append(line)
        texts, is_apart = [*texts[-3:-1], join_wrapped(texts[-1][-200:], line.text)], False
    return rest


def _check_for_counts(
    listing: Listing, run: list[_Start], lines: Sequence[Line], reading: Reading
) -> Listing:
    """Reconsider a list such as "1 ogre, 2 goblins, A dragon", whose numbers may be counts."""
    if 2 * sum(each.may_be_a_count for each in run) <= len(run):
        return listing
    first, last = run[0].place, run[-1].place
    while first and lines[first - 1].text and not is_title(lines[first - 1].text, len(run)):
        first -= 1
    while last + 1 < len(lines) and lines[last + 1].text:
        last += 1
    block = [line for line in lines[first : last + 1] if line.text]
    numbers = [each.label.span.low for each in _starts(block)]
    if len(set(numbers)) < len(numbers) and len(run) < len(block):
        # No table has a label twice, but a count such as "1 exit" can repeat.
        return row_per_line(block)
    has_others = any(line.text[0].isupper() for line in block)
    are_plural = [each.text.partition(" ")[0].endswith("s") for each in run]
    is_counted = are_plural == [each.label.span.low != 1 for each in run]
    if not (has_others or is_counted) and consecutive(listing.rows):
        return listing
    return (listing if reading == "prose" else row_per_line(block))._replace(is_in_doubt=True)


def _pair_numbers_with_results(lines: Sequence[Line]) -> list[Line] | None:
    """Interleave a column of numbers with the column of results that was copied after it."""
    filled = [line for line in lines if line.text]
    labels = [label_in(line.text) for line in filled]
    first = next((place for place, label in enumerate(labels) if label), 0)
    spans = [label.span for label in labels if label]
    results = filled[first + len(spans) :]
    if not consecutive(spans) or any(labels[first + len(spans) :]) or len(results) != len(spans):
        return None
    pairs = zip(filled[first:], results, strict=False)
    return [*lines[: lines.index(filled[first])], *chain.from_iterable(pairs)]


def _columns_in(text: str) -> list[str]:
    """Split a line where each later column starts. The 2 of "1 or 2" starts no column."""
    end = label.end if (label := label_at(text)) else 0
    first, *others = _NEXT_COLUMN.split(text[end:], 100)
    return [text[:end] + first, *others]


def _unstack_columns(lines: Sequence[Line]) -> list[Line] | None:
    """Put in order the rows of columns that were copied side by side, as in "1. Ada 4. Dov"."""
    split = {
        place: _columns_in(line.text)
        for place, line in enumerate(lines)
        if line.text[:1].isdecimal()
    }
    wide = [place for place, cells in split.items() if len(cells) > 1]
    count = sum(len(split[place]) for place in wide)
    if count < 4:
        return None
    # Two lines could be sentences that happen to end in numbers.
    are_whole = _are_consecutive(_starts([lines[place] for place in wide]))
    if count < 5 and are_whole and "  " not in lines[wide[0]].text:
        return None
    first, last = wide[0], wide[-1]
    if last + 1 in split:
        last += 1
    if any(lines[place].text and place not in split for place in range(first, last + 1)):
        return None
    cells = [Line(lines[p].at, c) for p in range(first, last + 1) for c in split.get(p, ())]
    starts = _starts(cells)
    # The 00 of a percentile die comes last.
    starts.sort(key=lambda each: (each.label.span.label == "00", each.label.span.low))
    if len(starts) < len(cells) or not _are_consecutive(starts):
        return None
    return [*lines[:first], *(cells[each.place] for each in starts), *lines[last + 1 :]]
