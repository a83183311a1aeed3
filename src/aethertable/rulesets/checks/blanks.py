"""Finding the places in which a blank would count as 0, or be taken for something else."""

from collections.abc import Iterator

from aethertable.rulesets import usage
from aethertable.rulesets.language.formulas import Call, Formula, refs_in
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.model import Blank, Path, Rules
from aethertable.rulesets.reading.mistakes import Mistakes


def check_blanks(rules: Rules, mistakes: Mistakes) -> None:
    first: dict[str, Blank] = {}
    for blank in rules.fillable:
        if first.setdefault(key_of(blank.name), blank) is not blank:
            mistakes.note(blank.at, f"Two blanks are called {blank.name}; rename one of them.")
    numbers = {each.key: each.name for blank in rules.fillable for each in blank.numbers}
    for at, key in _nearer_names(rules):
        if key in numbers:
            mistakes.note(at, f"{numbers[key]} is also a blank; rename one of them.")
    for at, formula in _formulas_that_cannot_wait(rules):
        for name in rules.awaited(refs_in(formula))[:1]:
            advice = f"say what holds until then, as in if(known(@{name}), @{name}, 0)"
            mistakes.note(at, f"This cannot wait for the blank {name}; {advice}.")


def _nearer_names(rules: Rules) -> Iterator[tuple[Path, str]]:
    """The keys that a formula would find before it found a named number."""
    for move in rules.moves.values():
        yield from ((each.at, each.key) for each in move.options)
        yield from ((each.at, each.key) for each in move.dice)
    for kind in rules.cards.values():
        yield from ((each.at, each.key) for each in kind.fields.values())
    for part in usage.parts_of(rules):
        yield from ((e.at, name.key) for e in usage.effects_of(part) for name, _ in e.given)


def _formulas_that_cannot_wait(rules: Rules) -> Iterator[tuple[Path, Formula | None]]:
    fields = {each.at: each for layout in rules.layouts() for each in layout.values()}
    yield from ((at, each.formula) for at, each in fields.items() if each.kind == "formula")
    yield from ((each.at, each.when) for bands in rules.bands.values() for each in bands.outcomes)
    yield from (((*each.at, "pick"), each.pick) for each in rules.questions.values())
    yield from ((each.when.at, each.when.formula) for each in rules.creation if each.when)
    yield from (((*at, "when"), each.when) for at, each in fields.items())
    yield from (((*each.at, "when"), each.when) for each in rules.guide)
    texts = [((*each.at, "text"), each.text) for each in rules.guide]
    texts += [each for part in usage.parts_of(rules) for each in usage.texts_of(part)]
    # A blank alone in braces is shown as "?", but a sum with one would be a wrong number.
    yield from ((at, each) for at, text in texts for each in text.parts if isinstance(each, Call))
