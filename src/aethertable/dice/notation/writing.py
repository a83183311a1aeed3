"""Writing a roll again in plain notation, with a spelling of the caller's for each `@Name`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Self

from aethertable.dice.expressions import tree
from aethertable.dice.expressions.rolls import value_of
from aethertable.dice.notation import labels
from aethertable.dice.notation.parser import RollParser
from aethertable.dice.notation.sheet_numbers import Numbers, SheetNumber
from aethertable.dice.sources import die_name
from aethertable.refusal import Refusal
from aethertable.text.phrases import one_line

Speller = Callable[[SheetNumber, str], str]
"""Writes the name of a number, or of its "max" or its "min"."""


class Written(int):
    """A number that stands in for some text, such as `@{Legs}`, wherever a roll holds a number."""

    text: str

    def __new__(cls, value: int, text: str) -> Self:
        number = super().__new__(cls, value)
        number.text = text
        return number

    def __str__(self) -> str:
        return self.text


class _Outliner(RollParser):
    def __init__(self, text: str, numbers: Numbers, names_count: bool, spell: Speller) -> None:
        super().__init__(text, numbers, names_count)
        self.spell, self.stand_in = spell, 0

    def named_number(self) -> SheetNumber:
        start, number = self.at, super().named_number()
        named = next(each for (at, _), each in self.mentions.items() if at == start)
        bound = "" if number is named else "max" if number.name.endswith("most") else "min"
        return number._replace(value=Written(self.stand_in, self.spell(named, bound)))

    def target_number(self) -> int:
        term = self.target_term()
        return Written(int(value_of(term)), _term(term))


def outline(text: str, numbers: Numbers, names_count: bool, spell: Speller) -> tree.Expression:
    """Parse a roll without its numbers' values. Each `@Name` in it becomes a `Written`."""

    def parsed(stand_in: int) -> tree.Expression:
        parser = _Outliner(text, numbers, names_count, spell)
        parser.stand_in = stand_in
        return parser.expression()

    # A roll can be refused for one value, as 1d6/@Size is for 0.
    for stand_in in (2, 4):
        with suppress(Refusal):
            return parsed(stand_in)
    return parsed(0)


def notation_of(expression: tree.Expression) -> str:
    """Write every part of a roll but its last label. No comparison in it can be misread."""
    return "; ".join(map(_part, expression.parts))


def _part(part: tree.Subexpression) -> str:
    term = _labelled(part.term, part.label) if part.label else part.term
    if part.times > 1 and not isinstance(term, tree.Pool | tree.Brackets):
        term = tree.Brackets(term)
    times = f"{part.times}x " if part.times > 1 else ""
    edge = {0: "", 1: " [+]", -1: " [-]"}[part.edge]
    ends_in_a_bonus = isinstance(term, tree.Operation) and not tree.has_dice(term.right)
    word = "" if ends_in_a_bonus else " total"
    target = f"{word} {_spaced(part.target)}" if part.target else ""
    return f"{times}{_term(term)}{edge}{target}"


def _labelled(term: tree.Term, label: str) -> tree.Term:
    """Put a label beside the first dice of a sum."""
    if not isinstance(term, tree.Operation):
        return labels.attach(term, label)
    if tree.has_dice(term.left):
        return term._replace(left=_labelled(term.left, label))
    return term._replace(right=_labelled(term.right, label))


def _term(term: tree.Term) -> str:
    match term:
        case tree.Operation(sign, left, right):
            return f"{_term(left)} {sign.removeprefix('exact ')} {_term(right)}"
        case tree.Negative(inner):
            return f"-{_term(inner)}"
        case tree.Brackets(inner):
            return f"({_term(inner)})"
        case tree.Function(name, terms):
            return f"{name}({', '.join(map(_term, terms))})"
        case tree.Labelled(inner, label):
            return f"{_term(inner)} [{label}]" if tree.has_dice(inner) else _term(inner)
        case tree.VariablePool(size, pool):
            return _pool(_term(size), pool)
        case tree.Pool(number):
            return _pool(str(number), term)
        case tree.TensAndUnits():
            return "d66"
    return str(term)


def _pool(size: str, pool: tree.Pool) -> str:
    pieces = [size, die_name(pool.sides, pool.first)]
    pieces += [_modifier(each, pool) for each in pool.modifiers]
    pieces += [f" each {_spaced(pool.counting)}"] if pool.counting else []
    pieces += [f" f{_close(pool.failing)}"] if pool.failing else []
    return one_line("".join(pieces))


def _modifier(modifier: tree.Modifier, pool: tree.Pool) -> str:
    match modifier:
        case tree.Keep(keep, highest, number):
            return f"{'k' if keep else 'd'}{'h' if highest else 'l'}{number}"
        case tree.Clamp(least, number):
            return f" {modifier} " if number < 0 else f"{'min' if least else 'max'}{number}"
        case tree.Explode(test, compounds):
            is_usual = _close(test) == f"={pool.faces[-1]}"
            return ("!!" if compounds else "!") + ("" if is_usual else f" on {_spaced(test)}")
        case tree.Reroll(tests, once=False):
            return "".join(f"rr{_close(test)}" for test in tests)
    if len(modifier.tests) == 1:
        return f"ro{_close(modifier.tests[0])}"
    return f" rerolling {' or '.join(map(str, modifier.tests))} once "


def _spaced(test: tree.Test) -> str:
    return f"{test.sign} {test.number!s}"


def _close(test: tree.Test) -> str:
    return f"{test.sign}{test.number!s}"
