"""Checking that a file has all that its built-in game looks for."""

from collections.abc import Iterator

from aethertable.engine.game import Game
from aethertable.engine.model.records import Ruleset
from aethertable.engine.rules.needs import BandsNeeded, Needs
from aethertable.rulesets.language.formulas import refs_in
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.model import FieldRule, MoveRule, Path, Rules
from aethertable.rulesets.reading.mistakes import Mistakes
from aethertable.rulesets.reading.rules import rules_of
from aethertable.text.phrases import listed

Fault = tuple[Path, str]


def check_core_needs(base: Game, rules: Rules, mistakes: Mistakes) -> None:
    for at, fault in (*_roles_used_twice(rules), *_unmet(base, rules)):
        mistakes.note(at, fault)


def _roles_used_twice(rules: Rules) -> Iterator[Fault]:
    for layout in rules.layouts():
        first: dict[str, FieldRule] = {}
        for field in (each for each in layout.values() if each.role):
            if first.setdefault(field.role, field) is not field:
                other = first[field.role].name
                yield field.at, f"{other} has the role {field.role} already; remove it here."


def _unmet(base: Game, rules: Rules) -> Iterator[Fault]:
    needs, game = base.needs, f"The built-in rules of {base.title}"
    shipped = rules_of(base, Ruleset())
    for role in needs.roles:
        usual = shipped.roles[role]
        field = next((each for each in rules.character.values() if each.role == role), None)
        if field is None:
            fault = f'{game} need {usual.name}, a {usual.kind} with role = "{role}"'
            yield ("character",), f"{fault}; you can rename it, but not remove it."
        elif field.secret:
            yield field.at, f"{game} use {field.name} in the open, so it cannot be secret."
    for role, field in rules.roles.items():
        usual = shipped.roles.get(role, field)
        if field.kind != usual.kind and not (field.is_counted and usual.is_counted):
            advice = "" if role in needs.roles else "; change it back, or remove its role"
            yield field.at, f"{game} need {field.name} to be a {usual.kind}{advice}."
    spans = {**needs.spans, **dict(_spans_for_fields(needs, rules))}
    for name in (*needs.numbers, *spans):
        number, as_shipped = (each.constants.get(key_of(name)) for each in (rules, shipped))
        if number is None:
            yield ("numbers",), f"{game} need a number called {name}; put it back."
        elif number.value is None and as_shipped and as_shipped.value is not None:
            yield number.at, f"{game} need {name} to be a number, and not a blank."
        elif number.value is not None and name in spans:
            least, most = spans[name]
            if not least <= number.value <= most:
                yield number.at, f"{game} need {name} to be from {least} to {most:,}."
    for name in needs.questions:
        if key_of(name) not in rules.questions:
            yield ("questions",), f"{game} need a question called {name}; put it back."
    for name in needs.random_tables:
        if not ((table := rules.moves.get(key_of(name))) and table.is_random_table):
            yield ("random",), f"{game} need a random table called {name}; put it back."
        elif table.is_blank and shipped.has_rows(name):
            yield table.at, f"{game} need {name} to have rows, and not be a blank."
    for name, needed in needs.bands.items():
        if bands := rules.bands.get(key_of(name)):
            yield from _faults_in_bands(rules, bands, needed)
        else:
            yield ("bands",), f"{game} need bands called {name}; put them back."
    for key in rules.bands.keys() - map(key_of, needs.bands):
        yield rules.bands[key].at, "No built-in rule uses these bands; give a move the outcomes."


def _spans_for_fields(needs: Needs, rules: Rules) -> Iterator[tuple[str, tuple[int, int]]]:
    for role, spans in needs.for_each_field.items():
        for name, span in spans.items() if role in rules.roles else ():
            yield rules.name_of_number(name, role), span


def _faults_in_bands(rules: Rules, bands: MoveRule, needed: BandsNeeded) -> Iterator[Fault]:
    known = {*map(key_of, needed.numbers), *rules.constants}
    for band in bands.outcomes:
        if needed.keys and band.result not in needed.keys:
            keys = listed([f'"{each}"' for each in needed.keys], "or")
            yield band.at, f"Say what this band counts as, with a key of {keys}."
        if any(ref.of or ref.key not in known for ref in refs_in(band.when)):
            names = listed([f"@{each}" for each in needed.numbers])
            yield (*band.at, "when"), f"A band judges only by {names}, and by named numbers."
    if not bands.outcomes or bands.outcomes[-1].when is not None:
        yield bands.at, "End with a band that has no when, so that every roll has one."
