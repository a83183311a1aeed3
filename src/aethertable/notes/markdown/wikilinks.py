"""What stands between double brackets: a name, as Obsidian writes links, or dice."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from aethertable.dice.expressions.tree import Expression
from aethertable.dice.notation.parser import parse
from aethertable.dice.notation.scanner import ANY_DICE, DICE, token
from aethertable.refusal import Refusal
from aethertable.text.names import same_name
from aethertable.text.phrases import truncate

_TIE = r"\{(#[0-9.]{1,30}|@[0-9.]{0,30})\}"
# A bracket before a tied link must not make it part of another's words.
LINK = re.compile(rf"(!?)\[\[(?!\[{_TIE})(?:{_TIE})?((?:[^\[\]\n]|\[[^\[\]\n]*\]){{1,500}}?)\]\]")
_TIED = re.compile(rf"(?<=\[\[)(?:{_TIE})+")
_TARGET = re.compile(r"[^#^|]*?(?=[#^]|\\?\||$)")
BLOCK_ID = re.compile(r"(?:^|(?<=[\s|]))\^([A-Za-z0-9][-A-Za-z0-9_]{0,150})[ \t]*$", re.MULTILINE)
"""Obsidian's name for the paragraph, list or table that it ends."""
ROLLER = token(
    rf"dic?e(?:-mod|[-+])?: ?(?:([1-9]?|{DICE})(\[\[[^`\n]{{1,500}}\]\])|({DICE}[^`|\n]{{0,50}}?))"
    r"(?:\\?\|[^`\n]{0,99})?"
)
"""What Obsidian's dice roller has between backticks: dice, or so many rolls on a table."""


class Link(NamedTuple):
    """`[[Folder/Name#Heading|shown as]]`. With `!` before it, it `embeds` a picture."""

    inside: str
    embeds: bool = False
    tie: str = ""
    """Only in stored text: `#12` for its sheet, or `@5` for a writer who knew none by that name."""

    @property
    def target(self) -> str:
        found = _TARGET.match(self.inside)
        return found[0] if found else self.inside

    @property
    def name(self) -> str:
        return self.target.rpartition("/")[2].strip().removesuffix(".md")

    @property
    def part(self) -> str:
        """The heading, or the `^id` of the block, that it leads to."""
        rest = self.inside[len(self.target) :].partition("|")[0].removesuffix("\\")
        return rest.lstrip("#").strip()

    def part_of(self, name: str) -> str:
        """As `part`, for a sheet whose own name may hold a # or a ^."""
        reading = self.reading_of(name) or ""
        is_longer = len(reading) > len(self.target) and self.inside.startswith(reading)
        return Link(self.inside[len(reading) :]).part if is_longer else self.part

    @property
    def readings(self) -> tuple[str, ...]:
        """The names that it may mean, since a name can hold any of those signs itself."""
        unlabelled = self.inside.rpartition("|")[0].removesuffix("\\")
        before_heading = (unlabelled or self.inside).rpartition("#")[0]
        return self.inside, unlabelled, before_heading, self.target, self.name

    @property
    def label(self) -> str:
        return self.inside.partition("|")[2].strip() or self.name or self.inside.lstrip("#")

    @property
    def shows_its_name(self) -> bool:
        return not self.embeds and "|" not in self.inside

    @property
    def words(self) -> str:
        """What is left of it for someone who may not know where it leads."""
        return "" if self.embeds else self.inside.partition("|")[2].strip()

    @property
    def untied(self) -> "Link":
        return self._replace(tie="")

    @property
    def dice(self) -> Expression | None:
        try:
            expression = parse(self.inside) if ANY_DICE.search(self.inside) else None
        except Refusal:
            return None
        return expression if expression and expression.rolls_dice else None

    def reading_of(self, name: str) -> str | None:
        """The one of its `readings` that is this name."""
        return next((each for each in self.readings if same_name(each, name)), None)

    def to(self, name: str, was: str) -> "Link":
        """With a name in place of the one of its `readings` that it `was`."""
        start = was if self.inside.startswith(was) else self.target
        return self._replace(inside=name + self.inside[len(start) :])

    def __str__(self) -> str:
        tie = "{" + self.tie + "}" if self.tie else ""
        return f"{'!' if self.embeds else ''}[[{tie}{self.inside}]]"


def link_at(found: re.Match[str]) -> Link:
    return Link(found[4], bool(found[1]), found[3] or "")


def untied(text: str) -> str:
    """Stored text as it was typed."""
    return _TIED.sub("", text) if "[[{" in text else text


def typed_length(text: str) -> int:
    """The ties of its links count against no limit."""
    return len(text) - sum(len(link.tie) + 2 for link in links_in(text) if link.tie)


def links_in(text: str) -> Iterator[Link]:
    return map(link_at, LINK.finditer(text)) if "[[" in text else iter(())


def with_links(text: str, written: Callable[[Link], object]) -> str:
    """The text with what is `written` for each link in its place."""
    return LINK.sub(lambda found: str(written(link_at(found))), text) if "[[" in text else text


def with_rollers_as_links(text: str) -> str:
    def link(found: re.Match[str]) -> str:
        roller = ROLLER.fullmatch(found[1].strip())
        if roller is None:
            return found[0]
        if roller[3]:
            return f"[[{roller[3].strip()}]]"
        if len(roller[1]) > 1:
            return f"[[{roller[1]}]] rolls, of which the first is {roller[2]}"
        return ", ".join([roller[2]] * int(roller[1] or 1))

    return re.sub(r"`([^`\n]{1,700})`", link, text) if "`" in text else text


def without_links(text: str) -> str:
    """Each gives way to the words that it shows."""
    return with_links(text, lambda link: link.label if link.shows_its_name else link.words)


def cut_between_links(text: str, length: int) -> str:
    """Never within a link, since half of one would show a name that the whole keeps hidden."""

    def whole_links(start: str) -> str:
        start = start[:-1]  # The ellipsis counts towards the length.
        before, opening, rest = start.rpartition("[[")
        return before if opening and "]]" not in rest else start

    return truncate(text, length, trim=whole_links)


def pieces_of(text: str) -> Iterator[str | Link]:
    at = 0
    for found in LINK.finditer(text):
        yield from (text[at : found.start()], link_at(found))
        at = found.end()
    yield text[at:]


def can_be_linked(name: str) -> bool:
    return list(links_in(f"[[{name}]]")) == [Link(name)]
