"""A random table's rows, in numbered lines or a list, as a page has wrapped them."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from aethertable.dice.scanning import token
from aethertable.notes.rows import (
    RANGE,
    Found,
    Row,
    in_order,
    is_rule,
    joined,
    plain_start,
    row_of,
    with_ends_read,
)

_NUMBERED = token(
    rf" *(?P<bullet>[-*+•] +)?[*_]{{0,2}}(?P<bracket>[(\[](?=[-\d]+[)\]] ))?{RANGE}[*_]{{0,2}}"
    r"(?:(?P<mark> ?[:)\]|\t]|[,;](?=[A-Z])|\.(?!\d)| [-=] )[*_]{0,2}| |$|(?-i:(?=[A-Z][a-z])))\s*"
)
_DASHED = re.compile(r"^(\d{1,6}) - (?!\d+ - )(.?)")
_BULLET = re.compile(r"[-*+]\s+|[•◦▪●‣]\s*")
_HEADING = re.compile(r"#{1,6}\s")
_FOOTER = token(r"\d{1,4}|(?:\d{1,4}\W{1,3})?(?:chapter|page) \d.{0,80}")
_NEXT_COLUMN = re.compile(r"(?<=\S)\s+(?=\d{1,3}(?:[-–]\d{1,3}[.:)]?|[.:)])\s+[^\sa-z])")
_UNFINISHED = re.compile(r"\b(?:a|an|the|and|or|of|by|to|for|from|with)$")
_WRAPPED_AT = 30
"""No page is so narrow that it wraps a shorter line."""


def rows_in_lines(lines: list[str]) -> Found:
    return _in_columns(lines) or _numbered(lines) or _listed(lines)


# Numbered lines


class _Candidate(NamedTuple):
    at: int
    row: Row
    marked: bool
    """Whether a range or a sign shows that its number is no part of a sentence."""
    doubtful: bool
    """Whether it may be a count or a footnote, as in "- 2 wolves" or "[1] A house rule"."""


def _candidates(lines: list[str]) -> list[_Candidate]:
    starts = [plain_start(line.strip()) for line in lines]
    if not all(found[2].isdecimal() for found in map(_DASHED.match, starts) if found):
        # Beside "1 - Rain", the dash of "2 - 3 wolves" makes no range.
        starts = [_DASHED.sub(r"\1 : \2", start) for start in starts]
    candidates = []
    for at, line in enumerate(map(str.strip, lines)):
        if found := _NUMBERED.match(starts[at]):
            ranged = found["high"] or found["above"] or found["below"] or found["low"][0] == "-"
            doubtful = bool(found["bracket"] or (found["bullet"] and not found["mark"]))
            marked = bool(ranged or (found["mark"] and not doubtful))
            candidates.append(_Candidate(at, row_of(found, line[found.end() :]), marked, doubtful))
    sure = [each for each in candidates if not each.doubtful]
    return sure or _if_they_are_the_list(candidates, lines)


def _if_they_are_the_list(doubtful: list[_Candidate], lines: list[str]) -> list[_Candidate]:
    """They are if some have ranges, their numbers run on, and no bullet is left over."""
    bullets = {at for at, line in enumerate(lines) if _BULLET.match(line.lstrip())}
    is_all = bullets <= {each.at for each in doubtful}
    are_ranges = any(each.marked for each in doubtful) and _run_on([each.row for each in doubtful])
    return [each._replace(marked=True) for each in doubtful] if is_all and are_ranges else []


def _run_on(rows: list[Row]) -> bool:
    return len(rows) > 1 and all(_follows(one, other) for one, other in pairwise(rows))


def _follows(before: Row, row: Row) -> bool:
    tens_and_units = before.high % 10 in (6, 8) and row.low == before.high // 10 * 10 + 11
    percentile = row.low == 0 and before.high in (9, 99)
    return (
        row.low == abs(before.high) + 1
        or row.low == before.high + 1
        or tens_and_units
        or percentile
    )


def _rows_among(candidates: list[_Candidate], lines: list[str]) -> list[_Candidate]:
    """A bare number may only begin a sentence, or the second line of a row: "10 feet wide"."""
    bare_is_usual = 2 * sum(each.marked for each in candidates) <= len(candidates)
    lower_is_usual = 2 * sum(each.row.text[:1].islower() for each in candidates) > len(candidates)
    kept: list[_Candidate] = []
    for each, after in zip(candidates, [*candidates[1:], None], strict=False):
        row, before = each.row, kept[-1].row if kept else None
        ordered = (not before or before.high < row.low) and (not after or row.low < after.row.low)
        follows = _follows(before, row) if before else after and _follows(row, after.row)
        capital = bool(row.text) and not row.text[0].islower()
        usual = bare_is_usual and (capital or (lower_is_usual and ordered))
        fits = usual or (follows and (ordered or row.low == 0))
        if before and not lines[each.at - 1].strip():
            # After a blank line it may be prose, or the number of a page.
            fits = fits and row.low <= before.high + 10 and (capital or bare_is_usual)
        if each.marked or (fits and (follows or not _FOOTER.fullmatch(lines[each.at].strip()))):
            kept.append(each)
    return kept


def _in_columns(lines: list[str]) -> Found | None:
    """A page's columns are copied side by side, as in "1. Ada 4. Dov"."""
    split = [_cells_of(line) for line in lines]
    wide = [at for at, cells in enumerate(split) if cells[1:]]
    # Two lines could be sentences that happen to end in numbers.
    if len(wide) < (2 if all("  " in lines[at] for at in wide) else 3):
        return None
    end = wide[-1] + 1
    if end < len(lines) and _starts_with_a_digit(lines[end]):
        # The first column is a row longer than the others.
        end += 1
    columns = zip_longest(*split[:end])
    one_column = [cell for column in columns for cell in column if cell is not None]
    found = _numbered([*one_column, "", *lines[end:]])
    return found if found and _run_on(found.rows) else None


