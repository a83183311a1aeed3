"""Moves that set values by hand. They are logged, and they trigger nothing."""

import dataclasses
from typing import Annotated, Any, ClassVar, TypeVar, cast, get_args, get_type_hints

import msgspec

from aethertable.engine.moves import CharacterMove, Move
from aethertable.engine.options import Name, options_of
from aethertable.engine.state import Character, Heading, Record, Settings, State
from aethertable.engine.turn import Turn


class Edit(Move, kw_only=True):
    """Sets any of one record's fields. `editor` makes a subclass with an option for each."""

    kind: ClassVar[type[Record]]

    def target(self, state: State) -> Record:
        return state.the(self.kind)

    def sentence(self, turn: Turn, record: Record) -> str:
        return f"{turn.seat.name} changes the {record.noun()}."

    def values(self) -> dict[str, Any]:
        given = {name: getattr(self, name) for name in options_of(self.kind)}
        return {name: value for name, value in given.items() if value is not None}

    def decide(self, turn: Turn) -> None:
        record = self.target(turn.state)
        turn.change(record, **self.values()).check(turn.state)
        turn.require_change()
        turn.audience = record.audience
        turn.say(self.sentence(turn, record))


M = TypeVar("M", bound=Move)


def editor(
    base: type[M], kind: type[Record], tag: str, tucked: bool = False, **attributes: object
) -> type[M]:
    """`base` with an optional option for each field of `kind`, under "more" if `tucked`."""
    hints = get_type_hints(kind, include_extras=True)
    fields: list[tuple[str, Any, None]] = []
    for name, option in options_of(kind).items():
        if name not in base.__struct_fields__:
            about = dataclasses.replace(option.about, place="more") if tucked else option.about
            fields.append((name, Annotated[get_args(hints[name])[0] | None, about], None))
    namespace = {"kind": kind, "__doc__": base.__doc__} | attributes
    made = msgspec.defstruct(
        base.__name__, fields, bases=(base,), tag=tag, module=base.__module__, namespace=namespace
    )
    return cast(type[M], made)


class Correct(CharacterMove, Edit):
    """Set any value on a sheet by hand. It is logged, and triggers nothing."""

    def target(self, state: State) -> Character:
        return self.subject(state)

    def sentence(self, turn: Turn, record: Record) -> str:
        return f"{turn.seat.name} corrects the sheet of {record.title}."


class ChangeSettings(Edit):
    """Change how the rules are read from now on. History stays as it was."""

    gm_only = True


def correction(character: type[Character]) -> type[Correct]:
    return editor(Correct, character, "correct")


def settings_move(settings: type[Settings]) -> type[ChangeSettings]:
    return editor(ChangeSettings, settings, "settings")


class RemoveCharacter(CharacterMove, tag="remove-character"):
    """Take a sheet off the table, with all that belongs to it."""

    def decide(self, turn: Turn) -> None:
        character = self.subject(turn.state)
        turn.say(f"{character.name} leaves the table.")
        for record in (*turn.state.referring_to(character), character):
            turn.remove(record)


class RenameTable(Move, tag="rename-table"):
    """Give the table another name."""

    name: Name

    category = "table"
    gm_only = True

    def decide(self, turn: Turn) -> None:
        heading = turn.state.the(Heading)
        verb = "renames the table" if heading.name else "opens"
        turn.say(f"{turn.seat.name} {verb} {self.name}.")
        turn.change(heading, name=self.name)
