"""Renaming something in a game file, in every place that names it."""

from collections.abc import Mapping

from aethertable.refusal import Refusal
from aethertable.rulesets.editing import style
from aethertable.rulesets.editing.definitions import BUILT_IN, CARDS, SETTINGS, TEMPLATES
from aethertable.rulesets.editing.mentions import (
    Mention,
    Mentions,
    Place,
    Thing,
    key_places,
    text_place,
)
from aethertable.rulesets.editing.nodes import Node, short_key
from aethertable.rulesets.editing.rewriting import rewritten
from aethertable.rulesets.editing.sources import Source, Splice
from aethertable.rulesets.editing.spellings import respelt
from aethertable.rulesets.editing.uses import mentions_in
from aethertable.rulesets.editing.values import place_in_words, value_at, with_value
from aethertable.rulesets.editing.whole_files import parent_text, whole_file
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.limits import LONGEST_NAME
from aethertable.rulesets.model import Path
from aethertable.rulesets.reading.documents import Document, parse_document
from aethertable.text.phrases import one_line, printable, quoted

_INHERITED = 0
"""Starts the path of anything in the file that this one extends. No real path starts so."""


def rename(
    text: str, path: Path, new_name: str, keeps_values: bool = True, since: str | None = None
) -> str:
    """Rename the thing at a path, which can also be one of a choice's words.

    With `keeps_values`, a field, a template or a kind of card gets `was`, so a table loses nothing.
    `since` is the text that the table plays by. Give it if there is one, so that a `was` from an
    earlier version is not taken for one from this draft.
    """
    return rename_all(text, {path: new_name}, keeps_values, since)


def rename_all(
    text: str, new_names: Mapping[Path, str], keeps_values: bool = True, since: str | None = None
) -> str:
    """Rename several things in one pass. Each new name must be free beforehand."""
    source = Source(text)
    top = _top(source.document)
    mentions = mentions_in(top)
    names: dict[Place, str] = {}
    old_keys: dict[str, str] = {}
    for path, typed in new_names.items():
        name, place = _checked(typed), _definition(top.find(path), path, mentions)
        old_key = short_key(place.spelling.name)
        if old_keys.setdefault(key_of(name), old_key) != old_key:
            raise Refusal("name-taken", f"{quoted(name)} is given to two things.")
        linked = mentions.linked_to(place)
        _require_free(name, linked, mentions, has_core=bool(top["core"].text))
        names |= dict.fromkeys(linked, name)
    if any(place.path[0] == _INHERITED for place in names):
        return rename_all(whole_file(text), new_names, keeps_values, since)
    wanted = _with_strings_respelt(source.document, names)
    if keeps_values:
        earlier = None if since is None else mentions_in(_top(Source(since).document))
        wanted = _with_old_names(wanted, names, mentions, earlier)
    return _with_keys_respelt(rewritten(source, wanted), names)


def _checked(typed: str) -> str:
    name = one_line(typed[: 10 * LONGEST_NAME])
    if len(name) > LONGEST_NAME:
        raise Refusal("invalid", f"A name holds at most {LONGEST_NAME} characters.")
    if not key_of(name):
        raise Refusal("invalid", "A name needs a letter or a digit.")
    if printable(name) != name or "[[" in name:
        raise Refusal("invalid", "A name is plain words, with no [[link]] or hidden character.")
    return name


def _top(document: Document) -> Node:
    return Node(((), document), ((_INHERITED,), parse_document(parent_text(document))))


def _definition(node: Node, path: Path, mentions: Mentions) -> Place:
    for place in (*key_places(node)[:1], text_place(node)) if path and node.layers else ():
        if place in mentions.places and mentions.places[place].things:
            return place
    raise Refusal("not-found", f"The file has nothing to rename at {place_in_words(path)}.")


def _require_free(
    name: str, linked: dict[Place, Mention], mentions: Mentions, has_core: bool
) -> None:
    """Refuse a name that another thing has, or that would change what some other name means."""
    key, things = key_of(name), {thing for each in linked.values() for thing in each.things}
    families = {thing.family for thing in things}
    if BUILT_IN in families:
        raise Refusal("name-taken", "That name also means a choice's own answer or line here.")
    if any(key in SETTINGS.get(each[0], ()) for each in families):
        raise Refusal("name-taken", f"{quoted(name)} has a meaning of its own in a game file.")
    rivals = families.union(*(each.rivals for each in linked.values()))
    others = {Thing(each, key) for each in rivals} & mentions.defined.keys()
    for place in mentions.called(key):
        mention = mentions.places[place]
        # What the file does not define is a mistake, unless a core or the API could have it.
        is_built_in = has_core or place.spelling.form == "key"
        if mention.rivals & families:
            others |= mention.things or ({Thing(BUILT_IN, key)} if is_built_in else set())
    if others := others - things:
        what = min(others).family[0]
        article = "an" if what[0] in "aeiou" else "a"
        raise Refusal("name-taken", f"{quoted(name)} is already the name of {article} {what}.")


def _with_strings_respelt(document: Document, names: dict[Place, str]) -> Document:
    # The last name in a string goes first, so that the others stay where they were found.
    for place in sorted(names, key=lambda each: -each.spelling.start):
        if not place.is_key:
            text = respelt(value_at(document, place.path), place.spelling, names[place])
            document = with_value(document, place.path, text)
    return document


def _with_keys_respelt(source: Source, names: dict[Place, str]) -> str:
    keys = {
        place.path: style.key_text(respelt(place.spelling.name, place.spelling, name))
        for place, name in names.items()
        if place.is_key
    }
    written = (key for piece in source.pieces for key in piece.keys if key.path in keys)
    return Source(
        source.spliced(Splice(key.start, key.end, keys[key.path]) for key in written)
    ).text


def _with_old_names(
    document: Document, names: dict[Place, str], mentions: Mentions, earlier: Mentions | None
) -> Document:
    """Write `was` on each field, template and kind of card, naming it as a table knows it."""
    for place, name in names.items():
        thing, entry = min(mentions.places[place].things), value_at(document, place.path)
        holds_values = thing.family in (TEMPLATES, CARDS) or thing.family[0] == "field"
        if not (holds_values and place.is_key and isinstance(entry, dict)):
            continue
        if thing.key == key_of(name):
            continue
        was, known = entry.get("was"), earlier.defined.get(thing) if earlier else None
        if not isinstance(was, str) or (known and known["was"].text == was):
            was = place.spelling.name
        is_back = short_key(was) == key_of(name)
        document = with_value(document, (*place.path, "was"), None if is_back else was)
    return document
