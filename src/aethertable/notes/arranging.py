"""A vault's notes as cards can hold them: one name each, one picture each, and links by name."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from aethertable.notes.parcels import Note, Parcel, Picture
from aethertable.notes.wikilinks import Link, can_be_linked, links_in, with_links
from aethertable.words import fold, plain_spelling

_MARKDOWN_LINK = re.compile(r"(!?)\[([^\[\]\n]{0,200})\]\(<?([^()<>\n:]{1,500}?)>?\)")


class Arranged(NamedTuple):
    note: Note
    digest: str = ""


def spelling(name: str) -> str:
    return plain_spelling(name) or fold(name)


def _endings(path: str) -> Iterator[str]:
    """Each way in which a link can name a file: with all of its folders, or fewer."""
    parts = fold(path).removesuffix(".md").split("/")
    return ("/".join(parts[at:]) for at in range(len(parts)))


def _key(target: str) -> str:
    return re.sub(r"^(\.{0,2}/)+", "", fold(target)).removesuffix(".md")


class _Arranger:
    def __init__(self, parcel: Parcel, reserved: Iterable[str]) -> None:
        self._reserved = set(map(spelling, reserved))
        self._taken: set[str] = set()
        self._pictures = {key: each for each in parcel.pictures for key in _endings(each.path)}
        self._unused = dict.fromkeys(parcel.pictures)
        self._handouts: dict[Picture, Note] = {}
        self._names: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        notes = [replace(note, name=self._name_for(note)) for note in parcel.notes]
        self.arranged = [self._with_picture(note) for note in notes]
        for picture in list(self._unused):
            self._handout(picture, None)
        self.arranged += [Arranged(note, each.digest) for each, note in self._handouts.items()]

    def _free(self, name: str, path: str) -> str:
        folder = path.rpartition("/")[0].rpartition("/")[2][:30]
        if spelling(name) in self._reserved:
            name = f"{name[:160]} (notes)"
        elif spelling(name) in self._taken and folder:
            name = f"{name[:160]} ({folder})"
        free, number = name, 1
        while spelling(free) in self._taken:
            number += 1
            free = f"{name[:190]} {number}"
        self._taken.add(spelling(free))
        return free

    def _name_for(self, note: Note) -> str:
        name = self._free(note.name, note.path)
        # A link to a character's note is better as one to the character.
        linked = note.name if spelling(note.name) in self._reserved else name
        for key in _endings(note.path):
            self._names.setdefault(key, linked)
        for alias in note.aliases:
            self._aliases.setdefault(fold(alias), linked)
        return name

    def _handout(self, picture: Picture, secret: bool | None) -> str:
        """A picture that is no note's own has a card to itself."""
        self._unused.pop(picture, None)
        if picture not in self._handouts:
            stem = picture.path.rpartition("/")[2].rpartition(".")[0][:200] or "Picture"
            name = self._free(stem, picture.path)
            self._handouts[picture] = Note(picture.path, name, kind="handout", secret=secret)
        return self._handouts[picture].name

    def _with_picture(self, note: Note) -> Arranged:
        text, hidden = (_MARKDOWN_LINK.sub(self._as_link, t) for t in (note.text, note.secret_text))
        digest = ""
        for link in links_in(text):
            if link.embeds and (picture := self._pictures.get(_key(link.target))):
                text, digest = text.replace(str(link), "", 1), picture.digest
                self._unused.pop(picture, None)
                break
        text = with_links(text, partial(self._relinked, note.secret))
        hidden = with_links(hidden, partial(self._relinked, True))
        return Arranged(replace(note, text=text.strip(), secret_text=hidden), digest)

    def _as_link(self, found: re.Match[str]) -> str:
        mark, label, target = found[1], found[2], unquote(found[3]).partition("#")[0]
        if not target or not (_key(target) in self._pictures or _key(target) in self._names):
            return found[0]
        return f"{mark}[[{target}|{label}]]" if label and not mark else f"{mark}[[{target}]]"

    def _relinked(self, secret: bool | None, link: Link) -> Link:
        key = _key(link.target)
        if picture := self._pictures.get(key):
            return Link(self._handout(picture, secret), link.embeds)
        name = self._names.get(key) or self._aliases.get(key)
        if not (name and can_be_linked(name)) or fold(name) in map(fold, link.readings):
            return link
        if key not in self._names and "|" not in link.inside:
            return Link(f"{name}|{link.inside}", link.embeds)
        return link.to(name, link.target)


def arranged(parcel: Parcel, reserved: Iterable[str]) -> list[Arranged]:
    """None of them takes a name that is `reserved`."""
    return _Arranger(parcel, reserved).arranged
