"""Links in double brackets, which hold a name as in Obsidian, or dice.

In stored text a link has a "tie", as in `[[{#12}Name]]`, which records the sheet that it meant when
it was written. People never see or type ties.
"""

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
# In "[[[{#12}Name]]", the link starts at the second bracket.
LINK = re.compile(rf"(!?)\[\[(?!\[{_TIE})(?:{_TIE})?((?:[^\[\]\n]|\[[^\[\]\n]*\]){{1,500}}?)\]\]")
_TIED = re.compile(rf"(?<=\[\[)(?:{_TIE})+")
_END_OF_TARGET = re.compile(r"[#^]|\\?\||$")
BLOCK_ID = re.compile(r"(?:^|(?<=[\s|]))\^([A-Za-z0-9][-A-Za-z0-9_]{0,150})[ \t]*$", re.MULTILINE)
"""Matches `^id`, with which Obsidian names the paragraph, list or table before it."""
ROLLER = token(
    rf"dic?e(?:-mod|[-+])?: ?(?:([1-9]?|{DICE})(\[\[[^`\n]{{1,500}}\]\])|({DICE}[^`|\n]{{0,50}}?))"
    r"(?:\\?\|[^`\n]{0,99})?"
)
"""Matches a command for Obsidian's dice roller: dice, or a number of rolls on a table."""


class Link(NamedTuple):
    """`[[Folder/Name#Heading|shown as]]`. With `!` before it, it `embeds` a picture."""

    inside: str
    embeds: bool = False
    tie: str = ""
    """`#12` for the linked sheet, or `@5` for a writer who knew no sheet by that name."""

    @property
    def target(self) -> str:
        return _END_OF_TARGET.split(self.inside, maxsplit=1)[0]

    @property
    def name(self) -> str:
        return self.target.rpartition("/")[2].strip().removesuffix(".md")

    @property
    def part(self) -> str:
        """The heading, or the `^id` of the block, that the link leads to."""
        rest = self.inside[len(self.target) :].partition("|")[0].removesuffix("\\")
        return rest.lstrip("#").strip()

    def part_of(self, name: str) -> str:
        """Like `part`, but allow for a sheet whose own name contains a # or a ^."""
        reading = self.reading_of(name) or ""
        is_longer = len(reading) > len(self.target) and self.inside.startswith(reading)
        return Link(self.inside[len(reading) :]).part if is_longer else self.part

    @property
    def readings(self) -> tuple[str, ...]:
        """Every name that the link may mean, because a name can itself contain |, # or /."""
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
        """The text to show to a reader who may not know where the link leads."""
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
        """Return the one of `readings` that is this name, if any is."""
        return next((each for each in self.readings if same_name(each, name)), None)

    def to(self, name: str, was: str) -> "Link":
        """Point the link at `name`, in place of `was`, which is one of its `readings`."""
        start = was if self.inside.startswith(was) else self.target
        return self._replace(inside=name + self.inside[len(start) :])

    def __str__(self) -> str:
        tie = "{" + self.tie + "}" if self.tie else ""
        return f"{'!' if self.embeds else ''}[[{tie}{self.inside}]]"


def link_at(found: re.Match[str]) -> Link:
    return Link(found[4], bool(found[1]), found[3] or "")


def untied(text: str) -> str:
    """Remove the ties from stored text, which gives the text as it was typed."""
    return _TIED.sub("", text) if "[[{" in text else text


def typed_length(text: str) -> int:
    """Measure a text without its ties, which count against no limit."""
    return len(text) - sum(len(link.tie) + 2 for link in links_in(text) if link.tie)


def links_in(text: str) -> Iterator[Link]:
    return map(link_at, LINK.finditer(text)) if "[[" in text else iter(())


def with_links(text: str, rewrite: Callable[[Link], object]) -> str:
    """Replace each link with the result of `rewrite(link)`."""
    return LINK.sub(lambda found: str(rewrite(link_at(found))), text) if "[[" in text else text


def with_rollers_as_links(text: str) -> str:
    """Rewrite each command for Obsidian's dice roller as links."""

    def link(found: re.Match[str]) -> str:
        roller = ROLLER.fullmatch(found[1].strip())
        if roller is None:
            return found[0]
        if roller[3]:
            return f"[[{roller[3].strip()}]]"
        if len(roller[1]) > 1:
            return f"[[{roller[1]}]] rolls, of which the first is {roller[2]}"
        return ", ".join([roller[2]] * int(roller[1] or 1))

    return re.sub(r"`([^`\n]{1,700})`", link, text)


def without_links(text: str) -> str:
    """Replace each link with the words that it shows."""
    return with_links(text, lambda link: link.label if link.shows_its_name else link.words)


def cut_between_links(text: str, length: int) -> str:
    """Truncate a text, but never within a link: half a link could show a hidden name."""

    def whole_links(start: str) -> str:
        start = start[:-1]  # The ellipsis counts towards the length.
        before, opening, rest = start.rpartition("[[")
        return before if opening and "]]" not in rest else start

    return truncate(text, length, trim=whole_links)


def pieces_of(text: str) -> Iterator[str | Link]:
    """Split a text into plain pieces and links, in order."""
    at = 0
    for found in LINK.finditer(text):
        yield from (text[at : found.start()], link_at(found))
        at = found.end()
    yield text[at:]


def can_be_linked(name: str) -> bool:
    return list(links_in(f"[[{name}]]")) == [Link(name)]
