"""Fitting a button to the table's rules, which may have changed since it was made."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from aethertable.discord.actions import Ask, Draft, Play
from aethertable.engine.game import Game
from aethertable.engine.model.options import Option, option_or_none
from aethertable.refusal import Refusal
from aethertable.text.names import plain_spelling
from aethertable.text.phrases import quoted, titled


def made_current(game: Game, action: Play | Draft | Ask) -> Play | Draft | Ask:
    """Follow renamed fields. Refuse an action whose move has gone, or an option or a choice."""
    if isinstance(action, Ask):
        return replace(action, then=made_current(game, action.then))
    move = (action.data if isinstance(action, Play) else action.settled)["move"]
    if move not in game.moves:
        raise _changed(f"{game.title} has no move {quoted(move)}")
    if isinstance(action, Play):
        return replace(action, data=_values(game, move, action.data))
    settled = _values(game, move, action.settled, is_typed=False)
    return replace(action, settled=settled, entered=_values(game, move, action.entered))


def _values(
    game: Game, move: str, given: Mapping[str, Any], is_typed: bool = True
) -> dict[str, Any]:
    values = {}
    for name, value in given.items():
        if name == "move":
            values[name] = value
            continue
        option = option_or_none(game.moves[move], name)
        if option is None:
            raise _changed(f"{game.form(move).title} has no option {quoted(titled(name))}")
        if _lacks_choice(option, value):
            value = option.spec.aliases.get(plain_spelling(str(value)), value)
        # A form keeps mistyped text, for its writer to mend.
        if _lacks_choice(option, value) and not (is_typed and isinstance(value, str)):
            raise _changed(f"{option.label} cannot be {quoted(value)}")
        values[option.name] = value
    return values


def _lacks_choice(option: Option, value: object) -> bool:
    is_one_choice = option.kind == "choice" and not option.many
    return is_one_choice and value not in (*option.choices, "", None)


def _changed(fault: str) -> Refusal:
    return Refusal("changed", f"The rules have changed, and {fault}.")
