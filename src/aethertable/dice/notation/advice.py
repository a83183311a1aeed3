"""What people type that is not our notation, and what to tell them.

Each pattern is tried where the parser is stuck. Those in `NEVER_A_LABEL` also end a label.
"""

import re

from aethertable.dice.notation.scanner import COMPARISON, DICE, FUNCTION, NUMBER, OPERAND

ENDS = r"(?:highest|lowest|higher|lower|high|low|best|worst|top|bottom)\b"
_OR_LABEL = "or put # before a label"
_TEST = rf"(?:{COMPARISON}\s*)?-?\d"

NEVER_A_LABEL = {
    DICE: f"Put + or a comma before more dice, {_OR_LABEL}",
    r"@\w|@[{\"“]": f"Put + before a number from the sheet, {_OR_LABEL}",
    rf"\b{FUNCTION}{OPERAND}": f"Put + before a function, {_OR_LABEL}",
    r"\b(?:no|not|without)\s+(?:dis)?adv": f"Leave that out, {_OR_LABEL}",
    rf"\b(?:k[hl]|d[hl])\d*\b|\bk\d+\b|\b(?:highest|lowest)\b"
    rf"|\b(?:best|worst|top|bottom)\s+(?:of\s+)?{NUMBER}|\b[kd]\s+\d|\b(?:higher|lower)\s*$"
    rf"|\b(?:use|pick|choose)\s+(?:the\s+)?{ENDS}\s*$"
    rf"|\b(?:keep|drop|discard)\w*\s+(?:the\s+)?(?:{NUMBER}|{ENDS})"
    rf"|\btak(?:e|ing)\s+(?:the\s+)?(?:{NUMBER}\s+)?{ENDS}": (
        f"Write kh, kl, dh or dl straight after the dice, as in 4d6kh3+1, {_OR_LABEL}"
    ),
    rf"\bre-?roll|\br[or]?{_TEST}": (
        f"Write 2d6ro1 to reroll once, or 2d6rr1 to reroll until it clears, {_OR_LABEL}"
    ),
    r"\b(?:explod|compounding)|(?<!\S)!(?!\s*$)": (
        f"Write ! straight after dice that explode, as in 3d6!+1, {_OR_LABEL}"
    ),
    rf"\b(?:min|max|minimum|maximum|at least|at most)\.?\s*(?:of\s+)?-?{NUMBER}": (
        f"Write 2d6min3 for each die, or max(2d6, 3) for a total of at least 3, {_OR_LABEL}"
    ),
    r"\bround(?:ed|ing)?\s+(?:up|down)\b": "A / rounds down; to round up, write ceil(1d6/2)",
    rf"\b(?:twice|thrice|{NUMBER}\s*(?:times|x))\b": (
        f"Write 2x 1d6 for separate rolls, or [+] for the better of two, {_OR_LABEL}"
    ),
    rf"\b(?:times|x|add|adding|subtract|less|(?:multiply|divide) by)\s+{NUMBER}"
    r"|\b(?:plus|minus)\d|[*/]\s*[¼½¾]": (f"Write +, - or * and a figure, {_OR_LABEL}"),
    rf"\bw/(?={OPERAND})|\b(?:halved|doubled|tripled)\s*$": (
        f"Write the arithmetic, as in 1d20+3 or 8d6/2, {_OR_LABEL}"
    ),
    r"\bcount(?:ing)?\s+\d|\b(?:success|successes|hits)\s+on\s+\d": (
        f"Write 6d6>=5 to count successes, {_OR_LABEL}"
    ),
    r"\b(?:under|over|above|below)\s+\d+\s*$": f"Write a target, as in 1d100<=45, {_OR_LABEL}",
    r"\^\s*\d|\*\*\s*\d|%\s*\d|\bmod\s+\d": "Powers and remainders are not read",
    rf"\bf{_TEST}": "An f follows a count of successes, as in 6d10>=8f1 or 6d10!10>=8f1",
    r"=\s*[<>]": "Write >= or <=",
    r"\bm[ia]\d": f"For mi and ma, write min and max, as in 2d6min3, {_OR_LABEL}",
    rf"\bi?e\d|\bx{COMPARISON}": f"Exploding dice (x, e) are written 3d6!, {_OR_LABEL}",
    r"\bp[hl]?\d": f"For p, ph and pl, write dh or dl, as in 4d6dl1, {_OR_LABEL}",
    r"\bt\d": f"For t, write 6d10>=8 to count successes, {_OR_LABEL}",
    r"(?<![^\W\d])cs(?![^\W\d])": "The cs of other rollers is not read; 6d10>=8 counts successes",
    r"(?<![^\W\d])cf(?![^\W\d])": "The cf of other rollers is not read; 6d10<=1 counts failures",
    r"\bmt(?![^\W\d])": "Matching dice (mt) are not read",
    r"[?&%]\{": "Roll20's ?{…}, &{…} and %{…} are not read; write the number",
    r"\{": "Groups in {…} are not read; use max() or min(), or commas for separate rolls",
}

_OTHER_MISTAKES = {
    r"(?<=[dw]66)(?:[!kdr]|min|max)": "d66 is tens and units; for a die of 66 sides, write 1d66",
    r"(?<=!)p": "Penetrating dice (!p) are not read; ! and !! explode",
    r"(?<=!)o|xo": "Exploding once (!o, xo) is not read; ! and !! explode",
    r"(?:df|sf)(?![^\W\d])|f(?=[\d<>=])": (
        "Failures (df, sf) follow a count of successes, as in 6d10>=8f1 or 6d10!10>=8f1"
    ),
    r"ms(?![^\W\d])": "A margin of success (ms) is not read; write 3d6 vs 10, or 3d6-10",
    r"m[ia]\d": "For mi and ma, write min and max, as in 2d6min3",
    r"mt?(?![^\W\d])": "Matching dice (m, mt) are not read",
    r"s[ad]?(?![^\W\d])": "Sorting (s, sa, sd) is not read; leave it out",
    r"uo?(?![^\W\d])": "Unique dice (u) are not read",
    r"even|odd": "Counting even or odd dice is not read",
    r"(?:x|i?e)(?![^\W\d])": "Exploding dice (x, e) are written 3d6!, and 1d6x10 multiplies",
    r"p[hl]?\d": "For p, ph and pl, write dh or dl, as in 4d6dl1",
    r"t\[": "Roll20's tables (t[…]) are not read",
    r"t\d": "For t, write 6d10>=8 to count successes",
    r"\d*dc\b": "Coins (dc) are written 1d2",
    r"[/!](?:g|gm|b|blind|s|self|p|private|public|w)r(?:oll)?\b": (
        "Only /roll and /r are read; at a table, tick Secret to hide a roll"
    ),
    r"[.,]\d": "Numbers are whole; for 1.5 write *3/2",
    r"\)": "This bracket was never opened, or it holds both a label and arithmetic",
    r"\(": "Put + or * before a bracket",
    r"\[": "A label in square brackets goes after its dice, and needs closing",
    rf"each\s*{COMPARISON}": "Write each straight after the dice, as in 6d6 each >= 5",
    rf"(?:total\s*)?{COMPARISON}": "A roll has one target, at its end, as in 1d20+3>=15",
    r"[-+*/]": "Arithmetic goes before the target and the label",
}


def advice_at(text: str, at: int) -> str:
    """Return the advice for the mistake at a place in the text, or "" if none is known."""
    at = len(text) - len(text[at:].lstrip())
    for pattern, advice in (NEVER_A_LABEL | _OTHER_MISTAKES).items():
        if re.compile(pattern, re.IGNORECASE).match(text, at):
            return advice
    return ""
