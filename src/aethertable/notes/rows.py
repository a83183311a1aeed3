"""Finding a random table's rows in text from a PDF, a spreadsheet or Obsidian."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from aethertable.dice.scanning import DICE, plain_signs, token

_RANGE = (
    r"(?P<low>-?\d{1,6})(?:"
    r" ?(?:-|to|\.\.) ?(?P<high>-?\d{1,6})(?![\w%])"
    r"|(?P<above>\+| or (?:more|higher)\b)"
    r"|(?P<below>-(?=[\s:]|$)| or (?:less|lower)\b))?"
)
_NUMBERED = token(
    rf"(?P<bullet>[-*+•] +)?[*_]{{0,2}}{_RANGE}[*_]{{0,2}}"
    r"(?:(?P<mark> ?[:)|\t]|\.(?!\d)| [-=] )[*_]{0,2}| |$)\s*"
)
_CELL = token(rf"[*_`]{{0,2}}{_RANGE}[.:]?[*_`]{{0,2}}")
_BULLET = re.compile(r"[-*+]\s+|[•◦▪●‣]\s*")
_QUOTED = re.compile(r"^(?: {0,3}> ?)+")
_DICE = token(DICE)
_RULE = re.compile(r"[-:|=*_\s]+")
_HEADING = re.compile(r"#{1,6}\s")
# A bar inside a link, or after a backslash, is part of its cell.
_PIECE = re.compile(r"\[\[[^\[\]]*\]\]|\\\||\||[^|\[\\]+|.")
_WRAPPED_AT = 30
"""No page is so narrow that it wraps a shorter line."""


class Row(NamedTuple):
    """An open end is infinite. A row with no number of its own has no `label`."""

    low: float
    high: float
    label: str
    text: str


class Found(NamedTuple):
    rows: list[Row]
    above: list[str]
    """The lines before the rows, which may say what to roll."""
    heading: str = ""
    """That of the first column."""
    fault: str = ""


def find_rows(text: str) -> Found:
    lines = _lines(text)
    return _in_cells(lines) or _numbered(lines) or _listed(lines)


def has_dice_column(text: str) -> bool:
    found = _in_cells(_lines(text))
    return found is not None and bool(_DICE.search(found.heading))


def _lines(text: str) -> list[str]:
    lines = text.replace("\u00a0", " ").replace("\u202f", " ").splitlines()
    return [_QUOTED.sub("", line).rstrip(" ") for line in lines]


def _row(found: re.Match[str], text: str) -> Row:
    typed_low, typed_high = found["low"], found["high"] or found["low"]
    low: float = int(typed_low)
    high: float = int(typed_high)
    if high == 0 and low > 0:
        # A percentile die shows 100 as 00.
        high = 10 ** len(typed_high)
    label = f"{typed_low}–{typed_high}" if found["high"] else typed_low
    if found["above"] or found["below"]:
        low, high = (low, inf) if found["above"] else (-inf, high)
        label += "+" if found["above"] else " or less"
    return Row(low, high, label, " ".join(text.replace("\t", " · ").split()).strip("· "))


def _with_ends_read(rows: list[Row]) -> list[Row]:
    """Only the rows beside them say what `-2` and `00` mean."""
    if len(rows) < 2:
        return rows
    first, last = rows[0], rows[-1]
    if first.low == first.high < 0 and rows[1].low > -first.low:
        rows[0] = Row(-inf, -first.low, f"{first.label[1:]} or less", first.text)
    if last.low == last.high == 0 and first.low > 0:
        top = 10 ** len(last.label)
        rows[-1] = last._replace(low=top, high=top)
    return rows


def _in_order(texts: Sequence[str]) -> list[Row]:
    return [Row(place, place, "", " ".join(text.split())) for place, text in enumerate(texts, 1)]


def _joined(start: str, rest: str) -> str:
    return (
        start + rest.strip() if start[-2:-1].isalpha() and start[-1] == "-" else f"{start} {rest}"
    )


# Cells


def _cells(line: str) -> list[str]:
    if "\t" in line and not line.lstrip().startswith("|"):
        return [cell.strip().strip('"') for cell in line.split("\t")]
    cells = [""]
    for piece in _PIECE.findall(line.strip().removeprefix("|")):
        if piece == "|":
            cells.append("")
        else:
            cells[-1] += piece.replace("\\|", "|")
    return [cell.strip() for cell in (cells if cells[-1] else cells[:-1])]


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line)) and bool(line.strip())


def _in_cells(lines: list[str]) -> Found | None:
    """The first table whose first heading holds dice, or else the first of any."""
    starts: list[int] = []
    for at, (line, below) in enumerate(pairwise(lines)):
        ruled = "|" in below and "-" in below and _is_rule(below)
        if ruled or "\t" in line or "|" in line:
            heads = _cells(line)
            has_dice = len(heads) > 1 and bool(_DICE.search(heads[0]))
            if has_dice and not _NUMBERED.match(plain_signs(line.strip())):
                starts.insert(0, at)
                break
            if ruled and heads:
                starts.append(at)
    if not starts:
        return None
    heads = [head.strip("*_` ") for head in _cells(lines[starts[0]])]
    rows, fault = _rows_under(heads, _body(lines[starts[0] :]))
    return Found(rows, lines[: starts[0]], heads[0], fault) if rows else None


def _body(lines: list[str]) -> list[list[str]]:
    divider, heads = "\t" if "\t" in lines[0] else "|", _cells(lines[0])
    body: list[list[str]] = []
    for at, line in enumerate(lines[1:], 1):
        if divider in line:
            cells = _cells(line)
            if any(cells) and not _is_rule(line) and cells != heads:
                body.append(cells)
        elif divider == "|":
            break
        elif line.strip() and body and lines[at - 1].strip():
            more_follow = any("\t" in later for later in lines[at + 1 : at + 4])
            if more_follow or line.strip()[0].islower():
                body[-1][-1] = _joined(body[-1][-1], line.strip('"'))
    return body


def _rows_under(heads: list[str], body: list[list[str]]) -> tuple[list[Row], str]:
    if not any(_CELL.fullmatch(plain_signs(cells[0])) for cells in body):
        return _in_order([_told(heads, cells) for cells in body]), ""
    # A long table is often printed in halves, side by side.
    width = next((at for at in range(2, len(heads)) if heads[at] == heads[0]), 0)
    parts = [(at, at + width) for at in range(0, len(heads), width)] if width else [(0, 10_000)]
    rows, fault = list[Row](), ""
    for start, end in parts[:10]:
        for number, *cells in (each[start:end] for each in body if any(each[start:end])):
            text = _told(heads[1:], cells)
            if found := _CELL.fullmatch(plain_signs(number)):
                rows.append(_row(found, text))
            elif rows and not number:
                rows[-1] = rows[-1]._replace(text=_joined(rows[-1].text, text))
            else:
                fault = fault or f"{number} {text}"
    return _with_ends_read(rows), fault


def _told(heads: list[str], cells: list[str]) -> str:
    """The first cell, and any others with their headings."""
    heads = ["", *heads[1:], *[""] * len(cells)]
    pairs = zip(heads, cells, strict=False)
    return " · ".join(f"{head}: {cell}" if head else cell for head, cell in pairs if cell)


# Numbered lines


class _Candidate(NamedTuple):
    at: int
    row: Row
    marked: bool
    """Whether a range or a sign shows that its number is no part of a sentence."""


def _candidates(lines: list[str]) -> list[_Candidate]:
    candidates = []
    for at, line in enumerate(map(str.strip, lines)):
        if found := _NUMBERED.match(plain_signs(line[:40])):
            ranged = found["high"] or found["above"] or found["below"] or found["low"][0] == "-"
            if found["mark"] or not found["bullet"]:
                row = _row(found, line[found.end() :])
                candidates.append(_Candidate(at, row, bool(found["mark"] or ranged)))
    return candidates


def _follows(before: Row, row: Row) -> bool:
    tens_and_units = before.high % 10 in (6, 8) and row.low == before.high // 10 * 10 + 11
    percentile = row.low == 0 and before.high in (9, 99)
    return (
        row.low == abs(before.high) + 1
        or row.low == before.high + 1
        or tens_and_units
        or percentile
    )


def _rows_among(candidates: list[_Candidate]) -> list[_Candidate]:
    """A bare number may only begin a sentence, or the second line of a row: "10 feet wide"."""
    bare_is_usual = 2 * sum(each.marked for each in candidates) <= len(candidates)
    lower_is_usual = 2 * sum(each.row.text[:1].islower() for each in candidates) > len(candidates)
    kept: list[_Candidate] = []
    for each, after in zip(candidates, [*candidates[1:], None], strict=False):
        row, before = each.row, kept[-1].row if kept else None
        in_order = (not before or before.high < row.low) and (not after or row.low < after.row.low)
        follows = _follows(before, row) if before else after and _follows(row, after.row)
        capital = bool(row.text) and not row.text[0].islower()
        usual = bare_is_usual and (capital or (lower_is_usual and in_order))
        if each.marked or usual or (follows and (in_order or row.low == 0)):
            kept.append(each)
    return kept


def _numbered(lines: list[str]) -> Found | None:
    kept = _rows_among(_candidates(lines))
    steps = [_follows(one.row, other.row) for one, other in pairwise(kept)]
    if not steps or (sum(each.marked for each in kept) < 2 and 2 * sum(steps) < len(steps)):
        return None
    texts = _with_wrapped_lines(lines, {each.at: each.row.text for each in kept})
    rows = [each.row._replace(text=text) for each, text in zip(kept, texts, strict=True)]
    # Markdown numbers a list whose every line starts "1.".
    all_ones = all(row.label == "1" for row in rows)
    return Found(_in_order(texts) if all_ones else _with_ends_read(rows), lines[: kept[0].at])


def _with_wrapped_lines(lines: list[str], starts: dict[int, str]) -> list[str]:
    """Each row's text, with the lines straight below it. Below the last, those may be prose."""
    texts, last, open_row = list[str](), max(starts), False
    for at, line in enumerate(lines):
        words = line.strip()
        if at in starts:
            texts.append(starts[at])
            open_row = True
        elif not words or _HEADING.match(words) or _is_rule(words):
            open_row = open_row and not texts[-1]
        elif open_row:
            open_row = at < last or line[0].isspace() or _goes_on(texts, words)
            texts[-1] = _joined(texts[-1], words).strip() if open_row else texts[-1]
    return texts


