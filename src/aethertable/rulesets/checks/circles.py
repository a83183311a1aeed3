"""Finding formulas, triggers and random tables that lead to each other without end."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from aethertable.rulesets import usage
from aethertable.rulesets.language.formulas import (
    COMPARISONS,
    Always,
    Call,
    Formula,
    Ref,
    holds,
    refs_in,
)
from aethertable.rulesets.model import Effect, Path, Rules, TriggerRule
from aethertable.rulesets.reading.mistakes import Mistakes
from aethertable.text.phrases import first_few


def check_circles(rules: Rules, mistakes: Mistakes) -> None:
    for layout in rules.layouts():
        try:
            usage.in_working_order(layout)
        except CycleError as error:
            fields = [layout[key] for key in error.args[1][1:]]
            names = first_few([each.name for each in fields], 6)
            fault = (
                f"{names} are worked out from each other"
                if fields[1:]
                else f"{names} is worked out from itself"
            )
            mistakes.note(fields[-1].at, f"{fault}, in a circle; take one step out.")
    _check_triggers(rules, mistakes)
    _check_random_tables(rules, mistakes)


def _circle_in(leads_to: Mapping[Path, Iterable[Path]]) -> list[Path]:
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        return list(error.args[1][1:])
    return []


def _check_random_tables(rules: Rules, mistakes: Mistakes) -> None:
    tables = {each.at: each for each in rules.moves.values() if each.is_random_table}
    leads_to = {}
    for at, table in tables.items():
        onward = (usage.led_to(rules, effect) for effect in usage.effects_of(table))
        leads_to[at] = {each.at for each in onward if each and each.at in tables and each.at != at}
    if circle := _circle_in(leads_to):
        names = first_few([tables[at].name for at in circle], 6)
        mistakes.note(circle[-1], f"{names} roll each other, in a circle; take one step out.")
    for table in tables.values():
        again = [
            any(e.named.key == table.key and e.verb == "roll" for e in row.then)
            for row in table.outcomes
        ]
        if 2 * sum(again) > len(again):
            mistakes.note(
                table.at,
                f"Most rows of {table.name} roll it again, in a circle; let more of them end.",
            )


def _check_triggers(rules: Rules, mistakes: Mistakes) -> None:
    """A trigger fires only as it becomes true, so one alone cannot go round."""
    triggers = {
        each.at: each for each in rules.triggers if not (each.period or each.below or each.rises)
    }
    readers: dict[str, list[TriggerRule]] = {}
    for each in triggers.values():
        for key in {ref.key for ref in refs_in(each.when)}:
            readers.setdefault(key, []).append(each)
    fires: dict[Path, set[Path]] = {at: set() for at in triggers}
    rearmed: set[Path] = set()
    for at, trigger in triggers.items():
        for effect in trigger.then:
            for other in readers.get(effect.to.key, ()) if effect.to else ():
                results = _possible_results(other.when, effect)
                if True in results and other is not trigger:
                    fires[at].add(other.at)
                if False in results:
                    rearmed.add(other.at)
    # A trigger that nothing makes false again fires once at most.
    if circle := _circle_in({at: fires[at] & rearmed for at in fires if at in rearmed}):
        names = first_few([triggers[at].name for at in circle], 6)
        mistakes.note(
            circle[-1], f"The triggers {names} fire each other, in a circle; take one step out."
        )


def _possible_results(when: Formula | None, effect: Effect) -> set[bool]:
    """What an effect is plainly able to make of a condition on its target.

    Where that is not plain, the answer is empty, and the limit on firings stops any circle in play.
    """
    is_simple = isinstance(when, Ref) or (
        isinstance(when, Call)
        and when.name in COMPARISONS
        and isinstance(when.terms[0], Ref)
        and isinstance(when.terms[1], int)
    )
    if not (is_simple and isinstance(effect.amount, int)) or effect.when is not None:
        return set()
    if effect.verb == "set":
        return {holds(when, Always(effect.amount))}
    far = 10**9 * effect.amount
    return {holds(when, Always(max(far, 0) if isinstance(when, Ref) else far))} if far else set()
