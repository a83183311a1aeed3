"""Correcting a character who has a game file's fields."""

from typing import Any, ClassVar

from aethertable.engine.game import Game
from aethertable.engine.model.options import (
    NOT_IN_FORMS,
    Display,
)
from aethertable.engine.model.records import Character
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.moves import Correct
from aethertable.rulesets.classes import free_name, with_options
from aethertable.rulesets.model import FieldRule, Rules
from aethertable.rulesets.play.field_options import field_option
from aethertable.rulesets.sheets.layouts import fill_in
from aethertable.rulesets.sheets.scope import declared_fields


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
        return Display(when=_HasField(rule.key), place="more" if is_minor else "main")
    was_asked = rule.role and (rule.more or rule.ask)
    return Display(when=_HasField(rule.key), place="more") if was_asked else NOT_IN_FORMS


class _HasField(str):
    """Says whether a sheet has the field of this key."""

    def __call__(self, state: State, sheet: Character | None) -> bool:
        return self in declared_fields(state, sheet)
