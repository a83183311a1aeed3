"""Making and correcting a character who has a game file's fields."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from aethertable.engine.game import Game
from aethertable.engine.model.options import (
    ANSWER_LENGTH,
    NOT_IN_FORMS,
    UNDER_MORE,
    Display,
    OptionSpec,
    help_of,
)
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Character
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move, NewCharacter
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.moves import Correct
from aethertable.features.fields.records import Clock
from aethertable.refusal import Refusal
from aethertable.rulesets import usage
from aethertable.rulesets.classes import NewOption, choice_of, free_name, with_options
from aethertable.rulesets.language.formulas import Ref
from aethertable.rulesets.language.keys import key_of, option_name
from aethertable.rulesets.limits import LONGEST_TEXT, MOST_NUMBER, Work
from aethertable.rulesets.model import CreationRule, FieldRule, Layout, Rules, Start
from aethertable.rulesets.odds.unknowns import sheet_with
from aethertable.rulesets.play.turn_scope import TurnScope
from aethertable.rulesets.sheets.formulas import work_out
from aethertable.rulesets.sheets.layouts import fill_in, lay_out
from aethertable.rulesets.sheets.scope import declared_fields
from aethertable.text.phrases import counted, filled, listed

VETERAN = "veteran"


def option_names(rules: Rules, move: type[Move]) -> dict[str, str]:
    """The option for each field that can be filled in, by the field's key."""
    fields = rules.any_character.values()
    names = {
        each.key: free_name(each.option or each.key, move)
        for each in fields
        if each.kind != "formula"
    }
    return {key: f"the_{name}" if name == VETERAN else name for key, name in names.items()}


class CreateFromFile(NewCharacter, kw_only=True):
    _rules: ClassVar[Rules]
    _names: ClassVar[dict[str, str]]

    def decide(self, turn: Turn) -> None:
        rules, given = self._rules, {name: getattr(self, name) for name in self._names.values()}
        layout, values = starting_values(rules, self._names, given)
        for key, name in self._names.items():
            if key not in layout and given[name] is not None:
                template = values[rules.template_field]
                raise Refusal("invalid", f"{template} has no {rules.any_character[key].name}.")
        is_new = not getattr(self, VETERAN, False)
        if is_new and (fault := why_unfinished(rules, values)):
            is_over = any(_over_the_most(rules, each, values) for each in rules.creation)
            code = "too-many-dots" if is_over and rules.has_core else "wrong-points"
            raise Refusal(code, f"{fault}; or mark an older sheet as veteran.")
        super().decide(turn)
        character = turn.whole.all(Character)[-1]
        # The template comes first, since it says which other fields there are.
        lay_out(turn, rules, character)
        if rules.templates:
            fill_in(turn, character, {rules.template_field: values[rules.template_field]})
            _drop_fields_of_other_templates(turn, character, layout)
            lay_out(turn, rules, character)
        fill_in(turn, character, values)
        work_out(turn, rules, character, Work())
        _require_kept(turn, character, {k: given[name] for k, name in self._names.items()}, layout)
        scope = TurnScope(rules, turn, character)
        for when in (each.when for each in rules.creation if is_new):
            if when and not scope.meets(when):
                raise Refusal("invalid", f"A new {rules.noun} needs {when.needs}.")
        self.finish(turn, turn.latest(character))

    def preview(self, state: State) -> Preview:
        """Give the numbers that head the sections, as the sheet would have them."""
        given = {name: getattr(self, name) for name in self._names.values()}
        layout, values = starting_values(self._rules, self._names, given)
        sheet = sheet_with(self._rules, layout, values)
        leads = (each for each in layout.values() if each.lead)
        headline = " · ".join(f"{e.name} {sheet.number(Ref(e.key, e.name))}" for e in leads)
        own = super().preview(state)
        return replace(own, headline=own.headline or headline)


def _require_kept(
    turn: Turn, character: Character, given: Mapping[str, Any], layout: Layout
) -> None:
    """Refuse a typed number that is above a most which was only then worked out."""
    for key, field in declared_fields(turn.state, character).items():
        typed = given.get(key)
        is_typed = key in layout and typed not in (None, layout[key].start)
        if is_typed and isinstance(field, Clock) and typed != field.value:
            raise Refusal("invalid", f"{field.name} stops at {field.value}, and not at {typed}.")


