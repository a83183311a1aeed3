"""Turns something that was done on a form into a change of the draft's text."""

from typing import NamedTuple

from aethertable.present.workshop import remedies
from aethertable.present.workshop.controls import Choices, Control, PickName, Typed
from aethertable.present.workshop.documents import (
    as_list,
    spelling_in,
    table_in,
    unused_name,
)
from aethertable.present.workshop.drafts import draft_of
from aethertable.present.workshop.forms.sheets import USUAL_HIGHEST
from aethertable.present.workshop.layouts import Blank, Kind, Made, Part
from aethertable.present.workshop.needed import require_removable, require_renamable
from aethertable.present.workshop.places import Place, Shelf
from aethertable.refusal import Refusal
from aethertable.rulesets.editing import documents
from aethertable.rulesets.editing.removals import remove_with_pointers
from aethertable.rulesets.editing.renames import rename
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.model import Path
from aethertable.rulesets.reading.documents import Document
from aethertable.rulesets.reading.mistakes import BadGameFile
from aethertable.text.phrases import one_line, quoted

_RANGE = {"start", "least", "most"}


class Edited(NamedTuple):
    text: str
    focus: str = ""
    """The id of what should have the focus, if the edit has moved it."""
    page: str = ""
    """The id of the page to turn to, if any."""


def edited(text: str, top: Place, id: str, typed: Typed, since: str | None = None) -> Edited:
    """Make an edit. Its id is an entry's or a group's, a slash, and a control or an action.

    `since` is the text from which the draft began, by whose names a table knows its values.
    """
    at, _, action = id.partition("/")
    match top.find(at), action:
        case Shelf() as shelf, "_add":
            return _add(text, shelf, typed)
        case Shelf() as shelf, "_copy" if shelf.inherited:
            return Edited(_copy_inherited(text, shelf), f"{shelf.id}.0")
        case Place(), "_veterans" if isinstance(bad := draft_of(text).checked, BadGameFile):
            return Edited(remedies.with_veterans(text, bad))
        case Place(), "_no-example":
            return Edited(documents.remove(text, ("example",)))
        case Place() as place, "_reword" if remedies.rewording(place):
            return Edited(remedies.reworded(text, place), place.id_of("_name"))
        case Place(shelf=Shelf() as shelf) as place, "_name" if place.name:
            return Edited(_rename(_as_a_list(text, shelf), shelf, place, " ".join(typed), since))
        case Place(shelf=Shelf() as shelf) as place, _ if action.startswith("_"):
            return _act(_as_a_list(text, shelf), shelf, place, action, typed)
        case Place() as place, _:
            for control in place.controls:
                if control.id == action:
                    return Edited(_set(text, place, control, typed))
    raise _gone()


def _gone() -> Refusal:
    return Refusal("changed", "That part of the draft has gone, so it was not changed.")


def _act(text: str, shelf: Shelf, place: Place, action: str, typed: Typed) -> Edited:
    match action, typed:
        case "_kind", [kind] if kind in place.layout.kinds:
            return Edited(_change_kind(text, shelf, place, kind))
        case "_section", [section] if shelf.owner.shelf and place.layout.noun == "field":
            return Edited(documents.move_field(text, place.path, section), f"{shelf.id}/_add")
        case "_remove", _:
            page = shelf.id if shelf.group.paged else ""
            require_removable(place)
            remove = remove_with_pointers if place.name else documents.remove
            return Edited(remove(text, place.path), f"{shelf.id}/_add", page)
        case "_earlier" | "_later", _:
            by = 1 if action == "_later" else -1
            if not 0 <= place.position + by < len(shelf.entries):
                return Edited(text)
            focus = f"{shelf.id}.{place.position + by}/{action}"
            return Edited(documents.reorder(text, place.path, by), focus)
    raise _gone()


def _rename(text: str, shelf: Shelf, place: Place, typed: str, since: str | None) -> str:
    name = _checked_name(shelf, typed, place.name)
    if name == place.name:
        return text
    require_renamable(place, name)
    if not place.layout.key_label:
        return rename(text, place.path, name, since=since)
    entries = {name if key == place.name else key: each for key, each in shelf.value.items()}
    return documents.set_value(text, shelf.path, entries)


def _set(text: str, place: Place, control: Control, typed: Typed) -> str:
    value = control.read(typed, place.data, place.names)
    if value == place.data.get(control.key):
        return text
    text = _as_a_list(text, place.shelf) if place.shelf else text
    if isinstance(control, Choices):
        text = _with_word_renamed(
            text, (*place.path, control.key), place.data.get(control.key), value
        )
    if not isinstance(place.value, dict):
        is_plain = control.key == place.layout.plain
        whole = ("" if value is None else value) if is_plain else place.data | {control.key: value}
        return documents.set_value(text, place.path, whole)
    path = (*place.path, control.key)
    if value is None:
        return documents.remove(text, path)
    if place.kind in ("rating", "counter") and type(value) is int:
        text = _with_range_in_step(text, place, control.key, value)
    return documents.set_value(text, path, value)


