"""Tables with no numbers: bullets, or bare lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import Literal

from aethertable.dice.notation.scanner import DICE, token
from aethertable.notes.tables.rows import Line, Listing, Reading, join_wrapped, unnumbered_rows
from aethertable.notes.tables.table_dice import count_totals

BULLET = re.compile(r"(?:[-*+–—]\s+(?:\[[ xX]\] )?|[•◦▪●‣·]\s*)")
_BOLD = re.compile(r"(\*\*|__)[^*_]{1,200}\1:?")
_DICE_LINE = token(rf"[\W_]*(?:roll (?:an? )?\W*{DICE}.*|(?:dice: ?)?{DICE}[-+\d ]*[\W_]*)")
_ENDS_IN_DICE = token(rf"[(\[](?:roll )?{DICE}[)\]]\W*$|[-,:] {DICE}$")
_NAMES_DICE = token(rf"^[\W_]*{DICE} |{_ENDS_IN_DICE.pattern}")
_HAS_DICE_LAST = token(rf"{DICE}\W*$")
_DICE_AND_WORDS = token(rf"({DICE}) (\w.*)")
_HEADING_WORD = token(
    r"\b(?:table|result|name|encounter|event|rumou?r|effect|trait|type|hook|complication|item|"
    r"location|feature|omen|mishap|reaction|quirk|motive|goal|secret|treasure|loot|weather|"
    r"description|entry|outcome|option|value|text)s?\b"
)
_A_HEADING = token(r"(?:result|name|outcome|description|entry)s?|encounters|items")
_UNFINISHED = re.compile(r"(?:\b(?:a|an|the|and|or|of|by|to|for|from|with|who|that)|[,;]|\w-)$")
_SENTENCE = re.compile(r"[.!?][\"”’)*_]*$")
_ABOUT_THE_TABLE = token(
    r"\b(?:(?:re-?)?roll|tables?|results?|choose|pick)\b|https?:"
    r"|^\W*(?:it|these|each|this|they|all|add|if|when|note|see|use|source|from|adapted|continued)\b"
)
_WRAPPED_AT = 30
"""A line shorter than this was not wrapped, because no page is that narrow."""
_FITS_NO_DICE = -1
"""A number of rows with which only a line's style can make it a title."""


def is_title(text: str, rows: int = 0) -> bool:
    """Whether a line is a title. "d6 Weather" is one only if it has six `rows` under it."""
    if _is_styled_as_a_title(text) or _DICE_LINE.fullmatch(text[:300]):
        return True
    if not rows:
        return bool(_NAMES_DICE.search(text[:300]))
    has_dice = _NAMES_DICE.search(text[:300]) or _HAS_DICE_LAST.search(text[:300])
    return bool(has_dice) and count_totals(text) == rows


def is_column_heading(words: str) -> bool:
    return bool(_HEADING_WORD.search(words))


def continues_row(texts: Sequence[str], words: str) -> bool:
    """Whether the line `words` is the rest of the last of some bulleted or numbered rows."""
    starts_small = words[0].islower() and not _DICE_AND_WORDS.fullmatch(words)
    if starts_small or (len(texts[-1]) >= _WRAPPED_AT and _is_unfinished(texts[-1])):
        return True
    earlier = texts[-3:-1]
    return all(text.endswith(".") for text in earlier) and texts[-1][-1:].isalnum()


def _is_unfinished(text: str) -> bool:
    return bool(_UNFINISHED.search(text[-20:]))


def _is_sentence(text: str) -> bool:
    return bool(_SENTENCE.search(text[-10:]))


def row_per_line(lines: Sequence[Line]) -> Listing:
    return Listing(unnumbered_rows([line.text for line in lines]), [line.at for line in lines])


def plain_listings(lines: Sequence[Line], reading: Reading) -> list[Listing]:
    if sum(bool(BULLET.match(line.text)) for line in lines) > 1:
        found, inner = _bulleted_listings(lines), _sublists(lines)
        if found and inner:
            chosen = inner if reading == "prose" else found
            return [each._replace(is_in_doubt=True) for each in chosen]
        if found or inner:
            return found or inner
    bare = (each for blocks in _blocks_by_title(lines) for each in _block_listings(blocks, reading))
    return [each._replace(layout="bare") for each in bare if len(each.rows) > 1]


# Bullets


