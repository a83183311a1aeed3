"""Finding conditions that always hold or never do, and outcomes that cannot happen."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf

from aethertable.refusal import Refusal
from aethertable.rulesets import usage
from aethertable.rulesets.checks.cases import cases_of, holds_in
from aethertable.rulesets.language.formulas import (
    COMPARISONS,
    Always,
    Call,
    Formula,
    Ref,
    holds,
    is_bare_name,
    refs_in,
)
from aethertable.rulesets.limits import MOST_NUMBER, MOST_STEPS, Work
from aethertable.rulesets.model import FieldRule, MoveRule, Path, Rules, TriggerRule
from aethertable.rulesets.reading.mistakes import Mistakes
from aethertable.text.phrases import quoted

_ON_PURPOSE = (0, 1)
"""`when = false` and `when = true` switch a rule off and on."""


def check_conditions(rules: Rules, mistakes: Mistakes) -> None:
    faults: dict[Path, str] = {}
    work = Work(3 * MOST_STEPS)
    # A file too large to try out in full is still a good file.
    with suppress(Refusal):
        for at, when, roll in _conditions(rules):
            if when is not None and when not in _ON_PURPOSE:
                faults[at] = _why_wrong(when, roll, work)
        for move in rules.moves.values():
            if not (move.is_random_table or any(faults.get(each.at) for each in move.outcomes)):
                faults.update(_outcomes_out_of_order(move, work))
        for trigger in rules.triggers:
            faults[trigger.at] = faults.get(trigger.at) or _why_out_of_reach(trigger, rules, work)
    for at, fault in faults.items():
        if fault:
            mistakes.note((*at, "when"), fault)


def _conditions(rules: Rules) -> Iterator[tuple[Path, Formula | None, str]]:
    """Each `when`, with the entry that has it and the name of a roll to use in advice."""
    fields = {each.at: each.when for layout in rules.layouts() for each in layout.values()}
    yield from ((at, when, "Roll") for at, when in fields.items())
    yield from ((each.at, each.when, "Roll") for each in rules.guide)
    yield from ((each.at, each.when, "Roll") for each in rules.triggers)
    yield from ((each.at, each.when.formula, "Roll") for each in rules.creation if each.when)
    for part in usage.parts_of(rules):
        roll = "Roll"
        if isinstance(part, MoveRule) and not part.is_random_table:
            roll = part.dice[0].name if part.dice else roll
            yield part.at, part.when.formula if part.when else None, roll
            yield from ((each.at, each.when.formula, roll) for each in part.options if each.when)
            yield from ((each.at, each.when, roll) for each in part.dice)
            yield from ((each.at, each.when, roll) for each in part.outcomes)
        yield from ((each.at, each.when, roll) for each in usage.choices_of(part))
        yield from ((each.at, each.when, roll) for each in usage.effects_of(part))


def _why_wrong(when: Formula, roll: str, work: Work) -> str:
    if not any(refs_in(when)):
        span, number = _span(when), when if isinstance(when, int) else 7
        right = _between(f"@{roll}", *span) if span else f"@{roll} = {number}"
        how_often = "always" if holds(when, Always(0)) else "never"
        return f'This when names nothing, so it {how_often} holds; write as in "{right}".'
    if fault := next(_slips_in(when), ""):
        return fault
    results = {holds_in(case, when) for case in cases_of([when], work)}
    if results == {True}:
        return "This when always holds; check its signs, or write and in place of or."
    if results == {False}:
        return "This when never holds; check its signs, or write or in place of and."
    return ""


def _slips_in(formula: Formula) -> Iterator[str]:
    """Advice on the ways in which people say a condition aloud, but which mean something else."""
    match formula:
        case Call(sign, (left, right)) if sign in COMPARISONS and (span := _span(right)):
            right_way = _between(_name(left), *span)
            yield f'{span[0]}-{span[1]} is a subtraction; for a range, write "{right_way}".'
        case Call("and" | "or" as word, (Call(sign, (left, int(first))), *others)):
            numbers = [each for each in others if isinstance(each, int)]
            if numbers and sign in COMPARISONS:
                tests = f" {word} ".join(f"{_name(left)} {sign} {n}" for n in (first, *numbers))
                yield f'{numbers[0]} alone tests nothing; write "{tests}".'
    if isinstance(formula, Call):
        for term in formula.terms:
            yield from _slips_in(term)


def _span(formula: Formula) -> tuple[int, int] | None:
    """The ends of a subtraction that looks like a range, such as 7-9."""
    match formula:
        case Call("+", (int(low), Call("-", (int(high),)))) if low < high:
            return low, high
    return None


def _between(name: str, low: int, high: int) -> str:
    return f"{low} <= {name} <= {high}"


def _name(formula: Formula) -> str:
    return f"@{formula.name}" if isinstance(formula, Ref) and formula.aspect == "value" else "…"


def _outcomes_out_of_order(move: MoveRule, work: Work) -> Iterator[tuple[Path, str]]:
    tested = [(each, each.when) for each in move.outcomes if each.when is not None]
    cases = cases_of([when for _, when in tested], work)
    first = [next((each for each, when in tested if holds_in(case, when)), None) for case in cases]
    for outcome, when in tested:
        winners = [each for each, case in zip(first, cases, strict=True) if holds_in(case, when)]
        if winners and winners[-1] and all(each is not outcome for each in winners):
            fault = f"This outcome never happens, since {quoted(winners[-1].written)} holds first"
            yield outcome.at, f"{fault}; move it above that one, or change a when."


def _why_out_of_reach(trigger: TriggerRule, rules: Rules, work: Work) -> str:
    """Why the bounds of its fields keep a trigger from ever firing."""
    fields = {
        ref: field
        for ref in refs_in(trigger.when)
        if is_bare_name(ref) and (field := _bounded_field(ref.key, trigger, rules))
    }
    if trigger.when is None or not fields:
        return ""
    bounds: dict[Formula, tuple[float, float]] = {ref: _bounds(fields[ref]) for ref in fields}
    results = {holds_in(case, trigger.when) for case in cases_of([trigger.when], work, bounds)}
    limits = " and ".join(dict.fromkeys(map(_bounds_in_words, fields.values())))
    if results == {True} and not (trigger.period or trigger.below or trigger.rises):
        return f"This trigger never fires, since {limits}, so its when holds from the start."
    if results != {False}:
        return ""
    field = next(iter(fields.values()))
    least, most = _bounds(field)
    is_too_low = holds(trigger.when, Always(-MOST_NUMBER))
    test = f"<= {least}" if is_too_low or most == inf else f">= {most}"
    return f'This trigger never fires, since {limits}; write as in "@{field.name} {test}".'


def _bounded_field(key: str, trigger: TriggerRule, rules: Rules) -> FieldRule | None:
    """A template's own field is left out, since a character may lack it."""
    kind = rules.cards.get(trigger.of)
    sheet = kind.fields if kind else rules.character
    is_elsewhere = not kind and rules.is_on_character(key)
    field = sheet.get(key) or (None if is_elsewhere else rules.table.get(key))
    is_kept_within = field and field.is_number and field.kind != "formula"
    return field if field and is_kept_within and _bounds(field) != (-inf, inf) else None


def _bounds(field: FieldRule) -> tuple[float, float]:
    least = -inf if field.least is None else field.least
    return least, inf if field.most is None or field.overflows else field.most


def _bounds_in_words(field: FieldRule) -> str:
    least, most = _bounds(field)
    if most == inf:
        return f"{field.name} stops at {least}"
    return f"{field.name} stays from {least} to {most}"
