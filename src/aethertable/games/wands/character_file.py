"""Saving and loading a criminal's unfinished projects with the criminal's file."""

from typing import Any

import msgspec

from aethertable.engine.game import CharacterExtras
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.files.field_values import unpack_record
from aethertable.games.wands.characters import Criminal, check_stress, note_breaking_points
from aethertable.games.wands.projects import Amount, Blueprint, Project, blueprints
from aethertable.refusal import Refusal
from aethertable.text.names import same_name
from aethertable.value import Value


class _SavedProject(Value):
    blueprint: dict[str, Any]
    done: Amount


class _SavedExtras(Value):
    projects: list[_SavedProject] = []


class CriminalExtras(CharacterExtras):
    def pack(self, state: State, character: Criminal) -> dict[str, Any]:
        keys = ("name", "intel", "gear", "actions", "effect")
        projects = [
            _SavedProject({key: getattr(each.get_blueprint(state), key) for key in keys}, each.done)
            for each in state.of(character, Project)
        ]
        return {"projects": projects}

    def finish(self, turn: Turn, character: Criminal) -> None:
        check_stress(turn.whole, character)
        note_breaking_points(turn, character)

    def unpack(self, turn: Turn, character: Criminal, packed: dict[str, Any]) -> None:
        for project in msgspec.convert(packed, _SavedExtras).projects:
            theirs = unpack_record(Blueprint, project.blueprint)
            if project.done >= theirs.actions:
                raise Refusal("invalid", f"{theirs.name} is unfinished, and has all its actions.")
            ours = [each for each in blueprints(turn.state) if same_name(each.name, theirs.name)]
            blueprint = ours[0] if ours else turn.add(theirs)
            turn.add(Project(character.id, blueprint.id, theirs.actions, project.done))