def _drop_fields_of_other_templates(turn: Turn, character: Character, layout: Layout) -> None:
    fields = declared_fields(turn.whole, character)
    if others := [field for key, field in fields.items() if key not in layout]:
        turn.remove(*others)


def starting_values(
    rules: Rules, names: Mapping[str, str], given: Mapping[str, Any]
) -> tuple[Layout, dict[str, Start]]:
    """A new character's fields, and the value of each: as given, or else as the file starts it."""
    layout = rules.character
    if rules.templates:
        chosen = key_of(str(given.get(names[rules.template_field]) or ""))
        layout = (rules.templates.get(chosen) or next(iter(rules.templates.values()))).fields
    values = {}
    for key in (each for each in layout if each in names):
        rule, value = layout[key], given.get(names[key])
        if rule.kind == "choice":
            value = next((each for each in rule.choices if key_of(each) == value), None)
        values[key] = rule.start if value is None else int(value) if rule.kind == "flag" else value
    return layout, values


def why_unfinished(rules: Rules, values: Mapping[str, Start]) -> str:
    """Say which rule on starting numbers these values break, or return ""."""
    faults = (_fault(rules, rule, values) for rule in rules.creation)
    return next(filter(None, faults), "")


def still_to_do(rules: Rules, values: Mapping[str, Start]) -> str:
    """Count the points as they are spent. With several rules, say which one is not yet met."""
    rule = rules.creation[0] if len(rules.creation) == 1 else None
    if rule is None or rule.share is None or _over_the_most(rules, rule, values):
        return why_unfinished(rules, values)
    spent = sum(_numbers(rules, rule, values).values())
    excess = f": take {spent - rule.share} back" if spent > rule.share else ""
    return "" if spent == rule.share else f"{spent} of {counted(rule.share, 'point')} spent{excess}"


def _numbers(rules: Rules, rule: CreationRule, values: Mapping[str, Start]) -> dict[str, int]:
    names = usage.picks_of(rules, rule.among)
    return {names[key]: n for key in names if isinstance(n := values.get(key), int)}


def _over_the_most(rules: Rules, rule: CreationRule, values: Mapping[str, Start]) -> str:
    for name, number in _numbers(rules, rule, values).items():
        if rule.most is not None and number > rule.most:
            return f"A new {rules.noun} has at most {rule.most} in {name}, not {number}"
    return ""


def _fault(rules: Rules, rule: CreationRule, values: Mapping[str, Start]) -> str:
    numbers = _numbers(rules, rule, values)
    among = listed(rule.among) if len(rule.among) < 3 else f"these {len(numbers)} numbers"
    if fault := _over_the_most(rules, rule, values):
        return fault
    if rule.share is not None and (spent := sum(numbers.values())) != rule.share:
        left = (
            f"{rule.share - spent} to go"
            if spent < rule.share
            else f"{spent - rule.share} too many"
        )
        return f"A new {rules.noun} shares {counted(rule.share, 'point')} among {among}: {left}"
    if rule.assign and sorted(numbers.values()) != sorted(rule.assign):
        return (
            f"A new {rules.noun} has {listed(list(map(str, rule.assign)))} in {among}, in any order"
        )
    return ""


def field_option(name: str, rule: FieldRule, display: Display) -> NewOption:
    """An option that sets a field, and that leaves it alone by default."""
    kind: Any = str
    spec = OptionSpec(rule.hint, rule.name, most=LONGEST_TEXT, one_line=True)
    if rule.kind == "flag":
        kind = bool
    elif rule.is_number:
        least = -MOST_NUMBER if rule.least is None else rule.least
        kind, spec = int, OptionSpec(rule.hint, rule.name, least, rule.most or MOST_NUMBER)
    elif rule.kind == "choice":
        kind, labels = choice_of(rule.choices)
        spec = OptionSpec(rule.hint, rule.name, labels=labels)
    elif rule.kind == "list":
        kind, spec = tuple[str, ...], dataclasses.replace(spec, most=ANSWER_LENGTH)
    spec = dataclasses.replace(spec, former_name=option_name(rule.role))
    return NewOption(name, kind | None, spec, display, None)


