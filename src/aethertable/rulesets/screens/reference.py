"""The rules reference of a game file: its own entries, and one for each move that names none."""

from collections.abc import Iterator

from aethertable.engine.rules.reference import Origin, Rule
from aethertable.rulesets.model import MoveRule, Rules
from aethertable.rulesets.play.rolls import rule_key, still_blank
from aethertable.rulesets.reading.reference import table_of_outcomes
from aethertable.rulesets.screens.blanks import with_blanks
from aethertable.text.phrases import filled


def reference_of(rules: Rules) -> Iterator[Rule]:
    return with_blanks(rules, _entries(rules))


def _entries(rules: Rules) -> Iterator[Rule]:
    yield from rules.reference
    origin: Origin = "printed" if rules.source else "ruling"
    yield from (_entry(rules, move, origin) for move in rules.moves.values() if not move.rule)


def _entry(rules: Rules, move: MoveRule, origin: Origin) -> Rule:
    rolls = [f"{roll.name} is {roll.written}." for roll in move.dice if roll.written]
    needs = f"It needs {move.when.needs}." if move.when else ""
    blank = still_blank(rules, move) if move.is_blank else ""
    statements = filled(move.help, needs, blank, " ".join(rolls)) or (
        f"{move.name} rolls no dice.",
    )
    statements_by_origin = tuple((origin, each) for each in statements)
    return Rule(rule_key(move), move.name, statements_by_origin, table_of_outcomes(move))
