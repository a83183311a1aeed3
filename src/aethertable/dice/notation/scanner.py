"""A place in what was typed, and saying what is wrong there."""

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
"""How anything that has a value starts."""
COMPARISON = r"(?:<=|>=|[<>=≤≥])"
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = rf"(?:\d+|(?:{'|'.join(NUMBER_WORDS)})\b)"

# One character for one, so that a place in the plain text is the same place in what was typed.
_PLAIN = str.maketrans(
    dict.fromkeys(MINUS_SIGNS, "-")
    | dict.fromkeys("×✕∗⋅·✖", "*")
    | dict.fromkeys("\u200b\ufeff\ufe0f", " ")
    | {"÷": "/", "➗": "/", "➕": "+", "➖": "-"}
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
)


def plain_signs(typed: str) -> str:
    return typed.translate(_PLAIN)


class Scanner:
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
        rest = self.typed[self.at if at is None else at :].lstrip()
        place = len(self.typed) - len(rest) + 1
        where = f"at character {place}, {quoted(rest[:20])}" if rest else "at the end"
        raise Refusal(code, f"{fault} ({where}).")