def _bulleted_listings(lines: Sequence[Line]) -> list[Listing]:
    """Read bulleted lists. A paragraph between two bullets begins another list."""
    margin = min(line.indent for line in lines if BULLET.match(line.text)) + 2
    listings, texts, used, stray, is_apart = [], list[str](), list[int](), "", False
    # The two made-up lines close the last list.
    for place, line in enumerate([*lines, Line(-1, ""), Line(-1, "The end:")]):
        bullet = BULLET.match(line.text) if line.indent < margin else None
        next_line = lines[place + 1] if place + 1 < len(lines) else Line(-1, "")
        is_between = not is_apart and BULLET.match(next_line.text) and not is_title(line.text)
        if not line.text:
            is_apart = True
            continue
        if bullet:
            texts.append(line.text[bullet.end() :])
        elif texts and (
            line.indent >= margin
            or is_between
            or (not is_apart and continues_row(texts, line.text))
        ):
            texts[-1] = join_wrapped(texts[-1], line.text)
        else:
            stray = "" if is_apart or is_title(line.text) else line.text
            if len(texts) > 1:
                listings.append(Listing(unnumbered_rows(texts), used, stray=stray))
            texts, used = [], []
            continue
        used.append(line.at)
        is_apart = False
    return listings


def _sublists(lines: Sequence[Line]) -> list[Listing]:
    """Read each bullet's own list as a table, if every bullet has one and so may be a title."""
    bullets = [line for line in lines if BULLET.match(line.text)]
    runs = groupby(bullets, lambda line: line.indent >= bullets[0].indent + 2)
    groups = [list(run) for _, run in runs]
    titles, lists = groups[::2], groups[1::2]
    are_titles = len(titles) == len(lists) and all(len(each) == 1 for each in titles)
    if not are_titles or any(len(each) < 2 for each in lists):
        return []
    if all(": " in line.text for line in chain(*lists)):
        # The inner bullets describe the outer one, as in "Owner: Ada".
        return []
    return [listing for each in lists for listing in _bulleted_listings(each)]


# Bare lines


def _blocks_by_title(lines: Sequence[Line]) -> Iterator[list[list[Line]]]:
    """Yield the blocks of lines under each title, without the title."""
    runs = (list(each) for filled, each in groupby(lines, lambda x: bool(x.text)) if filled)
    blocks = [block for run in runs for block in _split_at_titles(run)]
    # A list in which every block starts in bold has no titles.
    are_rows = all(len(block) == 1 and is_title(block[0].text) for block in blocks)
    current: list[list[Line]] = []
    rest = sum(map(len, blocks))
    for place, block in enumerate(blocks):
        rest -= len(block)
        # A title's rows may be the rest of its block, all the lines after it, or the next block.
        row_counts = [len(block) - 1, len(block) - 1 + rest]
        row_counts += map(len, blocks[place + 1 : place + 2])
        while block and not are_rows and _starts_with_a_title(block, row_counts):
            if count_totals(block[0].text):
                # Dice on the line under a title's dice are a result.
                row_counts = [_FITS_NO_DICE]
            block = block[1:]
            if current:
                yield current
            current = []
        if block:
            current.append(block)
    if current:
        yield current


def _split_at_titles(block: list[Line]) -> Iterator[list[Line]]:
    """Split a block that starts with a title at its later titles, which need no blank line."""
    titles = [place for place, line in enumerate(block) if _is_styled_as_a_title(line.text)]
    if titles[:1] != [0] or any(b - a < 3 for a, b in pairwise([*titles, len(block)])):
        titles = [0]
    return (block[start:end] for start, end in pairwise([*titles, len(block)]))


def _is_styled_as_a_title(text: str) -> bool:
    return text.endswith(":") or bool(_BOLD.fullmatch(text))


def _starts_with_a_title(block: list[Line], counts: list[int]) -> bool:
    """Whether a block starts with a title. A line that looks like the next line is only a row."""
    first, second = block[0].text, block[1].text if len(block) > 1 else ""
    signs = (_is_styled_as_a_title, _DICE_LINE.fullmatch, _HAS_DICE_LAST.search)
    are_alike = any(has_sign(first) and has_sign(second) for has_sign in signs)
    if are_alike and count_totals(second) != len(block) - 2:
        return False
    is_sure = is_title(first, _FITS_NO_DICE) or not second or first_line_is(first) == "title"
    return is_sure and any(is_title(first, count) for count in counts if count)


def first_line_is(text: str) -> Literal["title", "row", "either"]:
    """Classify a first line: above four lines, "d4 Weather" is a title and "1d4 wolves" a row."""
    found = _DICE_AND_WORDS.fullmatch(text)
    if not found or is_column_heading(found[2]):
        return "title"
    has_a_count, is_capital = found[1][0].isdecimal(), found[2][0].isupper()
    if is_capital:
        return "either" if has_a_count and found[2].endswith("s") else "title"
    return "row" if has_a_count else "either"


def _block_listings(blocks: list[list[Line]], reading: Reading) -> list[Listing]:
    """Read blocks as one list, or as several lists if each may have a plain title."""
    if len(blocks) < 2 or not all(map(_may_have_a_title, blocks)):
        return [_bare_listing(blocks, reading)]
    lists = [block[1:] for block in blocks] if reading == "prose" else [list(chain(*blocks))]
    return [row_per_line(lines)._replace(is_in_doubt=True) for lines in lists]


