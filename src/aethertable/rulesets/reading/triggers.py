"""Reading a trigger."""

from typing import get_args

from aethertable.rulesets import model
from aethertable.rulesets.language.formulas import Ref
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.reading.effects import read_effects
from aethertable.rulesets.reading.entries import Entry


def read_trigger(entry: Entry) -> model.TriggerRule:
    kinds = entry.data.keys() & {"at", "below", "rises"}
    if not kinds:
        entry.require("when", '"@Strain >= 5"')
    entry.require("then", '[{ say = "That will leave a mark." }]')
    period: model.Period | None = entry.word("at", get_args(model.Period))
    if period == "creation" and "of" in entry.data:
        entry.note("of", "A trigger at creation is for a new character, so it takes no of.")
    when, of = entry.formula("when"), key_of(entry.label("of"))
    trigger = model.TriggerRule(entry.at, entry.name, when, period, of, read_effects(entry))
    if below := entry.label("below"):
        trigger = trigger._replace(below=Ref(key_of(below), below, aspect="least"))
    if rises := entry.label("rises"):
        trigger = trigger._replace(rises=Ref(key_of(rises), rises))
    if len(kinds) > 1:
        entry.note(max(kinds), "A trigger has only one of at, below and rises.")
    trigger = trigger._replace(warning=entry.text("warning", most=200))
    entry.finish()
    return trigger
