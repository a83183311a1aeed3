"""Reading outcomes and choices: a text, the condition for it, and its effects."""

from collections.abc import Iterable
from math import inf
from typing import TypeVar, get_args

from aethertable.dice.bands import Band
from aethertable.engine.model.entries import Tone
from aethertable.rulesets import limits, model
from aethertable.rulesets.language.formula_parser import parse_name
from aethertable.rulesets.language.formulas import Call, Formula, Ref
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.language.texts import Wording
from aethertable.rulesets.model import ChoiceRule, OutcomeRule
from aethertable.rulesets.reading.effects import read_effects
from aethertable.rulesets.reading.entries import Entry

B = TypeVar("B", OutcomeRule, ChoiceRule)
_LONGEST_CHOICE = 200
ROW = Ref("row", "Row")
"""The roll of a random table."""


def read_outcome(entry: Entry, band: Band | None = None) -> OutcomeRule:
    """Read an outcome, or a random table's row, whose `band` takes the place of a `when`."""
    entry.require("text", '"Clean away"')
    text = entry.wording("text")
    when = within(band) if band else entry.formula("when")
    if when is None and "when" in entry.data:
        # Its mistake has been noted, and it must not be taken for an outcome that always holds.
        when = 0
    tone: Tone = entry.word("tone", get_args(Tone)) or "plain"
    written = band.span if band else entry.written("when")
    result, then = key_of(entry.label("key")), read_effects(entry)
    outcome = OutcomeRule(
        entry.at, result or _key_of(text), text, when, tone, then, written, result
    )
    entry.finish()
    return outcome


def _key_of(text: Wording) -> str:
    return key_of(text.outline[: limits.LONGEST_NAME]) or "untitled"


def with_own_keys(branches: Iterable[B]) -> tuple[B, ...]:
    """Number the outcomes or choices whose texts give the same key."""
    unique: dict[str, B] = {}
    for branch in branches:
        key, count = branch.key, 1
        while key in unique or (key == model.KEEP and "after" in branch.at):
            count += 1
            key = f"{branch.key}-{count}"
        unique[key] = branch._replace(key=key)
    return tuple(unique.values())


def read_choice_rules(entry: Entry, key: str) -> tuple[ChoiceRule, ...]:
    choices = []
    # After a roll, keeping it is one more choice.
    most = limits.MOST_CHOICES - 1 if key == "after" else limits.MOST_CHOICES
    plain = "text" if key == "choices" else ""
    for each in entry.tables(key, most, '{ text = "Lose time" }', plain):
        each.require("text", '"Lose time"')
        text, hint = each.wording("text", _LONGEST_CHOICE), each.wording("hint", _LONGEST_CHOICE)
        when, then = each.formula("when"), read_effects(each)
        card = key_of(each.label("card")) if key == "choices" else ""
        tick, remove = each.label("tick"), each.label("remove")
        if sum(map(bool, (card, tick, remove))) > 1:
            each.note(None, "A choice takes only one of card, tick and remove.")
        lines = parse_name(tick or remove) if tick or remove else None
        gm_only = key == "after" and each.word("for", ("player", "gm")) == "gm"
        own_key, story = key_of(each.label("key")) or _key_of(text), each.wording("story", 300)
        choice = ChoiceRule(each.at, own_key, text, hint, when, then, card, lines)
        choice = choice._replace(is_quiet=bool(then) and each.get("story") == "")
        choices.append(choice._replace(removes_line=bool(remove), gm_only=gm_only, story=story))
        each.finish()
    return with_own_keys(choices)


def within(band: Band) -> Formula:
    low = [Call(">=", (ROW, int(band.low)))] if band.low != -inf else []
    high = [Call("<=", (ROW, int(band.high)))] if band.high != inf else []
    return Call("and", (*low, *high))
