"""What a name in a game file stands for, and which uses of it make sense."""

from collections.abc import Mapping
from typing import NamedTuple

from aethertable.rulesets.language.dice import Dice, sample_of
from aethertable.rulesets.language.formulas import OF_DICE, Ref
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.language.throws import pools_of
from aethertable.rulesets.model import NUMBER_KINDS, Effect, FieldRule, Layout
from aethertable.text.phrases import listed, quoted

CHARACTER = "a character"
"""Stands for the character's sheet where a kind of card could be. No key has a space."""
_TAKE_NUMBERS = (*NUMBER_KINDS, "from", "number", "roll")


class Meaning(NamedTuple):
    """What a name stands for."""

    name: str
    kind: str
    words: tuple[str, ...] = ()
    """The words that it can be, if it is a choice."""
    sheet: str = ""
    """The kind of sheet that it names, if any."""
    fixed: str = ""
    """Why no effect can change it, if none can."""
    has_most: bool = False
    has_least: bool = False
    dice: Dice | None = None


Names = Mapping[str, Meaning]


class Context(NamedTuple):
    """The names that one part of the file can use."""

    own: Names
    sheet: str
    """The kind of sheet that moves, or "" if there is none."""


def _field(rule: FieldRule) -> Meaning:
    fixed = "is a formula; change what it is worked out from" if rule.kind == "formula" else ""
    has_most = rule.most is not None or (rule.kind == "counter" and rule.formula is not None)
    has_least = rule.least is not None
    return Meaning(rule.name, rule.kind, tuple(rule.choices), "", fixed, has_most, has_least)


def meanings_of(layout: Layout) -> dict[str, Meaning]:
    return {key: _field(rule) for key, rule in layout.items()}


def why_unreadable(ref: Ref, meaning: Meaning) -> str:
    name = meaning.name
    if ref.aspect in OF_DICE:
        if meaning.dice is None:
            return f"{ref.aspect}() looks at the dice of a roll, and {name} has none."
        if pools_of(sample_of(meaning.dice)) is None:
            return f"{ref.aspect}() cannot look at {name}, whose dice explode or are rolled again."
    if ref.aspect == "known" and meaning.kind != "constant":
        return f"known() asks about a number under [numbers], and {name} is not one."
    if ref.aspect == "ticked" and meaning.kind != "list":
        return f"Only a list has lines to tick or remove, and {name} is not one."
    if (ref.aspect, False) in (("most", meaning.has_most), ("least", meaning.has_least)):
        return f"{name} has no {ref.aspect}; give it one, or write the number."
    if ref.aspect == "is" and meaning.words:
        return _why_no_choice(ref.word, meaning)
    # A field that `with` hands on may be any field, so any name may be right.
    if ref.aspect == "is" and meaning.kind in _TAKE_NUMBERS and meaning.kind != "from":
        return f"{name} is a number, so compare it with a number."
    return ""


def _why_no_choice(word: str, meaning: Meaning) -> str:
    if key_of(word) in map(key_of, meaning.words):
        return ""
    return f"{meaning.name} can be {listed(meaning.words[:12], 'or')}, not {quoted(word)}."


def why_unchangeable(effect: Effect, target: Meaning) -> str:
    if target.fixed:
        return f"{target.name} {target.fixed}."
    if target.kind in _TAKE_NUMBERS or (target.kind, effect.verb) == ("choice", "add"):
        return effect.fault
    if effect.verb == "add" and target.kind != "list":
        return f"{target.name} holds words, so write set in place of add."
    is_plain = not any(effect.words.refs)
    if target.words and is_plain and effect.words.parts:
        return _why_no_choice(effect.words.outline, target)
    is_number = effect.amount is not None and not effect.words.parts
    if is_number and (target.kind, effect.verb, effect.amount) != ("list", "set", 0):
        return f"{target.name} holds words, so put them in quotation marks."
    return ""