def _with_range_in_step(text: str, field: Place, key: str, value: int) -> str:
    """A start and a highest are typed one at a time, so each makes room for the other."""
    start, most = field.data.get("start", 0), field.data.get("most")
    if most is None and field.kind == "rating":
        most = USUAL_HIGHEST
    if type(start) is not int or type(most) is not int:
        return text
    if key == "start" and value > most and not field.data.get("overflows"):
        return documents.set_value(text, (*field.path, "most"), value)
    starts_full = field.kind == "counter" and start == most > 0
    if key == "most" and (starts_full or 0 < value < start):
        return documents.set_value(text, (*field.path, "start"), value)
    return text


def _with_word_renamed(text: str, path: Path, old: object, new: object) -> str:
    """If just one of a choice's words is new, it is a renaming, which other rules must follow."""
    if not (isinstance(old, dict | list) and isinstance(new, dict | list)) or len(old) != len(new):
        return text
    changed = [each for each in enumerate(zip(old, new, strict=True)) if each[1][0] != each[1][1]]
    if len(changed) != 1:
        return text
    ((position, (was, word)),) = changed
    return rename(text, (*path, was if isinstance(old, dict) else position), word)


def _as_a_list(text: str, shelf: Shelf) -> str:
    """A file can give one entry in place of a list, but such an entry has no place to name."""
    text = _as_a_list(text, shelf.owner.shelf) if shelf.owner.shelf else text
    is_alone = not shelf.is_named and not isinstance(shelf.value, list | None)
    return documents.set_value(text, shelf.path, [shelf.value]) if is_alone else text


def _checked_name(shelf: Shelf, typed: str, old: str = "") -> str:
    name, noun = one_line(typed).strip(), shelf.group.layout.noun
    if not key_of(name):
        raise Refusal("invalid", "A name needs a letter or a digit.")
    if name in shelf.reserved:
        raise Refusal("invalid", f"The word {quoted(name)} is taken; start it with a capital.")
    # Rows such as "6" and "6+" have one key.
    taken = table_in(shelf.value)
    other = spelling_in(taken, name) if shelf.group.named else name if name in taken else None
    if other not in (None, old):
        raise Refusal("invalid", f"Another {noun} is called {quoted(other)}.")
    return name


def _add(text: str, shelf: Shelf, typed: Typed) -> Edited:
    typed_name, label = (*typed, "", "")[:2]
    group, owner, name = shelf.group, shelf.owner, ""
    if shelf.is_named:
        usual = unused_name(table_in(shelf.value), f"New {group.layout.noun}")
        name = _checked_name(shelf, typed_name if typed_name.strip() or not group.named else usual)
    start = group.all_starts.get(label) or next(iter(group.all_starts.values()))
    made = start(Blank(name, owner.names, [each.data for each in shelf.entries]))
    text = _with_others(_as_a_list(text, shelf), made)
    position = len(shelf.entries) if made.place is None else made.place
    if not isinstance(owner.value, dict):
        text = documents.set_value(text, owner.path, owner.data)
    if shelf.value is None and group.key in owner.data:
        text = documents.remove(text, shelf.path)
    if shelf.is_named:
        text = documents.set_value(text, (*shelf.path, made.name or name), made.value)
    elif shelf.entries:
        text = documents.insert(text, shelf.path, position, made.value)
    else:
        text = documents.set_value(text, shelf.path, [made.value])
    new = f"{shelf.id}.{position}"
    if group.paged:
        # A new move that only asks a question is written by wording that question.
        asks = any(path[0] == "questions" for path in made.others)
        question = f"questions.{len(owner.names.entries('questions'))}/prompt"
        return Edited(text, question if asks else "", new)
    # Names are often typed one after another.
    holds_names = any(not part.key for part in group.layout.parts)
    return Edited(text, "" if typed_name and not holds_names else new)


def _with_others(text: str, made: Made) -> str:
    for path, value in made.others.items():
        text = documents.set_value(text, path, value)
    return text


def _change_kind(text: str, shelf: Shelf, place: Place, kind: str) -> str:
    """Swap the keys of the old kind for those of the new, and keep the rest."""
    if kind == place.kind:
        return text
    new = place.layout.kinds[kind]
    old = place.layout.kinds[place.kind].parts if place.kind else ()
    made = new.start(Blank(place.name, place.names, []))
    # A rating's range suits a counter, and what was added to can be set.
    dropped = {"kind"} | {part.key for part in old if not _suits(part, new, place.data)}
    kept = {key: value for key, value in place.data.items() if key not in dropped}
    return documents.set_value(_with_others(text, made), place.path, table_in(made.value) | kept)


def _suits(part: Part, kind: Kind, entry: Document) -> bool:
    others = {each.key: each for each in kind.parts}
    if isinstance(part, PickName):
        return getattr(others.get(part.key), "menu", None) is part.menu
    return part.key in _RANGE and others.keys() >= _RANGE and type(entry.get(part.key)) is int


def _copy_inherited(text: str, shelf: Shelf) -> str:
    if not shelf.is_named:
        return documents.set_value(text, shelf.path, as_list(shelf.inherited))
    for name, value in shelf.inherited.items():
        text = documents.set_value(text, (*shelf.path, name), value)
    return text
