"""Turns effects that scale with power or level, such as "1d6 per power", into dice notation."""

import re

from aethertable.dice.notation.scanner import DICE
from aethertable.games.seacat.records.heroes import STATS
from aethertable.refusal import Refusal
from aethertable.text.phrases import quoted

_COUNTS = {"two": "2", "three": "3", "four": "4", "five": "5"}
_POWER = r"(?:the |your )?(?:spell(?:['’]s)? )?(?P<power>power)(?: level| point)?s?"
_OWN = rf"(?:your |(?:the )?(?:caster|hero)(?:['’]s)? )?(?P<own>level|{'|'.join(STATS)})s?"
_MEASURE = rf"(?:{_POWER}|{_OWN})"
# Any other word could change the meaning, as in "per level of the target".
_ENDS = r"(?=\s*(?:$|[-+*/.,;)\[]|(?:and|but|then|to|spent|paid|used|damage|life)\b))"

_PER = re.compile(
    r"(?<![\w)@])(?P<count>\d*)(?P<die>[dw]\d+|(?<=\d))(?P<words>(?: [^\W\d]+){0,3}?),?"
    rf"(?: (?:per|for each|for every) | ?/ ?)(?:(?P<step>\d+|{'|'.join(_COUNTS)}) )?"
    rf"(?:points? of )?{_MEASURE}{_ENDS}",
    re.IGNORECASE,
)
_OPERAND = re.compile(rf"(?P<sign>[+*×] ?|\b(?:x|times|plus) ){_MEASURE}{_ENDS}", re.IGNORECASE)
_DICE_COUNT = re.compile(rf"(?<![@\w])\(?{_MEASURE}(?:\)| )(?=[dw]\d)", re.IGNORECASE)
AFTER_AN_OPERATOR = re.compile(r"(?:[-+*/×÷−]|\b(?:x|times|plus|minus))\s*$", re.IGNORECASE)

_RATE_WORDS = (
    "round|turn|action|second|minute|hour|day|night|week|month|year|scene|cast|casting|use|hit"
    "|target|creature|foe|enemy|ally|person|victim"
)
"""The words after "per" that say how often an effect is rolled, and so do not scale it."""
_UNREAD = re.compile(
    rf"\bpowers?\b|\b(?:per|for each|for every)\b(?! (?:{_RATE_WORDS})\b(?!['’]| level))"
    r"|(?:[+*×/]|\b(?:each|every|times|x|plus|with|by|at|to|on)\b) ?(?:[\w'’]+ )?(?:levels?|lvl)\b"
    r"(?! ?\d+ or)",
    re.IGNORECASE,
)
_BOUNDED = re.compile(
    r"\b(?:max|maximum|min|minimum|up to|at most|at least|cap|capped|beyond|above|after)\b",
    re.IGNORECASE,
)


def unreadable(text: str) -> Refusal:
    return Refusal(
        "bad-expression",
        f"Effect: the scale in {quoted(text)} is not clear; write it as in 1d6 per power,"
        " (@Power)d6+@Power or 1d6+@Level, and put other words after a #.",
    )


def in_notation(text: str) -> str:
    """Turn "2d6 per power" into (@Power*2)d6. Refuses dice whose scale cannot be read."""
    typed, sign, label = text.partition("#")
    has_dice = bool(re.search(DICE, typed, re.IGNORECASE))
    read = _PER.sub(lambda found: _scale_in_notation(found, has_dice), typed)
    read = _OPERAND.sub(lambda found: found["sign"] + _number(found), read)
    read = _DICE_COUNT.sub(lambda found: f"({_number(found)})", read)
    words = re.sub(r"@(?:\{[^}]*\}|\w+)", "1", read)
    if has_dice and (_UNREAD.search(words) or (read != typed and _BOUNDED.search(words))):
        raise unreadable(text)
    return read + sign + label


def _number(found: re.Match[str]) -> str:
    return f"@{(found['power'] or found['own']).title()}"


def _scale_in_notation(found: re.Match[str], among_dice: bool) -> str:
    # In "1d6 + 1 per power", nobody can tell whether the die is repeated too.
    in_a_sum = AFTER_AN_OPERATOR.search(found.string, 0, found.start())
    if in_a_sum or (among_dice and not found["die"]):
        return found[0]
    times = _number(found)
    if step := found["step"]:
        times = f"{times}/{_COUNTS.get(step.lower(), step)}"
    if found["count"] not in ("", "1"):
        times = f"{times}*{found['count']}"
    return (f"({times}){found['die']}" if found["die"] else times) + found["words"]
