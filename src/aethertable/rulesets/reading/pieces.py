"""Finding where each key and value is written in a valid TOML text, which tomllib does not say."""

import re
import tomllib
from typing import Literal, NamedTuple

from aethertable.rulesets.model import Path

_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"'
    r"|'''.*?'{3,5}|'[^']*'"
    r"|#[^\n]*|[\n=.,\[\]{}]|[^\s=.,\[\]{}#]+",
    re.DOTALL,
)


class Key(NamedTuple):
    """One part of a dotted key, with the path that leads to it."""

    path: Path
    start: int
    end: int


class Piece(NamedTuple):
    """A `[heading]`, a line `key = value`, a pair inside `{ }`, or an item of a list."""

    form: Literal["heading", "line", "pair", "item"]
    path: Path
    keys: tuple[Key, ...]
    start: int
    value: int
    """Where the value starts."""
    end: int

    @property
    def within(self) -> Path:
        """The table or the list in which the piece is written."""
        return self.keys[0].path[:-1] if self.keys else self.path[:-1]


def pieces_of(text: str) -> list[Piece]:
    """Every piece of a text, in the order in which they start."""
    return sorted(_Walker(text).document(), key=lambda each: each.start)


class _Walker:
    def __init__(self, text: str) -> None:
        self._tokens = (each for each in _TOKEN.finditer(text) if each[0][0] != "#")
        self._token, self._start = "\n", 0
        self._end = 0
        """Where the token before this one ends."""
        self._pieces: list[Piece] = []
        self._lengths: dict[Path, int] = {}
        """How many tables each `[[list]]` has so far."""

    def document(self) -> list[Piece]:
        table: Path = ()
        while self._skip("\n"):
            if self._token == "[":
                table = self._heading()
            else:
                self._pair("line", table)
        return self._pieces

    def _advance(self) -> str:
        taken, found = self._token, next(self._tokens, None)
        self._end = self._start + len(taken)
        self._token, self._start = (found[0], found.start()) if found else ("", self._end)
        return taken

    def _skip(self, *tokens: str) -> str:
        while self._token in tokens:
            self._advance()
        return self._token

    def _heading(self) -> Path:
        start = self._start
        self._advance()
        is_list = self._token == "["
        self._skip("[")
        keys = self._keys(())
        self._skip("]")
        path = keys[-1].path
        if is_list:
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path = (*path, self._lengths[path] - 1)
        self._pieces.append(Piece("heading", path, keys, start, self._end, self._end))
        return path

    def _keys(self, path: Path) -> tuple[Key, ...]:
        """Read a dotted key. A `[[list]]` on the way stands for its latest table."""
        keys = []
        while True:
            start = self._start
            path = (*path, _unquoted(self._advance()))
            keys.append(Key(path, start, self._end))
            if self._token != ".":
                return tuple(keys)
            self._advance()
            if path in self._lengths:
                path = (*path, self._lengths[path] - 1)

    def _pair(self, form: Literal["line", "pair"], table: Path) -> None:
        keys = self._keys(table)
        self._advance()
        path, value = keys[-1].path, self._start
        self._value(path)
        self._pieces.append(Piece(form, path, keys, keys[0].start, value, self._end))

    def _value(self, path: Path) -> None:
        opening, count = self._advance(), 0
        if opening not in ("[", "{"):
            while self._token not in (",", "]", "}", "\n", ""):
                self._advance()
            return
        while self._skip("\n", ",") not in ("]", "}", ""):
            if opening == "{":
                self._pair("pair", path)
                continue
            start = self._start
            self._value((*path, count))
            self._pieces.append(Piece("item", (*path, count), (), start, start, self._end))
            count += 1
        self._advance()


def _unquoted(key: str) -> str:
    if key[:1] not in ("'", '"'):
        return key
    return str(tomllib.loads(f"key = {key}")["key"]) if "\\" in key else key[1:-1]