def _may_have_a_title(block: list[Line]) -> bool:
    return len(block) > 2 and len(block[0].text) < _WRAPPED_AT and not _is_sentence(block[0].text)


def _may_be_headings(first: str, others: Sequence[Line]) -> bool:
    """Whether a first line may be column headings, a title in capitals, or a foreign die."""
    if len(others) < 2:
        return False
    if "\t" in first.strip():
        return 2 * sum("\t" in line.text for line in others) >= len(others)
    if _A_HEADING.fullmatch(first) or first.lstrip("1")[1:] == str(len(others)):
        return True
    return first.isupper() and not any(line.text.isupper() for line in others)


def _bare_listing(blocks: list[list[Line]], reading: Reading) -> Listing:
    """Make a row of each line, unless it is plainly prose or the rest of the line above."""
    if reading == "lines":
        listing = row_per_line(list(chain(*blocks)))
        return listing._replace(is_in_doubt=_bare_listing(blocks, "auto").is_in_doubt)
    start, end, is_in_doubt = 0, len(blocks), False
    main = max(blocks, key=len)
    if _is_wrapped_prose(main):
        lists = (block for block in blocks if len(block) > 1 and not _is_wrapped_prose(block))
        main = max(lists, key=len, default=main)
    while blocks[start] is not main and _is_prose(blocks[start], main, leads=True):
        start += 1
    while blocks[end - 1] is not main and _is_prose(blocks[end - 1], main, leads=False):
        end -= 1
    if end - start == 2 and len(main) > 1:
        # One line apart from the rest may be a title, or a remark.
        is_above = len(blocks[start]) == 1
        last = blocks[end - 1]
        is_below = len(last) == 1 and (_stands_out(last, main) or _is_about_the_table(last[0].text))
        is_in_doubt = is_above or is_below
        if reading == "prose" and is_above:
            start += 1
        if reading == "prose" and is_below:
            end -= 1
    lines = list(chain(*blocks[start:end]))
    first, *others = lines
    may_be_dice = first_line_is(first.text) == "either" and count_totals(first.text) == len(others)
    if may_be_dice or _may_be_headings(first.text, others):
        is_in_doubt = True
        if reading == "prose":
            lines = others
    texts = _join_wrapped_lines(lines, reading)
    # If one row starts with a small letter, so may the line that was joined to another.
    if len(texts) < len(lines):
        is_in_doubt |= any(text[0].islower() for text in _join_wrapped_lines(lines, "auto"))
    return Listing(unnumbered_rows(texts), [line.at for line in lines], is_in_doubt=is_in_doubt)


def _is_wrapped_prose(block: list[Line]) -> bool:
    *lines, last = (line.text for line in block)
    is_long = all(len(line) >= 2 * _WRAPPED_AT for line in lines)
    return is_long and _is_sentence(last) and 2 * sum(map(_is_sentence, lines)) < len(lines)


def _stands_out(block: list[Line], main: list[Line]) -> bool:
    """Whether a block is a sentence, while most lines of the main block are not."""
    sentences = sum(_is_sentence(line.text) for line in main)
    return _is_sentence(block[-1].text) and 2 * sentences < len(main)


def _is_prose(block: list[Line], main: list[Line], leads: bool) -> bool:
    if len(main) < 2 or not (len(block) == 1 or _is_wrapped_prose(block)):
        return False
    words = " ".join(line.text for line in block)
    is_long = len(words) > max(40, *(2 * len(line.text) for line in main))
    if _is_about_the_table(words):
        return leads or _stands_out(block, main)
    return _stands_out(block, main) and (leads or is_long)


def _is_about_the_table(words: str) -> bool:
    return bool(_ABOUT_THE_TABLE.search(words[:500]))


def _join_wrapped_lines(lines: list[Line], reading: Reading) -> list[str]:
    """Join wrapped lines. A small first letter is not proof, because a row can start with one."""
    capitals = [line.text for line in lines if not line.text[0].islower()]
    ends_show = 2 * sum(_is_sentence(line.text) for line in lines) > len(capitals)
    texts: list[str] = []
    for before, line in pairwise([Line(-2, ""), *lines]):
        is_under = line.at == before.at + 1 and len(capitals) > 1
        above = texts[-1] if is_under and texts[-1][0].isupper() else ""
        may_go_on = line.text[0].islower() and len(above) >= _WRAPPED_AT
        is_cut = _is_unfinished(above) or (ends_show and not _is_sentence(above))
        if may_go_on and (is_cut or reading == "prose"):
            texts[-1] = join_wrapped(above, line.text)
        else:
            texts.append(line.text)
    return texts
