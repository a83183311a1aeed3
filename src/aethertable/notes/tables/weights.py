"""Rows with no label at the start, whose chances are weights or ranges among their words."""

import re
from collections.abc import Sequence
from itertools import accumulate

from aethertable.notes.tables.labels import resolve_end_rows
from aethertable.notes.tables.rows import Listing, Reading, Row, consecutive
from aethertable.text.phrases import filled

# Any short sign or word may join a range's ends, since only rows that fit together count.
_SPAN = re.compile(
    r"(?<![\w.,+-])([0-9]{1,4})(?:(?: ?[^\w\s,.:()]{1,2} ?| [^\W\d]{1,3} )([0-9]{1,4}))?(?![\w%])"
)
_PERCENTAGE = re.compile(r"(?<![\w.,–-])([0-9]{1,3}) ?%")
_LEAD_IN = re.compile(r"(?i)\b(?:roll|on an?|if)\b")
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)
_BESIDE_A_NUMBER = " :;,.=·|-–—*_`'\"()[]"
_AFTER_A_NUMBER = re.compile(r"^[*_`'\")\]]*[ :;,.=·|–—-]*")
"""Matches the punctuation after a number, but not a link or emphasis that opens the words."""


def weighted_rows(weights: Sequence[int], texts: Sequence[str]) -> list[Row]:
    """Number the rows so that each takes as many faces of one die as its weight."""
    rows = []
    for weight, high, text in zip(weights, accumulate(weights), texts, strict=True):
        low = high - weight + 1
        rows.append(Row(low, high, f"{low}–{high}" if weight > 1 else str(low), text))
    return rows


def with_inner_numbers(listing: Listing, reading: Reading) -> Listing:
    """Number a list from percentages or ranges inside its rows, if they fit together as a die."""
    texts = [row.text for row in listing.rows]
    if listing.is_numbered or listing.layout == "grid" or len(texts) < 2:
        return listing
    if reading != "lines" and (rows := by_percentage(texts)):
        return listing._replace(rows=rows, layout="marked")
    found = [list(_SPAN.finditer(text[:300])) for text in texts]
    for place in (0, -1) if all(found) else ():
        spans = [each[place] for each in found]
        rows = resolve_end_rows(list(map(_row, spans, _other_words(spans, texts))))
        is_a_table = consecutive(rows) and rows[0].low <= 3 and all(row.text for row in rows)
        if not (is_a_table and any(row.low < row.high for row in rows) and _stand_apart(spans)):
            continue
        # Numbers that follow the words may be ages or counts.
        is_a_die = (rows[0].low == 1 and rows[-1].high in _USUAL_SIDES) or spans[0][1][0] == "0"
        is_in_doubt = not (is_a_die or _have_same_prefix(spans))
        if reading == "lines" or (is_in_doubt and reading == "auto"):
            return listing._replace(is_in_doubt=is_in_doubt)
        return listing._replace(rows=rows, layout="marked", is_in_doubt=is_in_doubt)
    return listing


def _have_same_prefix(numbers: Sequence[re.Match[str]]) -> bool:
    """Whether every row has the same text before its number."""
    return len({each.string[: each.start()] for each in numbers}) == 1


def _stand_apart(numbers: Sequence[re.Match[str]]) -> bool:
    """Whether the numbers are not part of a phrase, as they are in "Wait 1-2 days"."""
    befores = [each.string[: each.start()] for each in numbers]
    afters = [each.string[each.end() :] for each in numbers]
    if _have_same_prefix(numbers):
        go_on = any(re.match(" [a-z]", after) for after in afters)
        return not go_on or bool(_LEAD_IN.search(befores[0]))
    last_words = {"".join(re.findall(r"\w+", before)[-1:]) for before in befores}
    are_last = not any(re.search(r"\w", after) for after in afters)
    return are_last and len(last_words) > 1 and not any(map(_has_an_open_bracket, befores))


def _has_an_open_bracket(words: str) -> bool:
    words = words.rstrip("([ ")
    return words.count("(") > words.count(")")


def by_percentage(texts: Sequence[str]) -> list[Row]:
    """Weight the rows by their percentages, if each has one and they add up to 100."""
    found = [each for each in map(_PERCENTAGE.search, texts) if each]
    weights = [int(each[1]) for each in found]
    if len(found) < len(texts) or sum(weights) != 100 or not all(weights):
        return []
    return weighted_rows(weights, _other_words(found, texts)) if _stand_apart(found) else []


def _row(span: re.Match[str], text: str) -> Row:
    first, last = span[1], span[2] or span[1]
    high = int(last) or (10 ** len(last) if int(first) else 0)
    return Row(int(first), high, first if first == last else f"{first}–{last}", text)


def _other_words(numbers: Sequence[re.Match[str]], texts: Sequence[str]) -> list[str]:
    """Return each row's text without its number, or a prefix that all share, such as "On a"."""
    is_shared = _have_same_prefix(numbers)
    words = []
    for number, text in zip(numbers, texts, strict=True):
        before = "" if is_shared else text[: number.start()].rstrip(_BESIDE_A_NUMBER)
        after = _AFTER_A_NUMBER.sub("", text[number.end() :])
        words.append(" ".join(filled(before, after)))
    return words
