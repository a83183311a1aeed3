"""Text as Discord shows it. Whatever comes from a table goes through `plain`."""

import re
import textwrap

from aethertable.text.phrases import one_line, printable, truncate

_PIECE = 700
"""Escaped, and after a label, so many characters still fit in one message."""
_SIGNS = re.compile(
    r"[\\`*_~|<>\[\]]"  # Emphasis, code, spoilers, quotations, mentions and links.
    r"|^[-+#]|(?<=^\d)\.|(?<=^\d\d)\."  # Lists and headings.
    r"|:(?=//|[\w+-]+:)|(?<=discord)\.",  # Addresses, emoji and invitations to servers.
    re.IGNORECASE,
)


def width(text: str) -> int:
    """Discord's clients count an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


def cut(text: str, most: int) -> str:
    """One line for a label, where nothing is markup."""
    line = one_line(text)
    if width(line) <= most:
        return line
    start = line.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    return truncate(line, len(start))


def plain(text: str) -> str:
    """One line that reads as it was typed. After the zero-width space, an @ names nobody."""
    return _SIGNS.sub(r"\\\g<0>", cut(text, 2 * _PIECE)).replace("@", "@\u200b")


def bold(text: str) -> str:
    return f"**{plain(text)}**" if text.strip() else ""


def small(text: str) -> str:
    return f"-# {plain(text)}"


def paragraphs(text: str, before: str = "") -> list[str]:
    """Any amount of text, in lines that each fit in a message."""
    lines = (textwrap.wrap(line, _PIECE, break_on_hyphens=False) for line in text.splitlines())
    return [before + plain(piece) for pieces in lines for piece in pieces]


def fixed_width(lines: list[str]) -> list[str]:
    """Blocks of code, each of which fits in a message. Only a backtick could end one early."""
    blocks: list[str] = []
    for line in (printable(each[:_PIECE]).replace("`", "ˋ") for each in lines):
        if blocks and width(blocks[-1] + line) < 2 * _PIECE:
            blocks[-1] += f"\n{line}"
        else:
            blocks.append(line)
    return [f"```\n{block}\n```" for block in blocks]
