"""One Markdown file with front matter, read and written."""

import re
import unicodedata
from typing import Any

from aethertable.notes.inert import as_typed, inert, inert_yaml
from aethertable.notes.parcels import File, Note
from aethertable.notes.secret_marks import SECRET_PART, without_secrets
from aethertable.notes.tables.reading import is_mostly_tables
from aethertable.refusal import Refusal
from aethertable.words import plain_spelling

LONGEST_TEXT = 50_000
MOST_BYTES = 4 * 2**20
NOT_A_CARD = "aethertable"
"""The key that marks the journal and the characters in an export."""

_KINDS = {
    "person": "person people npc npcs character characters pc pcs",
    "group": "group groups faction factions organisation organisations organization organizations",
    "place": "place places location locations",
    "thing": "thing things item items",
    "handout": "handout handouts",
    "foe": "foe foes monster monsters creature creatures enemy enemies bestiary",
    "note": "note",
}
_KIND_CALLED = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_TITLE = re.compile(r"# +(.+)\n?")
_OPENS_FRONT_MATTER = re.compile(r"---[ \t]*\n\w+:\s")
_LONGEST_FRONT_MATTER = 500_000
_YES, _NO = ("true", "yes", "y", "on", "1"), ("false", "no", "n", "off", "0")
_YES_NO = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


