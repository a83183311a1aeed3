"""Keeping old house rules apart from the game's file, over which they are laid in format 7.

Anything of theirs that has a name which that file uses gets a number after its name.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from aethertable.engine.model.upgrades import Stored
from aethertable.refusal import Refusal
from aethertable.rulesets.editing.documents import set_value
from aethertable.rulesets.editing.renames import rename_all
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.reading.documents import parse_document, tidied
from aethertable.store.formats.format_6.conversions import Conversion
from aethertable.store.formats.format_6.survey import Survey, stored_values

Path = tuple[str, ...]
Renamed = dict[tuple[str, str], str]
"""By a part of the file and an old key, the new key."""

_PARTS = {"random": "moves"} | {
    each: each for each in ("moves", "questions", "triggers", "cards", "reference")
}


def keep_apart(log: list[Stored], conversion: Conversion, survey: Survey) -> Renamed:
    """Rewrite each version of the rules, and the moves and questions that name their parts."""
    renamed: Renamed = {}
    picks: set[str] = set()

    @cache
    def upgraded(text: str) -> str:
        # Rules that cannot be read are left for the checks on an import to refuse.
        with suppress(Refusal):
            document, clashes = parse_document(text), {}
            for part, path in _named(document):
                if (key := key_of(path[-1])) in conversion.taken.get(part, "").split():
                    clashes[path] = survey.free_name(path[-1])
                    renamed[part, key] = key_of(clashes[path])
            picks.update(_picks(document))
            text = _with_lists(_with_names(text, document, clashes), conversion)
        return text

    for change, values in stored_values(log):
        if change["kind"] == "ruleset" and values.get("text"):
            values["text"] = upgraded(values["text"])
    for move in (entry["move"] for entry in log):
        if move["move"] == "change-rules" and "file" in move:
            move["file"] = upgraded(tidied(move["file"]))
    if renamed:
        roles = {each.role for each in conversion.character if each.source in ("sheet", "field")}
        for move in _moves(log):
            _follow_in_move(move, renamed, picks, {*roles, *conversion.own_options})
        for change, values in stored_values(log):
            _follow_in_record(change["kind"], values, renamed)
    return renamed


def _tables(table: object) -> list[tuple[str, Stored]]:
    items = table.items() if isinstance(table, dict) else ()
    return [(name, each) for name, each in items if isinstance(each, dict)]


def _named(document: Stored) -> Iterator[tuple[str, Path]]:
    """The path of each thing that house rules name, with the part of a file that it is in."""
    for heading, part in _PARTS.items():
        yield from ((part, (heading, name)) for name, _ in _tables(document.get(heading)))
    sheets: list[tuple[Path, object]] = [((e,), document.get(e)) for e in ("character", "table")]
    sheets += [(("templates", name), each) for name, each in _tables(document.get("templates"))]
    for path, sheet in sheets:
        for section, fields in _tables(sheet):
            yield "sections", (*path, section)
            yield from (("fields", (*path, section, name)) for name, _ in _tables(fields))


def _picks(document: Stored) -> Iterator[str]:
    """The options that hold the key of a field."""
    for _, move in _tables(document.get("moves")):
        options = _tables(move.get("options"))
        yield from (_option(key_of(name)) for name, option in options if "from" in option)


def _with_names(text: str, document: Stored, names: dict[Path, str]) -> str:
    if not names:
        return text
    # The file is renamed by itself, so that the game's file of the day makes no difference.
    alone = set_value(text, ("extends",), "open")
    alone = rename_all(alone, dict(names.items()), keeps_values=False)
    return set_value(alone, ("extends",), document["extends"])


def _with_lists(text: str, conversion: Conversion) -> str:
    for path, shipped in conversion.lists.items():
        own: Stored = parse_document(text)
        for key in path[:-1]:
            own = own.get(key, {})
        if (items := own.get(path[-1])) is not None:
            text = set_value(text, path, shipped + (items if isinstance(items, list) else [items]))
    return text


def _moves(log: list[Stored]) -> Iterator[Stored]:
    yield from (entry["move"] for entry in log)
    for change, values in stored_values(log):
        if change["kind"] in ("call", "dice") and "move" in values:
            yield values["move"]


def _option(key: str) -> str:
    return key.replace("-", "_")


def _follow_in_move(move: Stored, renamed: Renamed, picks: set[str], options: set[str]) -> None:
    move["move"] = renamed.get(("moves", move["move"]), move["move"])
    if move["move"] in ("create-character", "correct"):
        for (part, key), new in renamed.items():
            # Where the game had an option of the same name, "the" went before the field's.
            for old in (f"the-{key}", *([] if key in options else [key])):
                if part == "fields" and _option(old) in move:
                    move[_option(new)] = move.pop(_option(old))
    for option, value in move.items():
        if isinstance(value, str) and option.removeprefix("the_") in picks:
            move[option] = renamed.get(("fields", value), value)
    if move["move"] in ("write-card", "edit-card") and "kind" in move:
        move["kind"] = renamed.get(("cards", move["kind"]), move["kind"])


def _follow_in_record(kind: str, values: Stored, renamed: Renamed) -> None:
    def follow(holder: Stored, name: str, part: str) -> None:
        if name in holder:
            holder[name] = renamed.get((part, holder[name]), holder[name])

    if kind == "card":
        follow(values, "template", "cards")
    elif kind == "question":
        follow(values, "key", "questions" if values.get("outcome") is None else "moves")
        follow(values, "asked_by", "moves")
        for held in values.get("held", {}).values():
            follow(held, "field", "fields")
