"""Plans the cards for a vault's notes: a unique name and one picture each, and links by name."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import unquote

from msgspec.structs import replace

from aethertable.notes.markdown import sections
from aethertable.notes.markdown.wikilinks import Link, can_be_linked, links_in, with_links
from aethertable.notes.vaults.note_files import LONGEST_TEXT
from aethertable.notes.vaults.uploads import Note, ParsedUpload, Picture
from aethertable.text.names import fold, plain_spelling

T = TypeVar("T")

PORTRAITS = "Characters/Portraits of characters"
"""The folder in which an export keeps the pictures of characters."""
CONTINUED = "Continued in"
_MARKDOWN_LINK = re.compile(
    r"(?<![\\\]])(!?)\[((?:[^\[\]\n]|\[[^\[\]\n]{0,99}\]){0,300})\]"
    r'\((?:<([^<>\n]{1,500})>|((?:[^()<>\n"]|\([^()\n]{0,99}\)){1,500}?))(?: "[^"\n]{0,200}")?\)'
)
_ELSEWHERE = re.compile(r"[a-zA-Z][-+.a-zA-Z0-9]*:(?! )|//|www\.")
_A_SITE = re.compile(r"[-\w.]+\.(?:com|org|net|io)(?:/|$)")
_INNER_PICTURE = re.compile(r"!\[([^\[\]]*)\]\([^()]*\)")
LONGEST_PIECE = LONGEST_TEXT * 9 // 10
"""A piece of a split note leaves room for its links to grow when they are retargeted."""
_MOST_TRIES = 4
_SPLIT = "A note that is longer than a card comes in as several"
_CUT = "A long section is cut in two, so any table in it is too"


class PlannedCard(NamedTuple):
    """A note that fits on one card, with the digest of its picture."""

    note: Note
    digest: str = ""
    shared_name: str = ""
    """In an Aethertable export, the name that this card shared with one for other readers."""


def spelling(name: str) -> str:
    """Make a key that is the same for two names that a link could not tell apart."""
    return plain_spelling(name) or fold(name)


def _key(target: str) -> str:
    return re.sub(r"^(\.{0,2}/)+", "", fold(target)).removesuffix(".md")


def _path_suffixes(path: str) -> Iterator[str]:
    """Yield each way in which a link can name a file: with all of its folders, or fewer."""
    parts = _key(path).split("/")[-20:]
    return ("/".join(parts[at:]) for at in range(len(parts)))


class _Files(Generic[T]):
    """Things by path, found as Obsidian finds them: beside the note, or else nearest the top."""

    def __init__(self, things: Iterable[tuple[str, T]]) -> None:
        deepest_first = sorted(things, key=lambda each: (each[0].count("/"), each[0]), reverse=True)
        self._whole = {_key(path): thing for path, thing in deepest_first}
        self._by_ending = {
            key: thing for path, thing in deepest_first for key in _path_suffixes(path)
        }

    def find(self, target: str, note: Note) -> T | None:
        """Find a link's target. The link may start with the folders of a larger vault."""
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(note.path), target))
        found = (self._by_ending.get(key) for key in _path_suffixes(target))
        return self._whole.get(_key(beside)) or next(filter(None, found), None)


class _Source:
    """A note, and the name of each card that it becomes."""

    def __init__(self, note: Note, name: str) -> None:
        self.note, self.names = note, [name]
        self.text, self.secret_text = note.text, note.secret_text
        self.spans, self.secret_spans = [(0, len(note.text))], [(0, len(note.secret_text))]

    @cached_property
    def _places(self) -> dict[str, int]:
        return sections.places_in(self.text)

    def card_holding(self, part: str) -> str:
        """Return the name of the card that has a heading or a block."""
        if not (part and len(self.names) > 1):
            return self.names[0]
        start = self._places.get(part.lower() if part[0] == "^" else sections.anchor_of(part))
        if start is None and "#" in part:
            start, _ = sections.span_of(self.text, part) or (0, 0)
        return self.names[sum(end <= (start or 0) for _, end in self.spans[:-1])]


