"""Making a character who has a game file's fields."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from aethertable.engine.game import Game
from aethertable.engine.model.options import (
    NOT_IN_FORMS,
    UNDER_MORE,
    Display,
    OptionSpec,
    help_of,
)
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Character
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import NewCharacter
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.records import Clock
from aethertable.refusal import Refusal
from aethertable.rulesets import usage
from aethertable.rulesets.classes import NewOption, with_options
from aethertable.rulesets.language.formulas import Ref
from aethertable.rulesets.limits import Work
from aethertable.rulesets.model import CreationRule, Layout, Rules
from aethertable.rulesets.odds.unknowns import sheet_with
from aethertable.rulesets.play.field_options import VETERAN, field_option, option_names
from aethertable.rulesets.play.starting_values import over_the_most, starting_values, why_unfinished
from aethertable.rulesets.play.turn_scope import TurnScope
from aethertable.rulesets.sheets.formulas import work_out
from aethertable.rulesets.sheets.layouts import fill_in, lay_out
from aethertable.rulesets.sheets.scope import declared_fields
from aethertable.text.phrases import counted, filled, listed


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
            is_over = any(over_the_most(rules, each, values) for each in rules.creation)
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
