"""What a failed corruption test leaves: a row of the group's table, or the top cat's choice."""

from aethertable.engine.model.entries import Outcome
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.roles import add_line, lines_of
from aethertable.games.seacat.heroes.d20_tests import Test, roll_test
from aethertable.games.seacat.records.heroes import Hero
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.play import ask_question, row_rolled
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.names import fold

_MOST_RESULTS = 20
_KINDS = ("mutation", "burden")


def risk_corruption(turn: Turn, hero: Hero, test: Test) -> None:
    """A file's band or row can call for another test, so they are counted."""
    tests = [each for each in turn.story if isinstance(each, Outcome) and each.rule == "danger"]
    if len(tests) > _MOST_RESULTS:
        raise Refusal("invalid", "These rules lead to too many corruption tests in one move.")
    if not roll_test(turn, hero, test, "danger"):
        corrupt(turn, hero, "Corruption")


def corrupt(turn: Turn, hero: Hero, table: str) -> None:
    """Roll on Corruption or Mutation or, while that table is a blank, ask the top cat."""
    if not rules_in(turn.whole).has_rows(table):
        ask_question(turn, hero, "Corruption", mutation_only=int(table == "Mutation"))
        return
    before, row = _marks(turn, hero), row_rolled(turn, table, hero)
    turn.tell(Outcome("corruption", row, "bad", f"Rolled on {table}", "danger"))
    label, _, rest = row.partition(":")
    kind, line = (fold(label), rest) if fold(label) in _KINDS and rest else ("mutation", row)
    # A row's own effects may have marked the sheet already.
    if _marks(turn, hero) == before:
        add_line(turn, hero, f"{kind}s", line.strip())


def _marks(turn: Turn, hero: Hero) -> list[list[str]]:
    return [lines_of(turn.whole, hero, f"{kind}s") for kind in _KINDS]
