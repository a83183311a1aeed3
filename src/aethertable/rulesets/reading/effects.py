"""Reading effects: add, set, ask, say and roll."""

from collections.abc import Iterator
from typing import Literal

from aethertable.engine.model.entries import Style
from aethertable.refusal import Refusal
from aethertable.rulesets import limits
from aethertable.rulesets.language.dice import parse_amount
from aethertable.rulesets.language.formula_parser import parse_name
from aethertable.rulesets.language.formulas import Aspect, Formula, Ref
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.language.texts import Wording
from aethertable.rulesets.model import Effect, Effects
from aethertable.rulesets.reading.entries import Entry
from aethertable.text.names import closest_name
from aethertable.text.phrases import listed, quoted

_VERBS: tuple[Literal["add", "set", "ask", "say", "roll"], ...] = (
    "add",
    "set",
    "ask",
    "say",
    "roll",
)
_STYLES: tuple[Style, ...] = ("hint", "warning")
_ONE_DIE: tuple[Aspect, ...] = ("highest", "lowest")


def read_effects(entry: Entry, key: str = "then") -> Effects:
    tables = entry.tables(key, limits.MOST_EFFECTS, '{ add = 1, to = "Oil" }')
    return tuple(filter(None, map(_read_effect, tables)))


def _read_effect(entry: Entry) -> Effect | None:
    verbs = [verb for verb in _VERBS if verb in entry.data]
    if len(verbs) != 1:
        near = next(filter(None, (closest_name(key, _VERBS) for key in entry.data)), "")
        others = [key for key in entry.data if key not in ("to", "when")]
        fault = f"An effect is one of {listed(_VERBS, 'or')}"
        if verbs:
            entry.note(None, f"{fault}; put each in a {{ }} of its own.")
        else:
            wrong = f", not {quoted(others[0])}" if others else ""
            entry.note(None, fault + wrong + (f"; did you mean {near}?" if near else "."))
        return None
    effect = Effect(entry.at, verbs[0], entry.formula("when"), everyone=entry.flag("everyone"))
    if effect.verb == "say":
        style = entry.word("style", _STYLES) or "plain"
        effect = effect._replace(words=entry.wording("say"), style=style)
    elif effect.verb in ("ask", "roll"):
        name = entry.label(effect.verb)
        effect = effect._replace(named=Ref(key_of(name), name), given=tuple(_read_given(entry)))
        if effect.verb == "roll" and (die := entry.word("die", _ONE_DIE)):
            effect = effect._replace(named=effect.named._replace(aspect=die))
    else:
        entry.require("to", '"Oil"')
        effect = _with_value(entry, effect)
    if effect.verb not in ("say", "roll") and (to := entry.text("to", most=200)):
        effect = effect._replace(to=parse_name(to))
    entry.finish()
    return effect


def _read_given(effect: Entry) -> Iterator[tuple[Ref, Formula]]:
    given = effect.table("with")
    for written, name in given.names(limits.MOST_OPTIONS, "value"):
        yield Ref(key_of(name), name), given.formula(written) or 0


def _with_value(entry: Entry, effect: Effect) -> Effect:
    """Read a value both as an amount and as words. Its target decides which it is."""
    if not isinstance(entry.get(effect.verb), str):
        return effect._replace(amount=entry.parsed(effect.verb, parse_amount) or 0)
    text = entry.text(effect.verb, most=limits.LONGEST_FORMULA)
    try:
        amount = parse_amount(text)
    except Refusal as refusal:
        fault = f"In {quoted(text)}: {refusal.message}"
        return effect._replace(words=entry.as_wording(effect.verb, text), fault=fault)
    if isinstance(amount, Ref):
        return effect._replace(amount=amount, words=Wording((amount,), amount.name))
    return effect._replace(amount=amount, words=entry.as_wording(effect.verb, text))
