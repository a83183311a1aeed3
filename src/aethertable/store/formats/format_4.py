"""From format 4 to 5, in which links hold ids, and what a GM did passes with the seat."""

import re
from collections.abc import Iterator

from aethertable.engine.model.upgrades import Stored
from aethertable.text.names import fold, plain_spelling

# These copy the notebook's link patterns, so that a change there cannot change this upgrade.
_LINK = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\]){1,500}?)\]\]")
_TARGET = re.compile(r"[^#|]*?(?=#|\\?\||$)")
_PAGES = ("card", "secret-part")

Audience = list[str] | None
_Bearers = dict[str, list[tuple[str, Audience]]]


def upgrade(log: list[Stored]) -> None:
    """Edit a log in place."""
    gm, owners = "", dict[str, str]()
    for entry in log:
        if gm and entry.get("seat") == gm and _took_the_gm(entry, gm, owners):
            entry["as_gm"] = True
        for change in entry.get("changes", ()):
            now = change.get("now") or {}
            if change["kind"] == "seat" and now.get("gm"):
                gm = change["id"]
            if change["kind"] == "character" and "owner" in now:
                owners[change["id"]] = now["owner"]
        if isinstance(parcel := entry["move"].get("picture"), dict):
            for picture in parcel.get("pictures", ()):
                picture["path"] = ""
    if any("[[" in values[key] for entry in log for values, key, _ in _texts(entry)):
        _tie_links(log)


def _took_the_gm(entry: Stored, gm: str, owners: dict[str, str]) -> bool:
    about = entry["move"].get("character") or entry["move"].get("on") or ""
    as_a_player = not entry.get("changes") or owners.get(about.removeprefix("#")) == gm
    return entry.get("audience") is not None or not as_a_player


def _texts(entry: Stored) -> Iterator[tuple[Stored, str, str]]:
    """Yield each text that can hold links, as its dict, its key, and its page's id if any."""
    for step in (entry, *entry.get("amends", ())):
        for change in step.get("changes", ()):
            for values in (change.get("was"), change.get("now")):
                if change["kind"] in _PAGES and values and "text" in values:
                    yield values, "text", change["id"]
    for beat in entry.get("story", ()):
        if beat.get("style") == "prose" or beat.get("key") == "row":
            yield beat, "text", ""
    if entry["move"]["move"] in ("edit-note", "edit-card"):
        for key in ("text", "secret_text"):
            if isinstance(entry["move"].get(key), str):
                yield entry["move"], key, entry["move"].get("card", "").removeprefix("#")


def _tie_links(log: list[Stored]) -> None:
    """Tie each link to the sheet that it named when the log ended, so equal texts stay equal."""
    sheets, audiences, former = dict[str, str](), dict[str, Audience](), []
    for change in (change for entry in log for change in entry.get("changes", ())):
        id, was, now = change["id"], change.get("was"), change.get("now")
        audiences[id] = change.get("audience")
        if change["kind"] in ("character", "card"):
            if now is None:
                sheets.pop(id)
            elif "name" in now:
                sheets[id] = now["name"]
                former += [(was["name"], id, audiences[id])] if was else []
    oldest_first = sorted(sheets, key=lambda id: [*map(int, id.split("."))])
    named = _by_name([(sheets[id], id, audiences[id]) for id in oldest_first])
    once_named = _by_name([each for each in reversed(former) if each[1] in sheets])
    for entry in log:
        for values, key, page in _texts(entry):
            readers = audiences.get(page) if page else entry.get("audience")
            values[key] = _tied(values[key], readers, (named, once_named))


def _by_name(names: list[tuple[str, str, Audience]]) -> _Bearers:
    bearers: _Bearers = {}
    for spelling in (fold, plain_spelling):
        for name, id, audience in names:
            bearers.setdefault(spelling(name), []).append((id, audience))
    bearers.pop("", None)
    return bearers


def _tied(text: str, readers: Audience, directories: tuple[_Bearers, ...]) -> str:
    def is_known(audience: Audience) -> bool:
        return audience is None or (readers is not None and set(readers) <= set(audience))

    def tied(found: re.Match[str]) -> str:
        for bearers in directories:
            for name in _readings(found[1]):
                if namesakes := bearers.get(fold(name)) or bearers.get(plain_spelling(name)):
                    id, _ = min(namesakes, key=lambda each: not is_known(each[1]))
                    return f"[[{{#{id}}}{found[1]}]]"
        # In secret text, the link may name a secret sheet that is yet to be written.
        return found[0] if readers is None else f"[[{{@{''.join(readers[:1])}}}{found[1]}]]"

    return _LINK.sub(tied, text) if "[[" in text else text


def _readings(inside: str) -> tuple[str, ...]:
    unlabelled = inside.rpartition("|")[0].removesuffix("\\")
    target = found[0] if (found := _TARGET.match(inside)) else inside
    name = target.rpartition("/")[2].strip().removesuffix(".md")
    return inside, unlabelled, (unlabelled or inside).rpartition("#")[0], target, name
