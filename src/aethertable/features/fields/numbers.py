"""The numbers that a roll takes from a sheet. They are stored as refs, to outlast a rename."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from aethertable.dice.expressions.tree import Expression
from aethertable.dice.notation.parser import mentions, parse, spelled_out
from aethertable.dice.notation.sheet_numbers import SheetNumber
from aethertable.engine.model.audiences import narrowest
from aethertable.engine.model.entries import Audience
from aethertable.engine.model.records import Sheet
from aethertable.engine.model.state import State
from aethertable.features.fields.records import Clock
from aethertable.refusal import Refusal

_REF = re.compile(r"@\{#([0-9.]+)\}")


def built_in_numbers(state: State, sheet: Sheet) -> list[SheetNumber]:
    """The numbers of the game's own sheet. "Max life" is also the most of "Life"."""
    numbers = sheet.numbers(state)
    return [
        SheetNumber(name, value, most=numbers.get(f"Max {name.lower()}"))
        for name, value in numbers.items()
    ]


def numbers_on(state: State, sheet: Sheet) -> list[SheetNumber]:
    clocks = sorted(state.of(sheet, Clock), key=lambda clock: clock.secret)
    added = sheet.modifiers(state)
    return built_in_numbers(state, sheet) + [
        SheetNumber(e.name, e.value + added.get(e.role, 0), e.ref, e.top(state), e.bottom(state))
        for e in clocks
    ]


def parse_on_sheet(state: State, sheet: Sheet, expression: str) -> Expression:
    return parse(expression, numbers_on(state, sheet))


def with_refs(state: State, sheet: Sheet, expression: str) -> str:
    """Put refs in place of @Names, for storing. Refuses bad dice and unknown names."""
    found = mentions(expression, numbers_on(state, sheet))
    for (start, end), number in sorted(found.items(), reverse=True):
        if number.ref:
            expression = f"{expression[:start]}@{{{number.ref}}}{expression[end:]}"
    return expression


def with_meaning(state: State, sheet: Sheet, expression: str, names_count: bool) -> str:
    """Write down what each comparison is for, so that no change to the sheet can alter it."""
    return spelled_out(expression, numbers_on(state, sheet), names_count)


def with_names(state: State, expression: str) -> str:
    """Put @Names in place of refs, for reading. A secret or missing number gets a question mark."""

    def named(found: re.Match[str]) -> str:
        field = state.find(found[1])
        name = field.title if field else "?"
        words_follow = re.match(r"\s*\w", expression[found.end() :])
        if name.isalnum() and not words_follow:
            return f"@{name}"
        return f'@"{name}"' if "}" in name else f"@{{{name}}}"

    return _REF.sub(named, expression)


def ids_in(expression: str) -> list[str]:
    return _REF.findall(expression)


def with_ids(expression: str, ids: dict[str, str]) -> str:
    """Replace the ids in a roll, for a copy on a sheet whose fields have other ids."""
    return _REF.sub(lambda found: f"@{{#{ids.get(found[1], '0')}}}", expression)


@contextmanager
def ignore_missing_numbers() -> Iterator[None]:
    """Ignore the refusal of a roll that names a missing number. Bad dice are still refused."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "not-found":
            raise


def numbers_in(state: State, sheet: Sheet, expression: str) -> list[SheetNumber]:
    """The numbers that a roll uses, or an empty list if any is missing."""
    try:
        return list(mentions(expression, numbers_on(state, sheet)).values())
    except Refusal:
        return []


def audience_of(state: State, sheet: Sheet, expression: str) -> Audience:
    """The seats that may know every number in a roll."""
    used = [state.find(id) for id in ids_in(expression)]
    for number in numbers_in(state, sheet, expression):
        used += sheet.sources_of(state, number.name)
    return narrowest(*(each.audience for each in used if each))
