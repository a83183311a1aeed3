"""Finding values in a text that would be printed just as they are typed, such as "{HP}"."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from aethertable.dice.notation.scanner import DICE
from aethertable.rulesets import usage
from aethertable.rulesets.checks.meanings import CHARACTER, Context, Meaning
from aethertable.rulesets.checks.names import NameChecker
from aethertable.rulesets.language.formula_parser import parse_name
from aethertable.rulesets.language.formulas import Ref
from aethertable.rulesets.language.texts import Wording
from aethertable.rulesets.model import Path, Rules
from aethertable.rulesets.reading.mistakes import Mistakes

LookUp = Callable[[Ref], Meaning | None]

_WITHOUT_BRACES = re.compile(r"(?<!\w)@(\w+(?:[ .'-]\w+){0,5})")
_WITHOUT_AT = re.compile(r"\{([^{}+*/-]{1,100})([^{}]{0,100})\}")
_DICE_IN_BRACES = re.compile(rf"\{{ ?({DICE}[^{{}}]{{0,100}})\}}", re.IGNORECASE)
_HOLD_WORDS = ("text", "list", "card", "new card")


def check_wordings(rules: Rules, names: NameChecker, mistakes: Mistakes) -> None:
    texts = [((*step.at, "text"), step.text, Context({}, CHARACTER)) for step in rules.guide]
    for part, context in {part.at: (part, context) for part, context in names.visits}.values():
        look_up = partial(names.look_up, context=context)
        texts += [(at, text, context) for at, text in _texts_of(part, look_up)]
    for at, text, context in texts:
        for words in (each for each in text.parts if isinstance(each, str)):
            for fault in _faults_in(words, partial(names.look_up, context=context)):
                mistakes.note(at, fault)


def _texts_of(part: usage.Part, look_up: LookUp) -> Iterator[tuple[Path, Wording]]:
    yield from usage.texts_of(part)
    for effect in usage.effects_of(part):
        target = look_up(effect.to) if effect.to else None
        if effect.verb == "say" or (target and target.kind in _HOLD_WORDS):
            yield (*effect.at, effect.verb), effect.words


def _faults_in(words: str, look_up: LookUp) -> Iterator[str]:
    for following in _WITHOUT_BRACES.findall(words):
        # A name can have spaces, so it is the longest run of words that names something.
        starts = [following[: word.end()] for word in re.finditer(r"\w+", following)]
        if name := next((each for each in reversed(starts) if look_up(parse_name(each))), ""):
            yield f"@{name} would be printed as it is; for its value, write {{@{name}}}."
    for name, rest in _WITHOUT_AT.findall(words):
        if look_up(parse_name(name)):
            right = f"{{@{name.lstrip()}{rest}}}"
            yield f"{{{name}{rest}}} would be printed as it is; for its value, write {right}."
    for dice in _DICE_IN_BRACES.findall(words):
        advice = f'give the move dice.Amount = "{dice}", and write {{@Amount}}'
        yield f"A text rolls no dice; {advice}."
