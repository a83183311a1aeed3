"""Splits a text into lines, and strips the markup that only affects how they look."""

import re
from collections.abc import Sequence

from aethertable.dice.notation.scanner import DICE, token
from aethertable.notes.markdown.wikilinks import BLOCK_ID, with_rollers_as_links
from aethertable.notes.tables.rows import Line

_QUOTED = re.compile(r"^(?: {0,3}>(?!=) ?)+")
_MORE_THAN = re.compile(r"(?m)^>([0-9]{1,6}) ")
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*\n(?:.+\n){0,100}?---$", re.MULTILINE)
_INVISIBLE = re.compile("(?i)[\u200b\u2060\ufeff]|&#x200b;|(?<=[0-9])\ufe0f?\u20e3")
_SPACE = re.compile("[\u00a0\u202f]|&nbsp;")
_BORDER = re.compile(r"\+[-=+]{3,}\+|[┌├└╔╠╚][─-╬]+")
_WORD_PROCESSORS_BULLET = re.compile("^(?:[•◦▪●‣·*o-]\t|[\uf0a7\uf0b7] ?)")
_NUMBERED_HEADING = re.compile(r"(?m)^#{1,6} +(?=\d+(?:[-–]\d+)?[.:)] )")
_BEFORE_ROWS = token(rf"[^.,;]{{0,80}}?{DICE}[)\]*:]* +(?=\(?0?1\b)")
_BETWEEN_ROWS = re.compile(r" ?[,;·] +(?=\(?\d)")
_STARTS_A_ROW = re.compile(r"^\(?(\d+(?:[-–]\d+)?)[-–.:)= ]+")
# A tag is in angle brackets as in HTML, or in square brackets as on a forum.
_TAG = r"[<\[]{}(?: [^<>\[\]\n]{{0,300}})?[>\]]"
_CELL = re.compile(r"(?i)" + _TAG.format("t[dh]"))
_ROW = re.compile(r"(?i)" + _TAG.format("tr"))
_ITEM = re.compile(r"(?i)" + _TAG.format("li"))
_FRAME = re.compile(r"(?i)" + _TAG.format("/?(?:table|thead|tbody|[ou]l|li|t[dh])"))
_END_OF_ROW = re.compile(r"(?i)" + _TAG.format("/tr"))
_CALLOUT = re.compile(r"\[![^\]]{1,50}\][-+]? *(.*)")
_PROPERTIES = re.compile(r"(?m)^> \[!properties\].*(?:\n>.*)*")
_NO_WORDS = re.compile(r"(?:[-*_=] *){3,}|(?:```|~~~).*|[,;\t]+|(?:#[^\W\d][\w/-]* *)+")


def lines_of(text: str) -> tuple[list[Line], dict[int, str]]:
    """Return the stripped lines, and each block id by the index of the line that it ends."""
    text = _FRONT_MATTER.sub("", _PROPERTIES.sub("", text))
    text = _SPACE.sub(" ", _INVISIBLE.sub("", with_rollers_as_links(_without_tags(text))))
    if text.count("\n>") == 1:
        # A single line that starts ">10" means "more than 10", and is not a quotation.
        text = _MORE_THAN.sub(lambda found: f"{int(found[1]) + 1}+ ", text)
    lines, ids, last = list[Line](), dict[int, str](), 0
    for at, typed in enumerate(text.splitlines()):
        line = _QUOTED.sub("", typed)
        if found := BLOCK_ID.search(line):
            line = line[: found.start()]
            ids[at if line.strip() else last] = found[1]
        words = line.strip(" ").lstrip("\t ")
        indent = len(line[: len(line) - len(line.lstrip())].replace("\t", "    "))
        if callout := _CALLOUT.fullmatch(words):
            words = callout[1] and f"{callout[1]}:"
        if _is_underline(words, lines):
            lines[-1] = lines[-1]._replace(text=f"## {lines[-1].text}")
        words = "" if _NO_WORDS.fullmatch(words) or not words.strip() else words
        words = "||" if _BORDER.fullmatch(words) else re.sub("[│║]", "|", words)
        lines.append(Line(at, _WORD_PROCESSORS_BULLET.sub("- ", words), indent))
        last = at if words else last
    return lines, ids


def split_into_rows(text: str) -> str:
    """Give each row a line, where the rows are headings or are all on one line."""
    if len(_NUMBERED_HEADING.findall(text)) > 1:
        return _NUMBERED_HEADING.sub("", text)
    *title, last = text.strip().split("\n")
    found = _BEFORE_ROWS.match(last) if len(title) < 3 else None
    rows = _BETWEEN_ROWS.split(last[found.end() :]) if found else []
    if not found or len(rows) < 3:
        return text
    marked = (_STARTS_A_ROW.sub(r"\1. ", row) for row in rows)
    return "\n".join([*title, found[0].strip(" :") + ":", *marked])


def _without_tags(text: str) -> str:
    """Convert a table or a list in tags to Markdown."""
    if not (_END_OF_ROW.search(text) or _ITEM.search(text)):
        return text
    first, *rows = _ROW.split(_ITEM.sub("\n- ", text))
    lines = [_FRAME.sub("", first)]
    for row in rows:
        cells, *after = _END_OF_ROW.split(row, maxsplit=1)
        lines.append(" ".join(_FRAME.sub("", _CELL.sub("|", cells)).split()))
        lines += filter(str.strip, (_FRAME.sub("", each) for each in after))
    return "\n".join(lines)


def _is_underline(words: str, above: Sequence[Line]) -> bool:
    """Whether a line underlines a heading. Dashes count only under a paragraph's first line."""
    if len(words) < 3 or not above or not above[-1].text or "|" in above[-1].text:
        return False
    is_apart = len(above) == 1 or not above[-2].text
    return is_apart and (not words.strip("=") or (len(words) > 3 and not words.strip("-")))
