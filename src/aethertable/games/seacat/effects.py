"""A spell's effect as lists word it: dice, words, or dice among words."""

import re
from typing import NamedTuple

from aethertable.kit import DICE, Expression, dice_in, parse
from aethertable.refusal import Refusal
from aethertable.words import quoted

_VALUE = re.compile(rf"(?<![\w)])(?:[(\d@]|{DICE})", re.IGNORECASE)
_ARITHMETIC = re.compile(r"(?:[-+*/×÷−]|\b(?:x|times|plus|minus))\s*$", re.IGNORECASE)
_BREAK = re.compile(r"[.,;] | (?:and|but|then|or|while|unless|if) ", re.IGNORECASE)
_ADDS_A_WORD = re.compile(r"[-+*/×−]\s*[^\W\d]{3,}\s*$")
_SCALING = re.compile(r"\b(?:half|double|twice|triple)\b", re.IGNORECASE)


class Effect(NamedTuple):
    dice: str = ""
    words: str = ""
    warning: str = ""


def read_effect(text: str) -> Effect:
    """Dice that cannot be read are refused, unless they are part of a sentence."""
    first = re.search(DICE, text, re.IGNORECASE)
    if not first:
        return Effect(text) if re.fullmatch(r"\d{0,15}", text) else Effect(words=text)
    for start in _starts(text, first.start()):
        if dice := _dice_from(text[start:]):
            return Effect(text) if dice == text else _among_words(text, start, dice)
    if len(re.findall(r"[^\W\d]{3,}", text)) < 2 and not _ADDS_A_WORD.search(text):
        try:
            parse(text)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Effect: {refusal.message}") from None
    return Effect("", text, f"The Effect {quoted(text)} is kept as words, and rolls nothing.")


def _starts(text: str, first_die: int) -> list[int]:
    """Where its arithmetic may begin."""
    values = (value.start() for value in _VALUE.finditer(text))
    return [0, *(at for at in values if 0 < at <= first_die and not _ARITHMETIC.search(text[:at]))]


def _dice_from(rest: str) -> str:
    """A later clause counts only for its dice: in "2d6 fire, -2 to hit", the 2 is not damage."""
    clause, *later = _BREAK.split(rest, maxsplit=1)
    whole, first = _rolled(rest), _rolled(clause)
    if re.search(DICE, "".join(later), re.IGNORECASE):
        return rest if whole else ""
    if whole and (not first or whole.parts == first.parts or _pools(whole) != _pools(first)):
        return rest
    return clause if first else ""


def _rolled(text: str) -> Expression | None:
    try:
        expression = parse(text)
    except Refusal:
        return None
    return expression if expression.rolls_dice else None


def _pools(expression: Expression) -> list[object]:
    return [pool for part in expression.parts for pool in dice_in(part.term)]


def _among_words(text: str, start: int, dice: str) -> Effect:
    before, after = text[:start], text[start + len(dice) :]
    doubtful = _SCALING.search(before) or re.search(r"\d|adv", after, re.IGNORECASE)
    warning = f"Of the Effect {quoted(text)}, only {quoted(dice)} is rolled." if doubtful else ""
    return Effect(dice.rstrip(". "), text, warning)
