"""The parts of a Markdown text: its code, its tables, and what lies under each heading."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from aethertable.notes.markdown.wikilinks import BLOCK_ID, LINK, ROLLER, without_links
from aethertable.text.names import plain_spelling

_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_FENCE = re.compile(r"[> \t]*+(```++|~~~++)[ \t]*+([^`\n]*+)")
_RULE = re.compile(r"(?m)^(?=.*\|)(?=.*-)[>|:\- \t]+$")
_BLANK_LINES = re.compile(r"(\n[> \t]*\n)")
_BEFORE_A_BLOCK = re.compile(r"(?m)\n\n|^#{1,6} .*\n")
_BARE_BAR = re.compile(r"(?<!\\)\|")
_CODE = re.compile(r"(?<!`)(`+)[^`\n]+\1(?!`)")
_LINK_OR_CODE = re.compile(rf"\[\[[^\[\]\n]{{1,500}}\]\]|{_CODE.pattern}")


class Heading(NamedTuple):
    start: int
    level: int
    words: str


def _lines(text: str) -> Iterator[tuple[int, str, bool]]:
    """Yield each line's start, its text, and whether it is code. An admonition is not code."""
    start, fence, admonitions = 0, "", list[str]()
    for line in text.split("\n"):
        found, was_code = _FENCE.fullmatch(line), bool(fence)
        if found and fence:
            fence = "" if found[1].startswith(fence) and not found[2] else fence
        elif found and found[2].lower().startswith("ad-"):
            admonitions.append(found[1])
        elif found and admonitions and found[1].startswith(admonitions[-1]) and not found[2]:
            admonitions.pop()
        elif found:
            fence = found[1]
        yield start, line, was_code or bool(fence)
        start += len(line) + 1


def outside_code(text: str, rewrite: Callable[[str], str]) -> str:
    """Apply `rewrite` to every piece of the text that is not code. Dice rollers are not code."""

    def pieces(line: str) -> Iterator[str]:
        at = 0
        for code in _LINK_OR_CODE.finditer(line):
            if code[1] and not ROLLER.fullmatch(code[0].strip("` ")):
                yield from (rewrite(line[at : code.start()]), code[0])
                at = code.end()
        yield rewrite(line[at:])

    return "\n".join(
        line if is_code else "".join(pieces(line)) for _, line, is_code in _lines(text)
    )


def without_code(text: str) -> str:
    return "\n".join(_CODE.sub("", line) for _, line, is_code in _lines(text) if not is_code)


def fence_kinds(text: str) -> set[str]:
    openings = (_FENCE.fullmatch(line) for _, line, is_code in _lines(text) if is_code)
    return {found[2].split()[0].lower() for found in openings if found and found[2].strip()}


def with_bars_escaped(text: str) -> str:
    """Escape the bar of each `[[Name|words]]` in a table, where it would end the cell."""

    def escaped(block: str) -> str:
        is_a_table = "[[" in block and _RULE.search(block)
        return LINK.sub(lambda link: _BARE_BAR.sub(r"\\|", link[0]), block) if is_a_table else block

    return "".join(map(escaped, _BLANK_LINES.split(text)))


def anchor_of(words: str) -> str:
    """Make a key that is the same for a heading and any link to it, such as `#the-old-quay`."""
    return re.sub(r"[\W_]+", "", plain_spelling(without_links(BLOCK_ID.sub("", words))))


def headings_in(text: str) -> list[Heading]:
    found = ((at, _HEADING.fullmatch(line)) for at, line, is_code in _lines(text) if not is_code)
    return [Heading(at, len(each[1]), each[2].strip()) for at, each in found if each]


def places_in(text: str) -> dict[str, int]:
    """Map each heading's anchor, and each block's `^id`, to where it first occurs."""
    places = [(anchor_of(each.words), each.start) for each in headings_in(text)]
    places += [(f"^{found[1].lower()}", found.start()) for found in BLOCK_ID.finditer(text)]
    return dict(reversed(places))


def span_of(text: str, part: str) -> tuple[int, int] | None:
    """Find the span of a block by its `^id`, or of a heading and everything under it."""
    if part.startswith("^"):
        return _block(text, part[1:].lower())
    start, end, headings = 0, len(text), headings_in(text)
    # A # in `part` may belong to one heading, or may separate a heading from the one above it.
    whole = anchor_of(part)
    path = [whole] if any(anchor_of(each.words) == whole for each in headings) else part.split("#")
    for wanted in map(anchor_of, path):
        within = [each for each in headings if start <= each.start < end]
        own = next((each for each in within if anchor_of(each.words) == wanted), None)
        if own is None:
            return None
        peers = (each.start for each in within if each.level <= own.level)
        start, end = own.start, next((at for at in peers if at > own.start), end)
    return start, end


def _block(text: str, id: str) -> tuple[int, int] | None:
    for found in BLOCK_ID.finditer(text):
        if found[1].lower() == id:
            end = len(text[: found.start()].rstrip())
            above = [each.end() for each in _BEFORE_A_BLOCK.finditer(text, 0, end)]
            return max(above, default=0), end
    return None


def split(text: str, most: int) -> list[tuple[int, int]]:
    """Split a text into spans no longer than `most`, at the highest headings possible."""
    if len(text) <= most:
        return [(0, len(text))]
    spans, start, headings = [], 0, headings_in(text)
    while len(text) - start > most:
        within = [each for each in headings if start + most // 4 < each.start <= start + most]
        within = within or [each for each in headings if start < each.start <= start + most]
        if within:
            end = max(within, key=lambda each: (-each.level, each.start)).start
        else:
            breaks = (text.rfind(gap, start + 1, start + most) for gap in ("\n\n", "\n", " "))
            end = next((at for at in breaks if at > 0), start + most)
        spans.append((start, end))
        start = end
    return [*spans, (start, len(text))]
