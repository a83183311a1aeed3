"""A spell's effect as lists word it: dice, words, or dice among words."""

import re
from typing import NamedTuple

from aethertable.kit import DICE, parse
from aethertable.refusal import Refusal
from aethertable.words import quoted

_VALUE = re.compile(rf"(?<![\w)])(?:[(\d@]|{DICE})", re.IGNORECASE)
_ARITHMETIC = re.compile(r"(?:[-+*/×÷−]|\b(?:x|times|plus|minus))\s*$", re.IGNORECASE)


class Effect(NamedTuple):
    dice: str = ""
    words: str = ""
    warning: str = ""


def read_effect(text: str) -> Effect:
    """Dice that cannot be read are refused, unless they are part of a sentence."""
    first = re.search(DICE, text, re.IGNORECASE)
    if not first:
        return Effect(text) if re.fullmatch(r"\d{0,15}", text) else Effect(words=text)
    try:
        parse(text)
    except Refusal as refusal:
        if found := _dice_among_words(text, first.start()):
            return Effect(found, text)
        if len(re.findall(r"[^\W\d]{3,}", text)) < 2:
            raise Refusal(refusal.code, f"Effect: {refusal.message}") from None
        return Effect("", text, f"The Effect {quoted(text)} is kept as words, and rolls nothing.")
    return Effect(text)


def _dice_among_words(text: str, first_die: int) -> str:
    """From where the arithmetic begins to the end, or to the end of its clause."""
    for value in _VALUE.finditer(text):
        start = value.start()
        if not 0 < start <= first_die or _ARITHMETIC.search(text[:start]):
            continue
        rest = text[start:].rstrip(". ")
        clause, *others = re.split(r"[.,;] ", rest, maxsplit=1)
        for dice in [rest] if re.search(DICE, "".join(others), re.IGNORECASE) else [rest, clause]:
            try:
                if parse(dice).rolls_dice:
                    return dice
            except Refusal:
                continue
    return ""
