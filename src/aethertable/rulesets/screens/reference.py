"""The rules reference of a game file: its own entries, and one for each move that names none."""

from collections.abc import Iterator

from msgspec.structs import replace

from aethertable.engine.game import Game
from aethertable.engine.rules.reference import Origin, Rule
from aethertable.rulesets.model import MoveRule, Rules
from aethertable.rulesets.play.rolls import rule_key, why_waiting
from aethertable.rulesets.reading.reference import table_of_outcomes
from aethertable.rulesets.screens.blanks import with_blanks
from aethertable.text.phrases import filled


def reference_of(base: Game, rules: Rules) -> Iterator[Rule]:
    return with_blanks(rules, _entries(base, rules))


def _entries(base: Game, rules: Rules) -> Iterator[Rule]:
    for entry in rules.reference:
        work_out = None if entry.table else base.screens.reference_tables.get(entry.key)
        yield replace(entry, table=work_out(rules)) if work_out else entry
    origin: Origin = "printed" if rules.source else "ruling"
    yield from (_entry(rules, move, origin) for move in rules.moves.values() if not move.rule)


def _entry(rules: Rules, move: MoveRule, origin: Origin) -> Rule:
    rolls = [f"{roll.name} is {roll.written}." for roll in move.dice if roll.written]
    needs = f"It needs {move.when.needs}." if move.when else ""
    statements = filled(move.help, needs, why_waiting(rules, move), " ".join(rolls)) or (
        f"{move.name} rolls no dice.",
    )
    statements_by_origin = tuple((origin, each) for each in statements)
    return Rule(rule_key(move), move.name, statements_by_origin, table_of_outcomes(move))