def creation_class(rules: Rules, base: Game) -> type[CreateFromFile]:
    own: Any = base.move("create-character")
    names = option_names(rules, own)
    attributes = {"_rules": rules, "_names": names}
    options = list(_creation_options(rules, names))
    if rules.creation and not hasattr(own, VETERAN):
        spec = OptionSpec("A sheet from an earlier game, which may have any numbers")
        options.append(NewOption(VETERAN, bool, spec, Display(place="more", reshapes=True), False))
    opening = help_of(own) if rules.has_core else f"Make a {rules.noun}."
    attributes["__doc__"] = " ".join(filled(opening, *map(_instruction, rules.creation)))
    return with_options((CreateFromFile, own), "create-character", options, attributes)


def _instruction(rule: CreationRule) -> str:
    if rule.assign:
        return f"Put {listed(list(map(str, rule.assign)))} in {listed(rule.among)}, in any order."
    if rule.share is None:
        return ""
    most = "" if rule.most is None else f", with at most {rule.most} in each"
    return f"Share {counted(rule.share, 'point')} among {listed(rule.among)}{most}."


def _creation_options(rules: Rules, names: Mapping[str, str]) -> Iterator[NewOption]:
    shared_out = {key for rule in rules.creation for key in usage.picks_of(rules, rule.among)}
    for key, name in names.items():
        rule = rules.any_character[key]
        is_asked = rule.ask or rule.kind == "rating" or key in shared_out
        display = UNDER_MORE if rule.more else Display() if is_asked else NOT_IN_FORMS
        if key == rules.template_field:
            hints = {key: each.about for key, each in rules.templates.items() if each.about}
            display = Display(hints=hints, reshapes=True)
        elif rule.is_counted and rule.start and not rules.templates:
            display = dataclasses.replace(display, usual=str(rule.start))
        yield field_option(name, rule, display)


class CorrectFromFile(Correct, kw_only=True):
    _names: ClassVar[dict[str, str]]

    def current_values(self, state: State) -> dict[str, Any]:
        fields = declared_fields(state, self.subject(state))
        own = {name: fields.get(key) for key, name in self._names.items()}
        now = {name: getattr(field, field.value_option) for name, field in own.items() if field}
        return super().current_values(state) | now

    def set_values(self, turn: Turn) -> None:
        super().set_values(turn)
        typed = {key: getattr(self, name) for key, name in self._names.items()}
        given = {key: int(v) if isinstance(v, bool) else v for key, v in typed.items()}
        seen = declared_fields(turn.state, self.subject(turn.state))
        fill_in(
            turn,
            self.subject(turn.state),
            {k: v for k, v in given.items() if v is not None and k in seen},
        )
        self.finish(turn)


def correction_class(rules: Rules, base: Game) -> type[CorrectFromFile]:
    """The move `correct` gains an option for each number, and for most fields with a role."""
    own: Any = base.correction or Correct
    fields = {
        key: rule
        for key, rule in rules.any_character.items()
        if rule.is_counted or (rule.role and rule.kind in ("flag", "text", "list"))
    }
    names = {key: free_name(e.option or key, base.move("correct")) for key, e in fields.items()}
    options = [field_option(names[key], e, _when_corrected(e, base)) for key, e in fields.items()]
    bases = (CorrectFromFile, own) if base.correction else (CorrectFromFile,)
    return with_options(bases, "correct", options, {"_names": names, "__doc__": own.__doc__})


def _when_corrected(rule: FieldRule, base: Game) -> Display:
    """The form asks for the ratings, and for the numbers with a role, which a core may redraw."""
    if rule.kind == "rating" or (rule.role and rule.is_counted):
        is_minor = rule.when is not None or (rule.more and rule.role not in base.needs.roles)
        return Display(when=_Has(rule.key), place="more" if is_minor else "main")
    was_asked = rule.role and (rule.more or rule.ask)
    return Display(when=_Has(rule.key), place="more") if was_asked else NOT_IN_FORMS


class _Has(str):
    """Says whether a sheet has the field of this key."""

    def __call__(self, state: State, sheet: Character | None) -> bool:
        return self in declared_fields(state, sheet)
