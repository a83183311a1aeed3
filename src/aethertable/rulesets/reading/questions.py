"""Reading a question."""

from typing import Literal

from aethertable.rulesets import limits, model
from aethertable.rulesets.language.texts import Wording
from aethertable.rulesets.reading.branches import read_choice_rules
from aethertable.rulesets.reading.effects import read_effects
from aethertable.rulesets.reading.entries import Entry


def read_question(entry: Entry) -> model.QuestionRule:
    entry.require("choices", '[{ text = "Lose time" }]')
    asks: Literal["player", "gm", "another"] | None = entry.word("for", ("player", "gm", "another"))
    prompt, choices = entry.wording("prompt", 500), read_choice_rules(entry, "choices")
    if entry.get("choices") == []:
        entry.note("choices", 'Give some choices, as in choices = [{ text = "Lose time" }].')
    is_formula = isinstance(entry.get("pick"), str)
    multiplies = any(each.card or each.lines for each in choices)
    most = limits.MOST_CHOICES if multiplies else len(choices) or 1
    question = model.QuestionRule(
        entry.at,
        entry.key,
        entry.name,
        asks or "player",
        prompt if prompt.parts else Wording((entry.name,), entry.name),
        choices,
        (entry.formula("pick") if is_formula else entry.number("pick", 1, most)) or 1,
        entry.label("rule"),
        read_effects(entry),
        entry.label("banner"),
    )
    entry.finish()
    return question
