"""A cursor over typed notation, and the patterns that the parsers share."""

import re
from functools import partial
from typing import NoReturn

from aethertable.refusal import Refusal
from aethertable.text.phrases import MINUS_SIGNS, quoted

token = partial(re.compile, flags=re.IGNORECASE)

DIE = r"[dw](?:\d+|%|f(?!\w)|f(?=[kdrm]))"
DICE = rf"(?<!\w)\d*{DIE}"
ANY_DICE = token(DICE)
FUNCTION = r"(?:min|max|floor|ceil|round|abs)\s*\("
OPERAND = rf"[-+(\s]*+(?:[\d@]|\[\[|{DIE}|{FUNCTION})"
"""Matches the start of anything that has a value."""
COMPARISON = r"(?:<=|>=|[<>=≤≥])"
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = rf"(?:\d+|(?:{'|'.join(NUMBER_WORDS)})\b)"

# Each character maps to one character, so an index in the plain text fits the typed text too.
_PLAIN = str.maketrans(
    dict.fromkeys(MINUS_SIGNS, "-")
    | dict.fromkeys("×✕∗⋅·✖", "*")
    | dict.fromkeys("\u200b\ufeff\ufe0f", " ")
    | {"÷": "/", "➗": "/", "➕": "+", "➖": "-"}
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
)


def plain_signs(typed: str) -> str:
    """Replace typographic and full-width signs with their ASCII forms."""
    return typed.translate(_PLAIN)


class Scanner:
    """A position in a text. `sees` tests a pattern there, and `take` also moves past it."""

    def __init__(self, typed: str) -> None:
        self.typed, self.text = typed, plain_signs(typed)
        self.at = 0

    @property
    def has_more(self) -> bool:
        return self.at < len(self.text)

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def fail(self, fault: str, at: int | None = None, code: str = "bad-expression") -> NoReturn:
        """Raise a refusal that points to a place in the typed text."""
        rest = self.typed[self.at if at is None else at :].lstrip()
        place = len(self.typed) - len(rest) + 1
        where = f"at character {place}, {quoted(rest[:20])}" if rest else "at the end"
        raise Refusal(code, f"{fault} ({where}).")
