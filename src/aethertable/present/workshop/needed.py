"""Refusing to rename or remove what the Python of a built-in game looks for."""

from aethertable.engine.rules.needs import Needs
from aethertable.present.workshop.places import Place
from aethertable.refusal import Refusal
from aethertable.rulesets.language.keys import key_of
from aethertable.text.phrases import quoted


def require_renamable(place: Place, name: str) -> None:
    core = place.names.core
    if core and key_of(name) != key_of(place.name) and _is_found_by_name(place, core.needs):
        fault = f"The built-in rules of {core.title} find {quoted(place.name)} by its name"
        raise Refusal("invalid", f"{fault}, so it cannot be renamed.")


def require_removable(place: Place) -> None:
    if not (core := place.names.core):
        return
    for each in place.within():
        has_role = each.path[0] == "character" and each.data.get("role") in core.needs.roles
        if has_role or _is_found_by_name(each, core.needs):
            fault = f"The built-in rules of {core.title} need {quoted(each.name)}"
            raise Refusal("invalid", f"{fault}, so it cannot be removed.")


def _is_found_by_name(place: Place, needs: Needs) -> bool:
    names = {
        "number": (*needs.numbers, *needs.spans),
        "question": needs.questions,
        "random table": needs.random_tables,
        "set of bands": needs.bands,
    }
    return key_of(place.name) in map(key_of, names.get(place.layout.noun, ()))