class _Planner:
    def __init__(
        self, upload: ParsedUpload, reserved: Iterable[str], halvings: Counter[str]
    ) -> None:
        """`halvings` counts, by path, how often a note's pieces have come out too long."""
        self._halvings = halvings
        self._own_names = Counter(spelling(note.name) for note in upload.notes if note.is_ours)
        self._numbers = Counter[str]()
        characters = (note.name for note in upload.notes if note.character)
        self._reserved = {spelling(name) for name in (*reserved, *characters)}
        self._taken: set[str] = set()
        self._pictures = _Files((each.path, each) for each in upload.pictures)
        self._unused = dict.fromkeys(each for each in upload.pictures if PORTRAITS not in each.path)
        self._handouts: dict[Picture, Note] = {}
        # An open card's name must not hint at a secret one.
        notes = sorted(upload.notes, key=lambda note: bool(note.secret))
        sources = [
            _Source(x, x.name if x.character else self._claim_name(x.name, x.path)) for x in notes
        ]
        self._notes = _Files((each.note.path, each) for each in sources if each.note.path)
        self._aliases = {fold(a): each for each in sources[::-1] for a in each.note.aliases}
        for source in sources:
            self._split_note(source)
        self.planned = [each for source in sources for each in self._cards(source)]
        for picture in list(self._unused):
            # An unused picture may belong to a note that is secret, or that was left out.
            self._handout(picture, bool(upload.notes or upload.left_out))
        self.planned += [PlannedCard(note, each.digest) for each, note in self._handouts.items()]

    def _claim_name(self, name: str, path: str) -> str:
        folder = path.rpartition("/")[0].rpartition("/")[2][:30]
        if spelling(name) in self._reserved:
            name = f"{name[:160]} (notes)"
        elif spelling(name) in self._taken and folder:
            name = f"{name[:160]} ({folder})"
        free = name
        while spelling(free) in self._taken:
            self._numbers[name] += 1
            free = f"{name[:190]} {self._numbers[name] + 1}"
        self._taken.add(spelling(free))
        return free

    def _handout(self, picture: Picture, secret: bool) -> str:
        """Plan a card for a picture that is no note's main picture, and return its name."""
        self._unused.pop(picture, None)
        if picture not in self._handouts:
            stem = picture.path.rpartition("/")[2].rpartition(".")[0][:200] or "Picture"
            name = self._claim_name(stem, picture.path)
            note = Note(picture.path, name, kind="handout", secret=secret or None)
            self._handouts[picture] = note
        return self._handouts[picture].name

    def _split_note(self, source: _Source) -> None:
        note = source.note
        source.text = self._with_wikilinks(note, note.text)
        source.secret_text = self._with_wikilinks(note, note.secret_text)
        halvings = self._halvings[note.path]
        longest = max(len(source.text), len(source.secret_text))
        is_split = not note.is_ours and (halvings or longest > LONGEST_TEXT)
        most = LONGEST_PIECE >> halvings if is_split else longest
        source.spans = sections.split(source.text, most)
        source.secret_spans = sections.split(source.secret_text, most)
        for number in range(2, max(len(source.spans), len(source.secret_spans)) + 1):
            source.names.append(self._claim_name(f"{source.names[0][:180]} ({number})", ""))

    def _cards(self, source: _Source) -> Iterator[PlannedCard]:
        note, names = source.note, source.names
        is_split = len(names) > 1
        headings = sections.headings_in(source.text) if is_split else []
        starts = {0, len(source.text), *(each.start for each in headings)}
        spans = zip_longest(source.spans, source.secret_spans, fillvalue=(0, 0))
        for place, (span, secret_span) in enumerate(spans):
            text, digest = source.text[slice(*span)], ""
            if not place:
                text, digest = self._without_own_picture(note, text)
            retarget_links = partial(self._retarget_links, source, names[place])
            hidden = retarget_links(source.secret_text[slice(*secret_span)], True)
            text = retarget_links(text, bool(note.secret))
            if place + 1 < len(names):
                text += f"\n\n{CONTINUED} [[{names[place + 1]}]]."
            piece = replace(note, name=names[place], text=text.strip(), secret_text=hidden.strip())
            parts = tuple((name, retarget_links(part, True)) for name, part in note.parts)
            if is_split and not starts.issuperset(span):
                kind = "note" if note.kind == "table" else note.kind
                piece = replace(piece, kind=kind, differs=(*note.differs, _CUT))
            if place:
                piece, parts = replace(piece, fields=(), pin=False), ()
            elif is_split:
                piece = replace(piece, differs=(*piece.differs, _SPLIT))
            is_shared = note.is_ours and self._own_names[spelling(note.name)] > 1
            yield PlannedCard(replace(piece, parts=parts), digest, note.name if is_shared else "")

    def _without_own_picture(self, note: Note, text: str) -> tuple[str, str]:
        links = links_in(sections.without_code(text) if "![[" in text else "")
        embeds = {link: self._pictures.find(link.target, note) for link in links if link.embeds}
        own = next(filter(None, embeds.values()), None)
        if own is None:
            return text, ""
        self._unused.pop(own, None)
        without = partial(with_links, rewrite=lambda link: "" if embeds.get(link) == own else link)
        return sections.outside_code(text, without), own.digest

    def _with_wikilinks(self, note: Note, text: str) -> str:
        if "](" not in text or note.is_ours:
            return text
        as_wikilink = partial(self._as_wikilink, note)
        return sections.outside_code(text, lambda piece: _MARKDOWN_LINK.sub(as_wikilink, piece))

    def _as_wikilink(self, note: Note, found: re.Match[str]) -> str:
        mark, label, address = found[1], found[2].strip(), (found[3] or found[4]).strip()
        path, _, part = map(unquote, address.partition("#"))
        is_here = path and (self._pictures.find(path, note) or self._notes.find(path, note))
        # Obsidian shows a link to a note that is yet to be written as it shows any other.
        may_be_a_note = (path.endswith(".md") or "." not in path[-5:]) and not _A_SITE.match(path)
        if _ELSEWHERE.match(address) or not (is_here or may_be_a_note):
            return found[0]
        target = f"{path}#{part}" if part else path
        label = _INNER_PICTURE.sub(r"\1", label)
        words = f"|{label}" if label and not mark else ""
        link = f"{mark}[[{target.replace('|', ' ')}{words}]]"
        return link if [str(each) for each in links_in(link)] == [link] else found[0]

    def _retarget_links(self, source: _Source, card: str, text: str, secret: bool) -> str:
        if "[[" not in text:
            return text
        retargeted = partial(self._retarget, source, card, secret)
        text = sections.outside_code(text, lambda piece: with_links(piece, retargeted))
        return text if source.note.is_ours else sections.with_bars_escaped(text)

    def _retarget(self, source: _Source, card: str, secret: bool, link: Link) -> Link:
        """Point a link at the card that its note has become."""
        note = source.note
        if link.target and (picture := self._pictures.find(link.target, note)):
            name = self._handout(picture, secret)
            return Link(name, True) if link.embeds else link.to(name, link.target)
        # A file's name can hold a # of its own.
        paths = (each for each in link.readings[:4] if self._notes.find(each, note))
        was = next(paths, link.target)
        # A link to a heading in its own note needs a name only if the note was split.
        own_note = source if len(source.names) > 1 else None
        by_path = self._notes.find(was, note) if was else own_note
        target = by_path or self._aliases.get(fold(link.target))
        if target is None:
            return link
        part = Link(link.inside[len(was) :]).part
        # A link to a character's note is better as one to the character.
        is_a_character = spelling(target.note.name) in self._reserved and not part
        name = target.note.name if is_a_character else target.card_holding(part)
        if not can_be_linked(name) or fold(name) in map(fold, link.readings):
            return link
        if not was and name == card:
            return link
        retargeted = link.to(name, was)
        # The link keeps the words that it showed, so that it gives away no new name.
        is_secret = target.note.secret and not secret
        if link.shows_its_name and (not by_path or not was or is_secret):
            return Link(f"{retargeted.inside}|{link.label}")
        return retargeted


def plan_cards(upload: ParsedUpload, reserved: Sequence[str]) -> list[PlannedCard]:
    """Plan an upload's cards. Only a character may take a `reserved` name."""
    halvings = Counter[str]()
    for _ in range(_MOST_TRIES):
        cards = _Planner(upload, reserved, halvings).planned
        notes = (note for note, *_ in cards if not note.is_ours)
        too_long = {x.path for x in notes if max(len(x.text), len(x.secret_text)) > LONGEST_TEXT}
        if not too_long:
            break
        halvings.update(too_long)
    return cards