def _starts_with_a_digit(line: str) -> bool:
    return line.lstrip()[:1].isdecimal()


def _cells_of(line: str) -> list[str]:
    return _NEXT_COLUMN.split(line.strip(), 9) if _starts_with_a_digit(line) else [line]


def _numbered(lines: list[str]) -> Found | None:
    kept = _rows_among(_candidates(lines), lines)
    steps = [_follows(one.row, other.row) for one, other in pairwise(kept)]
    if not steps or (sum(each.marked for each in kept) < 2 and 2 * sum(steps) < len(steps)):
        return None
    texts, below = _with_wrapped_lines(lines, {each.at: each.row.text for each in kept})
    rows = [each.row._replace(text=text) for each, text in zip(kept, texts, strict=True)]
    # Markdown numbers a list whose every line starts "1.".
    all_ones = all(row.label == "1" for row in rows)
    rows = in_order(texts) if all_ones else with_ends_read(rows)
    return Found(rows, lines[: kept[0].at], below=below)


def _with_wrapped_lines(lines: list[str], starts: dict[int, str]) -> tuple[list[str], str]:
    """Each row's text, with the lines straight below it, and any below the last that is prose."""
    texts, last, open_row = list[str](), max(starts), False
    titles = {line.strip() for line in lines[: min(starts)]}
    for at, line in enumerate(lines):
        words = line.strip()
        if at in starts:
            texts.append(starts[at])
            open_row = True
        elif _FOOTER.fullmatch(words) or (words and words in titles):
            continue
        elif not words or _HEADING.match(words) or is_rule(words):
            is_mid_sentence = not words and at < last and lines[at + 1][:1].islower()
            open_row = open_row and (is_mid_sentence or not texts[-1])
        elif open_row:
            if not (at < last or line[0].isspace() or _goes_on(texts, words)):
                return texts, words
            texts[-1] = joined(texts[-1], words).strip()
    return texts, ""


def _goes_on(texts: list[str], words: str) -> bool:
    if not texts[-1] or words[0].islower() or texts[-1][-1] in ",-":
        return True
    if len(texts[-1]) >= _WRAPPED_AT and _UNFINISHED.search(texts[-1][-20:]):
        return True
    return all(text.endswith(".") for text in texts[-3:-1]) and texts[-1][-1].isalnum()


# Lists


def _listed(lines: list[str]) -> Found:
    bullets = {
        at: line[found.end() :]
        for at, line in enumerate(lines)
        if (found := _BULLET.match(line, 0 if line[:2] == "  " else len(line) - len(line.lstrip())))
        and not is_rule(line)
    }
    if len(bullets) > 1:
        texts, _ = _with_wrapped_lines(lines, bullets)
        return Found(in_order(texts), lines[: min(bullets)])
    blocks: list[list[int]] = [[]]
    for at, line in enumerate(map(str.strip, lines)):
        if line and not (_HEADING.match(line) or is_rule(line) or line.endswith(":")):
            blocks[-1].append(at)
        else:
            blocks.append([])
    places = [at for block in _blocks_of_the_list(blocks, lines) for at in block]
    texts = [lines[at].strip().replace("\t", " · ") for at in places]
    return Found(in_order(_unwrapped(texts)), lines[: places[0]] if places else [])


def _blocks_of_the_list(blocks: list[list[int]], lines: list[str]) -> Iterator[list[int]]:
    """Prose comes in shorter blocks than a list does, and ends its sentences."""
    longest, begun = max(map(len, blocks)), False
    for block in blocks:
        is_long = len(block) >= min(longest, max(longest / 2, 2))
        if is_long or (begun and len(block) > 1 and lines[block[-1]].strip()[-1] not in ".!?"):
            begun = True
            yield block


def _unwrapped(lines: list[str]) -> list[str]:
    capitals_are_usual = 2 * sum(line[0].isupper() for line in lines) > len(lines)
    texts: list[str] = []
    for line in lines:
        if texts and capitals_are_usual and line[0].islower() and len(texts[-1]) >= _WRAPPED_AT:
            texts[-1] = joined(texts[-1], line)
        else:
            texts.append(line)
    return texts
