"""A text's lines, without the marks that only draw them."""

import re
from collections.abc import Sequence

from aethertable.notes.tables.rows import Line
from aethertable.notes.wikilinks import BLOCK_ID, with_rollers_as_links

_QUOTED = re.compile(r"^(?: {0,3}>(?!=) ?)+")
_CALLOUT = re.compile(r"\[![^\]]{1,50}\][-+]? *(.*)")
_PROPERTIES = re.compile(r"(?m)^> \[!properties\].*(?:\n>.*)*")
_NO_WORDS = re.compile(r"(?:[-*_=] *){3,}|(?:```|~~~).*|[,;\t]+")


def lines_of(text: str) -> tuple[list[Line], dict[int, str]]:
    """Without what is only Markdown. Each block id is given by the place of the line before it."""
    text = re.sub("[\u00a0\u202f]", " ", with_rollers_as_links(_PROPERTIES.sub("", text)))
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
        lines.append(Line(at, re.sub(r"^([•◦▪●‣·*-])\t", r"\1 ", words), indent))
        last = at if words else last
    return lines, ids


def _is_underline(words: str, above: Sequence[Line]) -> bool:
    """Dashes can also lie between rows, so they count only under a first line."""
    if len(words) < 3 or not above or not above[-1].text or "|" in above[-1].text:
        return False
    is_apart = len(above) == 1 or not above[-2].text
    return is_apart and (not words.strip("=") or (len(words) > 3 and not words.strip("-")))
