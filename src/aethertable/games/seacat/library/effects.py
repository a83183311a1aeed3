"""Reads a spell's effect, which may be dice, words, or dice among words."""

import re
from typing import NamedTuple

from aethertable.dice.expressions.tree import Expression, dice_in
from aethertable.dice.notation.parser import mentions, parse
from aethertable.dice.notation.scanner import DICE
from aethertable.dice.notation.sheet_numbers import SheetNumber
from aethertable.engine.model.state import State
from aethertable.features.fields.numbers import numbers_on
from aethertable.games.seacat.library import effect_scales
from aethertable.games.seacat.records.heroes import USUAL_NUMBERS, Hero, require_not_secret
from aethertable.refusal import Refusal
from aethertable.text.names import plain_spelling
from aethertable.text.phrases import listed, quoted, titled

_VALUE = re.compile(rf"(?<![\w)])(?:[(\d@]|{DICE})", re.IGNORECASE)
_NAMES = re.compile(r"@(?:\{([^}]*)\}|(\w+))")
_BREAK = re.compile(r"[.,;] | (?:and|but|then|or|while|unless|if) ", re.IGNORECASE)
_ADDS_A_WORD = re.compile(r"[-+*/×−]\s*[^\W\d]{3,}\s*$")
_SCALING = re.compile(r"\b(?:half|double|twice|triple)\b", re.IGNORECASE)


class Effect(NamedTuple):
    dice: str = ""
    """Dice notation, in which @ marks the power or a number on the caster's sheet."""
    words: str = ""
    warning: str = ""


def read_effect(text: str) -> Effect:
    """Read a typed effect. Dice that cannot be read are refused, unless they are in a sentence."""
    notation = effect_scales.in_notation(text)
    first = re.search(DICE, notation, re.IGNORECASE)
    if not first:
        if re.fullmatch(r"\d{0,15}", text) or ("@" in notation and _try_parse(notation)):
            return Effect(notation, warning=_unusual_names_warning(notation))
        return Effect(words=text)
    for start in _starts(notation, first.start()):
        if dice := _dice_from(notation[start:]):
            if dice == notation:
                return Effect(dice, warning=_unusual_names_warning(dice))
            before, after = notation[:start], notation[start + len(dice) :]
            doubt = _partial_roll_warning(text, before, dice, after)
            return Effect(dice.rstrip(". "), text, doubt or _unusual_names_warning(dice))
    if notation != text:
        raise effect_scales.unreadable(text)
    if len(re.findall(r"[^\W\d]{3,}", text)) < 2 and not _ADDS_A_WORD.search(text):
        try:
            parse(text, _placeholders(text))
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Effect: {refusal.message}") from None
    return Effect("", text, f"The Effect {quoted(text)} is kept as words, and rolls nothing.")


def stored_effect(text: str) -> Effect:
    """Read a stored effect. A scale that only an earlier release accepted rolls nothing."""
    try:
        return read_effect(text)
    except Refusal:
        return Effect("", text, "That Effect's scale is not clear, so roll it by hand.")


def dice_of(effect: Effect, state: State, caster: Hero, power: int) -> Expression:
    """Parse an effect's dice, with this cast's power and the numbers on the caster's sheet."""
    numbers = [SheetNumber("Power", power), *numbers_on(state, caster)]
    require_not_secret(state, caster, mentions(effect.dice, numbers).values(), "An effect")
    return parse(effect.dice, numbers)


def _placeholders(dice: str) -> list[SheetNumber]:
    """Make up a number for each @name, because a spell in the library has no caster."""
    return [SheetNumber(braced or word, 3, "", 3, 3) for braced, word in _NAMES.findall(dice)]


def _unusual_names_warning(dice: str) -> str:
    """Warn if the dice use an @name that not every hero has."""
    usual = ["Power", "Defence", "Max", "Capacity", *map(titled, USUAL_NUMBERS)]
    starts = {plain_spelling(part) for name in usual for part in (name, name.split()[0])}
    names = [each.name for each in _placeholders(dice) if plain_spelling(each.name) not in starts]
    return f"Only a hero whose sheet has {listed(names)} can cast it." if names else ""


def _starts(text: str, first_die: int) -> list[int]:
    """List the positions in the text at which the dice expression might begin."""
    values = (value.start() for value in _VALUE.finditer(text) if 0 < value.start() <= first_die)
    return [0, *(at for at in values if not effect_scales.AFTER_AN_OPERATOR.search(text[:at]))]


def _dice_from(rest: str) -> str:
    """Return the part of the text to roll. In "2d6 fire, -2 to hit", that leaves out the -2."""
    clause, *later = _BREAK.split(rest, maxsplit=1)
    whole, first = _parse_dice(rest), _parse_dice(clause)
    if re.search(DICE, "".join(later), re.IGNORECASE):
        return rest if whole else ""
    if whole and (not first or whole.parts == first.parts or _pools(whole) != _pools(first)):
        return rest
    return clause if first else ""


def _try_parse(text: str) -> Expression | None:
    try:
        return parse(text, _placeholders(text))
    except Refusal:
        return None


def _parse_dice(text: str) -> Expression | None:
    expression = _try_parse(text)
    return expression if expression and expression.rolls_dice else None


def _pools(expression: Expression) -> list[object]:
    return [pool for part in expression.parts for pool in dice_in(part.term)]


def _partial_roll_warning(text: str, before: str, dice: str, after: str) -> str:
    doubtful = _SCALING.search(before) or re.search(r"\d|adv|@", after, re.IGNORECASE)
    return f"Of the Effect {quoted(text)}, only {quoted(dice)} is rolled." if doubtful else ""
