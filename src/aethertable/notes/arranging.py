"""A vault's notes as cards can hold them: one name each, one picture each, and links by name."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import unquote

from msgspec.structs import replace

from aethertable.notes.parcels import Note, Parcel, Picture
from aethertable.notes.wikilinks import Link, can_be_linked, links_in, with_links
from aethertable.words import fold, plain_spelling

T = TypeVar("T")

_MARKDOWN_LINK = re.compile(
    r'(!?)\[([^\[\]\n]{0,200})\]\(<?((?:[^()<>\n:"]|\([^()\n]{0,50}\)){1,500}?\.\w{1,8})'
    r'(?:#[^()\n]{0,200}?)?>?(?: "[^"\n]{0,200}")?\)'
)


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


class _Target(NamedTuple):
    name: str
    secret: bool


class _Files(Generic[T]):
    """Things by path, found as Obsidian finds them: beside the note, or else nearest the top."""

    def __init__(self, things: Iterable[tuple[str, T]]) -> None:
        deepest_first = sorted(things, key=lambda each: -each[0].count("/"))
        self._whole = {_key(path): thing for path, thing in deepest_first}
        self._by_ending = {key: thing for path, thing in deepest_first for key in _endings(path)}

    def meant(self, target: str, note: Note) -> T | None:
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(note.path), target))
        return self._whole.get(_key(beside)) or self._by_ending.get(_key(target))


class _Arranger:
    def __init__(self, parcel: Parcel, reserved: Iterable[str]) -> None:
        self._reserved = set(map(spelling, reserved))
        self._taken: set[str] = set()
        self._pictures = _Files((each.path, each) for each in parcel.pictures)
        self._unused = dict.fromkeys(parcel.pictures)
        self._handouts: dict[Picture, Note] = {}
        # An open card's name must not hint at a secret one.
        notes = sorted(parcel.notes, key=lambda note: bool(note.secret))
        named = [replace(note, name=self._free(note.name, note.path)) for note in notes]
        targets = [(note, self._target(note, now)) for note, now in zip(notes, named, strict=True)]
        self._notes = _Files((note.path, target) for note, target in targets if note.path)
        self._aliases = {fold(a): target for note, target in targets[::-1] for a in note.aliases}
        self.arranged = [self._with_picture(note) for note in named]
        for picture in list(self._unused):
            # It may belong to a note that is secret, or that was left out.
            self._handout(picture, bool(parcel.notes or parcel.left_out))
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

    def _target(self, note: Note, named: Note) -> _Target:
        """A link to a character's note is better as one to the character."""
        name = note.name if spelling(note.name) in self._reserved else named.name
        return _Target(name, bool(note.secret))

    def _handout(self, picture: Picture, secret: bool) -> str:
        """A picture that is no note's own has a card to itself."""
        self._unused.pop(picture, None)
        if picture not in self._handouts:
            stem = picture.path.rpartition("/")[2].rpartition(".")[0][:200] or "Picture"
            name = self._free(stem, picture.path)
            self._handouts[picture] = Note(
                picture.path, name, kind="handout", secret=secret or None
            )
        return self._handouts[picture].name

    def _with_picture(self, note: Note) -> Arranged:
        as_link, digest = partial(self._as_link, note), ""
        text, hidden = (_MARKDOWN_LINK.sub(as_link, t) for t in (note.text, note.secret_text))
        embeds = {
            link: self._pictures.meant(link.target, note) for link in links_in(text) if link.embeds
        }
        if own := next(filter(None, embeds.values()), None):
            text = with_links(text, lambda link: "" if embeds.get(link) == own else link)
            digest = own.digest
            self._unused.pop(own, None)
        text = with_links(text, partial(self._relinked, note, bool(note.secret)))
        hidden = with_links(hidden, partial(self._relinked, note, True))
        return Arranged(replace(note, text=text.strip(), secret_text=hidden), digest)

    def _as_link(self, note: Note, found: re.Match[str]) -> str:
        mark, label, target = found[1], found[2], unquote(found[3])
        if not (self._pictures.meant(target, note) or self._notes.meant(target, note)):
            return found[0]
        return f"{mark}[[{target}|{label}]]" if label and not mark else f"{mark}[[{target}]]"

    def _relinked(self, note: Note, secret: bool, link: Link) -> Link:
        if picture := self._pictures.meant(link.target, note):
            return Link(self._handout(picture, secret), link.embeds)
        by_path = self._notes.meant(link.target, note) if link.target else None
        target = by_path or self._aliases.get(fold(link.target))
        # Open text must not give a secret card's name.
        if target is None or (target.secret and not secret) or not can_be_linked(target.name):
            return link
        if fold(target.name) in map(fold, link.readings):
            return link
        if not by_path and "|" not in link.inside:
            return Link(f"{target.name}|{link.inside}", link.embeds)
        return link.to(target.name, link.target)


def arranged(parcel: Parcel, reserved: Iterable[str]) -> list[Arranged]:
    """None of them takes a name that is `reserved`."""
    return _Arranger(parcel, reserved).arranged