def _goes_on(texts: list[str], words: str) -> bool:
    if not texts[-1] or words[0].islower() or texts[-1][-1] in ",-":
        return True
    return all(text.endswith(".") for text in texts[-3:-1]) and texts[-1][-1].isalnum()


# Lists


def _listed(lines: list[str]) -> Found:
    bullets = {
        at: line[found.end() :]
        for at, line in enumerate(lines)
        if (found := _BULLET.match(line, 0 if line[:2] == "  " else len(line) - len(line.lstrip())))
        and not _is_rule(line)
    }
    if len(bullets) > 1:
        return Found(_in_order(_with_wrapped_lines(lines, bullets)), lines[: min(bullets)])
    blocks: list[list[int]] = [[]]
    for at, line in enumerate(map(str.strip, lines)):
        if line and not (_HEADING.match(line) or _is_rule(line) or line.endswith(":")):
            blocks[-1].append(at)
        else:
            blocks.append([])
    # Prose comes in shorter blocks than the list does.
    longest = max(map(len, blocks))
    places = [
        at for block in blocks if len(block) >= min(longest, max(longest / 2, 2)) for at in block
    ]
    texts = [lines[at].strip().replace("\t", " · ") for at in places]
    return Found(_in_order(_unwrapped(texts)), lines[: places[0]] if places else [])


def _unwrapped(lines: list[str]) -> list[str]:
    capitals_are_usual = 2 * sum(line[0].isupper() for line in lines) > len(lines)
    texts: list[str] = []
    for line in lines:
        if texts and capitals_are_usual and line[0].islower() and len(texts[-1]) >= _WRAPPED_AT:
            texts[-1] = _joined(texts[-1], line)
        else:
            texts.append(line)
    return texts