def _with_pairs_joined(text: str) -> str:
    """JSON escapes an emoji as two halves, which YAML leaves apart."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _Properties:
    """Front matter. Whatever is not taken from it stays as it was written."""

    def __init__(self, source: str) -> None:
        # PyYAML is slow to load, and most commands have no use for it.
        import yaml

        self.unread = ""
        self._values: dict[str, list[str]] = {}
        self._sources: dict[str, str] = {}
        try:
            # An alias is copied for each use, so a small file could fill the memory.
            events = yaml.parse(source, yaml.BaseLoader) if "*" in source else ()
            has_aliases = any(isinstance(each, yaml.AliasEvent) for each in events)
            root = None if has_aliases else yaml.compose(source, yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
            root = None
        if not isinstance(root, yaml.MappingNode):
            self.unread = source.strip()
            return
        for key, node in root.value:
            start, end = key.start_mark.index, node.end_mark.index
            name = key.value.lower() if isinstance(key, yaml.ScalarNode) else str(start)
            nodes = node.value if isinstance(node, yaml.SequenceNode) else [node]
            texts = [each.value for each in nodes[:500] if isinstance(each, yaml.ScalarNode)]
            self._values[name] = [_with_pairs_joined(text) for text in texts if text]
            self._sources[name] = source[start:end].strip() if texts != [""] and nodes else ""

    def peek(self, key: str) -> list[str]:
        return self._values.get(key, [])

    def take(self, *keys: str) -> list[str]:
        """The values of the first of these that has any."""
        for key in keys:
            if self.peek(key):
                del self._sources[key]
                return self._values.pop(key)
        return []

    def text(self, *keys: str) -> str:
        return next(iter(self.take(*keys)), "")

    def flag(self, key: str) -> bool | None:
        said = _YES_NO.get("".join(self.peek(key)[:1]).lower())
        if said is not None:
            self.take(key)
        return said

    def as_written(self, key: str) -> str:
        """Take what has no plain value, such as a mapping."""
        return self._sources.pop(key, "")

    def rest(self) -> str:
        return "\n".join(filter(None, self._sources.values()))


def read_note(file: File, in_vault: bool) -> Note | None:
    """In a vault, a note's title is its file's name. It gives None for what is not a card."""
    body = _decoded(file).lstrip()
    front = _FRONT_MATTER.match(body)
    if front and front.end() > _LONGEST_FRONT_MATTER:
        raise Refusal("too-large", f"The front matter of {file.called} is too long to read.")
    properties = _Properties(front[1] or "" if front else "")
    if properties.peek(NOT_A_CARD):
        return None
    path = unicodedata.normalize("NFC", file.name)[-1_000:]
    stem = re.sub(r"\.\w+$", "", path.rpartition("/")[2])
    body = body[front.end() if front else 0 :].strip()
    if properties.flag("escaped"):
        body = as_typed(body)
    # Front matter that cannot be read may have said that the note is secret.
    is_unread = properties.unread or (not front and _OPENS_FRONT_MATTER.match(body))
    secret = True if is_unread else properties.flag("secret")
    secrets = [*properties.take("secret_text"), *properties.take("secret")]
    secrets += [*map(properties.as_written, ("secret_text", "secret")), properties.unread]
    sifted = _as_it_is if properties.flag("verbatim") else without_secrets
    body, hidden = sifted(body)
    secrets += hidden
    name, body = _named(properties, body, stem, in_vault)
    if not name:
        raise Refusal("bad-file", f"{file.called} has no words to name a card by.")
    kind = _kind(properties, path, body)
    picture = properties.text("picture", "image", "cover", "banner", "portrait").strip("![]")
    aliases = properties.peek("aliases") + properties.peek("alias")
    properties.take("cssclasses", "cssclass")
    # A farm has fields too. Ours are JSON.
    has_fields = all(each.startswith("{") for each in properties.peek("fields"))
    values: dict[str, Any] = {
        "status": ", ".join(properties.take("status"))[:200],
        "aliases": tuple(each[:200] for each in aliases),
        "shown_to": tuple(each[:200] for each in properties.take("shown_to")),
        "shared": properties.flag("shared"),
        "pin": bool(properties.flag("pinned")),
        "fields": tuple(properties.take("fields")) if has_fields else (),
    }
    rest, hidden = sifted(properties.rest())
    text = _paragraphs(picture and f"![[{picture}]]", body, rest)
    return Note(path, name, text, _paragraphs(*secrets, *hidden), kind, secret=secret, **values)


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text.strip() for text in texts if text.strip())


def _decoded(file: File) -> str:
    if len(file.data) > MOST_BYTES:
        raise Refusal("too-large", f"{file.called} is far longer than a card can be.")
    try:
        return re.sub("\r\n?", "\n", file.data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("bad-file", f"{file.called} is not UTF-8 text; save it as UTF-8.") from None


def _named(properties: _Properties, body: str, stem: str, in_vault: bool) -> tuple[str, str]:
    """Its name, and its text without a heading that only repeats that."""
    if title := properties.text("title", "name"):
        return title[:200], body
    heading = _TITLE.match(body)
    title = heading[1].strip(" *_") if heading else ""
    if heading and title and (not in_vault or plain_spelling(title) == plain_spelling(stem)):
        return title[:200], body[heading.end() :]
    return stem[:200] or body.partition("\n")[0].strip("#*_ ")[:60], body


def _kind(properties: _Properties, path: str, body: str) -> str:
    said = plain_spelling("".join(properties.peek("kind")[:1]))
    if said == "table" or said in _KINDS:
        properties.take("kind")
        return said
    if is_mostly_tables(body[: 2 * LONGEST_TEXT]):
        return "table"
    words = [said, *properties.peek("type"), *properties.peek("tags"), *path.split("/")[-2::-1]]
    kinds = (_KIND_CALLED.get(word[:50].lower().strip("#_0123456789 .-")) for word in words)
    return next(filter(None, kinds), "note")


def _as_it_is(text: str) -> tuple[str, list[str]]:
    return text, []


def note_file(properties: dict[str, Any], text: str, secret_text: str = "") -> bytes:
    """Other programs show its HTML and remote pictures as text, and it reads back as it was."""
    if without_secrets(text)[1] or re.search("%%|<!--", f"{text} {secret_text}"):
        # The card's own text looks like a secret, and must come back where it was.
        properties = properties | {"verbatim": True, "secret_text": secret_text}
    elif secret_text:
        quoted = "".join(f"\n> {line}" for line in secret_text.split("\n"))
        text = _paragraphs(text, f"> [!secret]- {SECRET_PART}{quoted}")
    given = {key: value for key, value in properties.items() if value not in (None, "", [])}
    body = inert(text)
    front = inert_yaml(given if body == text else given | {"escaped": True})
    return f"---\n{front}---\n{body}\n".encode()
